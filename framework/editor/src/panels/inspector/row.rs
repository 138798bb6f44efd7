//! The widgets of one field.

use footlight::prelude::*;
use footlight::{ColorPicker, Dropdown, NumberField, Tooltip, Value};

use super::form::{Control, MOST_LETTERS, Row};
use super::values::{number, parts};
use crate::command::Command;
use crate::panels::controls::{
    Abandon, Caption, ToolButton, add_text_field, fill, leave_at_enter, set_visible, update,
};
use crate::panels::icons::Icon;
use crate::panels::status::sentence;
use crate::panels::style;

const LABEL_WIDTH: f32 = 100.0;
const SMALL_BUTTON: Vec2 = vec2(18.0, 20.0);
const MIXED: &str = "mixed";

/// What a row shows now.
pub struct Reading<'a> {
    pub value: Value,
    /// For each of its numbers, or else for all of it, whether the selected entities differ in that.
    pub mixed: Vec<bool>,
    pub is_saved: bool,
    pub is_overridden: bool,
    pub has_prefab: bool,
    pub refusal: Option<&'a str>,
}

pub struct RowWidgets {
    caption: Handle<Caption>,
    editors: Editors,
    /// Reverting, and applying to the prefab.
    buttons: [Handle<ToolButton>; 2],
    refusal: Handle<Label>,
}

enum Editors {
    None,
    Flag(Handle<Checkbox>),
    Numbers(Vec<Handle<NumberField>>),
    Text(Handle<TextField>),
    Color(Handle<TextField>, Handle<Swatch>, Handle<ColorPicker>),
    Choice(Handle<Dropdown>),
    Fixed(Handle<Caption>),
}

struct Checkbox {
    toggle: Toggle,
    is_mixed: bool,
}

struct Swatch {
    button: Button,
    color: Color,
}

#[entity(extends(toggle: Toggle), implements(Renderable))]
impl Entity for Checkbox {}

#[inherit]
impl Renderable for Checkbox {
    fn render(&self, canvas: &mut Canvas) {
        let area = Rect::centered(vec2(self.bounds().min.x + 8.0, 0.0), Vec2::splat(16.0));
        self.paint(canvas, |canvas, theme| {
            fill(
                canvas,
                area,
                if self.is_on() && !self.is_mixed { theme.accent } else { theme.surface },
            );
            if self.is_on() || self.is_mixed {
                if self.is_mixed { Icon::DASH } else { Icon::TICK }.draw(
                    canvas,
                    area.center(),
                    14.0,
                    style::TEXT,
                );
            }
        });
    }
}

#[entity(extends(button: Button), implements(Renderable))]
impl Entity for Swatch {}

#[inherit]
impl Renderable for Swatch {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            fill(canvas, self.bounds(), theme.surface);
            fill(canvas, self.bounds().grown(-2.0), self.color);
        });
    }
}

impl RowWidgets {
    pub fn add(row: &Row, parent: Handle<Layout>, cx: &mut Context) -> Self {
        let line = cx.add_to(parent, style::row().with_gap(2.0));
        let caption = cx.add_to(line, Caption::new(&row.label, style::FAINT, Some(LABEL_WIDTH)));
        cx.attach(
            caption,
            Tooltip::new(if row.doc.is_empty() {
                row.path.clone()
            } else {
                format!("{}: {}", row.path, row.doc.replace('\n', " "))
            }),
        );
        let middle = cx.add_to(line, style::row().with_gap(2.0).with_grow(1.0));
        let editors = Editors::add(row, middle, parent, cx);
        let end =
            cx.add_to(line, style::row().with_gap(0.0).with_size(vec2(2.0 * SMALL_BUTTON.x, 0.0)));
        let buttons = [
            ("Revert", Icon::UNDO, Command::Unset(row.path.clone())),
            ("Apply to the prefab", Icon::APPLY, Command::Apply(row.path.clone())),
        ];
        let buttons = buttons.map(|(name, icon, command)| {
            let button = ToolButton::add(cx, end, name, icon, command);
            cx[button].set_size(SMALL_BUTTON);
            cx[button].set_accessible_label(format!("{name}: {}", row.path));
            button
        });
        Self {
            caption,
            editors,
            buttons,
            refusal: cx
                .add_to(parent, Label::new("").with_color(style::ERROR).with_text_scale(0.92)),
        }
    }

    pub fn show(&self, row: &Row, reading: &Reading, cx: &mut Context) {
        let is_marked = reading.is_overridden && row.trail.is_empty();
        let color = if !reading.is_saved {
            style::WARNING.lerp(style::FAINT, 0.5)
        } else if is_marked {
            style::TEXT
        } else {
            style::FAINT
        };
        Caption::set(cx, self.caption, &row.label, color);
        update(
            cx,
            self.caption,
            |old| old.has_bar != is_marked,
            |caption| caption.has_bar = is_marked,
        );
        set_visible(cx, self.buttons[0], is_marked);
        set_visible(cx, self.buttons[1], is_marked && reading.has_prefab);
        let refusal = sentence(reading.refusal.unwrap_or_default());
        update(cx, self.refusal, |old| old.text() != refusal, |label| label.set_text(&refusal));
        set_visible(cx, self.refusal, !refusal.is_empty());
        self.editors.show(row, reading, cx);
    }
}

impl Editors {
    fn add(row: &Row, line: Handle<Layout>, below: Handle<Layout>, cx: &mut Context) -> Self {
        let name = row.trail.iter().fold(row.path.clone(), |name, index| format!("{name}/{index}"));
        let (path, trail) = (row.path.clone(), row.trail.clone());
        let set = move |value: Value| Command::Set(path.clone(), trail.clone(), value);
        let text_field = || {
            TextField::new("")
                .with_max_length(MOST_LETTERS)
                .with_grow(1.0)
                .with_accessible_label(&name)
        };
        match row.control.clone() {
            Control::Heading => Self::None,
            Control::Fixed => Self::Fixed(cx.add_to(line, Caption::new("", style::FAINT, None))),
            Control::Flag => {
                let toggle = Toggle::new("", false, move |toggle, cx| {
                    set(Value::Bool(toggle.is_on())).send(cx)
                });
                Self::Flag(
                    cx.add_to(
                        line,
                        Checkbox {
                            toggle: toggle
                                .with_accessible_label(name)
                                .with_size(Vec2::splat(style::CONTROL)),
                            is_mixed: false,
                        },
                    ),
                )
            }
            Control::Angle => {
                Self::Numbers(vec![add_number(&name, 1.0, line, cx, move |degrees| {
                    set(Value::F32(degrees.to_radians() as f32))
                })])
            }
            Control::Numbers(count, step) => {
                Self::Numbers(Vec::from_iter((0..count).map(|index| {
                    let (path, mut trail) = (row.path.clone(), row.trail.clone());
                    trail.extend((count > 1).then_some(index));
                    let name = if count > 1 { format!("{name}/{index}") } else { name.clone() };
                    add_number(&name, step, line, cx, move |number| {
                        let is_whole = number.fract() == 0.0 && number.abs() < 1e18;
                        Command::Set(
                            path.clone(),
                            trail.clone(),
                            if is_whole { Value::Int(number as i128) } else { Value::F64(number) },
                        )
                    })
                })))
            }
            Control::Text => Self::Text(add_text_field(cx, line, text_field(), move |text| {
                set(Value::Text(text.into()))
            })),
            Control::Ron => {
                let path = row.path.clone();
                Self::Text(add_text_field(cx, line, text_field(), move |text| match text.parse() {
                    _ if text.trim().is_empty() => set(Value::None),
                    Ok(value) => set(value),
                    Err(error) => Command::Refuse(path.clone(), error.to_string()),
                }))
            }
            Control::Color => {
                let by_text = set.clone();
                let picker = ColorPicker::new(Color::WHITE, move |picker, cx| {
                    set(Value::of(&picker.color()).map(in_bytes).unwrap_or_default()).send(cx)
                });
                let picker = cx
                    .add_to(below, picker.with_size(vec2(0.0, 130.0)).with_accessible_label(&name));
                cx[picker].set_visible(false);
                let button =
                    Button::new("", move |_, cx| set_visible(cx, picker, !cx[picker].is_visible()))
                        .with_accessible_label(&name);
                let swatch = cx.add_to(line, Swatch { button, color: Color::TRANSPARENT });
                let field = add_text_field(cx, line, text_field(), move |text| {
                    by_text(if text.trim().is_empty() {
                        Value::None
                    } else {
                        Value::Text(text.trim().into())
                    })
                });
                Self::Color(field, swatch, picker)
            }
            Control::Choice(options) => {
                let names = Vec::from_iter(options.iter().map(|(name, _)| name.clone()));
                let dropdown = Dropdown::new(names, 0, move |dropdown, cx| {
                    options
                        .get(dropdown.selected())
                        .into_iter()
                        .for_each(|(_, value)| set(value.clone()).send(cx))
                });
                Self::Choice(cx.add_to(line, dropdown.with_grow(1.0).with_accessible_label(name)))
            }
        }
    }

    fn show(&self, row: &Row, Reading { value, mixed, .. }: &Reading, cx: &mut Context) {
        let is_mixed = mixed.contains(&true);
        let show_text = |field: Handle<TextField>, cx: &mut Context| {
            let text = match value {
                _ if is_mixed => String::new(),
                Value::None => String::new(),
                Value::Text(text) if row.control != Control::Ron => text.clone(),
                other => other.to_string(),
            };
            let hint = if is_mixed {
                MIXED
            } else if *value == Value::None {
                "None"
            } else {
                ""
            };
            if cx.focused() != Some(field.id()) {
                let field = &mut cx[field];
                field.set_text(text);
                field.set_hint(hint);
                field.select(0..0);
            }
        };
        match self {
            Self::None => {}
            Self::Fixed(caption) => Caption::set(
                cx,
                *caption,
                &String::from_iter(value.to_string().chars().take(80)),
                style::FAINT,
            ),
            Self::Flag(checkbox) => {
                cx[*checkbox].set_on(*value == Value::Bool(true));
                cx[*checkbox].is_mixed = is_mixed;
            }
            Self::Numbers(fields) => {
                let values = if fields.len() > 1 {
                    parts(value).into_iter().map(|part| part.1).collect()
                } else {
                    vec![value.clone()]
                };
                for ((field, value), is_mixed) in fields
                    .iter()
                    .zip(values)
                    .zip(mixed)
                    .filter(|((field, _), _)| cx.focused() != Some(field.id()))
                    .collect::<Vec<_>>()
                {
                    let (field, number) = (&mut cx[*field], number(&value).unwrap_or_default());
                    let number = if row.control == Control::Angle {
                        (number.to_degrees() * 1e3).round() / 1e3
                    } else {
                        number
                    };
                    // So that typing even the first one's number is a change.
                    field.set_value(if *is_mixed { number.next_up() } else { number });
                    if *is_mixed {
                        field.set_text(MIXED);
                    }
                    field.select(0..0);
                }
            }
            Self::Text(field) => show_text(*field, cx),
            Self::Color(field, swatch, picker) => {
                let color = value.to().unwrap_or(Color::TRANSPARENT);
                show_text(*field, cx);
                cx[*swatch].color = color;
                // It would lose its hue to a grey.
                if cx[*picker].color().to_bytes() != color.to_bytes() && *value != Value::None {
                    cx[*picker].set_color(color);
                }
            }
            Self::Choice(dropdown) => {
                let Control::Choice(options) = &row.control else { return };
                let own = if let Value::Choice(name, _) = value {
                    Value::Choice(name.clone(), None)
                } else {
                    value.clone()
                };
                let found =
                    options.iter().position(|(_, option)| *option == own).filter(|_| !is_mixed);
                let other =
                    found.is_none().then(|| if is_mixed { MIXED.into() } else { own.to_string() });
                cx[*dropdown]
                    .set_options(options.iter().map(|(name, _)| name.clone()).chain(other));
                cx[*dropdown].set_selected(found.unwrap_or(options.len()));
            }
        }
    }
}

/// A colour as people write it.
fn in_bytes(color: Value) -> Value {
    color
        .to::<Color>()
        .and_then(|color| Value::of(&Color::from_bytes(color.to_bytes())))
        .unwrap_or(color)
}

/// It has no range, so that what is out of the field's is refused and not quietly changed.
fn add_number(
    name: &str,
    step: f64,
    line: Handle<Layout>,
    cx: &mut Context,
    command: impl Fn(f64) -> Command + 'static,
) -> Handle<NumberField> {
    let field = NumberField::new(f64::MIN..=f64::MAX, 0.0, move |field, cx| {
        command(field.value()).send(cx)
    });
    let field = cx.add_to(line, field.with_step(step).with_grow(1.0).with_accessible_label(name));
    leave_at_enter(cx, field);
    cx.listen_to(field, 0, move |_: &mut Abandon, cx| {
        let value = cx[field].value();
        cx[field].set_value(value);
    });
    field
}
