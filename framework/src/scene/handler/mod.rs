//! Animation handlers.

mod animations;
mod tick;
mod transient;

use std::fmt;
use std::marker::PhantomData;

pub(super) use animations::run_handlers;
pub use animations::{AnimationId, Animations};
use downcast_rs::{Downcast, impl_downcast};
pub use tick::Tick;
pub use transient::Transient;

use super::{Animatable, EntityExt};

/// Something that changes an entity a little each frame.
///
/// It is written for whatever it needs of its target, and takes that for granted: on an entity
/// that lacks it, [`expect`](EntityExt::expect) panics and names both.
///
/// ```
/// # use footlight::prelude::*;
/// struct Drift;
///
/// impl AnimationHandler for Drift {
///     fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
///         target.expect::<dyn Transformable>().move_by(vec2(2.0 * tick.dt(), 0.0));
///         Progress::Running
///     }
/// }
///
/// let mut scene = Scene::new();
/// let cloud = scene.add(Sprite::new().with_animation(Drift));
/// scene.advance(3.0);
/// assert_eq!(scene[cloud].position().x, 6.0);
/// ```
pub trait AnimationHandler: Downcast {
    /// Moves the animation on by [`Tick::dt`]. `target` is the outermost object, whichever of its
    /// bases keeps the handler.
    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress;

    /// Called as the handler is added, to put the target in its first state before it is next
    /// drawn. Here `target` is whatever it was added through, which may be a base.
    #[expect(unused_variables, reason = "the name is documentation")]
    fn on_start(&mut self, target: &mut dyn Animatable) {}

    #[doc(hidden)]
    fn __type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}
impl_downcast!(AnimationHandler);

/// For a handler whose type is not known, as from a factory.
impl AnimationHandler for Box<dyn AnimationHandler> {
    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        (**self).advance(target, tick)
    }

    fn on_start(&mut self, target: &mut dyn Animatable) {
        (**self).on_start(target);
    }
}

/// Whether an [`AnimationHandler`] has more to do.
///
/// ```
/// # use footlight::prelude::*;
/// let fade = animate(|look: &mut dyn Renderable, tick| {
///     let left = look.alpha() - tick.dt();
///     look.set_alpha(left.max(0.0));
///     if left > 0.0 { Progress::Running } else { Progress::Finished { unused: -left } }
/// });
/// let mut scene = Scene::new();
/// let smoke = scene.add(Sprite::new().with_animation(fade));
/// scene.advance(1.5);
/// assert_eq!(scene[smoke].alpha(), 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// Call it again next frame.
    Running,
    /// It is done, and is dropped.
    Finished {
        /// The seconds of this tick that it did not need, which a following handler can have.
        unused: f32,
    },
}

/// Makes a handler of a closure, which is handed the base or behaviour that it asks for.
///
/// The handler panics on an entity that has no `T`, naming both.
///
/// ```
/// # use footlight::prelude::*;
/// let mut seconds = 0.0;
/// let stopwatch = TextSprite::new("").with_animation(animate(move |label: &mut TextSprite, tick| {
///     seconds += tick.dt();
///     label.set_text(format!("{seconds:.1}"));
///     Progress::Running
/// }));
/// ```
pub fn animate<T: ?Sized + 'static, F: FnMut(&mut T, &mut Tick) -> Progress + 'static>(
    advance: F,
) -> Animate<T, F> {
    Animate { advance, target: PhantomData }
}

/// The handler that [`animate`] makes. It can be cloned if its closure can.
pub struct Animate<T: ?Sized, F> {
    advance: F,
    target: PhantomData<fn(&mut T)>,
}

impl<T: ?Sized + 'static, F: FnMut(&mut T, &mut Tick) -> Progress + 'static> AnimationHandler
    for Animate<T, F>
{
    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        (self.advance)(target.expect(), tick)
    }
}

impl<T: ?Sized, F: Clone> Clone for Animate<T, F> {
    fn clone(&self) -> Self {
        Self { advance: self.advance.clone(), target: PhantomData }
    }
}

impl<T: ?Sized, F> fmt::Debug for Animate<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animate").finish_non_exhaustive()
    }
}
