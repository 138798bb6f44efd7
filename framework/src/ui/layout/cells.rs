//! The arithmetic of grids, rows that wrap, split panes and long lists, before any mirroring.

use glam::{Vec2, vec2};

use super::line::SizeHint;
use super::{Flow, Layout, Pattern};
use crate::geometry::{Anchor, Rect};

/// In controls' heights and in rows, for a long list that is given no size.
const LIST_SIZE: Vec2 = vec2(4.0, 5.0);

impl Layout {
    /// The width that it would like, and the height that it needs at the width that it has.
    pub(super) fn measure_cells(&self, hints: &[SizeHint]) -> Vec2 {
        let widths = hints.iter().map(|hint| hint.size.x);
        let width = match self.pattern {
            Pattern::Rows { height, .. } => {
                return LIST_SIZE * vec2(self.theme().control_size, height);
            }
            Pattern::Grid { columns } => (widths.fold(0.0, f32::max) + self.gap()) * columns as f32,
            _ => widths.map(|width| width + self.gap()).sum(),
        };
        let room =
            if self.fitted.x > 0.0 { self.fitted.x - 2.0 * self.padding() } else { f32::MAX };
        let height: f32 = self.rows(hints, room).map(|row| tallest(row) + self.gap()).sum();
        (vec2(width, height) - self.gap()).max(Vec2::ZERO)
    }

    pub(super) fn place_cells(&self, hints: &[SizeHint], places: &mut Vec<Rect>) {
        let room = (self.size() - 2.0 * self.padding()).max(Vec2::ZERO);
        match self.pattern {
            Pattern::Rows { height, .. } => places.extend(hints.iter().map(|hint| {
                // Far down a list, an `f32` has no fractions left.
                let top =
                    hint.slot.unwrap_or(0) as f64 * f64::from(height) - f64::from(self.scroll);
                Rect::new(0.0, top as f32, room.x, height).moved_by(-room / 2.0)
            })),
            Pattern::Split(_) => {
                let (divider, along) = (self.divider(), self.axis.cmpgt(Vec2::ZERO));
                let first =
                    Rect::from_corners(-room / 2.0, Vec2::select(along, divider.min, room / 2.0));
                let second =
                    Rect::from_corners(Vec2::select(along, divider.max, -room / 2.0), room / 2.0);
                places.extend(
                    [first, second].into_iter().zip(hints).map(|(pane, hint)| {
                        Rect::centered(pane.center(), hint.size_in(pane.size()))
                    }),
                );
            }
            _ => self.place_rows(hints, room, places),
        }
    }

    /// The gap of a split pane.
    pub(in crate::ui) fn divider(&self) -> Rect {
        let Pattern::Split(share) = self.pattern else { return Rect::EMPTY };
        let room = (self.size() - 2.0 * self.padding()).max(Vec2::splat(self.gap()));
        Rect::centered(
            (share - 0.5) * (room - self.gap()) * self.axis,
            room * (1.0 - self.axis) + self.gap() * self.axis,
        )
    }

    fn place_rows(&self, hints: &[SizeHint], room: Vec2, places: &mut Vec<Rect>) {
        let (align, gap) = (self.align.unwrap_or(Anchor::TOP_LEFT).fraction(), self.gap());
        let spare =
            room.y + gap - self.rows(hints, room.x).map(|row| tallest(row) + gap).sum::<f32>();
        let spare = if self.flow == Flow::Fixed { spare } else { spare.max(0.0) };
        let mut top = -room.y / 2.0 + spare * align.y - self.scroll;
        for row in self.rows(hints, room.x) {
            let width_of = |hint: &SizeHint| match self.pattern {
                Pattern::Grid { columns } => ((room.x + gap) / columns as f32 - gap).max(0.0),
                _ => hint.size.x.min(room.x),
            };
            let (length, height) =
                (row.iter().map(|hint| width_of(hint) + gap).sum::<f32>() - gap, tallest(row));
            let mut left = -room.x / 2.0 + (room.x - length) * align.x;
            for hint in row {
                let cell = Rect::new(left, top, width_of(hint), height);
                places.push(Rect::centered(cell.center(), hint.size_in(cell.size())));
                left = cell.max.x + gap;
            }
            top += height + gap;
        }
    }

    fn rows<'a>(
        &self,
        mut hints: &'a [SizeHint],
        width: f32,
    ) -> impl Iterator<Item = &'a [SizeHint]> {
        std::iter::from_fn(move || {
            let mut used = -self.gap();
            let fits = |hint: &&SizeHint| {
                used += self.gap() + hint.size.x;
                // With room for rounding, since the width may have been measured from these.
                used <= width + 0.01
            };
            let count = match self.pattern {
                Pattern::Grid { columns } => columns.min(hints.len()),
                _ => hints.iter().take_while(fits).count(),
            };
            hints.split_off(..count.max(1))
        })
    }
}

fn tallest(row: &[SizeHint]) -> f32 {
    row.iter().fold(0.0, |most, hint| hint.size.y.max(most))
}
