//! One row of the tree.

use footlight::prelude::*;
use footlight::{Accessible, Description, Role};

use crate::command::Command;
use crate::panels::controls::{draw_text, fill};
use crate::panels::icons::Icon;
use crate::panels::style;

const INDENT: f32 = 12.0;
const ICON: f32 = 18.0;

#[derive(Clone, Copy, PartialEq)]
pub enum RowEvent {
    Select,
    Fold,
    Lock,
    Hide,
    /// To a place on screen.
    Drag(Vec2),
    Drop,
    Cancel,
}

/// Where something that is dragged over a row would go.
#[derive(Clone, Copy, PartialEq)]
pub enum Landing {
    Before,
    Into,
    After,
}

#[derive(Clone, PartialEq)]
pub struct Face {
    pub name: String,
    /// Its prefab, class or kind, unless that stands for its name.
    pub sort: String,
    pub icon: Icon,
    pub depth: usize,
    /// `None` if it has no children.
    pub is_open: Option<bool>,
    pub is_selected: bool,
    pub is_locked: bool,
    pub is_hidden: bool,
    pub is_in_a_file: bool,
    pub landing: Option<Landing>,
}

pub struct Row {
    widget: Widget,
    pub index: usize,
    pub face: Option<Face>,
}

impl Row {
    pub fn new(index: usize) -> Self {
        Self { widget: Widget::new(), index, face: None }
    }

    /// The middles of its arrow, its lock and its eye.
    fn columns(&self) -> [f32; 3] {
        let (Rect { min, max, .. }, depth) =
            (self.bounds(), self.face.as_ref().map_or(0, |face| face.depth));
        [
            (min.x + ICON / 2.0 + depth as f32 * INDENT).min(max.x - 6.0 * ICON),
            max.x - 1.5 * ICON - 6.0,
            max.x - 0.5 * ICON - 6.0,
        ]
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Row {}

#[inherit]
impl Renderable for Row {
    fn render(&self, canvas: &mut Canvas) {
        let (Some(face), area, [arrow, lock, eye]) = (&self.face, self.bounds(), self.columns())
        else {
            return;
        };
        if face.is_selected || self.is_hovered() {
            fill(canvas, area, if face.is_selected { style::ACCENT } else { style::RAISED });
        }
        let edge = |y: f32| Rect::new(arrow, y, area.max.x - arrow, 2.0);
        match face.landing {
            Some(Landing::Before) => canvas.rect(edge(area.min.y), style::SELECTED),
            Some(Landing::Into) => fill(canvas, area, style::SELECTED.with_alpha(0.35)),
            Some(Landing::After) => canvas.rect(edge(area.max.y - 2.0), style::SELECTED),
            None => {}
        }
        let faint = if face.is_selected { style::TEXT.with_alpha(0.75) } else { style::FAINT };
        let color = if face.is_selected || (face.is_in_a_file && !face.is_hidden) {
            style::TEXT
        } else {
            faint
        };
        face.is_open.into_iter().for_each(|is_open| {
            if is_open { Icon::OPENED } else { Icon::CLOSED }.draw(
                canvas,
                vec2(arrow, 0.0),
                14.0,
                faint,
            )
        });
        face.icon.draw(
            canvas,
            vec2(arrow + 15.0, 0.0),
            14.0,
            if face.is_in_a_file && !face.is_selected { style::OVERRIDE } else { faint },
        );
        let has_switches = face.is_locked || face.is_hidden || self.is_hovered();
        let mut room = area;
        (room.min.x, room.max.x) =
            (arrow + 26.0, if has_switches { lock - ICON / 2.0 } else { area.max.x - 8.0 });
        room.min.x +=
            draw_text(canvas, &face.name, style::TEXT_SIZE, room, Anchor::LEFT, color) + 6.0;
        draw_text(canvas, &face.sort, style::SMALL_TEXT, room, Anchor::LEFT, faint);
        for (x, icon, is_on) in [
            (lock, Icon::LOCK, face.is_locked),
            (eye, if face.is_hidden { Icon::HIDDEN } else { Icon::EYE }, face.is_hidden),
        ] {
            if is_on || self.is_hovered() {
                icon.draw(canvas, vec2(x, 0.0), 14.0, if is_on { style::WARNING } else { faint });
            }
        }
    }
}

impl Touchable for Row {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let has_children = self.face.as_ref().is_some_and(|face| face.is_open.is_some());
        let parts = self
            .columns()
            .into_iter()
            .zip([RowEvent::Fold, RowEvent::Lock, RowEvent::Hide])
            .skip(usize::from(!has_children));
        let event = match touch.phase() {
            TouchPhase::Down => {
                cx.clear_focus();
                return Propagation::Stop;
            }
            TouchPhase::Move if touch.is_drag() => RowEvent::Drag(touch.screen_position()),
            TouchPhase::Move => return Propagation::Stop,
            TouchPhase::Up if touch.is_drag() => RowEvent::Drop,
            TouchPhase::Up => parts
                .filter(|(x, _)| (touch.position().x - x).abs() <= ICON / 2.0)
                .map(|part| part.1)
                .next()
                .unwrap_or(RowEvent::Select),
            _ => RowEvent::Cancel,
        };
        Command::Row(self.index, event).send(cx);
        Propagation::Stop
    }

    fn keeps(&self, _: &Touch) -> bool {
        true
    }
}

impl Accessible for Row {
    fn describe(&self) -> Description {
        Description::new(Role::Row, self.face.as_ref().map_or("", |face| &face.name))
    }
}
