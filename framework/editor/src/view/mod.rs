//! The middle of the window: the game, what is drawn over it, and what the mouse does there.

mod camera;
mod figures;
mod handles;
mod marks;
mod painting;
mod picking;
mod pointer;
mod points;

pub use camera::{Camera, DEVICES};
use footlight::prelude::*;
use footlight::{GameView, Piece, Workbench};
pub use marks::Mark;
pub use painting::{Flip, Painter};
pub use pointer::Pointer;

use crate::panels::style;
use crate::workspace::{News, Workspace};

const DEFAULT_GRID_STEP: f32 = 16.0;

/// What a press in the view does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Select,
    Points,
    /// Places the piece that is held.
    Place,
    Brush,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    TileObject,
}

pub struct View {
    pub camera: Camera,
    pub mode: Mode,
    /// 0 for the free camera, or else one more than an index of `DEVICES`.
    pub shown: usize,
    /// The screen that was last shown.
    pub last_screen: usize,
    pub shows_grid: bool,
    pub shows_shapes: bool,
    pub snaps: bool,
    pub grid_step: f32,
    /// With its picture.
    pub held: Option<(Piece, Option<Image>)>,
    pub painter: Painter,
    /// Where the mouse is, while that is in the view.
    pub mouse: Option<Vec2>,
    drag: Option<pointer::Drag>,
    /// The entities that draw nothing themselves, and so are not among those that the game has drawn.
    unseen: Vec<EntityId>,
    /// The file that the camera was last aimed at.
    aimed_at: Option<Option<String>>,
    /// The camera as it was aimed.
    aim: Camera,
}

impl Mode {
    pub fn is_for_tiles(self) -> bool {
        !matches!(self, Self::Select | Self::Points | Self::Place)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click to select, and again for what is beneath. Drag to move, or with the right button to pan."
            }
            Self::Points => {
                "Drag a point of a collider or a path. Drag a midpoint to add one, and Alt+click to remove one."
            }
            Self::Place => "Click to place it. Escape puts it down.",
            Self::Brush => "Drag to paint. X and Y flip the brush, and Z turns it.",
            Self::Rectangle => "Drag a rectangle to fill.",
            Self::Fill => "Click to fill all that is alike and joined.",
            Self::Eraser => "Drag to erase.",
            Self::Picker => "Click or drag over tiles to paint with them.",
            Self::TileObject => {
                "Click to place the chosen tile as an object, which things can walk behind."
            }
        }
    }
}

impl Default for View {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            mode: Mode::default(),
            shown: 0,
            last_screen: 1,
            shows_grid: false,
            shows_shapes: true,
            snaps: false,
            grid_step: DEFAULT_GRID_STEP,
            held: None,
            painter: Painter::default(),
            mouse: None,
            drag: None,
            unseen: Vec::new(),
            aimed_at: None,
            aim: Camera::default(),
        }
    }
}

impl View {
    pub fn shows_the_game(&self) -> bool {
        self.shown > 0
    }

    pub fn game_view(&self, workspace: &Workspace) -> GameView {
        let Camera { area, center, zoom } = self.camera;
        match self.shown.checked_sub(1) {
            _ if area.is_empty() => GameView::Hidden,
            Some(device) => DEVICES[device].view(area),
            None => GameView::World {
                area,
                center,
                zoom,
                left_out: workspace.hidden.iter().copied().collect(),
            },
        }
    }

    pub fn catch_up(&mut self, news: News, workspace: &Workspace, scene: &Scene) {
        if news.is_stale {
            self.unseen = picking::unseen(scene);
            self.painter.catch_up(workspace, scene);
        }
        if news.has_new_level {
            // A file that is played keeps its view.
            self.aimed_at.take_if(|file| file.is_none() || file.as_deref() != workspace.file());
        }
        // A small window grows just after the editor has opened.
        let is_only_resized =
            self.camera != self.aim && Camera { area: self.aim.area, ..self.camera } == self.aim;
        if (self.aimed_at.is_none() || is_only_resized) && !self.camera.area.is_empty() {
            if self.aimed_at.replace(workspace.file().map(String::from)).is_none() {
                self.grid_step =
                    self.painter.cell_size(scene).map_or(DEFAULT_GRID_STEP, Vec2::min_element);
            }
            match workspace.level.as_ref().filter(|_| workspace.has_open_file()) {
                Some((top, _)) => self.frame(&[*top], workspace, scene),
                None => self.camera.frame(figures::seen_by_the_game(scene), 4.0),
            }
            self.aim = self.camera;
        }
    }

    /// Brings some entities into view, or with none the whole level.
    pub fn frame(&mut self, entities: &[EntityId], workspace: &Workspace, scene: &Scene) {
        let top = [workspace.level.as_ref().map_or(scene.root(), |(top, _)| *top)];
        let entities = if entities.is_empty() { &top } else { entities };
        let area = entities
            .iter()
            .fold(Rect::EMPTY, |all, entity| all.union(picking::world_box(scene, *entity)));
        let map =
            entities.contains(&top[0]).then(|| self.painter.bounds(workspace, scene)).flatten();
        self.camera.frame(map.unwrap_or(area), 4.0);
    }

    pub fn marks(&self, workspace: &Workspace, game: &mut Workbench) -> Vec<Mark> {
        if let GameView::Screen { area, safe_area: safe, .. } = self.game_view(workspace) {
            let edges = [
                (area.min, vec2(area.max.x, safe.min.y)),
                (vec2(area.min.x, safe.max.y), area.max),
                (vec2(area.min.x, safe.min.y), vec2(safe.min.x, safe.max.y)),
                (vec2(safe.max.x, safe.min.y), vec2(area.max.x, safe.max.y)),
            ];
            let covered = edges.map(|(from, to)| {
                Mark::Fill(Rect::from_corners(from, to), style::ERROR.with_alpha(0.25))
            });
            return covered
                .into_iter()
                .chain([Mark::outline(area.corners(), Default::default(), style::FAINT, 1.0)])
                .collect();
        }
        let mut marks = Vec::new();
        self.mark_level(workspace, game, &mut marks);
        self.mark_selection(workspace, game, &mut marks);
        self.mark_pointer(game.scene(), &mut marks);
        marks
    }
}
