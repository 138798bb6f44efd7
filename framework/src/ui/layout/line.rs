//! The arithmetic of a row or a column.

use glam::Vec2;

use super::{Flow, Layout, Pattern};
use crate::geometry::{Anchor, Rect};

/// What a child asks of a layout.
#[derive(Clone, Copy)]
pub(super) struct SizeHint {
    pub size: Vec2,
    /// The most that it can be stretched or squeezed to on each axis, if it is a widget.
    pub limit: Option<Vec2>,
    pub grow: f32,
    pub slot: Option<usize>,
}

impl SizeHint {
    /// Its size on axes where it is given `room`.
    pub fn size_in(self, room: Vec2) -> Vec2 {
        self.limit.map_or(self.size, |limit| limit.min(room).max(Vec2::ZERO))
    }
}

impl Layout {
    pub(super) fn measure(&self, hints: &[SizeHint]) -> Vec2 {
        if !matches!(self.pattern, Pattern::Line | Pattern::Split(_)) {
            return self.measure_cells(hints) + 2.0 * self.padding();
        }
        let largest = hints.iter().fold(Vec2::ZERO, |most, hint| most.max(hint.size));
        let content = match self.flow {
            Flow::Paged => largest,
            Flow::Fixed | Flow::Scrolling => {
                largest * (1.0 - self.axis) + self.length_of(hints) * self.axis
            }
        };
        content + 2.0 * self.padding()
    }

    pub(in crate::ui) fn gap(&self) -> f32 {
        self.gap.unwrap_or(self.theme().gap)
    }

    fn length_of(&self, hints: &[SizeHint]) -> f32 {
        let gaps = hints.len().saturating_sub(1) as f32 * self.gap();
        hints.iter().map(|hint| hint.size.dot(self.axis)).sum::<f32>() + gaps
    }

    /// Adds the box of each child, in the layout's space.
    pub(super) fn place_all(&self, hints: &[SizeHint], places: &mut Vec<Rect>) {
        match self.pattern {
            Pattern::Line => places.extend(self.places(hints)),
            _ => self.place_cells(hints, places),
        }
        places.iter_mut().for_each(|place| *place = self.flipped(*place));
    }

    fn places(&self, hints: &[SizeHint]) -> impl Iterator<Item = Rect> {
        let (axis, across) = (self.axis, 1.0 - self.axis);
        let default_align =
            if self.flow == Flow::Scrolling { across / 2.0 } else { Vec2::splat(0.5) };
        let align = self.align.map_or(default_align, Anchor::fraction);
        let room = (self.size() - 2.0 * self.padding()).max(Vec2::ZERO);
        let spare = room.dot(axis) - self.length_of(hints);
        let spare = if self.flow == Flow::Scrolling { spare.max(0.0) } else { spare };
        // A row that is too long squeezes its widgets, whose labels give way.
        let is_squeezed =
            spare < 0.0 && axis == Vec2::X && hints.iter().all(|hint| hint.grow == 0.0);
        let share_of = move |hint: &SizeHint| match hint.limit {
            Some(limit) if is_squeezed && limit.x == f32::MAX => hint.size.x,
            _ => hint.grow,
        };
        let shares: f32 = hints.iter().map(share_of).sum();
        let is_filled = shares > 0.0 || self.flow == Flow::Paged;
        let lead = if is_filled { 0.0 } else { spare * align.dot(axis) };
        let mut cursor = -room / 2.0 + (lead - self.scroll * self.scroll_unit()) * axis;
        hints.iter().map(move |hint| {
            let (cell, size, stride) = if self.flow == Flow::Paged {
                (room, hint.size_in(room), self.length())
            } else {
                let extra = if shares > 0.0 { spare * share_of(hint) / shares } else { 0.0 };
                let length = (hint.size.dot(axis) + extra).max(0.0);
                let along = length * axis;
                (room * across + along, hint.size_in(room) * across + along, length + self.gap())
            };
            let corner = cursor + (cell - size) * align;
            cursor += stride * axis;
            Rect::from_corners(corner, corner + size)
        })
    }
}
