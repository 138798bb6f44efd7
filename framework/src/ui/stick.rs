use glam::Vec2;

use super::{Accessible, Description, Role, Widget, on_screen};

use super::widget::widget_builders;
use crate::draw::Canvas;
use crate::error::Error;
use crate::geometry::Rect;
use crate::input::{PointerId, TouchPhase};
use crate::scene::{
    Activity, Context, Entity, EntityExt, InputChanged, Propagation, Renderable, Touch, Touchable,
};

use crate::{entity, inherit};

/// Within this fraction of the radius, a thumb pushes nothing.
const DEAD_ZONE: f32 = 0.15;
/// As a fraction of the radius.
const KNOB_RADIUS: f32 = 0.45;

/// An on-screen stick that pushes a direction of the [`Controls`](crate::Controls). It is a [`Widget`], whose box is
/// where a thumb can take hold of it.
///
/// ```
/// # use footlight::prelude::*;
/// fn add_stick(cx: &mut Context) {
///     let stick = cx.add_to(cx.hud(), VirtualStick::floating("walk"));
///     cx.attach(stick, Anchored::to(Anchor::LEFT).with_relative_size(vec2(0.5, 1.0)));
/// }
/// ```
#[derive(Debug)]
#[doc(alias("Joystick", "Touchpad"))]
pub struct VirtualStick {
    widget: Widget,
    direction: String,
    is_floating: bool,
    radius: Option<f32>,
    thumb: Option<Thumb>,
    is_put_away: bool,
}

#[derive(Clone, Copy, Debug)]
struct Thumb {
    pointer: PointerId,
    base: Vec2,
    /// From the base, in radii.
    reach: Vec2,
}

impl VirtualStick {
    /// One that stays in the middle of its box.
    pub fn fixed(direction: &str) -> Self {
        Self {
            widget: Widget::new(),
            direction: direction.into(),
            is_floating: false,
            radius: None,
            thumb: None,
            is_put_away: false,
        }
    }

    /// One that appears under a thumb anywhere in its box, and follows a thumb that goes past its rim.
    pub fn floating(direction: &str) -> Self {
        Self { is_floating: true, ..Self::fixed(direction) }
    }

    widget_builders!();

    /// Sets how far a thumb goes for a full push. The default is the theme's `control_size`.
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius: Some(radius).filter(|radius| radius.is_normal() && *radius > 0.0), ..self }
    }

    /// How far a thumb goes for a full push.
    pub fn radius(&self) -> f32 {
        self.radius.unwrap_or(self.theme().control_size)
    }

    /// While it is held, the middles of its base and of its knob, for a subclass to draw.
    pub fn grip(&self) -> Option<(Vec2, Vec2)> {
        self.thumb.map(|thumb| (thumb.base, thumb.base + thumb.reach * self.radius()))
    }
}

impl VirtualStick {
    fn follow_input(&mut self, cx: &Context) {
        on_screen::follow_input(Some(&mut self.widget), &mut self.is_put_away, cx);
    }

    fn check_direction(&self, cx: &mut Context) -> bool {
        let is_known = cx.controls().directions().any(|known| known == self.direction);
        if !is_known {
            let error = Error::unknown(
                "`VirtualStick`",
                "direction",
                &self.direction,
                cx.controls().directions(),
            );
            cx.fail(error);
        }
        is_known
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for VirtualStick {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.widget.set_natural_size(Vec2::splat(2.0 * (1.0 + KNOB_RADIUS) * self.radius()));
        // A misspelt name fails now, and not under a player's thumb.
        self.check_direction(cx);
        self.follow_input(cx);
        self.listen(cx, 0, |stick, InputChanged, cx| stick.follow_input(cx));
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.follow_input(cx);
        if let Some(thumb) = self.thumb.take_if(|_| !self.widget.is_enabled()) {
            cx.controls_mut().release(thumb.pointer);
        }
        Activity::Asleep
    }
}

#[inherit]
impl Renderable for VirtualStick {
    fn render(&self, canvas: &mut Canvas) {
        let at_rest = (!self.is_floating).then_some((Vec2::ZERO, Vec2::ZERO));
        let Some((base, knob)) = self.grip().or(at_rest) else { return };
        self.paint(canvas, |canvas, theme| {
            let is_held = self.thumb.is_some();
            self.draw_round_part(
                canvas,
                "stick",
                is_held,
                (base, self.radius()),
                theme.text_color.with_alpha(0.15),
            );
            self.draw_round_part(
                canvas,
                "thumb",
                is_held,
                (knob, KNOB_RADIUS * self.radius()),
                theme.text_color.with_alpha(0.4),
            );
        });
    }

    fn bounds(&self) -> Rect {
        let drawn = |(base, _): (Vec2, Vec2)| Rect::centered(base, self.natural_size());
        self.grip().map(drawn).into_iter().fold(self.widget.bounds(), Rect::union)
    }
}

impl Touchable for VirtualStick {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let (pointer, radius) = (touch.pointer(), self.radius());
        if touch.phase() == TouchPhase::Down && self.is_enabled() {
            let base = if self.is_floating { touch.position() } else { Vec2::ZERO };
            self.thumb.get_or_insert(Thumb { pointer, base, reach: Vec2::ZERO });
        }
        let is_over = matches!(touch.phase(), TouchPhase::Up | TouchPhase::Cancel)
            || !self.is_enabled()
            || !self.check_direction(cx);
        let Some(thumb) = self.thumb.as_mut().filter(|thumb| thumb.pointer == pointer) else {
            return Propagation::Continue;
        };
        if is_over {
            self.thumb = None;
            cx.controls_mut().release(pointer);
            return Propagation::Stop;
        }
        thumb.reach = ((touch.position() - thumb.base) / radius).clamp_length_max(1.0);
        if self.is_floating {
            thumb.base = touch.position() - thumb.reach * radius;
        }
        let strength = (thumb.reach.length() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
        let push = thumb.reach.normalize_or_zero() * strength;
        cx.controls_mut().hold_direction(pointer, &self.direction, push);
        Propagation::Stop
    }

    fn keeps(&self, _: &Touch) -> bool {
        true
    }
}

impl Accessible for VirtualStick {
    fn describe(&self) -> Description {
        Description::new(Role::Stick, &self.direction)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for VirtualStick {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                Ok(Self::fixed(&arguments.take::<String>("direction")?))
            });
            fields!(kind.base(|stick| &stick.widget, |stick| &mut stick.widget), |stick| {
                /// The direction of the controls that it pushes.
                param direction: String => stick.direction;
                /// Whether it appears under a thumb anywhere in its box.
                param floating: bool = false => stick.is_floating;
                /// How far a thumb goes for a full push. The default is the theme's.
                param[positive()] radius: Option<f32> => stick.radius, stick.radius = radius.filter(|radius| radius.is_normal());
                /// Whether it is hidden only because the player is not using touch.
                state put_away: bool = false => stick.is_put_away;
            })
            .entity()
        }
    }
}
