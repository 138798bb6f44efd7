//! What the debug overlay shows of a scene.

use std::f32::consts::TAU;
use std::fmt;

use glam::Vec2;

use super::Layer;
use crate::geometry::{Anchor, Rect};
use crate::scene::graph::Flags;
use crate::scene::{HitShape, Renderable, Scene};

const CIRCLE_SIDES: u8 = 24;

/// Outlines are closed, in pixels, and only of what was last drawn on screen.
#[derive(Default)]
pub(crate) struct Inspection {
    pub awake: usize,
    pub asleep: usize,
    pub bounds: Vec<Vec<Vec2>>,
    pub hit_shapes: Vec<Vec<Vec2>>,
    /// The description and bounds of the topmost entity under the pointer.
    pub pointed: Option<(String, Vec<Vec2>)>,
}

struct Described<'a>(&'a Scene, usize);

impl fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.describe(self.1, f)
    }
}

impl Scene {
    pub(crate) fn inspect(&self, pointer: Option<Vec2>) -> Inspection {
        let mut found = Inspection::default();
        let is_awake = |slot: &usize| self.graph[*slot].flags.contains(Flags::AWAKE);
        found.awake = self.graph.live_slots().filter(is_awake).count();
        found.asleep = self.graph.live_slots().count() - found.awake;
        let mut pointed = None;
        for slot in
            [Layer::World, Layer::Hud].into_iter().flat_map(|layer| self.last_drawn_slots(layer))
        {
            let (matrix, bounds) = (
                self.local_to_pixels(slot),
                self.renderable_at(slot).map_or(Rect::EMPTY, Renderable::bounds),
            );
            let place = |points: Vec<Vec2>| {
                Vec::from_iter(points.into_iter().map(|point| matrix.transform_point2(point)))
            };
            found.bounds.push(place(corners(bounds)));
            match self.touchable_at(slot).map(|touch| touch.hit_shape()) {
                Some(HitShape::Subtree) => {
                    found.hit_shapes.extend(self.hit_pixels(slot).map(corners))
                }
                Some(shape) => {
                    found.hit_shapes.extend(outlines(&shape, bounds).into_iter().map(place))
                }
                None => {}
            }
            let local = pointer
                .zip(self.pixels_to_local(slot))
                .map(|(pixel, back)| back.transform_point2(pixel));
            if bounds.size().is_finite() && local.is_some_and(|point| bounds.contains(point)) {
                pointed = Some((slot, place(corners(bounds))));
            }
        }
        Inspection {
            pointed: pointed.map(|(slot, outline)| (Described(self, slot).to_string(), outline)),
            ..found
        }
    }
}

fn outlines(shape: &HitShape, bounds: Rect) -> Vec<Vec<Vec2>> {
    let circle = |center: Vec2, radius: f32| {
        Vec::from_iter((0..CIRCLE_SIDES).map(|side| {
            center + radius * Vec2::from_angle(TAU * f32::from(side) / f32::from(CIRCLE_SIDES))
        }))
    };
    let shapes = match shape {
        HitShape::Shape(shape) => std::slice::from_ref(shape),
        HitShape::Shapes(shapes) => shapes,
        other => return vec![corners(other.extent(bounds))],
    };
    let rounds = shapes
        .iter()
        .flat_map(|shape| shape.corners().iter().map(|corner| circle(*corner, shape.radius())));
    shapes.iter().map(|shape| shape.corners().to_vec()).chain(rounds).collect()
}

fn corners(area: Rect) -> Vec<Vec2> {
    let anchors = [Anchor::TOP_LEFT, Anchor::TOP_RIGHT, Anchor::BOTTOM_RIGHT, Anchor::BOTTOM_LEFT];
    anchors
        .map(|anchor| area.point(anchor))
        .into_iter()
        .filter(|_| !area.is_empty() && area.size().is_finite())
        .collect()
}
