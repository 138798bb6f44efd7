use glam::{Vec2, vec2};

use super::label::{draw_label, inside_padding, label};
use super::{Handler, stop_if};
use crate::draw::Canvas;
use crate::geometry::Anchor;
use crate::input::TouchPhase;
use crate::scene::{Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable};
use crate::text::TextLayout;
use crate::ui::press::Press;
use crate::ui::widget::{BUILT_IN, fill_rounded, widget_builders};
use crate::ui::{FINGER_SIZE, Widget, WidgetInput, focus};
use crate::{entity, inherit};

/// A [`Widget`] with a label, which clicks when a pointer is lifted on it, or by key or pad.
/// For a picture that is only ever touched, see [`TouchButton`](crate::TouchButton).
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Bell", |cx: &mut Context| {
///     let bell = cx.add(Button::new("Ring", |bell, _| bell.set_text("Ding")));
///     cx.set_name(bell, "bell");
///     cx.focus(bell);
/// }));
/// game.press(Key::Enter);
/// assert_eq!(game.scene().find::<Button>("bell").unwrap().text(), "Ding");
/// ```
#[derive(Debug)]
pub struct Button {
    widget: Widget,
    label: TextLayout,
    on_click: Handler<Self>,
    /// The width that a subclass needs beside the label, in heights of a control.
    pub(super) room_beside: f32,
    press: Press,
}

impl Button {
    /// A button as large as its label needs.
    pub fn new(
        text: impl AsRef<str>,
        on_click: impl FnMut(&mut Self, &mut Context) + 'static,
    ) -> Self {
        Self { on_click: Handler::new(on_click), ..Self::plain(text.as_ref()) }
    }

    /// One that broadcasts a [`Signal`](crate::Signal) of this name on each click. It has no closure, so it can be
    /// written to a prefab.
    pub fn sending(text: impl AsRef<str>, signal: impl Into<String>) -> Self {
        let mut button = Self::plain(text.as_ref());
        button.widget.signal = Some(signal.into());
        button
    }

    pub(super) fn plain(text: &str) -> Self {
        let widget = Widget::focusable();
        let label = label(text, widget.theme());
        Self { widget, label, on_click: Handler::NONE, room_beside: 0.0, press: Press::default() }
    }

    widget_builders!();

    /// The label's text.
    pub fn text(&self) -> &str {
        self.label.text()
    }

    /// Sets the label's text. One that does not fit ends in an ellipsis.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        self.label = label(text.as_ref(), self.theme());
        let (theme, text) = (self.theme(), self.label.size());
        let beside = vec2(2.0 * theme.padding + self.room_beside * theme.control_size, 0.0);
        let size = (text + beside).max(Vec2::splat(theme.control_size));
        self.set_natural_size(size);
    }

    /// The label, for a subclass to [draw](Canvas::text).
    pub fn label(&self) -> &TextLayout {
        &self.label
    }

    /// Whether lifting the pointer now would click.
    pub fn is_pressed(&self) -> bool {
        self.press.is_inside && self.is_enabled()
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let clicks = *input == WidgetInput::Activate && self.is_enabled();
        if clicks {
            Handler::call(self, |button| &mut button.on_click, cx);
            self.send_signal(None::<()>, cx);
        }
        stop_if(clicks)
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable))]
impl Entity for Button {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        let text = self.text().to_owned();
        self.set_text(text);
        self.listen(cx, BUILT_IN, Self::on_input);
    }
}

#[inherit]
impl Renderable for Button {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            let face = if self.is_pressed() { theme.accent } else { theme.surface };
            fill_rounded(canvas, self.bounds(), theme.corner_radius, face);
            let room = inside_padding(self.bounds(), theme);
            draw_label(canvas, &self.label, room, Anchor::CENTER, theme.text_color);
        });
    }
}

impl Touchable for Button {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Down {
            if !self.is_enabled() {
                return Propagation::Stop;
            }
            focus::follow_touch(cx, false);
        }
        if self.press.follow(touch) && self.is_enabled() {
            cx.send(cx.me(), WidgetInput::Activate);
        }
        Propagation::Stop
    }

    fn min_target_size(&self) -> f32 {
        FINGER_SIZE
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Button {
        fn kind() -> KindBuilder<Self> {
            let kind =
                KindBuilder::new(|arguments| Ok(Self::plain(&arguments.take::<String>("text")?)));
            fields!(kind.base(|button| &button.widget, |button| &mut button.widget).focusable(), |button| {
                /// Its label.
                param text: String => button.text().into(), button.set_text(text);
                /// The name of the signal that a click broadcasts. A toggle's carries whether it is on.
                param signal: Option<String> => button.widget.signal;
            })
            .closure("on_click", |button| button.on_click.is_set())
            .entity()
        }
    }
}
