//! Rows, columns, grids and anchors.

mod anchored;
mod cells;
mod line;
mod service;

use std::ops::Range;

use glam::Vec2;

pub use anchored::Anchored;
pub(super) use service::register;

use super::widget::widget_builders;
use super::{Accessible, Description, Role, Widget};
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Anchor, Rect};
use crate::scene::{Context, Entity, Renderable};
use crate::{entity, inherit};

/// A [`Widget`] that sets its visible children in a row, a column, a grid or rows that wrap, at the end of each frame.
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
#[doc(alias(
    "LinearLayout",
    "BoxContainer",
    "VBoxContainer",
    "HBoxContainer",
    "Table",
    "Panel",
    "Grid",
    "Flow"
))]
pub struct Layout {
    widget: Widget,
    /// X for a row, Y for a column.
    pub(super) axis: Vec2,
    gap: Option<f32>,
    padding: Option<f32>,
    align: Option<Anchor>,
    fill: Option<Color>,
    /// Which of the theme's skins that stands for.
    part: &'static str,
    pub(super) flow: Flow,
    pub(super) pattern: Pattern,
    /// Whether it sets those of its internal children that have a slot, in place of its children.
    pub(crate) sets_parts: bool,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pattern {
    Line,
    Grid {
        columns: usize,
    },
    Wrapping,
    /// Two children, of which the first has this share.
    Split(f32),
    /// So many of one height, of which only those in sight are there.
    Rows {
        count: usize,
        height: f32,
    },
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

    /// Sets children in so many columns of one width, and at least one, row by row. In a list it scrolls up and down.
    pub fn grid(columns: usize) -> Self {
        Self { pattern: Pattern::Grid { columns: columns.max(1) }, ..Self::column() }
    }

    /// Sets children in a row, and begins another where that is full. Its height follows its width.
    pub fn wrapping() -> Self {
        Self { pattern: Pattern::Wrapping, ..Self::column() }
    }

    fn along(axis: Vec2) -> Self {
        Self {
            widget: Widget::new(),
            axis,
            gap: None,
            padding: None,
            align: None,
            fill: None,
            part: "panel",
            flow: Flow::Fixed,
            pattern: Pattern::Line,
            sets_parts: false,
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

    pub(super) fn set_popup_background(&mut self, color: Color) {
        (self.fill, self.part) = (Some(color), "popup");
    }

    pub(super) fn with_flow(mut self, flow: Flow) -> Self {
        self.flow = flow;
        self.clip_to_box();
        self.set_focusable(true);
        self
    }

    /// The way from its first child to its last.
    pub(super) fn heading(&self) -> Vec2 {
        self.axis * self.flip()
    }

    /// Those of `Pattern::Rows` that are in sight, and two more at each end for the focus to move to.
    pub(super) fn rows_wanted(&self) -> Range<usize> {
        let Pattern::Rows { count, height } = self.pattern else { return 0..0 };
        let top = self.scroll.min(self.max_scroll()) - self.padding();
        let [first, last] = [top, top + self.length()].map(|edge| (edge / height) as usize);
        first.saturating_sub(2).min(count)..last.saturating_add(3).min(count)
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
            Flow::Scrolling => {
                let content = match self.pattern {
                    Pattern::Rows { count, height } => count as f32 * height + 2.0 * self.padding(),
                    _ => self.natural_size().dot(self.axis),
                };
                (content - self.length()).max(0.0)
            }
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
        self.bounds().moved_by((goal - self.placed_at) * self.scroll_unit() * self.heading())
    }

    pub(super) fn padding(&self) -> f32 {
        let is_framed = self.fill.is_some() || self.flow != Flow::Fixed;
        self.padding.unwrap_or(if is_framed { self.theme().padding } else { 0.0 })
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Accessible))]
impl Entity for Layout {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        service::register(cx);
    }
}

#[inherit]
impl Renderable for Layout {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, _| {
            if let Some(fill) = self.fill {
                self.draw_part(canvas, self.part, false, self.bounds(), fill);
            }
        });
    }

    fn blocks_touches(&self) -> bool {
        self.fill.is_some_and(|fill| fill.a > 0.0)
    }
}

impl Accessible for Layout {
    fn describe(&self) -> Description {
        Description::new(if self.flow == Flow::Scrolling { Role::List } else { Role::Group }, "")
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
        Grid(usize),
        Wrapping,
    }

    impl Layout {
        fn direction(&self) -> Direction {
            match self.pattern {
                Pattern::Grid { columns } => Direction::Grid(columns),
                Pattern::Wrapping => Direction::Wrapping,
                _ if self.axis == Vec2::X => Direction::Row,
                _ => Direction::Column,
            }
        }

        fn set_direction(&mut self, direction: Direction) {
            let like = match direction {
                Direction::Row => Self::row(),
                Direction::Column => Self::column(),
                Direction::Grid(columns) => Self::grid(columns),
                Direction::Wrapping => Self::wrapping(),
            };
            match self.pattern {
                Pattern::Rows { .. } => {}
                Pattern::Split(_) => self.axis = like.axis,
                _ => (self.axis, self.pattern) = (like.axis, like.pattern),
            }
        }
    }

    impl Inspect for Layout {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| Ok(Self::column()));
            fields!(kind.base(|layout| &layout.widget, |layout| &mut layout.widget), |layout| {
                /// How its children are set.
                param direction: Direction = Direction::Column => layout.direction(), layout.set_direction(direction);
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
