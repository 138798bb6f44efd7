//! Moves a layout's children with a finger.

use crate::geometry::invert;
use crate::input::{PointerId, TouchPhase};
use crate::scene::{Touch, Transformable};
use crate::ui::{Layout, runs_along};

#[derive(Debug, Default)]
pub(super) struct Swipe {
    /// The latest pointer to go down, and where it last was along the axis.
    held: Option<(PointerId, f32)>,
}

impl Swipe {
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub fn wants(layout: &Layout, touch: &Touch) -> bool {
        layout.is_enabled() && layout.max_scroll() > 0.0 && runs_along(touch, layout.axis)
    }

    /// When the finger lets go, returns how fast the scroll was growing.
    pub fn follow(&mut self, layout: &mut Layout, touch: &Touch) -> Option<f32> {
        let place = touch.position().dot(layout.heading());
        if touch.phase() == TouchPhase::Down {
            self.held = Some((touch.pointer(), place));
        }
        let (_, last) = self.held.as_mut().filter(|(pointer, _)| *pointer == touch.pointer())?;
        let is_wanted = Self::wants(layout, touch);
        if is_wanted {
            let distance = std::mem::replace(last, place) - place;
            layout.scroll_to(layout.scroll + distance / layout.scroll_unit());
        }
        self.held.take_if(|_| matches!(touch.phase(), TouchPhase::Up | TouchPhase::Cancel))?;
        let to_local = invert(layout.transform().matrix())
            .filter(|_| is_wanted && touch.phase() == TouchPhase::Up);
        Some(to_local.map_or(0.0, |matrix| {
            -matrix.transform_vector2(touch.velocity()).dot(layout.heading()) / layout.scroll_unit()
        }))
    }
}
