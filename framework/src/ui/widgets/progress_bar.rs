use glam::vec2;

use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::scene::{Context, Entity, Renderable};
use crate::ui::widget::widget_builders;
use crate::ui::{Accessible, Description, Role, Widget};
use crate::{entity, inherit};

/// A [`Widget`] that shows a fraction from 0 to 1 as a partly filled bar.
///
/// ```
/// # use footlight::prelude::*;
/// let mut health = ProgressBar::new(1.0).with_size(vec2(120.0, 10.0));
/// health.set_fraction(-0.2);
/// assert_eq!(health.fraction(), 0.0);
/// ```
#[derive(Debug)]
pub struct ProgressBar {
    widget: Widget,
    fraction: f32,
}

impl ProgressBar {
    /// A bar that is so far filled.
    pub fn new(fraction: f32) -> Self {
        let mut bar = Self { widget: Widget::new(), fraction: 0.0 };
        bar.set_fraction(fraction);
        bar
    }

    widget_builders!();

    /// How far it is filled, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// Fills it, from 0 to 1. NaN counts as 0.
    pub fn set_fraction(&mut self, fraction: f32) {
        self.fraction = if fraction > 0.0 { fraction.min(1.0) } else { 0.0 };
    }
}

pub(super) fn draw_bar(widget: &Widget, canvas: &mut Canvas, track: Rect, fraction: f32) {
    widget.draw_part(canvas, "track", false, track, widget.theme().surface);
    let filled = Rect::from_corners(track.min, track.min + track.size() * vec2(fraction, 1.0));
    widget.draw_part(canvas, "fill", false, widget.flipped(filled), widget.theme().accent);
}

#[entity(extends(widget: Widget), implements(Renderable, Accessible))]
impl Entity for ProgressBar {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.widget.keep_size(vec2(4.0, 0.25), cx);
    }
}

#[inherit]
impl Renderable for ProgressBar {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, _| draw_bar(self, canvas, self.bounds(), self.fraction));
    }
}

impl Accessible for ProgressBar {
    fn describe(&self) -> Description {
        Description::new(Role::ProgressBar, "").with_value(self.fraction)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for ProgressBar {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::new(0.0))).base(|bar| &bar.widget, |bar| &mut bar.widget), |bar| {
                /// How far it is filled.
                param[range(0..=1)] fraction: f32 = 0.0 => bar.fraction, bar.set_fraction(fraction);
            })
            .entity()
        }
    }
}
