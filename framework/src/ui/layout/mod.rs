//! Rows, columns and anchors.

mod anchored;
mod line;
mod service;

use glam::Vec2;

pub use anchored::Anchored;

use super::Widget;
use super::widget::{fill_rounded, widget_builders};
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Anchor, Rect};
use crate::scene::{Context, Entity, Renderable};
use crate::{entity, inherit};

/// A [`Widget`] that sets its visible children in a row or a column, at the end of each frame.
///
/// A child that is a widget is stretched across the line, unless it has a [size](Widget::set_size) of its own, and
/// can [grow](Widget::set_grow) along it. Any other takes the room of its bounds.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let menu = scene.add(Layout::column().with_gap(10.0));
/// let play = scene.add_to(menu, Button::new("Play", |_, _| {}));
/// let about = scene.add_to(menu, Button::new("About this game", |_, _| {}));
/// scene.advance(0.0);
/// assert_eq!(scene[about].position() - scene[play].position(), vec2(0.0, 48.0 + 10.0));
/// assert_eq!(scene[play].size(), scene[about].size());
/// ```
#[derive(Debug)]
#[doc(alias("LinearLayout", "BoxContainer", "VBoxContainer", "HBoxContainer", "Table", "Panel"))]
pub struct Layout {
    widget: Widget,
    /// X for a row, Y for a column.
    pub(super) axis: Vec2,
    gap: Option<f32>,
    padding: Option<f32>,
    align: Option<Anchor>,
    fill: Option<Color>,
    pub(super) flow: Flow,
    /// How far the children are moved back: a length, or a number of pages.
    pub(super) scroll: f32,
    /// What `scroll` was when they were last placed, and the page that it is going to.
    placed_at: f32,
    pub(super) page: usize,
    /// How many children it has set.
    pub(super) count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flow {
    Fixed,
    Scrolling,
    Paged,
}

impl Layout {
    /// Sets children from left to right.
    pub fn row() -> Self {
        Self::along(Vec2::X)
    }

    /// Sets children from top to bottom.
    pub fn column() -> Self {
        Self::along(Vec2::Y)
    }

    fn along(axis: Vec2) -> Self {
        Self {
            widget: Widget::new(),
            axis,
            gap: None,
            padding: None,
            align: None,
            fill: None,
            flow: Flow::Fixed,
            scroll: 0.0,
            placed_at: 0.0,
            page: 0,
            count: 0,
        }
    }

    widget_builders!();

    /// Sets the room between children. The default is the theme's.
    #[must_use]
    pub fn with_gap(self, gap: f32) -> Self {
        Self { gap: Some(gap), ..self }
    }

    /// Sets the room inside its edges. The default is none, or the theme's if it is filled or scrolls.
    #[must_use]
    pub fn with_padding(self, padding: f32) -> Self {
        Self { padding: Some(padding), ..self }
    }

    /// Sets where children stand in room that they leave. The default is the centre, or the start of a list.
    #[must_use]
    pub fn with_align(self, align: Anchor) -> Self {
        Self { align: Some(align), ..self }
    }

    /// Makes it a panel of this colour, which keeps touches from what lies beneath it.
    #[must_use]
    pub fn with_background(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    pub(super) fn with_flow(mut self, flow: Flow) -> Self {
        self.flow = flow;
        self.clip_to_box();
        self.set_focusable(true);
        self
    }

    pub(super) fn length(&self) -> f32 {
        self.size().dot(self.axis)
    }

    /// The length that one of `scroll` stands for.
    pub(super) fn scroll_unit(&self) -> f32 {
        if self.flow == Flow::Paged { self.length().max(f32::EPSILON) } else { 1.0 }
    }

    pub(super) fn max_scroll(&self) -> f32 {
        match self.flow {
            Flow::Fixed => 0.0,
            Flow::Scrolling => (self.natural_size().dot(self.axis) - self.length()).max(0.0),
            Flow::Paged => self.count.saturating_sub(1) as f32,
        }
    }

    pub(super) fn scroll_to(&mut self, scroll: f32) {
        self.scroll = scroll.max(0.0).min(self.max_scroll());
    }

    /// What it will show once it has come to rest, in terms of where its children stand now.
    pub(super) fn settled_view(&self) -> Rect {
        let goal = if self.flow == Flow::Paged {
            (self.page as f32).min(self.max_scroll())
        } else {
            self.scroll
        };
        self.bounds().moved_by((goal - self.placed_at) * self.scroll_unit() * self.axis)
    }

    pub(super) fn padding(&self) -> f32 {
        let is_framed = self.fill.is_some() || self.flow != Flow::Fixed;
        self.padding.unwrap_or(if is_framed { self.theme().padding } else { 0.0 })
    }
}

#[entity(extends(widget: Widget), implements(Renderable))]
impl Entity for Layout {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        service::register(cx);
    }
}

#[inherit]
impl Renderable for Layout {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            if let Some(fill) = self.fill {
                fill_rounded(canvas, self.bounds(), theme.corner_radius, fill);
            }
        });
    }

    fn blocks_touches(&self) -> bool {
        self.fill.is_some_and(|fill| fill.a > 0.0)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Computed, Inspect, KindBuilder, fields};

    #[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
    enum Direction {
        Row,
        Column,
    }

    impl Inspect for Layout {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| Ok(Self::column()));
            fields!(kind.base(|layout| &layout.widget, |layout| &mut layout.widget), |layout| {
                /// How its children are set.
                param direction: Direction = Direction::Column => if layout.axis == Vec2::X { Direction::Row } else { Direction::Column },
                    layout.axis = if direction == Direction::Row { Vec2::X } else { Vec2::Y };
                /// The room between children. The default is the theme's.
                param gap: Option<f32> => layout.gap;
                /// The room inside its edges.
                param padding: Option<f32> => layout.padding;
                /// Where children stand in room that they leave.
                param align: Option<Anchor> => layout.align;
                /// The colour that makes it a panel.
                param background: Option<Color> => layout.fill;
            })
            .computes(Computed::ChildPositions)
            .entity()
        }
    }
}
