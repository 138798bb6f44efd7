//! A frame animation's fields.

use std::any::Any;

use super::{Frames, ImageAnimation, Trend};
use crate::inspect::{Arguments, Inspect, KindBuilder, fields};
use crate::scene::{Entity, EntityExt, Signal};
use crate::sprite::ImageSprite;

impl Inspect for ImageAnimation {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(create), |animation| {
            /// One of the sheet's animations, in place of `frames`.
            param name: Option<String> => animation.name().map(Into::into),
                name.into_iter().for_each(|name| animation.frames = Frames::Named(name.into()));
            /// The numbers of the frames, in order.
            param frames: Vec<usize> = Vec::new() => animation.listed().into(), if !frames.is_empty() {
                animation.frames = Frames::Listed(frames.into());
            };
            /// The seconds that each frame is shown. The default is the sheet's, or else a tenth.
            param[positive()] frame_delay: Option<f32> => animation.frame_delay;
            /// How the list is gone through.
            param trend: Option<Trend> => animation.trend;
            /// The place in the list at which it starts.
            param start_frame: usize = 0 => animation.start;
            /// The signals that it sends its entity, each with the frame that does so.
            param signals: Vec<(usize, Signal)> = Vec::new() => animation.signals(), animation.put_signals(signals);
            /// The seconds that it has played.
            state elapsed: f64 = 0.0 => animation.elapsed;
            /// The first step whose signals have not been sent.
            state next_step: Option<u64> => animation.next_step;
            /// Whether it stays on its last frame without finishing.
            state holds_last_frame: bool = false => animation.holds_last_frame;
        })
        .closure("events", |animation| animation.events.iter().any(|event| event.signal.is_none()))
        .check(|animation| match animation.frame_delay {
            Some(delay) if !(delay > 0.0 && delay.is_finite()) => Err(format!("`frame_delay` cannot be {delay}")),
            _ => Ok(()),
        })
        .fits(fits)
        .handler()
    }
}

fn create(arguments: &mut Arguments) -> Result<ImageAnimation, String> {
    match (arguments.take::<Option<String>>("name")?, arguments.take::<Vec<usize>>("frames")?) {
        (Some(name), frames) if frames.is_empty() => Ok(ImageAnimation::named(name)),
        (Some(_), _) => Err("give `name` or `frames`, not both".into()),
        (None, frames) if frames.is_empty() => Err("`frames` needs at least one frame".into()),
        (None, frames) => Ok(ImageAnimation::new(frames)),
    }
}

fn fits(animation: &dyn Any, entity: &dyn Entity) -> Result<(), String> {
    let sprite = entity.cast::<ImageSprite>();
    let Some((animation, sprite)) = animation.downcast_ref::<ImageAnimation>().zip(sprite) else {
        return Err("only an `ImageSprite`, or what extends one, has frames to animate".into());
    };
    let (most, end) = (sprite.frame_count() - 1, animation.listed().len());
    match (animation.name(), sprite.sheet(), animation.listed().iter().max()) {
        (Some(_), None, _) => Err("only a sprite with a `sheet` has animations by `name`".into()),
        (Some(name), Some(sheet), _) => {
            sheet.clip(name).map(drop).map_err(|cause| format!("{cause} (in `name`)"))
        }
        (.., Some(&last)) if last > most => Err(format!(
            "there is no frame {last}; the sprite has frames 0 to {most} (in `frames`)"
        )),
        _ if animation.start >= end => {
            Err(format!("`start_frame` must be below {end}, the length of `frames`"))
        }
        _ => Ok(()),
    }
}

impl ImageAnimation {
    fn name(&self) -> Option<&str> {
        if let Frames::Named(name) = &self.frames { Some(name) } else { None }
    }

    fn listed(&self) -> &[usize] {
        if let Frames::Listed(frames) = &self.frames { frames } else { &[] }
    }

    fn signals(&self) -> Vec<(usize, Signal)> {
        self.events.iter().filter_map(|event| Some((event.frame, event.signal.clone()?))).collect()
    }

    fn put_signals(&mut self, signals: Vec<(usize, Signal)>) {
        self.events.retain(|event| event.signal.is_none());
        for (frame, signal) in signals {
            self.add_event(frame, signal);
        }
    }
}
