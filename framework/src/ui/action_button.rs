use super::{TouchButton, on_screen};
use crate::error::Error;
use crate::input::TouchPhase;
use crate::scene::{
    Activity, Context, Entity, EntityExt, InputChanged, Propagation, Touch, Touchable,
};
use crate::{entity, inherit};

/// A [`TouchButton`] that holds an action of the [`Controls`](crate::Controls) from when a finger lands on it until
/// that is lifted, even if it slides off. It shows only while the player [uses touch](crate::Controls::is_using_touch).
///
/// ```
/// # use footlight::prelude::*;
/// fn add_jump_button(cx: &mut Context) {
///     let face = ShapeSprite::new(Outline::circle(Vec2::ZERO, 36.0)).with_fill(Color::WHITE.with_alpha(0.3));
///     let button = cx.add_to(cx.hud(), ActionButton::new("jump", face));
///     cx.attach(button, Anchored::to(Anchor::BOTTOM_RIGHT).with_margin(24.0));
/// }
/// ```
#[derive(Debug)]
pub struct ActionButton<T> {
    button: TouchButton<T>,
    action: String,
    is_put_away: bool,
}

impl<T: Entity> ActionButton<T> {
    /// Makes any entity hold an action.
    pub fn new(action: &str, content: T) -> Self {
        Self { button: TouchButton::plain(content), action: action.into(), is_put_away: false }
    }

    fn follow_input(&mut self, cx: &Context) {
        on_screen::follow_input(self.button.as_renderable_mut(), &mut self.is_put_away, cx);
    }
}

impl<T> ActionButton<T> {
    fn check_action(&self, cx: &mut Context) -> bool {
        let is_known = cx.controls().actions().any(|known| known == self.action);
        if !is_known {
            let error =
                Error::unknown("`ActionButton`", "action", &self.action, cx.controls().actions());
            cx.fail(error);
        }
        is_known
    }
}

#[entity(extends(button: TouchButton<T>), implements(Touchable))]
impl<T: Entity> Entity for ActionButton<T> {
    fn on_attach(&mut self, cx: &mut Context) {
        self.button.on_attach(cx);
        // A misspelt name fails now, and not under a player's thumb.
        self.check_action(cx);
        self.follow_input(cx);
        self.listen(cx, 0, |button, InputChanged, cx| button.follow_input(cx));
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.follow_input(cx);
        self.button.update(cx)
    }
}

#[inherit]
impl<T: Entity> Touchable for ActionButton<T> {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        match touch.phase() {
            TouchPhase::Down if self.check_action(cx) => {
                cx.controls_mut().hold(touch.pointer(), &self.action)
            }
            TouchPhase::Down | TouchPhase::Move => {}
            TouchPhase::Up | TouchPhase::Cancel => cx.controls_mut().release(touch.pointer()),
        }
        self.button.on_touch(touch, cx)
    }

    fn keeps(&self, _: &Touch) -> bool {
        true
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl<T: Entity + Inspect> Inspect for ActionButton<T> {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                Ok(Self {
                    button: arguments.base()?,
                    action: arguments.take("action")?,
                    is_put_away: false,
                })
            });
            fields!(kind.base(|held| &held.button, |held| &mut held.button), |held| {
                /// The action of the controls that it holds.
                param action: String => held.action;
                /// Whether it is hidden only because the player is not using touch.
                state put_away: bool = false => held.is_put_away;
            })
            .entity()
        }
    }
}
