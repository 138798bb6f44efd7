//! The row of buttons along the top.

use footlight::prelude::*;
use footlight::{Dropdown, NumberField, Tooltip};

use super::controls::{Caption, ToolButton, leave_at_enter, set_visible, update};
use super::icons::Icon;
use super::style;
use crate::command::Command;
use crate::view::{DEVICES, Mode, View};
use crate::workspace::Workspace;

const MODES: [(&str, Icon, Mode); 8] = [
    ("Select", Icon::SELECT, Mode::Select),
    ("Edit points", Icon::POINTS, Mode::Points),
    ("Brush", Icon::BRUSH, Mode::Brush),
    ("Rectangle", Icon::RECTANGLE, Mode::Rectangle),
    ("Fill", Icon::FILL, Mode::Fill),
    ("Eraser", Icon::ERASER, Mode::Eraser),
    ("Picker", Icon::PICKER, Mode::Picker),
    ("Tile as an object", Icon::OBJECT, Mode::TileObject),
];

pub struct Toolbar {
    /// Saving, undoing, redoing, playing and closing the file.
    actions: [Handle<ToolButton>; 5],
    modes: [Handle<ToolButton>; 8],
    /// The grid, snapping and shapes.
    toggles: [Handle<ToolButton>; 3],
    title: Handle<Caption>,
    view: Handle<Dropdown>,
    grid_step: Handle<NumberField>,
}

impl Toolbar {
    pub fn add(cx: &mut Context, parent: Handle<Layout>) -> Self {
        let bar = cx.add_to(
            parent,
            style::row().with_background(style::PANEL).with_padding(style::GAP).with_gap(2.0),
        );
        let space = |cx: &mut Context| _ = cx.add_to(bar, Widget::new().with_size(vec2(12.0, 1.0)));
        ToolButton::for_shortcut(cx, bar, "Open", Icon::OPEN);
        let save = ToolButton::for_shortcut(cx, bar, "Save", Icon::SAVE);
        ToolButton::add(cx, bar, "New map", Icon::MAP, Command::AskForMap);
        ToolButton::for_shortcut(cx, bar, "Make a prefab", Icon::PREFAB);
        space(cx);
        let [undo, redo] = [("Undo", Icon::UNDO), ("Redo", Icon::REDO)]
            .map(|(name, icon)| ToolButton::for_shortcut(cx, bar, name, icon));
        space(cx);
        let modes = MODES.map(|(name, icon, _)| ToolButton::for_shortcut(cx, bar, name, icon));
        space(cx);
        let toggles = [
            ("Show colliders, paths and places", Icon::SHAPES, Command::ToggleShapes),
            ("Show the grid", Icon::GRID, Command::ToggleGrid),
            ("Snap", Icon::SNAP, Command::ToggleSnap),
        ];
        let [shapes, grid, snap] =
            toggles.map(|(name, icon, command)| ToolButton::add(cx, bar, name, icon, command));
        let grid_step = NumberField::new(0.1..=4_096.0, 16.0, |field, cx| {
            Command::SetGridStep(field.value() as f32).send(cx)
        });
        let grid_step =
            cx.add_to(bar, grid_step.with_size(vec2(44.0, 0.0)).with_accessible_label("Grid step"));
        cx.attach(grid_step, Tooltip::new("The grid's step"));
        leave_at_enter(cx, grid_step);
        space(cx);
        ToolButton::for_shortcut(cx, bar, "Reset the level", Icon::RESET);
        let play = ToolButton::for_shortcut(cx, bar, "Play or pause", Icon::PLAY);
        ToolButton::for_shortcut(cx, bar, "Step a frame", Icon::STEP);
        space(cx);
        let views = ["Scene"].into_iter().chain(DEVICES.iter().map(|device| device.name));
        let view =
            Dropdown::new(views, 0, |dropdown, cx| Command::SetView(dropdown.selected()).send(cx));
        let view = cx.add_to(bar, view.with_size(vec2(108.0, 0.0)).with_accessible_label("View"));
        cx[view].set_focusable(false);
        let title = cx.add_to(bar, Caption::new("", style::TEXT, None));
        cx[title].anchor = Anchor::RIGHT;
        let close = ToolButton::add(cx, bar, "Close the file", Icon::CROSS, Command::CloseFile);
        space(cx);
        ToolButton::for_shortcut(cx, bar, "Shortcuts", Icon::HELP);
        Self {
            actions: [save, undo, redo, play, close],
            modes,
            toggles: [grid, snap, shapes],
            title,
            view,
            grid_step,
        }
    }

    pub fn refresh(&self, workspace: &Workspace, view: &View, cx: &mut Context) {
        let ([save, undo, redo, play, close], unsaved) =
            (self.actions, workspace.files.unsaved().count());
        ToolButton::enable(cx, save, unsaved > 0);
        ToolButton::enable(cx, undo, !workspace.history.done.is_empty());
        ToolButton::enable(cx, redo, !workspace.history.undone.is_empty());
        ToolButton::set_on(cx, play, workspace.is_playing);
        ToolButton::set_icon(cx, play, if workspace.is_playing { Icon::PAUSE } else { Icon::PLAY });
        set_visible(cx, close, workspace.has_open_file());
        for (button, (.., mode)) in self.modes.into_iter().zip(MODES) {
            ToolButton::set_on(cx, button, view.mode == mode);
            ToolButton::enable(cx, button, !mode.is_for_tiles() || view.painter.layer.is_some());
        }
        for (button, is_on) in
            self.toggles.into_iter().zip([view.shows_grid, view.snaps, view.shows_shapes])
        {
            ToolButton::set_on(cx, button, is_on);
        }
        update(
            cx,
            self.view,
            |old| old.selected() != view.shown,
            |dropdown| dropdown.set_selected(view.shown),
        );
        update(
            cx,
            self.grid_step,
            |old| old.value() as f32 != view.grid_step,
            |field| field.set_value(view.grid_step.into()),
        );
        let file = workspace.file().unwrap_or("This screen has no map or prefab");
        match unsaved {
            0 => Caption::set(cx, self.title, file, style::FAINT),
            count => {
                Caption::set(cx, self.title, &format!("{file}  ({count} unsaved)"), style::WARNING)
            }
        }
    }
}
