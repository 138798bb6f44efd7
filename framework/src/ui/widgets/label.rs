use glam::{Vec2, vec2};

use super::line::label;
use super::{Handler, stop_if};
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::input::Side;
use crate::scene::{
    Activity, Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable,
};
use crate::sprite::Lettered;
use crate::text::{Align, Markup, TextLayout};
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::{Accessible, Description, Role, Widget, WidgetChange, WidgetInput, layout};
use crate::{entity, inherit};

/// A [`Widget`] of words in the theme's font. It wraps to the width that it is given, and is as high as that needs.
///
/// One that has links takes the focus. Left and right then choose among them, and confirming follows one.
///
/// ```
/// # use footlight::prelude::*;
/// let terms = Label::rich(Markup::new("Read the <link=https://example.com/terms>terms</link>."))
///     .on_link(|label, cx| _ = cx.device_mut().open_url(label.link()));
/// assert_eq!(terms.text(), "Read the terms.");
/// ```
#[derive(Debug)]
#[doc(alias("RichTextLabel"))]
pub struct Label {
    widget: Widget,
    text: TextLayout,
    /// How many of the markup's icons are not the theme's.
    own_icons: usize,
    text_scale: f32,
    color: Option<Color>,
    /// A place among its links.
    link: usize,
    on_link: Handler<Self>,
}

impl Label {
    /// Plain text, in which nothing is a tag.
    pub fn new(text: impl AsRef<str>) -> Self {
        let widget = Widget::new();
        let mut label = Self {
            text: label("", widget.theme()),
            widget,
            own_icons: 0,
            text_scale: 1.0,
            color: None,
            link: 0,
            on_link: Handler::NONE,
        };
        label.set_text(text);
        label
    }

    /// Rich text.
    pub fn rich(markup: Markup) -> Self {
        let mut label = Self::new("");
        label.set_markup(markup);
        label
    }

    widget_builders!();

    /// Makes its letters so many times the theme's size.
    #[must_use]
    pub fn with_text_scale(mut self, text_scale: f32) -> Self {
        self.text_scale = text_scale;
        self.restyle();
        self
    }

    /// Sets a colour in place of the theme's.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets where its lines stand. The default is the side that the widget begins on.
    #[must_use]
    pub fn with_align(mut self, align: Align) -> Self {
        self.text.set_align(align);
        self
    }

    /// Hears each [`link`](Self::link) that the player follows.
    #[must_use]
    pub fn on_link(self, handler: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        Self { on_link: Handler::new(handler), ..self }
    }

    /// The words, without any tags.
    pub fn text(&self) -> &str {
        self.text.text()
    }

    /// Sets plain text.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        if self.text() != text.as_ref() || self.text.markup().is_some() {
            self.text.set_text(text.as_ref());
            self.set_focusable(false);
            self.measure();
        }
    }

    /// Sets rich text.
    pub fn set_markup(&mut self, markup: Markup) {
        (self.own_icons, self.link) = (markup.icons.len(), 0);
        self.text.set_markup(markup);
        self.widget.set_focusable(!self.text.links().is_empty());
        self.restyle();
    }

    /// The name of the link that was last followed or moved to. It is empty if there is none.
    pub fn link(&self) -> &str {
        self.text.links().get(self.link).map_or("", |(name, _)| name)
    }

    /// How its text is arranged.
    pub fn layout(&self) -> &TextLayout {
        &self.text
    }

    fn restyle(&mut self) {
        let theme = self.widget.theme();
        self.text.set_font_size(self.text_scale * theme.font_size);
        self.text.set_font(&theme.font);
        if self.text.markup().is_some() {
            self.text.set_icons(
                self.text
                    .icons()
                    .into_iter()
                    .take(self.own_icons)
                    .chain(theme.icons.iter().cloned())
                    .collect(),
            );
            for bytes in Vec::from_iter(self.text.links().into_iter().map(|(_, bytes)| bytes)) {
                self.text.set_color_at(bytes, theme.accent.lerp(theme.text_color, 0.4));
            }
        }
        self.measure();
    }

    fn measure(&mut self) {
        self.text.set_max_width(None);
        let whole = self.text.size().x;
        let given = if self.chosen.x > 0.0 { self.chosen.x } else { self.fitted.x };
        // With room for rounding, since its width may have been measured from the text.
        if given > 0.0 && given < whole - 0.01 {
            self.text.set_max_width(Some(given));
        }
        self.widget.set_natural_size(vec2(whole, self.text.size().y));
    }

    fn corner(&self) -> Vec2 {
        let spare = self.size() - self.text.size();
        spare * vec2(self.text.align().fraction(self.is_mirrored()), 0.5) - self.size() / 2.0
    }

    fn follow_link(&mut self, cx: &mut Context) {
        self.send_signal(self.link(), cx);
        Handler::call(self, |label| &mut label.on_link, cx);
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let count = self.text.links().len();
        stop_if(match *input {
            WidgetInput::Activate if count > 0 => {
                self.follow_link(cx);
                true
            }
            WidgetInput::Move(side @ (Side::Left | Side::Right)) => {
                let step =
                    if (side == Side::Left) == self.text.begins_from_the_right() { 1 } else { -1 };
                self.link
                    .checked_add_signed(step)
                    .filter(|next| *next < count)
                    .map(|next| self.link = next)
                    .is_some()
            }
            _ => false,
        })
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible, Lettered))]
impl Entity for Label {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.restyle();
        layout::register(cx);
        self.listen(cx, BUILT_IN, Self::on_input);
        self.listen(cx, BUILT_IN, |label, change: &mut WidgetChange, _| match change {
            WidgetChange::Resized => label.measure(),
            WidgetChange::Restyled => label.restyle(),
        });
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        if self.text.advance(cx.dt()) { Activity::Awake } else { Activity::Asleep }
    }
}

#[inherit]
impl Renderable for Label {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            let chosen =
                self.text.links().into_iter().nth(self.link).filter(|_| self.shows_focus());
            for area in chosen.into_iter().flat_map(|(_, bytes)| self.text.areas_of(bytes)) {
                canvas.rect(area.moved_by(self.corner()), theme.accent.with_alpha(0.4));
            }
            canvas.text(&self.text, self.corner(), self.color.unwrap_or(theme.text_color));
        });
    }

    fn bounds(&self) -> Rect {
        self.widget.bounds().union(self.text.bounds().moved_by(self.corner()))
    }
}

impl Touchable for Label {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let point = touch.position() - self.corner();
        let is_hit = |bytes| {
            self.text
                .areas_of(bytes)
                .iter()
                .any(|area| area.grown(self.theme().gap / 2.0).contains(point))
        };
        let link = self
            .text
            .links()
            .into_iter()
            .position(|(_, bytes)| is_hit(bytes))
            .filter(|_| self.is_enabled());
        if let Some(link) = link.filter(|_| touch.is_tap()) {
            self.link = link;
            self.follow_link(cx);
        }
        stop_if(link.is_some())
    }
}

impl Accessible for Label {
    fn describe(&self) -> Description {
        Description::new(Role::Label, self.text())
    }
}

impl Lettered for Label {
    fn lettering(&mut self) -> &mut TextLayout {
        &mut self.text
    }
}

#[cfg(feature = "prefab")]
impl Label {
    fn set_source(&mut self, source: String, is_markup: bool) {
        if !is_markup {
            self.set_text(source);
        } else if self.text.markup().is_none_or(|old| old.source() != source) {
            self.set_markup(Markup::new(source));
        }
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Label {
        fn kind() -> KindBuilder<Self> {
            let kind =
                KindBuilder::new(|arguments| arguments.take::<String>("text").map(Self::new));
            fields!(kind.base(|label| &label.widget, |label| &mut label.widget), |label| {
                /// The words.
                param text: String => label.text.source().into(), label.set_source(text, label.text.markup().is_some());
                /// Whether tags in them make them rich text.
                param markup: bool = false => label.text.markup().is_some(), label.set_source(label.text.source().into(), markup);
                /// The size of its letters, against the theme's.
                param[positive()] text_scale: f32 = 1.0 => label.text_scale, {
                    label.text_scale = text_scale;
                    label.restyle();
                };
                /// Their colour, if it is not the theme's.
                param color: Option<Color> => label.color;
                /// Where its lines stand.
                param align: Align = Align::Start => label.text.align(), label.text.set_align(align);
                /// The name of the signal that it broadcasts, with a link's name, when the player follows that.
                param signal: Option<String> => label.widget.signal;
                /// How many bytes of the text are shown, unless all are.
                state revealed: Option<usize> => label.text.revealed_bytes(), label.text.reveal_bytes(revealed);
            })
            .closure("on_link", |label| label.on_link.is_set())
            .entity()
        }
    }
}
