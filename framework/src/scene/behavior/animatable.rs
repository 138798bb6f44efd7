use crate::scene::handler::run_handlers;
use crate::scene::{AnimationHandler, AnimationId, Animations, Entity, EntityExt, Tick};

/// The behaviour of running [`AnimationHandler`]s. [`AnimatableExt`] gets, sets and adds them.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let wheel = scene.add(Sprite::new());
/// let spin = scene[wheel].add_animation(animate(|target: &mut dyn Transformable, tick| {
///     target.rotate(2.0 * tick.dt());
///     Progress::Running
/// }));
/// scene.advance(0.5);
/// scene[wheel].stop_animation(spin);
/// scene.advance(0.5);
/// assert_eq!(scene[wheel].rotation(), 1.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Animatable`",
    note = "write `impl Animatable for {Self}`, or extend a type that has it, such as `Sprite`"
)]
pub trait Animatable: Entity {
    /// Where the handlers are kept.
    fn animations(&self) -> &Animations;

    /// Where the handlers are kept, to change.
    fn animations_mut(&mut self) -> &mut Animations;

    /// Runs each handler once, in the order they were added, with this entity as the target.
    /// One that is added meanwhile first runs in the next call.
    ///
    /// The scene calls it every frame. It is not for overriding: a subclass never calls its
    /// base's version, since handlers would then see the base. Override [`Entity::update`].
    #[inline(always)]
    fn advance(&mut self, tick: &mut Tick) {
        run_handlers(self.expect(), tick);
    }
}

/// Gets, sets, adds and stops the handlers of any [`Animatable`], `dyn` or not.
///
/// All of it is legal from inside a handler, on that handler too.
pub trait AnimatableExt: Animatable {
    /// Stops every handler and starts this one.
    fn set_animation(&mut self, handler: impl AnimationHandler) -> AnimationId {
        self.clear_animations();
        self.add_animation(handler)
    }

    /// Starts a handler beside the others.
    fn add_animation(&mut self, handler: impl AnimationHandler) -> AnimationId {
        let handler = started(handler, self.expect());
        self.animations_mut().add(handler)
    }

    /// Starts a handler while building.
    #[must_use]
    fn with_animation(mut self, handler: impl AnimationHandler) -> Self
    where
        Self: Sized,
    {
        self.add_animation(handler);
        self
    }

    /// Puts a handler in another's place, under the same id. If that one has ended, this one starts
    /// all the same.
    fn replace_animation(&mut self, id: AnimationId, handler: impl AnimationHandler) {
        let handler = started(handler, self.expect());
        self.animations_mut().replace(id, handler);
    }

    /// Stops one handler, and returns whether it was running.
    fn stop_animation(&mut self, id: AnimationId) -> bool {
        self.animations_mut().stop(id)
    }

    /// Stops every handler.
    fn clear_animations(&mut self) {
        self.animations_mut().clear();
    }

    /// The first handler of type `H`. A handler cannot find itself while it runs.
    fn animation<H: AnimationHandler>(&self) -> Option<&H> {
        self.animations().handlers().find_map(|handler| handler.downcast_ref())
    }

    /// Like [`animation`](Self::animation), to change.
    fn animation_mut<H: AnimationHandler>(&mut self) -> Option<&mut H> {
        self.animations_mut().handlers_mut().find_map(|handler| handler.downcast_mut())
    }
}

impl<T: Animatable + ?Sized> AnimatableExt for T {}

fn started(
    mut handler: impl AnimationHandler,
    target: &mut dyn Animatable,
) -> Box<dyn AnimationHandler> {
    handler.on_start(target);
    // One that came in a box is not boxed twice, so that it can still be found by its type.
    let boxed: Box<dyn AnimationHandler> = Box::new(handler);
    boxed.downcast().map_or_else(|single| single, |double| *double)
}
