use unicode_segmentation::UnicodeSegmentation;

use crate::scene::{Animatable, AnimationHandler, EntityExt, Progress, Tick};
use crate::sprite::{Lettered, TextSprite};
use crate::text::TextLayout;

/// An [`AnimationHandler`] that reveals a [`TextSprite`] or a [`Label`](crate::Label) one grapheme at a time, so
/// that no accent or emoji is ever half shown. The whole text is laid out first, so words do not jump to the next
/// line as they appear.
///
/// To skip to the end, stop it and call `layout_mut().reveal(usize::MAX)`.
///
/// ```
/// # use footlight::{Typewriter, prelude::*};
/// let speech = TextSprite::new("Who goes there?").with_animation(Typewriter::new(30.0));
/// ```
#[derive(Clone, Debug)]
pub struct Typewriter {
    per_second: f64,
    elapsed: f64,
}

impl Typewriter {
    /// One that shows so many graphemes a second.
    pub fn new(per_second: f32) -> Self {
        let per_second = if per_second > 1e-3 { per_second.min(1e9).into() } else { 1e-3 };
        Self { per_second, elapsed: 0.0 }
    }
}

fn other_text(target: &mut dyn Animatable) -> Option<&mut TextLayout> {
    target.behavior_mut::<dyn Lettered>().map(Lettered::lettering)
}

impl AnimationHandler for Typewriter {
    fn on_start(&mut self, target: &mut dyn Animatable) {
        target.cast_mut::<TextSprite>().map(|sprite| sprite.layout_mut().reveal(0));
        other_text(target).map(|layout| layout.reveal(0));
    }

    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        let layout = match other_text(target) {
            Some(layout) => layout,
            None => target.expect::<TextSprite>().layout_mut(),
        };
        self.elapsed += f64::from(tick.dt());
        let due = (self.elapsed * self.per_second + 1e-4) as usize;
        if !layout.reveal(due) {
            return Progress::Running;
        }
        let count = layout.text().graphemes(true).count();
        let unused = (self.elapsed - count as f64 / self.per_second) as f32;
        Progress::Finished { unused: unused.clamp(0.0, tick.dt()) }
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Typewriter {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|arguments| arguments.take("per_second").map(Self::new)), |typewriter| {
                /// How many graphemes it shows in a second.
                param[positive()] per_second: f32 => typewriter.per_second as f32, typewriter.per_second = Self::new(per_second).per_second;
                /// The seconds that it has run.
                state elapsed: f64 = 0.0 => typewriter.elapsed;
            })
            .fits(|_, entity| entity.cast::<TextSprite>().map(drop).or(entity.behavior::<dyn Lettered>().map(drop)).ok_or_else(|| "it needs a `TextSprite` or a `Label`".into()))
            .handler()
        }
    }
}
