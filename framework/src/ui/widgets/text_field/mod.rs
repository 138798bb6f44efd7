mod editor;

use editor::Editor;
use glam::{Vec2, vec2};

use super::Handler;
use super::label::{draw_label, inside_padding, label};
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Anchor, Rect};
use crate::input::{Key, Typed};
use crate::scene::{Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable};
use crate::text::TextLayout;
use crate::ui::widget::{BUILT_IN, fill_rounded, widget_builders};
use crate::ui::{FINGER_SIZE, Widget, WidgetInput, focus};
use crate::{entity, inherit};

const DEFAULT_MAX_LENGTH: usize = 256;

/// A [`Widget`] that takes one line of typing, and brings up a phone's keyboard.
/// It has a caret, but no selection and no clipboard.
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Name", |cx: &mut Context| {
///     let name = cx.add(TextField::new("").with_hint("Your name").with_max_length(4));
///     cx.set_name(name, "name");
///     cx.focus(name);
/// }));
/// game.type_text("Zoë B.");
/// assert_eq!(game.scene().find::<TextField>("name").unwrap().text(), "Zoë ");
/// ```
#[derive(Debug)]
#[doc(alias("EditText", "LineEdit"))]
pub struct TextField {
    widget: Widget,
    editor: Editor,
    shown: TextLayout,
    hint: String,
    /// How far the text is moved left to keep the caret in view.
    shift: f32,
    has_keyboard: bool,
    /// Since it last had the keyboard.
    is_submitted: bool,
    on_change: Handler<Self>,
    on_submit: Handler<Self>,
}

impl TextField {
    /// A field that starts with this text.
    pub fn new(text: impl AsRef<str>) -> Self {
        let mut widget = Widget::focusable();
        widget.clip_to_box();
        widget.takes_typing = true;
        let mut field = Self {
            shown: label("", widget.theme()),
            widget,
            editor: Editor { text: String::new(), caret: 0, max_length: DEFAULT_MAX_LENGTH },
            hint: String::new(),
            shift: 0.0,
            has_keyboard: false,
            is_submitted: false,
            on_change: Handler::NONE,
            on_submit: Handler::NONE,
        };
        field.set_text(text);
        field
    }

    widget_builders!();

    /// [Sets the hint](Self::set_hint) while building.
    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// Sets the most characters that it holds, as a reader counts them. The default is 256.
    #[must_use]
    pub fn with_max_length(mut self, graphemes: usize) -> Self {
        self.editor.max_length = graphemes;
        self.set_text(self.editor.text.clone());
        self
    }

    /// Hears each time that the player changes it.
    #[must_use]
    pub fn on_change(self, handler: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        Self { on_change: Handler::new(handler), ..self }
    }

    /// Hears when the player presses Enter, which also puts the keyboard away.
    #[must_use]
    pub fn on_submit(self, handler: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        Self { on_submit: Handler::new(handler), ..self }
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.editor.text
    }

    /// Sets as much of the text as it can hold, without control characters, and puts the caret at the end.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        self.editor.set_text(text.as_ref());
        self.shown.set_text(&self.editor.text);
    }

    /// Sets what is shown faintly while it is empty.
    pub fn set_hint(&mut self, hint: impl Into<String>) {
        self.hint = hint.into();
    }

    fn room(&self) -> Rect {
        inside_padding(self.bounds(), self.theme())
    }

    /// The shift nearest to the last that shows the caret and wastes no room.
    fn fitted_shift(&self) -> f32 {
        let (caret, room) = (self.shown.caret(self.editor.caret).x, self.room().size().x);
        self.shift.min(self.shown.size().x - room).max(caret - room).min(caret).max(0.0)
    }

    fn text_corner(&self) -> Vec2 {
        vec2(self.room().min.x - self.fitted_shift(), -self.shown.size().y / 2.0)
    }

    fn show_keyboard(&mut self, show: bool, cx: &mut Context) {
        self.is_submitted &= !show;
        // Showing is asked for afresh, since the player may have put it away.
        if std::mem::replace(&mut self.has_keyboard, show) || show {
            cx.device_mut().show_soft_keyboard(show);
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Editor), cx: &mut Context) {
        change(&mut self.editor);
        if self.shown.text() != self.editor.text {
            self.shown.set_text(&self.editor.text);
            Handler::call(self, |field| &mut field.on_change, cx);
        }
        self.shift = self.fitted_shift();
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        match *input {
            WidgetInput::Focus | WidgetInput::Activate => cx.controls_mut().set_typing(true),
            WidgetInput::Blur | WidgetInput::Type(Typed::Key(Key::Enter | Key::NumpadEnter)) => {
                cx.controls_mut().set_typing(false);
            }
            _ => {}
        }
        match *input {
            // Passing over it with a pad brings up no keyboard.
            WidgetInput::Focus => self.show_keyboard(!self.shows_focus() && !self.is_submitted, cx),
            WidgetInput::Activate => self.show_keyboard(true, cx),
            WidgetInput::Blur => self.show_keyboard(false, cx),
            WidgetInput::Type(Typed::Char(letter)) => self.edit(|editor| editor.insert(letter), cx),
            WidgetInput::Type(Typed::Key(Key::Enter | Key::NumpadEnter)) => {
                self.show_keyboard(false, cx);
                self.is_submitted = true;
                Handler::call(self, |field| &mut field.on_submit, cx);
                self.send_signal(self.text(), cx);
            }
            WidgetInput::Type(Typed::Key(key))
                if !matches!(key, Key::Up | Key::Down | Key::Tab) =>
            {
                let is_right_to_left =
                    self.shown.caret(0).x > self.shown.caret(self.text().len()).x;
                self.edit(|editor| editor.press(key, is_right_to_left), cx);
            }
            _ => return Propagation::Continue,
        }
        Propagation::Stop
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable))]
impl Entity for TextField {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.shown = label(self.text(), self.theme());
        self.widget.set_natural_size(vec2(4.0, 1.0) * self.theme().control_size);
        self.listen(cx, BUILT_IN, Self::on_input);
    }

    fn on_detach(&mut self, cx: &mut Context) {
        if self.has_focus() {
            cx.controls_mut().set_typing(false);
        }
        self.show_keyboard(false, cx);
    }
}

#[inherit]
impl Renderable for TextField {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            let face = theme.surface.lerp(Color::BLACK, 0.4);
            fill_rounded(canvas, self.bounds(), theme.corner_radius, face);
            if self.text().is_empty() {
                let faint = theme.text_color.with_alpha(0.45);
                draw_label(canvas, &label(&self.hint, theme), self.room(), Anchor::LEFT, faint);
            }
            canvas.text(&self.shown, self.text_corner(), theme.text_color);
            // It does not blink, so a screen that waits for typing is still.
            if self.has_focus() {
                let x = self.text_corner().x + self.shown.caret(self.editor.caret).x;
                let size = vec2(theme.line_width(), 1.2 * theme.font_size);
                canvas.rect(Rect::centered(vec2(x, 0.0), size), theme.accent);
            }
        });
    }
}

impl Touchable for TextField {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.is_tap() && self.is_enabled() {
            let x = touch.position().x - self.text_corner().x;
            let distance = |stop: usize| (self.shown.caret(stop).x - x).abs();
            let stops = self.editor.stops().map(|stop| (distance(stop), stop));
            let nearest = stops.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, stop)| stop);
            self.shift = self.fitted_shift();
            self.editor.caret = nearest;
            if self.has_focus() {
                self.show_keyboard(true, cx);
            }
            focus::follow_touch(cx, true);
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
    use crate::inspect::{Computed, Inspect, KindBuilder, fields};

    impl Inspect for TextField {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| Ok(Self::new("")));
            fields!(kind.base(|field| &field.widget, |field| &mut field.widget).focusable(), |field| {
                /// The most characters that it holds.
                param max_length: usize = DEFAULT_MAX_LENGTH => field.editor.max_length, {
                    field.editor.max_length = max_length;
                    field.set_text(field.editor.text.clone());
                };
                /// What it holds.
                param text: String = String::new() => field.text().into(), field.set_text(text);
                /// What is shown faintly while it is empty.
                param hint: String = String::new() => field.hint;
                /// The name of the signal that it broadcasts, with its text, when the player presses Enter.
                param signal: Option<String> => field.widget.signal;
            })
            .closure("handlers", |field| field.on_change.is_set() || field.on_submit.is_set())
            .computes(Computed::Clip)
            .entity()
        }
    }
}
