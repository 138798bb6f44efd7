//! The small widgets that the panels share.

use std::cell::Cell;
use std::rc::Rc;

use footlight::prelude::*;
use footlight::{Accessible, Description, Role, TextLayout, Tooltip};

use super::icons::Icon;
use super::style;
use crate::command::Command;
use crate::shortcuts;

/// Changes an entity only if `differs`, since to fetch one for a change wakes it.
pub fn update<T: Entity>(
    cx: &mut Context,
    handle: Handle<T>,
    differs: impl FnOnce(&T) -> bool,
    change: impl FnOnce(&mut T),
) {
    if cx.get(handle).is_some_and(differs) {
        change(&mut cx[handle]);
    }
}

pub fn set_visible(cx: &mut Context, entity: impl Into<EntityId>, is_visible: bool) {
    update(
        cx,
        entity.into().cast::<Widget>(),
        |old| old.is_visible() != is_visible,
        |widget| widget.set_visible(is_visible),
    );
}

/// Draws one line of text, cut short if need be, and returns how wide that is.
pub fn draw_text(
    canvas: &mut Canvas,
    text: &str,
    size: f32,
    room: Rect,
    anchor: Anchor,
    color: Color,
) -> f32 {
    let mut line = TextLayout::new(Font::default(), text, size);
    if line.size().x > room.size().x || text.contains('\n') {
        // So that it is cut within a word too.
        line.set_text(&text.replace([' ', '\n'], "\u{a0}"));
        line.set_max_width(Some(room.size().x.max(1.0)));
        line.set_max_lines(Some(1));
    }
    if room.size().x > size {
        canvas.text(&line, room.point(anchor) - line.size() * anchor.fraction(), color);
    }
    line.size().x
}

pub fn fill(canvas: &mut Canvas, area: Rect, color: Color) {
    ShapeSprite::new(Outline::rounded_rect(area, 4.0)).with_fill(color).render(canvas);
}

/// A flat button that sends a command, and can show that it is on.
pub struct ToolButton {
    button: Button,
    icon: Option<Icon>,
    is_on: bool,
}

impl ToolButton {
    pub fn new(text: &str, icon: Option<Icon>, command: Command) -> Self {
        let mut button = Button::new(if icon.is_some() { "" } else { text }, move |_, cx| {
            command.clone().send(cx)
        })
        .with_accessible_label(text);
        button.set_focusable(false);
        Self { button, icon, is_on: false }
    }

    /// Adds one with an icon, which a tip explains.
    pub fn add(
        cx: &mut Context,
        parent: impl Into<EntityId>,
        name: &str,
        icon: Icon,
        command: Command,
    ) -> Handle<Self> {
        let button = cx.add_to(parent, Self::new(name, Some(icon), command));
        let keys = shortcuts::named(name)
            .map(|shortcut| format!("  ({})", shortcut.keys()))
            .unwrap_or_default();
        cx.attach(button, Tooltip::new(format!("{name}{keys}")));
        button
    }

    /// Adds one for the shortcut of this name.
    pub fn for_shortcut(
        cx: &mut Context,
        parent: impl Into<EntityId>,
        name: &str,
        icon: Icon,
    ) -> Handle<Self> {
        Self::add(
            cx,
            parent,
            name,
            icon,
            shortcuts::named(name).expect("it is in the table").command,
        )
    }

    pub fn set_on(cx: &mut Context, button: Handle<Self>, is_on: bool) {
        update(cx, button, |old| old.is_on != is_on, |button| button.is_on = is_on);
    }

    pub fn set_icon(cx: &mut Context, button: Handle<Self>, icon: Icon) {
        update(cx, button, |old| old.icon != Some(icon), |button| button.icon = Some(icon));
    }

    pub fn enable(cx: &mut Context, button: Handle<Self>, is_enabled: bool) {
        update(
            cx,
            button,
            |old| old.is_enabled() != is_enabled,
            |button| button.set_enabled(is_enabled),
        );
    }
}

#[entity(extends(button: Button), implements(Renderable, Touchable))]
impl Entity for ToolButton {}

#[inherit]
impl Renderable for ToolButton {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            if self.is_on || self.is_pressed() {
                fill(
                    canvas,
                    self.bounds(),
                    if self.icon.is_some() { theme.accent } else { theme.surface },
                );
            } else if self.is_hovered() {
                fill(canvas, self.bounds(), style::RAISED);
            }
            match self.icon {
                Some(icon) => icon.draw(
                    canvas,
                    Vec2::ZERO,
                    self.size().min_element() * 2.0 / 3.0,
                    theme.text_color,
                ),
                None => canvas.text(
                    self.label(),
                    -self.label().size() / 2.0,
                    if self.is_on { style::TEXT } else { style::FAINT },
                ),
            }
        });
    }
}

#[inherit]
impl Touchable for ToolButton {
    /// They stand too close for a finger's reach.
    fn min_target_size(&self) -> f32 {
        0.0
    }
}

/// One line of text, which gives way where a label would wrap.
pub struct Caption {
    widget: Widget,
    text: String,
    color: Color,
    pub anchor: Anchor,
    /// For a field that is overridden.
    pub has_bar: bool,
}

impl Caption {
    /// With no width it takes a share of what room there is.
    pub fn new(text: &str, color: Color, width: Option<f32>) -> Self {
        let mut widget = Widget::new().with_grow(if width.is_some() { 0.0 } else { 1.0 });
        widget.set_natural_size(vec2(width.unwrap_or(0.0), style::CONTROL - style::GAP));
        Self { widget, text: text.into(), color, anchor: Anchor::LEFT, has_bar: false }
    }

    pub fn set(cx: &mut Context, caption: Handle<Self>, text: &str, color: Color) {
        update(
            cx,
            caption,
            |old| (&*old.text, old.color) != (text, color),
            |caption| (caption.text, caption.color) = (text.into(), color),
        );
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Caption {}

#[inherit]
impl Renderable for Caption {
    fn render(&self, canvas: &mut Canvas) {
        let Rect { min, max, .. } = self.bounds();
        if self.has_bar {
            canvas.rect(
                Rect::from_corners(min + vec2(0.0, 3.0), vec2(min.x + 2.0, max.y - 3.0)),
                style::OVERRIDE,
            );
        }
        draw_text(
            canvas,
            &self.text,
            style::TEXT_SIZE,
            Rect::from_corners(min + vec2(6.0, 0.0), max),
            self.anchor,
            self.color,
        );
    }
}

/// For its tip.
impl Touchable for Caption {
    fn on_touch(&mut self, _: &Touch, _: &mut Context) -> Propagation {
        Propagation::Continue
    }
}

impl Accessible for Caption {
    fn describe(&self) -> Description {
        Description::new(Role::Label, &self.text).with_value(if self.has_bar {
            "overridden"
        } else {
            ""
        })
    }
}

/// The event that has a field forget what has been typed into it.
pub struct Abandon;

/// Adds a field whose text counts at Enter, or when the focus leaves it.
pub fn add_text_field(
    cx: &mut Context,
    parent: impl Into<EntityId>,
    field: TextField,
    command: impl Fn(&str) -> Command + 'static,
) -> Handle<TextField> {
    let is_edited = Rc::new(Cell::new(false));
    let [on_change, on_abandon] = [is_edited.clone(), is_edited.clone()];
    let field = cx.add_to(
        parent,
        field.on_change(move |_, _| on_change.set(true)).on_submit(|_, cx| cx.clear_focus()),
    );
    cx.listen_to(field, 0, move |_: &mut Abandon, _| on_abandon.set(false));
    cx.listen_to(field, 0, move |input: &mut WidgetInput, cx| {
        if *input == WidgetInput::Blur && is_edited.take() {
            command(cx[field].text()).send(cx);
        }
    });
    field
}

/// Has Enter give the keyboard back, which a number field would keep.
pub fn leave_at_enter(cx: &mut Context, field: impl Into<EntityId>) {
    cx.listen_to(field, 0, |input: &mut WidgetInput, cx| {
        if matches!(input, WidgetInput::Type(footlight::Typed::Key(Key::Enter | Key::NumpadEnter)))
        {
            Command::LeaveField.send(cx);
        }
    });
}

/// Adds a field that has a panel look again at each letter.
pub fn add_search(cx: &mut Context, parent: impl Into<EntityId>, hint: &str) -> Handle<TextField> {
    cx.add_to(
        parent,
        TextField::new("")
            .with_hint(hint)
            .on_change(|_, cx| Command::Refresh.send(cx))
            .on_submit(|_, cx| cx.clear_focus()),
    )
}

/// Three rows to a notch, as desktops have it.
pub fn scroll_briskly(cx: &mut Context, list: impl Into<EntityId>) {
    cx.listen_to(list, 0, |wheel: &mut footlight::Wheel, _| wheel.notches *= 3.0);
}
