//! How many pixels a frame fills, which is what a phone's GPU and battery run out of first.

use glam::{Affine2, Vec2};
use smallvec::SmallVec;

use super::primitive::Fill;
use super::{Batch, Corner, DrawList, Equation, Quad};
use crate::geometry::Rect;

/// What each shape adds to the map: red is full after four, green after eight and blue after sixteen.
const HEAT: [u8; 4] = [64, 32, 16, 0];

/// A convex one.
type Polygon = SmallVec<[Vec2; 8]>;

impl DrawList {
    /// How many times over the frame fills the screen: the area of all its shapes, clear parts too, with those of
    /// effects and lights, against the screen's. It goes over every shape, so it is not among the [`stats`](Self::stats).
    #[doc(alias("fill rate"))]
    pub fn overdraw(&self) -> f32 {
        let mut pixels = 0.0;
        let mut count = |batch: &Batch, allowed: Rect| {
            self.for_each_polygon(batch, allowed, &mut |shape| pixels += f64::from(area(shape)));
        };
        self.batches.iter().for_each(|batch| count(&batch, self.screen()));
        for pass in &self.passes {
            self.offscreen[pass.batches.clone()].iter().for_each(|batch| count(batch, pass.area));
        }
        pixels as f32 / self.screen().size().element_product().max(1.0)
    }

    /// What has been drawn so far, in pixels. Of an effect, that is its shapes and its finished picture.
    pub(crate) fn overdraw_map(&self) -> OverdrawMap {
        let layers = self.passes.iter().enumerate().filter(|(at, pass)| pass.original == Some(*at));
        let in_layers = layers.flat_map(|(_, pass)| self.offscreen[pass.batches.clone()].to_vec());
        let mut triangles = Vec::new();
        for batch in self.batches.iter().chain(in_layers) {
            self.for_each_polygon(&batch, self.screen(), &mut |shape| {
                triangles.extend(shape.windows(2).skip(1).map(|side| [shape[0], side[0], side[1]]));
            });
        }
        OverdrawMap(triangles)
    }

    /// Draws a small picture of the screen, which is brighter where more shapes cover it.
    pub(crate) fn push_overdraw_map(&mut self, map: &OverdrawMap, area: Rect) {
        let (screen, fill) = (self.screen(), Fill::solid(HEAT));
        let fit = Affine2::from_scale_angle_translation(area.size() / screen.size(), 0.0, area.min)
            * Affine2::from_translation(-screen.min);
        self.batches.set_equation(Equation::Over);
        self.batches.push_quad(Quad::covering(area, Fill::solid([0, 0, 0, 255])));
        for triangle in &map.0 {
            let corner =
                |at| Corner { position: fit.transform_point2(at), texel: Vec2::ZERO, fill };
            self.batches.push_triangle(triangle.map(corner));
        }
    }

    fn for_each_polygon(&self, batch: &Batch, allowed: Rect, visit: &mut dyn FnMut(&[Vec2])) {
        let clip = batch.clip.intersection(allowed);
        let mut visit = |corners: &[Vec2]| {
            let shape = clipped(corners.into(), clip);
            if !clip.is_empty() && area(&shape).is_normal() {
                visit(&shape);
            }
        };
        let triangles = self.batches.triangles_of(batch);
        triangles.iter().for_each(|triangle| visit(&triangle.map(|corner| corner.position)));
        self.batches.for_each_quad(batch, &mut |quad| visit(&quad.outline()));
    }
}

pub(crate) struct OverdrawMap(Vec<[Vec2; 3]>);

/// By Sutherland and Hodgman's method.
fn clipped(shape: Polygon, Rect { min, max }: Rect) -> Polygon {
    let edges = [(Vec2::X, min), (Vec2::Y, min), (Vec2::NEG_X, max), (Vec2::NEG_Y, max)];
    edges.into_iter().fold(shape, |shape, (inwards, on_edge)| {
        let mut kept = Polygon::new();
        for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
            let [from_depth, to_depth] = [from, to].map(|point| inwards.dot(point - on_edge));
            kept.extend((from_depth >= 0.0).then_some(from));
            let crosses = (from_depth >= 0.0) != (to_depth >= 0.0);
            kept.extend(crosses.then(|| from.lerp(to, from_depth / (from_depth - to_depth))));
        }
        kept
    })
}

fn area(shape: &[Vec2]) -> f32 {
    let twice = shape.windows(2).map(|side| (side[0] - shape[0]).perp_dot(side[1] - shape[0]));
    twice.sum::<f32>().abs() / 2.0
}
