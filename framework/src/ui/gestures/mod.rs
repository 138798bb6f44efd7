//! Taps, drags and pinches on any entity.

mod recognizer;

use std::fmt;

use glam::Vec2;
pub(super) use recognizer::LONG_PRESS_SECONDS;
use recognizer::{Recognizer, Units};

use super::touch_button::hit_shape_of;
use super::{FINGER_SIZE, runs_along};
use crate::entity;
use crate::geometry::invert;
use crate::input::TouchPhase;
use crate::scene::{Activity, Context, Entity, HitShape, Propagation, Touch, Touchable};

const DRAGS: [GestureKind; 2] = [GestureKind::Drag, GestureKind::Fling];

type Handler<T> = Box<dyn FnMut(&mut T, &Gesture, &mut Context)>;

/// Gives any entity gestures. It extends that entity, and so keeps its behaviours and methods.
///
/// A touch goes to the child first. A parent takes it over only for a drag, a fling, a pinch or a turn that it
/// has a handler for, and only if the child has none: where both want it, the child wins.
///
/// ```
/// # use footlight::prelude::*;
/// let photo = GestureDetector::new(TextSprite::new("Photo"))
///     .on_drag(|photo, drag, _| photo.move_by(drag.delta))
///     .on_pinch(|photo, pinch, _| photo.set_scale(photo.scale() * pinch.scale))
///     .on_rotate(|photo, turn, _| photo.rotate(turn.angle))
///     .on_double_tap(|_, _, cx| _ = cx.remove(cx.me()));
/// ```
///
/// A button inside the detector does not also click after a long press or a drag.
#[doc(alias("DragCallbacks", "pinch", "swipe"))]
pub struct GestureDetector<T> {
    content: T,
    handlers: Vec<(GestureKind, Handler<T>)>,
    hit_shape: Option<HitShape>,
    axis: Option<Vec2>,
    recognizer: Recognizer,
    /// Whether the touch in hand has been a long press, a drag or a pinch, and so must not click the content.
    is_consumed: bool,
}

/// A gesture, or one step of a drag, a pinch or a turn. What does not apply is zero, or 1 for the scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gesture {
    /// `Down` for the first step, `Move` for the next, and then exactly one `Up` or `Cancel`.
    pub phase: TouchPhase,
    /// Where the finger is, or the middle of several, in the entity's local space.
    pub position: Vec2,
    /// The same place on screen, in logical units.
    pub screen_position: Vec2,
    /// How far a drag has gone since its last step, in the space of the entity's parent.
    pub delta: Vec2,
    /// How fast a drag or a fling goes, in the same space.
    pub velocity: Vec2,
    /// How many times farther apart two fingers are than at the last step.
    pub scale: f32,
    /// How far they have turned clockwise since the last step.
    pub angle: f32,
}

impl Gesture {
    fn at(screen_position: Vec2, phase: TouchPhase) -> Self {
        Self {
            phase,
            position: Vec2::ZERO,
            screen_position,
            delta: Vec2::ZERO,
            velocity: Vec2::ZERO,
            scale: 1.0,
            angle: 0.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum GestureKind {
    Tap,
    DoubleTap,
    LongPress,
    LongPressEnd,
    Drag,
    Fling,
    Pinch,
    Rotate,
}

macro_rules! handler_builders {
    ($($(#[$doc:meta])* $name:ident: $kind:ident,)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, handler: impl FnMut(&mut T, &Gesture, &mut Context) + 'static) -> Self {
            self.with_handler(GestureKind::$kind, Box::new(handler))
        }
    )*};
}

impl<T: Entity> GestureDetector<T> {
    /// Wraps an entity. However small it is drawn, its target is 48 density-independent pixels wide and high.
    pub fn new(content: T) -> Self {
        Self {
            content,
            handlers: Vec::new(),
            hit_shape: None,
            axis: None,
            is_consumed: false,
            recognizer: Recognizer::default(),
        }
    }

    /// Sets where it can be hit. The default is as for a [`TouchButton`](crate::TouchButton::with_hit_shape).
    #[must_use]
    pub fn with_hit_shape(self, shape: HitShape) -> Self {
        Self { hit_shape: Some(shape), ..self }
    }

    /// Hears only drags and flings that set out along this line of its own space, and leaves the rest to a list
    /// around it.
    #[must_use]
    pub fn with_axis(self, axis: Vec2) -> Self {
        Self { axis: Some(axis), ..self }
    }

    handler_builders! {
        /// Hears a lone finger lifted where it landed. If double taps are heard too, that is 0.3 seconds later.
        on_tap: Tap,
        /// Hears a second tap that began within 0.3 seconds and 100 density-independent pixels of the first.
        on_double_tap: DoubleTap,
        /// Hears a lone finger that has rested for 0.4 seconds. That is then no tap, but can still drag.
        on_long_press: LongPress,
        /// Hears that finger lifted or taken away, as the [`phase`](Gesture::phase) tells.
        on_long_press_end: LongPressEnd,
        /// Hears each step once a finger has gone 8 density-independent pixels. The first makes those up.
        ///
        /// With several fingers down, [`delta`](Gesture::delta) is the mean of their movements.
        on_drag: Drag,
        /// Hears a lone finger lifted from a drag at 50 density-independent pixels a second or more.
        on_fling: Fling,
        /// Hears each step of the first two fingers that landed on it, for its [`scale`](Gesture::scale).
        on_pinch: Pinch,
        /// Hears each step of the first two fingers that landed on it, for its [`angle`](Gesture::angle).
        on_rotate: Rotate,
    }

    fn with_handler(mut self, kind: GestureKind, handler: Handler<T>) -> Self {
        self.recognizer.detects_double_tap |= kind == GestureKind::DoubleTap;
        self.recognizer.detects_long_press |=
            matches!(kind, GestureKind::LongPress | GestureKind::LongPressEnd);
        self.handlers.push((kind, handler));
        self
    }

    fn handles(&self, kinds: [GestureKind; 2]) -> bool {
        self.handlers.iter().any(|(kind, _)| kinds.contains(kind))
    }

    fn wants_drag(&self, touch: &Touch) -> bool {
        self.handles(DRAGS) && self.axis.is_none_or(|axis| runs_along(touch, axis))
    }

    fn wants_pinch(&self, touch: &Touch) -> bool {
        touch.fingers() > 1 && self.handles([GestureKind::Pinch, GestureKind::Rotate])
    }

    fn handle_found(&mut self, cx: &mut Context) {
        if self.recognizer.found.is_empty() {
            return;
        }
        let to_local = cx.screen_transform(cx.me()).and_then(invert).unwrap_or_default();
        for (kind, gesture) in self.recognizer.found.drain(..) {
            let gesture =
                Gesture { position: to_local.transform_point2(gesture.screen_position), ..gesture };
            for (_, handler) in self.handlers.iter_mut().filter(|(own, _)| *own == kind) {
                self.is_consumed |= !matches!(kind, GestureKind::Tap | GestureKind::DoubleTap);
                handler(&mut self.content, &gesture, cx);
            }
        }
    }
}

#[entity(extends(content: T), implements(Touchable))]
impl<T: Entity> Entity for GestureDetector<T> {
    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.recognizer.advance(cx.dt());
        self.handle_found(cx);
        let own = self.content.update(cx);
        if self.recognizer.is_waiting() { Activity::Awake } else { own }
    }
}

impl<T: Entity> Touchable for GestureDetector<T> {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        self.is_consumed &= touch.phase() != TouchPhase::Down || touch.fingers() > 1;
        let ends_gesture = touch.phase() == TouchPhase::Up
            && (self.is_consumed || touch.is_drag() && self.wants_drag(touch));
        if let Some(content) = self.content.as_touchable_mut() {
            content.on_touch(&if ends_gesture { touch.cancelled() } else { touch.clone() }, cx);
        }
        let screen = cx.viewport().scale() / cx.viewport().density();
        let parent = cx.parent(cx.me()).and_then(|id| cx.screen_transform(id)).unwrap_or_default();
        let parent = screen * parent.matrix2.determinant().abs().sqrt();
        self.recognizer.follow(touch, Units { screen, parent });
        let is_off_axis = self.axis.is_some() && !self.wants_drag(touch);
        if touch.fingers() == 1 && is_off_axis && !self.is_consumed {
            self.recognizer.found.retain(|(kind, _)| !DRAGS.contains(kind));
        }
        self.handle_found(cx);
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        hit_shape_of(&self.content, self.hit_shape.as_ref())
    }

    fn captures(&self, touch: &Touch) -> bool {
        let wants_drag = touch.is_drag() && self.wants_drag(touch);
        wants_drag
            || self.wants_pinch(touch)
            || self.content.as_touchable().is_some_and(|content| content.captures(touch))
    }

    fn keeps(&self, touch: &Touch) -> bool {
        self.wants_drag(touch)
            || self.wants_pinch(touch)
            || self.content.as_touchable().is_some_and(|content| content.keeps(touch))
    }

    fn min_target_size(&self) -> f32 {
        FINGER_SIZE
    }
}

impl<T: fmt::Debug> fmt::Debug for GestureDetector<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GestureDetector").field(&self.content).finish()
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl<T: Entity + Inspect> Inspect for GestureDetector<T> {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| arguments.base().map(Self::new));
            fields!(kind.base(|detector| &detector.content, |detector| &mut detector.content), |detector| {
                /// Where it can be hit, if not on all that it and its children draw.
                param hit_shape: Option<HitShape> => detector.hit_shape;
                /// The axis that a drag must set out along.
                param axis: Option<Vec2> => detector.axis;
            })
            .closure("handlers", |detector| !detector.handlers.is_empty())
            .entity()
        }
    }
}
