//! What an input method is told of the field that has the focus.

use super::TextField;
use crate::geometry::Rect;
use crate::scene::{EntityExt, Renderable, Scene};
use crate::ui::focus;

impl TextField {
    /// The focused one, with the part of its caret's line that it shows, in screen coordinates.
    pub(crate) fn focused_in(scene: &Scene) -> Option<(&Self, Rect)> {
        let id = focus::focused(scene)?;
        let field = scene.try_get(id).ok()?.cast::<Self>()?;
        let (mut area, caret) = (field.bounds(), field.text_corner() + field.caret_place());
        area.min.x = caret.x.min(area.max.x);
        if field.is_multiline() {
            (area.min.y, area.max.y) = (caret.y, caret.y + field.line_height());
        }
        Some((field, area.transformed(scene.screen_transform(id)?)))
    }

    pub(crate) fn is_multiline(&self) -> bool {
        self.lines > 1
    }

    /// `None` if something is selected.
    pub(crate) fn text_before_caret(&self) -> Option<&str> {
        self.selection().is_empty().then(|| &self.text()[..self.editor.caret()])
    }
}
