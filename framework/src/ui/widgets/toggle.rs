use glam::vec2;

use super::line::inside_padding;
use super::{Button, Handler, stop_if};
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::scene::{Context, Entity, EntityExt, Propagation, Renderable};
use crate::ui::widget::{BUILT_IN, fill_rounded, widget_builders};
use crate::ui::{Accessible, Description, Role, WidgetInput};
use crate::{entity, inherit};

/// A [`Button`] with a switch, which each click turns on or off.
///
/// ```
/// # use footlight::prelude::*;
/// let awake = Toggle::new("Keep the screen on", false, |toggle, cx| cx.device_mut().set_keep_screen_on(toggle.is_on()));
/// ```
#[derive(Debug)]
#[doc(alias("CheckBox", "Switch"))]
pub struct Toggle {
    button: Button,
    is_on: bool,
    on_change: Handler<Self>,
}

impl Toggle {
    /// `on_change` hears what the player does, and not [`set_on`](Self::set_on).
    pub fn new(
        text: impl AsRef<str>,
        is_on: bool,
        on_change: impl FnMut(&mut Self, &mut Context) + 'static,
    ) -> Self {
        Self { is_on, on_change: Handler::new(on_change), ..Self::of(Button::plain(text.as_ref())) }
    }

    fn of(mut button: Button) -> Self {
        button.room_beside = 1.0;
        Self { button, is_on: false, on_change: Handler::NONE }
    }

    widget_builders!();

    /// Whether it is on.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Turns it on or off.
    pub fn set_on(&mut self, on: bool) {
        self.is_on = on;
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let flips = *input == WidgetInput::Activate && self.is_enabled();
        if flips {
            self.is_on = !self.is_on;
            Handler::call(self, |toggle| &mut toggle.on_change, cx);
            self.send_signal(self.is_on, cx);
        }
        stop_if(flips)
    }
}

#[entity(extends(button: Button), implements(Renderable, Accessible))]
impl Entity for Toggle {
    fn on_attach(&mut self, cx: &mut Context) {
        // Before the button's own listener, which would stop the click.
        self.listen(cx, BUILT_IN, Self::on_input);
        self.button.on_attach(cx);
    }
}

#[inherit]
impl Renderable for Toggle {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            self.draw_part(canvas, "button", false, self.bounds(), self.lit(theme.surface));
            let mut room = inside_padding(self.bounds(), theme);
            let radius = theme.control_size * 0.22;
            let track =
                Rect::centered(vec2(room.max.x - 1.75 * radius, 0.0), vec2(3.5, 2.0) * radius);
            let (color, side) = if self.is_on {
                (theme.accent, 1.0)
            } else {
                (theme.surface.lerp(Color::BLACK, 0.5), -1.0)
            };
            if !self.draw_skin(canvas, "switch", self.is_on, self.flipped(track)) {
                fill_rounded(canvas, self.flipped(track), radius, color);
            }
            let knob = track.center() + vec2(0.75 * radius * side, 0.0);
            self.draw_round_part(
                canvas,
                "knob",
                self.is_on,
                (knob * self.flip(), 0.8 * radius),
                theme.text_color,
            );
            room.max.x -= theme.control_size;
            self.draw_content(canvas, room, 0.0);
        });
    }
}

impl Accessible for Toggle {
    fn describe(&self) -> Description {
        Description::new(Role::Toggle, self.text()).with_value(if self.is_on {
            "on"
        } else {
            "off"
        })
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Toggle {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| arguments.base().map(Self::of));
            fields!(kind.base(|toggle| &toggle.button, |toggle| &mut toggle.button), |toggle| {
                /// Whether it is on.
                param on: bool = false => toggle.is_on;
            })
            .closure("on_change", |toggle| toggle.on_change.is_set())
            .entity()
        }
    }
}
