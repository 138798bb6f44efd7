//! Outlines that are filled and stroked, with smooth edges.

#[cfg(feature = "prefab")]
mod kind;
mod paint;
mod stroke;
mod stroker;
mod tessellate;

use std::cell::RefCell;

use glam::Vec2;
pub use paint::Paint;
pub use stroke::{LineCap, LineJoin, Stroke};

use super::Sprite;
use crate::color::Color;
use crate::draw::{Canvas, Mesh};
use crate::geometry::{Outline, Rect};
use crate::scene::{Entity, Renderable};
use crate::{entity, inherit};

/// A shape keeps its triangles until its size on screen has changed by this part of a doubling.
const SCALE_STEP: f32 = 0.25;

/// A [`Sprite`] that fills an [`Outline`], strokes it, or both. Its edges are smooth at any size.
///
/// It is cut into triangles when it is first drawn, and again when its outline, its paint or its size on
/// screen changes. Moving and turning it costs no more than that many triangles do.
///
/// ```
/// # use footlight::prelude::*;
/// let area = Rect::new(-60.0, -20.0, 120.0, 40.0);
/// let sunset = Paint::linear(area.point(Anchor::TOP), area.point(Anchor::BOTTOM), [(0.0, Color::hex(0xffb347)), (1.0, Color::hex(0xc0392b))]);
/// let button = ShapeSprite::new(Outline::rounded_rect(area, 8.0)).with_fill(sunset).with_stroke(Stroke::new(2.0, Color::WHITE));
///
/// let rope = ShapeSprite::new(Outline::line(vec2(0.0, 0.0), vec2(80.0, 30.0))).with_stroke(Stroke::new(3.0, Color::BLACK));
/// ```
///
/// Its size on screen must change by about a fifth before it is cut again. A fill under a pixel wide is drawn too
/// heavy, and under a very uneven scale the squashed edges are less smooth.
#[derive(Debug)]
#[doc(alias("ShapeRenderer", "Polygon2D", "Line2D", "ShapeComponent"))]
pub struct ShapeSprite {
    sprite: Sprite,
    outline: Outline,
    fill: Option<Paint>,
    stroke: Option<Stroke>,
    bounds: Rect,
    /// With the pixel scale that they are for.
    meshes: RefCell<Option<(f32, Vec<Mesh>)>>,
}

impl ShapeSprite {
    /// One that shows nothing until it has a fill or a stroke.
    pub fn new(outline: Outline) -> Self {
        Self {
            sprite: Sprite::new(),
            outline,
            fill: None,
            stroke: None,
            bounds: Rect::EMPTY,
            meshes: RefCell::default(),
        }
    }

    /// A white box around its origin, with corners of this radius.
    pub fn rect(size: Vec2, corner_radius: f32) -> Self {
        Self::new(Outline::rounded_rect(Rect::centered(Vec2::ZERO, size), corner_radius))
            .with_fill(Color::WHITE)
    }

    /// A white disc around its origin.
    pub fn circle(radius: f32) -> Self {
        Self::new(Outline::circle(Vec2::ZERO, radius)).with_fill(Color::WHITE)
    }

    /// Sets the fill while building.
    #[must_use]
    pub fn with_fill(mut self, paint: impl Into<Paint>) -> Self {
        self.set_fill(Some(paint.into()));
        self
    }

    /// Sets the stroke while building.
    #[must_use]
    pub fn with_stroke(mut self, stroke: Stroke) -> Self {
        self.set_stroke(Some(stroke));
        self
    }

    /// What it draws.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// Sets the outline.
    pub fn set_outline(&mut self, outline: Outline) {
        self.outline = outline;
        self.invalidate();
    }

    /// Sets what the inside is painted with. An open run is filled as if it were closed.
    pub fn set_fill(&mut self, paint: Option<Paint>) {
        self.fill = paint;
        self.invalidate();
    }

    /// Sets the line that is drawn along the outline, over the fill.
    pub fn set_stroke(&mut self, stroke: Option<Stroke>) {
        self.stroke = stroke;
        self.invalidate();
    }

    fn invalidate(&mut self) {
        let margin = self.stroke.as_ref().map(Stroke::reach).or(self.fill.as_ref().map(|_| 0.0));
        self.bounds = margin.map_or(Rect::EMPTY, |margin| self.outline.bounds().grown(margin));
        self.meshes.take();
    }

    fn meshes_at(&self, scale: f32) -> Vec<Mesh> {
        let (outline, pixel) = (&self.outline, 1.0 / scale);
        let fill = |paint: &Paint| paint.mesh(tessellate::fill(outline, pixel));
        let stroke = |line: &Stroke| line.paint.mesh(tessellate::stroke(outline, line, pixel));
        self.fill.iter().map(fill).chain(self.stroke.iter().map(stroke)).collect()
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for ShapeSprite {}

#[inherit]
impl Renderable for ShapeSprite {
    fn render(&self, canvas: &mut Canvas) {
        // Upwards, so that an edge that lies between two pixels stays sharp.
        let scale = ((canvas.pixel_scale().log2() / SCALE_STEP - 1e-3).ceil() * SCALE_STEP).exp2();
        if (1e-6..1e6).contains(&scale) {
            let mut meshes = self.meshes.borrow_mut();
            meshes.take_if(|cached| cached.0 != scale);
            let (_, meshes) = meshes.get_or_insert_with(|| (scale, self.meshes_at(scale)));
            meshes.iter().for_each(|mesh| canvas.mesh(mesh));
        }
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }
}
