//! The widgets around the view. Each panel is told what to show, and sends commands.

mod console;
mod controls;
mod dialog;
mod icons;
mod inspector;
mod palette;
mod questions;
mod status;
pub mod style;
mod tiles;
mod toolbar;
mod tree;
mod viewport;

use controls::{Abandon, ToolButton, set_visible};
use footlight::prelude::*;
use footlight::{SplitPane, Workbench};
pub use questions::Question;
pub use tree::RowEvent;

use crate::command::Command;
use crate::view::View;
use crate::workspace::{News, Workspace};

/// What the game has drawn is known a frame late, and a layout's sizes too.
const FRAMES_TO_SETTLE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Inspector,
    Tiles,
    Palette,
    Console,
}

pub struct Panels {
    toolbar: toolbar::Toolbar,
    pub tree: tree::Tree,
    viewport: Handle<viewport::Viewport>,
    palette: palette::Palette,
    pub console: console::Console,
    pub inspector: inspector::Inspector,
    tiles: tiles::Tiles,
    pub status: status::Status,
    pub dialog: dialog::Dialog,
    /// Each with its tab and its contents.
    pages: Vec<(Page, Handle<ToolButton>, Handle<Layout>)>,
    /// One at the side, and one at the bottom.
    shown: [Page; 2],
    /// Whether a field had the keyboard when the last frame ended.
    pub was_typing: bool,
    /// What waits until the next frame, for a field to hand over its text.
    pub after_typing: Vec<Command>,
    frames_to_settle: u8,
}

fn add_split(
    cx: &mut Context,
    parent: impl Into<EntityId>,
    layout: Layout,
    share: f32,
) -> Handle<SplitPane> {
    cx.add_to(parent, SplitPane::new(layout.with_grow(1.0), share))
}

fn add_panel(cx: &mut Context, parent: impl Into<EntityId>) -> Handle<Layout> {
    cx.add_to(parent, style::column().with_background(style::PANEL).with_padding(style::GAP))
}

impl Panels {
    pub fn add(cx: &mut Context) -> Self {
        cx.set_shared(style::theme());
        cx.set_background(style::WINDOW);
        let hud = cx.hud();
        let window = cx.add_to(hud, style::column().with_padding(style::GAP));
        cx.attach(window, Anchored::fill());
        let toolbar = toolbar::Toolbar::add(cx, window);
        let body = add_split(cx, window, Layout::row(), 0.185);
        let left = add_panel(cx, body);
        let rest = add_split(cx, body, Layout::row(), 0.7);
        let middle = add_split(cx, rest, Layout::column(), 0.785);
        let viewport = cx.add_to(middle, viewport::Viewport::new());
        let (bottom, right) = (add_panel(cx, middle), add_panel(cx, rest));

        let mut pages = Vec::new();
        let mut add_pages = |panel: Handle<Layout>, both: [Page; 2]| {
            let tabs = cx.add_to(panel, style::row());
            let contents = both.map(|page| {
                let tab = cx
                    .add_to(tabs, ToolButton::new(&format!("{page:?}"), None, Command::Show(page)));
                let contents = cx.add_to(panel, style::column().with_grow(1.0));
                pages.push((page, tab, contents));
                contents
            });
            cx.add_to(tabs, Widget::new().with_grow(1.0));
            (tabs, contents)
        };
        let (tabs, [palette, console]) = add_pages(bottom, [Page::Palette, Page::Console]);
        let (_, [inspector, tiles]) = add_pages(right, [Page::Inspector, Page::Tiles]);
        Self {
            toolbar,
            tree: tree::Tree::add(cx, left),
            viewport,
            palette: palette::Palette::add(cx, palette, tabs),
            console: console::Console::add(cx, console, tabs),
            inspector: inspector::Inspector::add(cx, inspector),
            tiles: tiles::Tiles::add(cx, tiles),
            status: status::Status::add(cx, window),
            dialog: dialog::Dialog::default(),
            pages,
            shown: [Page::Inspector, Page::Palette],
            was_typing: false,
            after_typing: Vec::new(),
            frames_to_settle: FRAMES_TO_SETTLE,
        }
    }

    pub fn show(&mut self, page: Page) {
        self.shown[usize::from(matches!(page, Page::Palette | Page::Console))] = page;
    }

    /// On whole pixels.
    pub fn view_area(&self, cx: &Context) -> Rect {
        let (area, scale) =
            (cx.world_bounds(self.viewport).unwrap_or(Rect::EMPTY), cx.viewport().scale());
        Rect::from_corners((area.min * scale).round() / scale, (area.max * scale).round() / scale)
    }

    /// Has what is being typed count, and then the command.
    pub fn finish_typing(&mut self, then: Command, cx: &mut Context) {
        if self.was_typing {
            // Not before this frame's refresh, which would put the old value back in a field that has lost the focus.
            cx.send_then(cx.root(), Command::Refresh, |_, cx| cx.clear_focus());
            self.after_typing.push(then);
        } else {
            cx.clear_focus();
            then.send(cx);
        }
    }

    pub fn abandon_typing(&mut self, cx: &mut Context) {
        if let Some(field) = cx.focused() {
            cx.send(field, Abandon);
        }
        cx.clear_focus();
    }

    /// While nothing changes, it touches no widget.
    pub fn refresh(
        &mut self,
        news: News,
        has_changed: bool,
        workspace: &mut Workspace,
        view: &View,
        cx: &mut Context,
        game: &mut Workbench,
    ) {
        let is_typing = cx.focused().is_some_and(|focused| cx.is_a::<TextField>(focused));
        // The view keeps the arrow keys from moving the focus.
        if cx.focused().is_none() {
            cx.focus(self.viewport);
        }
        if let Some(error) = self.console.refresh(self.shown.contains(&Page::Console), cx, game) {
            self.status.refuse(&error);
            self.frames_to_settle = FRAMES_TO_SETTLE;
        }
        self.palette.refresh(news, self.shown.contains(&Page::Palette), workspace, view, cx);
        self.tree.refresh(news, has_changed, workspace, cx, game);
        let has_left_field = std::mem::replace(&mut self.was_typing, is_typing) && !is_typing;
        if has_changed || has_left_field || news.is_stale || workspace.is_playing {
            self.frames_to_settle = FRAMES_TO_SETTLE;
        }
        let Some(left) = self.frames_to_settle.checked_sub(1) else { return };
        self.frames_to_settle = left;
        for &(page, tab, contents) in &self.pages {
            ToolButton::set_on(cx, tab, self.shown.contains(&page));
            set_visible(cx, contents, self.shown.contains(&page));
        }
        self.toolbar.refresh(workspace, view, cx);
        self.inspector.refresh(news.is_stale || has_left_field, workspace, cx, game);
        self.tiles.refresh(news, view, cx, game.scene());
        self.dialog.refresh(cx);
        self.status.refresh(view, cx);
        cx[self.viewport].marks = view.marks(workspace, game);
    }
}
