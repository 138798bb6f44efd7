mod editor;
mod input_method;
mod keys;
mod number_field;
mod pointer;

use std::ops::Range;

use editor::Editor;
use glam::{Vec2, vec2};
pub use number_field::NumberField;

use super::Handler;
use super::line::{draw_label, inside_padding, label};
use super::menu::Chosen;
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::input::MouseButton;
use crate::scene::{Click, Context, Entity, EntityExt, Propagation, Renderable, Touchable, Wheel};
use crate::text::TextLayout;
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::{Accessible, Description, Role, Widget, WidgetChange, WidgetInput, focus, layout};
use crate::{entity, inherit};

const DEFAULT_MAX_LENGTH: usize = 256;

/// A [`Widget`] that takes typing, and brings up a phone's keyboard.
/// It has a selection, the clipboard and undo, by the usual keys or from a menu that a long press or a right click opens.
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
///
/// Text that an input method is still composing shows underlined at the caret. Under X11, the input method shows it
/// in a window of its own.
///
/// On Android and iOS the keyboard counts as an [inset](crate::Insets). If it would still cover the field, Android
/// slides the whole picture up. A browser scrolls the page instead.
#[derive(Debug)]
#[doc(alias("EditText", "LineEdit"))]
pub struct TextField {
    widget: Widget,
    editor: Editor,
    shown: TextLayout,
    hint: String,
    lines: usize,
    /// What an input method has not yet settled, which shows at the caret.
    composing: String,
    /// The text as it was given while building, before any limit.
    given: Option<String>,
    /// What `on_change` last heard, or the game has set.
    reported: String,
    is_reporting: bool,
    /// How far the text is moved left and up to keep the caret in view.
    shift: Vec2,
    contact: pointer::Contact,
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
            editor: Editor::new(DEFAULT_MAX_LENGTH),
            hint: String::new(),
            lines: 1,
            given: None,
            composing: String::new(),
            reported: String::new(),
            is_reporting: false,
            shift: Vec2::ZERO,
            contact: pointer::Contact::default(),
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
        self.reread();
        self
    }

    /// Makes it so many lines high. With more than one its text wraps, Enter breaks a line, and Control with Enter submits.
    #[must_use]
    pub fn with_lines(mut self, lines: usize) -> Self {
        self.set_lines(lines);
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
        self.editor.text()
    }

    /// Sets as much of the text as it can hold, without control characters, and puts the caret at the end.
    /// Within `on_change`, which may filter what is typed, the caret and the steps to undo stay.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        if self.is_reporting {
            self.editor.amend(text.as_ref())
        } else {
            self.editor.set_text(text.as_ref())
        }
        self.composing.clear();
        self.reported = self.text().into();
        // `with_lines` may yet allow its line breaks.
        self.given = self.fitted.cmpeq(Vec2::ZERO).all().then(|| text.as_ref().into());
        self.show_caret();
    }

    /// The bytes of the text that are selected. With none, both ends are at the caret.
    pub fn selection(&self) -> Range<usize> {
        self.editor.selection()
    }

    /// Selects some bytes, as far as there are any, and puts the caret at their end.
    pub fn select(&mut self, bytes: Range<usize>) {
        self.editor.select(bytes);
        self.show_caret();
    }

    /// Sets what is shown faintly while it is empty.
    pub fn set_hint(&mut self, hint: impl Into<String>) {
        self.hint = hint.into();
    }

    fn set_lines(&mut self, lines: usize) {
        (self.lines, self.editor.is_multiline) = (lines.max(1), lines > 1);
        self.reread();
        self.restyle();
    }

    /// Under new limits.
    fn reread(&mut self) {
        let text = self.given.take().unwrap_or_else(|| self.text().into());
        self.set_text(text);
    }

    fn line_height(&self) -> f32 {
        self.shown.font().line_height(self.shown.font_size())
    }

    fn restyle(&mut self) {
        self.shown = label("", self.theme());
        let side = self.theme().control_size;
        self.widget.set_natural_size(vec2(
            4.0 * side,
            side + (self.lines - 1) as f32 * self.line_height(),
        ));
        self.shown.set_max_width((self.lines > 1).then(|| self.room().size().x));
        self.show_caret();
    }

    fn room(&self) -> Rect {
        let margin = if self.lines > 1 {
            (self.theme().control_size - self.line_height()) / 2.0
        } else {
            (self.size().y - self.line_height()) / 2.0
        };
        let Rect { min, max } = inside_padding(self.bounds(), self.theme());
        Rect { min: min + vec2(0.0, margin), max: max - vec2(0.0, margin) }
    }

    /// Where the caret is in what is shown.
    fn caret_place(&self) -> Vec2 {
        self.shown.caret(self.editor.caret() + self.composing.len())
    }

    /// Brings what is shown up to date, and shifts it no further than shows the caret and wastes no room.
    fn show_caret(&mut self) {
        let (before, after) = self.editor.text().split_at(self.editor.caret());
        self.shown.set_text(&[before, &self.composing, after].concat());
        let (caret, room) = (self.caret_place(), self.room().size());
        let far_side = caret + vec2(0.0, self.line_height());
        self.shift = self
            .shift
            .min(self.shown.size() - room)
            .max(far_side - room)
            .min(caret)
            .max(Vec2::ZERO);
    }

    fn text_corner(&self) -> Vec2 {
        let spare = (self.room().size().x - self.shown.size().x).max(0.0);
        self.room().min - self.shift + vec2(spare * self.start().fraction().x, 0.0)
    }

    fn show_keyboard(&mut self, show: bool, cx: &mut Context) {
        self.is_submitted &= !show;
        // Showing is asked for afresh, since the player may have put it away.
        if std::mem::replace(&mut self.has_keyboard, show) || show {
            cx.device_mut().show_soft_keyboard(show);
        }
    }

    fn submit(&mut self, cx: &mut Context) {
        cx.controls_mut().set_typing(false);
        self.show_keyboard(false, cx);
        self.is_submitted = true;
        Handler::call(self, |field| &mut field.on_submit, cx);
        self.send_signal(self.text(), cx);
    }

    fn follow_edit(&mut self, cx: &mut Context) {
        self.show_caret();
        if self.reported != self.text() {
            (self.reported, self.given) = (self.text().into(), None);
            self.is_reporting = true;
            Handler::call(self, |field| &mut field.on_change, cx);
            self.is_reporting = false;
        }
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        match input {
            WidgetInput::Focus | WidgetInput::Activate => {
                cx.controls_mut().set_typing(true);
                // Passing over it with a pad brings up no keyboard.
                let is_passing =
                    *input == WidgetInput::Focus && (self.shows_focus() || self.is_submitted);
                self.show_keyboard(!is_passing, cx);
            }
            WidgetInput::Blur => {
                cx.controls_mut().set_typing(false);
                self.show_keyboard(false, cx);
                let unsettled = std::mem::take(&mut self.composing);
                if !unsettled.is_empty() {
                    self.editor.replace_selection(&unsettled, None);
                }
            }
            WidgetInput::Type(typed) if self.on_typed(typed, focus::modifiers(cx), cx) => {}
            _ => return Propagation::Continue,
        }
        self.follow_edit(cx);
        Propagation::Stop
    }

    fn on_click(&mut self, click: &mut Click, cx: &mut Context) {
        if click.button == MouseButton::Right && click.is_down && self.is_enabled() {
            focus::follow_touch(cx, true);
            self.open_menu(cx);
        }
    }

    fn on_wheel(&mut self, wheel: &mut Wheel, cx: &mut Context) -> Propagation {
        let most = self.shown.size().y - self.room().size().y;
        let list = cx.lineage(cx.me()).skip(1).find(|above| cx.is_heard::<Wheel>(*above));
        if most > 0.01 {
            self.shift.y = (self.shift.y + wheel.notches.y * self.line_height()).clamp(0.0, most);
        } else if let Some(list) = list {
            cx.send(list, *wheel);
        }
        Propagation::Stop
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for TextField {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.given = None;
        self.restyle();
        layout::register(cx);
        self.listen(cx, BUILT_IN, Self::on_input);
        self.listen(cx, BUILT_IN, Self::on_click);
        self.listen(cx, BUILT_IN, Self::on_wheel);
        self.listen(cx, BUILT_IN, |field, _: &mut WidgetChange, _| field.restyle());
        self.listen(cx, BUILT_IN, |field, &mut Chosen(line): &mut Chosen, cx| {
            field.run_shortcut(keys::MENU[line], cx);
            field.follow_edit(cx);
        });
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
            self.draw_part(
                canvas,
                "field",
                false,
                self.bounds(),
                theme.surface.lerp(Color::BLACK, 0.4),
            );
            let (corner, height) = (self.text_corner(), self.line_height());
            if self.shown.text().is_empty() {
                let first_line =
                    Rect { max: vec2(self.room().max.x, corner.y + height), ..self.room() };
                draw_label(
                    canvas,
                    &label(&self.hint, theme),
                    first_line,
                    self.start(),
                    theme.text_color.with_alpha(0.45),
                );
            }
            let is_marked = self.has_focus() && self.composing.is_empty();
            for area in self.shown.areas_of(if is_marked { self.selection() } else { 0..0 }) {
                canvas.rect(area.moved_by(corner), theme.accent.with_alpha(0.6));
            }
            canvas.text(&self.shown, corner, theme.text_color);
            for area in
                self.shown.areas_of(self.editor.caret()..self.editor.caret() + self.composing.len())
            {
                let underline =
                    Rect { min: vec2(area.min.x, area.max.y - theme.line_width() / 2.0), ..area };
                canvas.rect(underline.moved_by(corner), theme.text_color);
            }
            // It does not blink, so a screen that waits for typing is still.
            if self.has_focus() {
                let middle = corner + self.caret_place() + vec2(0.0, height / 2.0);
                canvas.rect(
                    Rect::centered(middle, vec2(theme.line_width(), 1.2 * theme.font_size)),
                    theme.accent,
                );
            }
        });
    }
}

impl Accessible for TextField {
    fn describe(&self) -> Description {
        Description::new(Role::TextField, &self.hint).with_value(self.text())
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
                    field.reread();
                };
                /// How many lines high it is.
                param[range(1..=1000)] lines: usize = 1 => field.lines, field.set_lines(lines);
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
