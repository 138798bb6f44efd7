//! The arithmetic of a row or a column.

use glam::Vec2;

use super::{Flow, Layout};
use crate::geometry::{Anchor, Rect};

/// What a child asks of a layout.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub size: Vec2,
    /// The most that it can be stretched or squeezed to on each axis, if it is a widget.
    pub limit: Option<Vec2>,
    pub grow: f32,
}

impl Wish {
    /// Its size on axes where it is given `room`.
    pub fn size_in(self, room: Vec2) -> Vec2 {
        self.limit.map_or(self.size, |limit| limit.min(room).max(Vec2::ZERO))
    }
}

/// What a layout needs to place its children, without being borrowed meanwhile.
pub(super) struct Line {
    axis: Vec2,
    flow: Flow,
    gap: f32,
    padding: f32,
    align: Vec2,
    size: Vec2,
    shift: f32,
}

impl Line {
    pub fn of(layout: &Layout) -> Self {
        let usual = if layout.flow == Flow::Scrolling {
            (Vec2::ONE - layout.axis) / 2.0
        } else {
            Anchor::CENTER.fraction()
        };
        Self {
            axis: layout.axis,
            flow: layout.flow,
            gap: layout.gap.unwrap_or(layout.theme().gap),
            padding: layout.padding(),
            align: layout.align.map_or(usual, Anchor::fraction),
            size: layout.size(),
            shift: layout.scroll * layout.scroll_unit(),
        }
    }

    pub fn natural_size(&self, wishes: &[Wish]) -> Vec2 {
        let largest = wishes.iter().fold(Vec2::ZERO, |most, it| most.max(it.size));
        let content = match self.flow {
            Flow::Paged => largest,
            Flow::Fixed | Flow::Scrolling => {
                largest * (1.0 - self.axis) + self.length_of(wishes) * self.axis
            }
        };
        content + 2.0 * self.padding
    }

    fn length_of(&self, wishes: &[Wish]) -> f32 {
        let gaps = wishes.len().saturating_sub(1) as f32 * self.gap;
        wishes.iter().map(|it| it.size.dot(self.axis)).sum::<f32>() + gaps
    }

    /// The box of each child, in the layout's space.
    pub fn places(&self, wishes: &[Wish]) -> impl Iterator<Item = Rect> {
        let (axis, across) = (self.axis, 1.0 - self.axis);
        let room = (self.size - 2.0 * self.padding).max(Vec2::ZERO);
        let spare = room.dot(axis) - self.length_of(wishes);
        let spare = if self.flow == Flow::Scrolling { spare.max(0.0) } else { spare };
        // A row that is too long squeezes its widgets, whose labels give way.
        let is_squeezed = spare < 0.0 && axis == Vec2::X && wishes.iter().all(|it| it.grow == 0.0);
        let share_of = move |wish: &Wish| {
            if is_squeezed && wish.limit.is_some_and(|it| it.x == f32::MAX) {
                wish.size.x
            } else {
                wish.grow
            }
        };
        let shares: f32 = wishes.iter().map(share_of).sum();
        let lead = if shares > 0.0 || self.flow == Flow::Paged {
            0.0
        } else {
            spare * self.align.dot(axis)
        };
        let mut pen = -room / 2.0 + (lead - self.shift) * axis;
        wishes.iter().map(move |wish| {
            let (cell, size, stride) = if self.flow == Flow::Paged {
                (room, wish.size_in(room), self.size.dot(axis))
            } else {
                let extra = if shares > 0.0 { spare * share_of(wish) / shares } else { 0.0 };
                let length = (wish.size.dot(axis) + extra).max(0.0);
                (
                    room * across + length * axis,
                    wish.size_in(room) * across + length * axis,
                    length + self.gap,
                )
            };
            let corner = pen + (cell - size) * self.align;
            pen += stride * axis;
            Rect::from_corners(corner, corner + size)
        })
    }
}
