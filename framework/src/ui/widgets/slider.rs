use std::ops::RangeInclusive;

use glam::{Vec2, vec2};

use super::Handler;
use super::progress_bar::draw_bar;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::input::{Side, TouchPhase};
use crate::scene::{Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable};
use crate::ui::runs_along;
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::{Accessible, Description, FINGER_SIZE, Role, Widget, WidgetInput, focus};
use crate::{entity, inherit};

/// How many presses of a key cross a slider that has no step.
const KEY_STEPS: f32 = 10.0;

/// A [`Widget`] that picks a number, by a tap, a drag along it, or left and right.
/// A drag across it is left to whatever scrolls around it.
///
/// ```
/// # use footlight::prelude::*;
/// let zoom = Slider::new(1.0..=4.0, 2.0, |slider, cx| cx.camera_mut().zoom = slider.value()).with_step(0.5);
/// assert_eq!(zoom.value(), 2.0);
/// ```
#[derive(Debug)]
#[doc(alias("SeekBar"))]
pub struct Slider {
    widget: Widget,
    least: f32,
    most: f32,
    step: Option<f32>,
    value: f32,
    on_change: Handler<Self>,
}

impl Slider {
    /// `on_change` hears what the player does, and not [`set_value`](Self::set_value).
    ///
    /// # Panics
    /// Unless the range is finite and its start is less than its end.
    #[track_caller]
    pub fn new(
        range: RangeInclusive<f32>,
        value: f32,
        on_change: impl FnMut(&mut Self, &mut Context) + 'static,
    ) -> Self {
        let (least, most) = range.into_inner();
        assert!(
            least < most && (most - least).is_finite(),
            "a slider cannot go from {least} to {most}"
        );
        let (widget, on_change) = (Widget::focusable(), Handler::new(on_change));
        let mut slider = Self { widget, least, most, step: None, value: least, on_change };
        slider.set_value(value);
        slider
    }

    widget_builders!();

    /// Keeps it to whole steps from the start of its range, and to the end.
    #[must_use]
    pub fn with_step(mut self, step: f32) -> Self {
        self.step = Some(step).filter(|step| step.is_normal() && *step > 0.0);
        self.set_value(self.value);
        self
    }

    /// The numbers that it goes between.
    pub fn range(&self) -> RangeInclusive<f32> {
        self.least..=self.most
    }

    /// The number.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// Sets the number to the nearest that it can be. NaN changes nothing.
    pub fn set_value(&mut self, value: f32) {
        if !value.is_nan() {
            let stepped = self
                .step
                .map_or(value, |step| self.least + ((value - self.least) / step).round() * step);
            let is_nearer_end = self.most - value < (value - stepped).abs();
            self.value =
                if is_nearer_end { self.most } else { stepped.clamp(self.least, self.most) };
        }
    }

    fn choose(&mut self, value: f32, cx: &mut Context) {
        let before = self.value;
        self.set_value(value);
        if self.value != before {
            Handler::call(self, |slider| &mut slider.on_change, cx);
            self.send_signal(self.value, cx);
        }
    }

    /// The line that the knob's middle runs on.
    fn track(&self) -> Rect {
        let height = self.theme().control_size;
        let length = (self.size().x - 0.7 * height).max(f32::EPSILON);
        Rect::centered(Vec2::ZERO, vec2(length, height / 6.0))
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let WidgetInput::Move(side @ (Side::Left | Side::Right)) = *input else {
            return Propagation::Continue;
        };
        let step = self.step.unwrap_or((self.most - self.least) / KEY_STEPS);
        // The end of the range can be less than a step from its neighbour.
        let from = self.step.map_or(self.value, |_| {
            self.least + ((self.value - self.least) / step - 1e-3).ceil() * step
        });
        self.choose(from + step * side.vector().x * self.flip().x, cx);
        Propagation::Stop
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Slider {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.widget.keep_size(vec2(4.0, 1.0), cx);
        self.listen(cx, BUILT_IN, Self::on_input);
    }
}

#[inherit]
impl Renderable for Slider {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            let track = self.track();
            let fraction = (self.value - self.least) / (self.most - self.least);
            draw_bar(self, canvas, track, fraction);
            let knob = vec2(track.min.x + fraction * track.size().x, 0.0);
            self.draw_round_part(
                canvas,
                "knob",
                false,
                (knob * self.flip(), theme.control_size / 4.0),
                theme.text_color,
            );
        });
    }
}

impl Touchable for Slider {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.is_tap() && self.is_enabled()
            || self.keeps(touch) && touch.phase() != TouchPhase::Cancel
        {
            focus::follow_touch(cx, false);
            let fraction =
                (touch.position().x * self.flip().x - self.track().min.x) / self.track().size().x;
            self.choose(self.least + fraction * (self.most - self.least), cx);
        }
        Propagation::Stop
    }

    fn keeps(&self, touch: &Touch) -> bool {
        self.is_enabled() && runs_along(touch, Vec2::X)
    }

    fn min_target_size(&self) -> f32 {
        FINGER_SIZE
    }
}

impl Accessible for Slider {
    fn describe(&self) -> Description {
        Description::new(Role::Slider, "").with_value(self.value)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Slider {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| {
                Ok(Self { on_change: Handler::NONE, ..Self::new(0.0..=1.0, 0.0, |_, _| {}) })
            });
            fields!(kind.base(|slider| &slider.widget, |slider| &mut slider.widget).focusable(), |slider| {
                /// The numbers that it goes between.
                param range: (f32, f32) = (0.0, 1.0) => (slider.least, slider.most), (slider.least, slider.most) = range;
                /// The steps that it keeps to.
                param[positive()] step: Option<f32> => slider.step, slider.step = step.filter(|step| step.is_normal() && *step > 0.0);
                /// The number.
                param value: f32 = 0.0 => slider.value, slider.value = if value.is_nan() { 0.0 } else { value };
                /// The name of the signal that it broadcasts, with its number, when the player has changed that.
                param signal: Option<String> => slider.widget.signal;
            })
            .closure("on_change", |slider| slider.on_change.is_set())
            .check(|slider| {
                let Self { least, most, value, .. } = *slider;
                if !(least < most && (most - least).is_finite()) {
                    return Err(format!("its `range` cannot go from {least} to {most}"));
                }
                slider.set_value(value);
                Ok(())
            })
            .entity()
        }
    }
}
