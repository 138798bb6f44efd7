use glam::{Vec2, vec2};

use super::line::{draw_label, inside_padding, label};
use super::{Handler, stop_if};
use crate::assets::Image;
use crate::draw::{Canvas, Filter};
use crate::geometry::{Anchor, Rect};
use crate::input::TouchPhase;
use crate::scene::{Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable};
use crate::text::TextLayout;
use crate::ui::press::Press;
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::{
    Accessible, Description, FINGER_SIZE, Role, Widget, WidgetChange, WidgetInput, focus,
};
use crate::{entity, inherit};

/// A [`Widget`] with a label, an icon or both, which clicks when a pointer is lifted on it, or by key or pad.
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
    pub(super) icon: Option<Image>,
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
        Self {
            widget,
            label,
            icon: None,
            on_click: Handler::NONE,
            room_beside: 0.0,
            press: Press::default(),
        }
    }

    widget_builders!();

    /// [Sets the icon](Self::set_icon) while building.
    #[must_use]
    #[track_caller]
    pub fn with_icon(mut self, icon: impl Into<Image>) -> Self {
        self.set_icon(Some(icon.into()));
        self
    }

    /// Shows a picture before the label, at half the height of a control. With no label, say
    /// [what it is for](Widget::set_accessible_label).
    pub fn set_icon(&mut self, icon: Option<Image>) {
        self.icon = icon;
        self.measure();
    }

    /// Rich text, with the theme's icons.
    #[cfg(feature = "ink")]
    pub(crate) fn with_markup(mut self, markup: crate::text::Markup) -> Self {
        self.label.set_markup(markup);
        self
    }

    fn restyle(&mut self) {
        let markup = self.label.markup().cloned();
        self.label = label(self.text(), self.theme());
        if let Some(mut markup) = markup {
            markup.icons = self.theme().icons.to_vec();
            self.label.set_markup(markup);
        }
        self.measure();
    }

    /// The label's text.
    pub fn text(&self) -> &str {
        self.label.text()
    }

    /// Sets the label's text. One that does not fit ends in an ellipsis.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        self.label = label(text.as_ref(), self.theme());
        self.measure();
    }

    fn measure(&mut self) {
        let (theme, text) = (self.theme(), self.label.size());
        let beside =
            2.0 * theme.padding + self.room_beside * theme.control_size + self.icon_room().1;
        let size = (text + vec2(beside, 0.0)).max(Vec2::splat(theme.control_size));
        self.set_natural_size(size);
    }

    /// The icon's size, and the width that it takes with its gap.
    fn icon_room(&self) -> (Vec2, f32) {
        let Some(icon) = &self.icon else { return (Vec2::ZERO, 0.0) };
        let size = icon.size() / icon.size().y * self.theme().control_size / 2.0;
        (size, size.x + if self.text().is_empty() { 0.0 } else { self.theme().gap })
    }

    /// Draws the icon and the label in a box, before mirroring, with this share of the spare room before them.
    pub(super) fn draw_content(&self, canvas: &mut Canvas, mut room: Rect, lead: f32) {
        let mut anchor = Anchor::new(if self.is_mirrored() { 1.0 - lead } else { lead }, 0.5);
        if let Some(icon) = &self.icon {
            let (size, width) = self.icon_room();
            room.min.x += (room.size().x - width - self.label.size().x).max(0.0) * lead;
            let area = self.flipped(Anchor::LEFT.place(size).moved_by(room.point(Anchor::LEFT)));
            // Pixel art stays sharp as it grows.
            let filter = if icon.size().y < size.y * canvas.pixel_scale() {
                Filter::Nearest
            } else {
                Filter::Mipmapped
            };
            canvas.image_part(icon, Anchor::TOP_LEFT.place(icon.size()), area, filter);
            (room.min.x, anchor) = ((room.min.x + width).min(room.max.x), self.start());
        }
        draw_label(canvas, &self.label, self.flipped(room), anchor, self.theme().text_color);
    }

    pub(super) fn draw_face(&self, canvas: &mut Canvas, is_pressed: bool) {
        let color = if is_pressed { self.theme().accent } else { self.lit(self.theme().surface) };
        self.draw_part(canvas, "button", is_pressed, self.bounds(), color);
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

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Button {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.restyle();
        self.listen(cx, BUILT_IN, Self::on_input);
        self.listen(cx, BUILT_IN, |button, change: &mut WidgetChange, _| {
            if *change == WidgetChange::Restyled {
                button.restyle();
            }
        });
    }
}

#[inherit]
impl Renderable for Button {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            self.draw_face(canvas, self.is_pressed());
            self.draw_content(canvas, inside_padding(self.bounds(), theme), 0.5);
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

impl Accessible for Button {
    fn describe(&self) -> Description {
        Description::new(Role::Button, self.text())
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
                /// The picture before its label.
                param icon: Option<Image> => button.icon.clone(), button.set_icon(icon);
                /// The name of the signal that a click broadcasts. A toggle's carries whether it is on.
                param signal: Option<String> => button.widget.signal;
            })
            .closure("on_click", |button| button.on_click.is_set())
            .entity()
        }
    }
}
