use std::ops::RangeInclusive;

use glam::Vec2;

use super::TextField;
use crate::input::{Key, Side, TouchPhase, Typed};
use crate::scene::{Context, Entity, EntityExt, Propagation, Touch, Touchable};
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::widgets::{Handler, stop_if};
use crate::ui::{Accessible, Description, Role, WidgetInput, focus, runs_along};
use crate::{entity, inherit};

/// How many steps a drag makes in the height of a control.
const STEPS_PER_CONTROL: f32 = 6.0;
const MAX_DECIMALS: usize = 9;

/// A [`TextField`] for a number. Dragging along the field or pressing left or right changes the number by steps. A
/// tap, Enter or a digit begins typing, and the text is read at the next Enter or when the focus leaves. Text that
/// is not a number leaves the value as it was.
///
/// ```
/// # use footlight::NumberField;
/// let mut count = NumberField::new(1.0..=99.0, 3.0, |_, _| {}).with_step(0.25);
/// count.set_value(250.0);
/// assert_eq!((count.value(), count.text()), (99.0, "99"));
/// ```
#[derive(Debug)]
#[doc(alias("SpinBox", "NumberPicker", "DragValue"))]
pub struct NumberField {
    field: TextField,
    range: (f64, f64),
    step: f64,
    value: f64,
    is_typing: bool,
    /// Where a drag began, and the number then.
    grip: (f32, f64),
    on_change: Handler<Self>,
}

impl NumberField {
    /// The range can be endless. `on_change` hears what the player does, and not [`set_value`](Self::set_value).
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn new(
        range: RangeInclusive<f64>,
        value: f64,
        on_change: impl FnMut(&mut Self, &mut Context) + 'static,
    ) -> Self {
        assert!(
            !range.is_empty(),
            "a number field cannot go from {} to {}",
            range.start(),
            range.end()
        );
        let mut number = Self {
            field: TextField::new(""),
            range: range.into_inner(),
            step: 1.0,
            value: 0.0,
            is_typing: false,
            grip: (0.0, 0.0),
            on_change: Handler::new(on_change),
        };
        number.set_value(value);
        number
    }

    widget_builders!();

    /// Sets what a drag or a key changes it by. The default is 1. A number that is typed is not rounded to that.
    #[must_use]
    pub fn with_step(self, step: f64) -> Self {
        Self { step: if step.is_normal() { step.abs() } else { 1.0 }, ..self }
    }

    /// The number.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Sets the number to the nearest in its range. One that is not finite changes nothing.
    pub fn set_value(&mut self, value: f64) {
        let value = if value.is_finite() { value } else { self.value };
        self.value = value.max(self.range.0).min(self.range.1) + 0.0;
        self.field.set_text(self.value.to_string());
    }

    fn choose(&mut self, value: f64, cx: &mut Context) {
        let before = self.value;
        self.set_value(value);
        if self.value != before {
            Handler::call(self, |number| &mut number.on_change, cx);
            self.send_signal(self.value, cx);
        }
    }

    fn step_from(&mut self, start: f64, steps: f32, cx: &mut Context) {
        // Through its digits, so that three steps of 0.1 make 0.3.
        let decimals = MAX_DECIMALS + (-self.step.log10()).max(0.0) as usize;
        let sum = format!("{:.decimals$}", start + f64::from(steps.round()) * self.step);
        self.choose(sum.parse().unwrap_or(start), cx);
    }

    fn begin_typing(&mut self) {
        if !std::mem::replace(&mut self.is_typing, true) {
            self.field.select(0..usize::MAX);
        }
    }

    fn end_typing(&mut self, cx: &mut Context) {
        self.is_typing = false;
        self.choose(read(self.text()).unwrap_or(self.value), cx);
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let side = match *input {
            WidgetInput::Move(side @ (Side::Left | Side::Right)) => Some(side),
            WidgetInput::Type(Typed::Key(Key::Left)) if !self.is_typing => Some(Side::Left),
            WidgetInput::Type(Typed::Key(Key::Right)) if !self.is_typing => Some(Side::Right),
            _ => None,
        };
        let is_enter =
            matches!(input, WidgetInput::Type(Typed::Key(Key::Enter | Key::NumpadEnter)));
        match (side, &*input) {
            (Some(side), _) => {
                self.end_typing(cx);
                self.step_from(self.value, (side.vector() * self.flip()).x, cx);
            }
            _ if is_enter && self.is_typing => {
                self.end_typing(cx);
                self.field.show_keyboard(false, cx);
            }
            _ if is_enter => self.begin_typing(),
            (_, WidgetInput::Blur) => self.end_typing(cx),
            (
                _,
                WidgetInput::Activate
                | WidgetInput::Type(
                    Typed::Char(_) | Typed::Paste(_) | Typed::Key(Key::Backspace | Key::Delete),
                ),
            ) => self.begin_typing(),
            _ => {}
        }
        stop_if(side.is_some() || is_enter)
    }
}

/// With a point or a comma before its fraction, and in Western or Arabic digits. `1,000` could be one or a thousand.
fn read(text: &str) -> Option<f64> {
    if text.trim().split_once(',').is_some_and(|(whole, rest)| {
        rest.chars().count() == 3 && !whole.ends_with("-0") && whole != "0"
    }) {
        return None;
    }
    let plain = |sign: char| match sign {
        ',' | '\u{66b}' => '.',
        '\u{2212}' => '-',
        '\u{660}'..='\u{669}' | '\u{6f0}'..='\u{6f9}' => char::from(b'0' + (sign as u8 & 0xf)),
        _ => sign,
    };
    text.trim().chars().map(plain).collect::<String>().parse().ok()
}

#[entity(extends(field: TextField), implements(Touchable, Accessible))]
impl Entity for NumberField {
    fn on_attach(&mut self, cx: &mut Context) {
        // Before the field's own listener, which takes every key.
        self.listen(cx, BUILT_IN, Self::on_input);
        self.field.on_attach(cx);
    }
}

#[inherit]
impl Touchable for NumberField {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Down {
            self.grip = (touch.position().x, self.value);
        }
        if self.is_typing || !touch.is_drag() {
            self.field.on_touch(touch, cx);
            if touch.is_tap() && self.is_enabled() {
                self.begin_typing();
            }
        } else if self.keeps(touch) && touch.phase() != TouchPhase::Cancel {
            focus::follow_touch(cx, false);
            let distance = (touch.position().x - self.grip.0) * self.flip().x;
            self.step_from(
                self.grip.1,
                distance * STEPS_PER_CONTROL / self.theme().control_size,
                cx,
            );
        }
        Propagation::Stop
    }

    fn keeps(&self, touch: &Touch) -> bool {
        self.is_enabled() && runs_along(touch, Vec2::X)
    }
}

impl Accessible for NumberField {
    fn describe(&self) -> Description {
        Description::new(Role::NumberField, "").with_value(self.value)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Computed, Inspect, KindBuilder, fields};

    impl Inspect for NumberField {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| {
                Ok(Self {
                    on_change: Handler::NONE,
                    ..Self::new(f64::MIN..=f64::MAX, 0.0, |_, _| {})
                })
            });
            fields!(kind.base(|number| &number.field.widget, |number| &mut number.field.widget).focusable(), |number| {
                /// The numbers that it goes between.
                param range: (f64, f64) = (f64::MIN, f64::MAX) => number.range;
                /// What a drag or a key changes it by.
                param[positive()] step: f64 = 1.0 => number.step;
                /// The number.
                param value: f64 = 0.0 => number.value, number.value = if value.is_finite() { value } else { 0.0 };
                /// The name of the signal that it broadcasts, with its number, when the player has changed that.
                param signal: Option<String> => number.field.widget.signal;
            })
            .closure("on_change", |number| number.on_change.is_set())
            .computes(Computed::Clip)
            .check(|number| {
                let (least, most) = number.range;
                if (least..=most).is_empty() {
                    return Err(format!("its `range` cannot go from {least} to {most}"));
                }
                number.set_value(number.value);
                Ok(())
            })
            .entity()
        }
    }
}
