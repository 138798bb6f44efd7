//! What an effect cuts a picture down to.

use std::f32::consts::TAU;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::primitive::Fill;
use super::recording::largest_stretch;
use super::{Corner, DrawList, Equation};
use crate::assets::Image;
use crate::geometry::{Rect, Shape};

/// In pixels: how far a shape's edge fades out. It lies outside, so that pieces which meet leave no seam, and it ends at the
/// next pixel's middle, so that an edge between two pixels is sharp.
const RIM: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) enum Mask {
    Shapes(Vec<Shape>),
    Image(Image, Rect),
}

// An `Effect` can be used across `catch_unwind`, and a panic leaves no image half changed.
impl UnwindSafe for Mask {}
impl RefUnwindSafe for Mask {}

impl Mask {
    pub fn draw(&self, local_to_pixels: Affine2, list: &mut DrawList) {
        list.batches.set_equation(Equation::Over);
        match self {
            Self::Shapes(shapes) => {
                shapes.iter().for_each(|shape| fill(shape, local_to_pixels, list))
            }
            Self::Image(image, area) => {
                list.draw_through(local_to_pixels, |canvas| canvas.image(image, *area))
            }
        }
    }

    /// Whether it lets any of a point of local space through.
    pub fn admits(&self, point: Vec2) -> bool {
        match self {
            Self::Shapes(shapes) => shapes.iter().any(|shape| shape.overlaps(&Shape::point(point))),
            Self::Image(image, area) => {
                let pixel = ((point - area.min) / area.size() * image.size()).as_uvec2();
                area.contains(point)
                    && image.pixel(pixel.x, pixel.y).is_some_and(|color| color.a > 0.0)
            }
        }
    }
}

fn fill(shape: &Shape, local_to_pixels: Affine2, list: &mut DrawList) {
    // With these, no side strays a tenth of a pixel from its arc.
    let radius = shape.radius() * largest_stretch(&local_to_pixels);
    let sides = if radius > 0.0 { (7.0 * radius.sqrt()).clamp(8.0, 512.0) as u32 } else { 1 };
    let around =
        (0..sides).map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32) * shape.radius());
    let points =
        shape.corners().iter().flat_map(|corner| around.clone().map(move |way| corner + way));
    let hull = Shape::polygon(points.map(|point| local_to_pixels.transform_point2(point)));
    let corners = hull.corners();
    let corner =
        |position, alpha| Corner { position, texel: Vec2::ZERO, fill: Fill::solid([alpha; 4]) };
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let out = -(to - from).perp().normalize_or_zero() * RIM;
        let [a, b, middle] = [from, to, corners[0]].map(|point| corner(point, 255));
        let [past_a, past_b] = [from, to].map(|point| corner(point + out, 0));
        for triangle in [[middle, a, b], [a, past_a, past_b], [a, past_b, b]] {
            list.batches.push_triangle(triangle);
        }
    }
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shapes(own), Self::Shapes(others)) => own == others,
            (Self::Image(own, area), Self::Image(other, other_area)) => {
                Arc::ptr_eq(&own.0, &other.0) && area == other_area
            }
            _ => false,
        }
    }
}
