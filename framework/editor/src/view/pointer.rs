//! What the mouse does in the view.

use footlight::glam::Affine2;
use footlight::prelude::*;
use footlight::{GameView, MouseButton, PointerId, StageEvent, Workbench};

use super::handles::{self, Gesture, Handles, Rules, Transforming};
use super::marks::Mark;
use super::painting::Stroke;
use super::points::Figure;
use super::{Mode, View};
use crate::Outcome;
use crate::panels::style;
use crate::shortcuts::Modifiers;
use crate::workspace::Workspace;

/// On screen, how far a press moves before it is a drag.
const SLOP: f32 = 3.0;
const ZOOM_PER_NOTCH: f32 = 1.2;
/// From this zoom on, things are placed to a tenth of a unit.
const FINE_ZOOM: f32 = 8.0;

/// Places are on screen.
#[derive(Clone, Copy)]
pub enum Pointer {
    Touch(PointerId, TouchPhase, Vec2),
    Hover(Option<Vec2>),
    Button(MouseButton, bool, Vec2),
    Wheel(Vec2, Vec2),
}

pub(super) enum Drag {
    /// It has not yet moved. It has all that is under it, and whether it has selected any of that.
    Press {
        start: Vec2,
        under: Vec<EntityId>,
        has_selected: bool,
    },
    Box {
        start: Vec2,
        kept: Vec<EntityId>,
    },
    Transform(Transforming),
    Point {
        start: Figure,
        grip: usize,
        now: Figure,
    },
    Paint(Stroke),
    /// The point of the world that stays under the mouse.
    Pan(Vec2),
}

impl View {
    /// Whether the game must stand still, so that nothing walks out from under the mouse.
    pub fn is_dragging(&self) -> bool {
        self.drag.as_ref().is_some_and(|drag| !matches!(drag, Drag::Pan(_)))
    }

    fn rules(&self, keys: Modifiers) -> Rules {
        let precision = if self.camera.zoom >= FINE_ZOOM { 0.1 } else { 1.0 };
        Rules {
            grid: (self.snaps != keys.control).then_some(self.grid_step),
            precision,
            is_constrained: keys.shift,
        }
    }

    /// Returns whether there was a drag.
    pub fn cancel(&mut self, workspace: &mut Workspace, game: &mut Workbench) -> bool {
        workspace.end_preview(game);
        if let Some(Drag::Paint(stroke)) = &mut self.drag {
            stroke.take_back(game);
        }
        self.drag.take().is_some()
    }

    pub fn nudge(&self, way: Vec2, workspace: &mut Workspace, game: &mut Workbench) -> Outcome {
        let changes = handles::nudge(way, workspace, game);
        workspace.change("Nudge", changes, game)
    }

    /// How far to move something from a point of the world, to have it under the mouse or else in the middle of the view.
    pub fn shift_into_view(&self, from: Vec2) -> Vec2 {
        let to = self.mouse.map(|mouse| self.camera.to_world(mouse));
        let to = to.unwrap_or(if self.camera.visible().contains(from) {
            from
        } else {
            self.camera.center
        });
        self.rules(Modifiers::default()).snap(to - from)
    }

    /// A pan goes on outside the view, where the view hears nothing.
    pub fn follow_pan(&mut self, cx: &Context) -> bool {
        let Some(Drag::Pan(fixed)) = self.drag else { return false };
        if let Some(mouse) = cx.mouse().screen_position() {
            self.camera.center += fixed - self.camera.to_world(mouse);
        }
        let is_held = [MouseButton::Middle, MouseButton::Right]
            .into_iter()
            .any(|button| cx.mouse().is_down(button));
        self.drag.take_if(|_| !is_held && !cx.keyboard().is_down(Key::Space));
        true
    }

    pub fn point(
        &mut self,
        pointer: Pointer,
        cx: &Context,
        workspace: &mut Workspace,
        game: &mut Workbench,
    ) -> Outcome {
        if let GameView::Screen { area, .. } = self.game_view(workspace) {
            pass_on(pointer, area, cx.viewport().scale(), game);
            return Ok(());
        }
        let keys = Modifiers::held(cx);
        match pointer {
            Pointer::Hover(place) => self.mouse = place,
            Pointer::Wheel(notches, place) => {
                self.camera.zoom_at(place, ZOOM_PER_NOTCH.powf(-notches.y))
            }
            Pointer::Button(_, true, place) if self.drag.is_none() => {
                self.drag = Some(Drag::Pan(self.camera.to_world(place)))
            }
            Pointer::Button(..) => {}
            Pointer::Touch(_, phase, place) => {
                self.mouse = Some(place);
                match phase {
                    TouchPhase::Down if self.drag.is_some() => {}
                    TouchPhase::Down if cx.keyboard().is_down(Key::Space) => {
                        self.drag = Some(Drag::Pan(self.camera.to_world(place)))
                    }
                    TouchPhase::Down => self.drag = self.press(place, keys, workspace, game)?,
                    TouchPhase::Move => self.drag_to(place, keys, workspace, game),
                    TouchPhase::Up => self.release(place, keys, workspace, game)?,
                    _ => _ = self.cancel(workspace, game),
                }
            }
        }
        Ok(())
    }

    /// Places the piece that is held, or the brush's tile as an object.
    pub fn place(
        &self,
        place: Vec2,
        keys: Modifiers,
        workspace: &mut Workspace,
        game: &mut Workbench,
    ) -> Outcome {
        let piece = match (&self.held, self.painter.brush.first().zip(workspace.level.as_ref())) {
            (Some((piece, _)), _) => piece.clone(),
            (None, Some(((_, tile), (_, level)))) => workspace.design.tile_piece(level, *tile)?,
            (None, None) => return Err("choose a tile first".into()),
        };
        workspace.place(&piece, self.rules(keys).snap(self.camera.to_world(place)), game)
    }

    fn press(
        &mut self,
        place: Vec2,
        keys: Modifiers,
        workspace: &mut Workspace,
        game: &mut Workbench,
    ) -> Outcome<Option<Drag>> {
        let point = self.camera.to_world(place);
        match self.mode {
            Mode::Place | Mode::TileObject => {
                return self.place(place, keys, workspace, game).map(|()| None);
            }
            Mode::Select => {
                if let Some(gesture) = Handles::of(self.camera, workspace, game.scene())
                    .and_then(|handles| handles.gesture_at(place))
                {
                    return Ok(Some(Drag::Transform(Transforming::begin(
                        gesture,
                        point,
                        workspace,
                        game.scene(),
                    ))));
                }
            }
            Mode::Points => match self
                .figures(workspace, game)
                .iter()
                .find_map(|figure| figure.grabbed(place, self.camera.to_screen()))
            {
                Some((figure, grip)) if keys.alt => {
                    let fewer =
                        figure.without(grip).ok_or("only a polygon or a path can lose a point")?;
                    return workspace
                        .change("Remove a point", vec![fewer.change()], game)
                        .map(|()| None);
                }
                Some((start, grip)) => {
                    return Ok(Some(Drag::Point { now: start.clone(), start, grip }));
                }
                None => {}
            },
            mode => {
                return Ok(Some(Drag::Paint(self.painter.begin(mode, point, workspace, game)?)));
            }
        }
        let under = self.pick(point, workspace, game);
        let has_selected = !keys.shift
            && !under.is_empty()
            && !under.iter().any(|entity| workspace.selection.contains(entity));
        if has_selected {
            workspace.selection = under[..1].into();
        }
        Ok(Some(Drag::Press { start: place, under, has_selected }))
    }

    fn drag_to(
        &mut self,
        place: Vec2,
        keys: Modifiers,
        workspace: &mut Workspace,
        game: &mut Workbench,
    ) {
        let (point, rules) = (self.camera.to_world(place), self.rules(keys));
        if let Some(Drag::Press { start, under, .. }) = self.drag.as_ref().filter(
            |drag| matches!(drag, Drag::Press { start, .. } if start.distance(place) > SLOP),
        ) {
            let (start, scene) = (self.camera.to_world(*start), game.scene());
            let grabbed = under.iter().find(|entity| workspace.selection.contains(entity));
            let grabbed = grabbed.and_then(|entity| {
                scene.lineage(*entity).filter(|above| workspace.selection.contains(above)).last()
            });
            self.drag = Some(match grabbed {
                Some(entity) => Drag::Transform(Transforming::begin(
                    Gesture::Move(entity),
                    start,
                    workspace,
                    scene,
                )),
                None => Drag::Box {
                    start,
                    kept: if keys.shift { workspace.selection.clone() } else { Vec::new() },
                },
            });
        }
        match &mut self.drag {
            Some(Drag::Transform(transforming)) => {
                workspace.preview(&transforming.preview(point, rules), game)
            }
            Some(Drag::Point { start, grip, now }) => {
                *now = start.dragged(*grip, rules.snap(point))
            }
            Some(Drag::Paint(stroke)) => {
                self.painter.extend(stroke, self.mode, point, workspace, game)
            }
            Some(Drag::Pan(fixed)) => self.camera.center += *fixed - point,
            Some(Drag::Press { .. } | Drag::Box { .. }) | None => {}
        }
    }

    fn release(
        &mut self,
        place: Vec2,
        keys: Modifiers,
        workspace: &mut Workspace,
        game: &mut Workbench,
    ) -> Outcome {
        if !matches!(self.drag, Some(Drag::Point { .. })) {
            self.drag_to(place, keys, workspace, game);
        }
        let point = self.camera.to_world(place);
        match self.drag.take() {
            Some(Drag::Press { under, .. }) if keys.shift => {
                under.first().into_iter().for_each(|entity| workspace.toggle(*entity))
            }
            Some(Drag::Press { under, has_selected: false, .. }) => {
                let next = match workspace.selection[..] {
                    [only] => under
                        .iter()
                        .position(|entity| *entity == only)
                        .map_or(0, |place| (place + 1) % under.len()),
                    _ => 0,
                };
                workspace.selection = under.get(next).copied().into_iter().collect();
            }
            Some(Drag::Box { start, kept }) => {
                let within = self.pick_within(Rect::from_corners(start, point), workspace, game);
                workspace.selection = kept;
                workspace.add_to_selection(within);
            }
            Some(Drag::Transform(transforming)) => {
                workspace.end_preview(game);
                let changes = transforming.changes(point, self.rules(keys), workspace, game);
                workspace.change(transforming.name(), changes, game)?;
            }
            Some(Drag::Point { now, .. }) => {
                workspace.change("Move a point", vec![now.change()], game)?
            }
            Some(Drag::Paint(stroke)) => {
                if self.painter.finish(stroke, self.mode, workspace, game)? {
                    self.mode = Mode::Brush;
                }
            }
            Some(Drag::Press { .. } | Drag::Pan(_)) | None => {}
        }
        Ok(())
    }

    pub(super) fn mark_pointer(&self, scene: &Scene, marks: &mut Vec<Mark>) -> Option<()> {
        let (mouse, to_screen) = (self.mouse?, self.camera.to_screen());
        let place = to_screen
            .transform_point2(self.rules(Modifiers::default()).snap(self.camera.to_world(mouse)));
        match (&self.drag, self.mode) {
            (Some(Drag::Box { start, .. }), _) => {
                let area = Rect::from_corners(to_screen.transform_point2(*start), mouse);
                marks.extend([
                    Mark::Fill(area, style::SELECTED.with_alpha(0.12)),
                    Mark::outline(area.corners(), Affine2::IDENTITY, style::SELECTED, 1.0),
                ]);
            }
            (_, Mode::Place) => {
                let (piece, picture) = self.held.as_ref()?;
                let beside = Affine2::from_scale_angle_translation(
                    Vec2::splat(32.0),
                    0.0,
                    place + vec2(12.0, 22.0),
                );
                marks.extend(picture.iter().map(|image| {
                    Mark::Picture(
                        image.clone(),
                        Rect::from_corners(Vec2::ZERO, image.size()),
                        beside,
                    )
                }));
                marks.extend(Mark::origin(place, style::SELECTED).into_iter().chain([
                    Mark::Label(place + vec2(14.0, 6.0), piece.name().into(), style::TEXT),
                ]));
            }
            (_, Mode::TileObject) => {
                let (tileset, number) =
                    (self.painter.map(scene)?.tileset(), self.painter.brush.first()?.1.number());
                let (_, image, part) =
                    tileset.pictures().into_iter().find(|(tile, ..)| tile.number() == number)?;
                let beside = Affine2::from_scale_angle_translation(
                    part.size() * (48.0 / part.size().max_element()),
                    0.0,
                    place + 12.0,
                );
                marks.extend(
                    Mark::origin(place, style::SELECTED).into_iter().chain([Mark::Picture(
                        image.clone(),
                        part,
                        beside,
                    )]),
                );
            }
            (drag, mode) if mode.is_for_tiles() => {
                let stroke = if let Some(Drag::Paint(stroke)) = drag { Some(stroke) } else { None };
                self.painter.mark(
                    mode,
                    self.camera.to_world(mouse),
                    stroke,
                    to_screen,
                    scene,
                    marks,
                );
            }
            _ => {}
        }
        Some(())
    }
}

/// `scale` is the pixels in one of the editor's units.
fn pass_on(pointer: Pointer, screen: Rect, scale: f32, game: &mut Workbench) {
    game.send(match pointer {
        Pointer::Touch(_, TouchPhase::Down, place) if !screen.contains(place) => return,
        Pointer::Touch(pointer, phase, place) => {
            StageEvent::Touch { pointer, phase, pixel: place * scale }
        }
        Pointer::Hover(Some(place)) => StageEvent::Hover(place * scale),
        Pointer::Hover(None) => return,
        Pointer::Button(button, is_down, place) => {
            StageEvent::MouseButton { button, is_down, pixel: place * scale }
        }
        Pointer::Wheel(notches, place) => StageEvent::Wheel { pixel: place * scale, notches },
    });
}
