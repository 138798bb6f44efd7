//! What one entity drew, kept until the entity or something it read changes.

use std::ops::Range;
use std::rc::Rc;

use glam::Affine2;

use super::{Corner, Ink, Quad, Stamp, Stamps};
use crate::geometry::{Rect, invert};

#[derive(Default)]
pub(crate) struct Recording {
    atlas_epoch: u32,
    pub(super) shapes: Shapes,
}

#[derive(Default)]
pub(super) enum Shapes {
    #[default]
    None,
    /// The common case, kept inline so that a plain sprite needs no allocation.
    One(Quad),
    Many(Box<Sketch>),
}

/// Shapes in local space, in the order they were drawn, and what was read to draw them.
#[derive(Default)]
pub(super) struct Sketch {
    pub quads: Vec<Quad>,
    pub corners: Vec<Corner>,
    /// The last stamps that were drawn, for their memory.
    pub spare_stamps: Option<Rc<Vec<Stamp>>>,
    /// Each with how many quads were drawn before it.
    pub parts: Vec<(usize, Part)>,
    pub pixel_scale_read: Option<f32>,
    pub visible_rect_read: Option<Rect>,
    /// With the world's matrix.
    pub pen_read: Option<(Pen, Affine2)>,
    last_pen: Option<Pen>,
    /// The quads as that pen draws them, once it has been used twice in a row.
    placed: Vec<Quad>,
    /// Whether those are all sampled the same way from one page.
    are_alike: bool,
}

impl Sketch {
    /// All of it in pixels, if it is only quads that can share a batch, and is drawn just as it was the last time.
    #[inline]
    pub fn placed_quads(&mut self, pen: &Pen) -> Option<&[Quad]> {
        if self.last_pen != Some(*pen) || !self.parts.is_empty() {
            self.last_pen = Some(*pen);
            self.placed.clear();
            return None;
        }
        if self.placed.is_empty() {
            self.placed.reserve(self.quads.len());
            self.placed.extend(self.quads.iter().filter_map(|it| it.placed(pen)));
            let source = |it: &Quad| (it.fill.sampling, it.fill.page);
            self.are_alike = self.placed.windows(2).all(|it| source(&it[0]) == source(&it[1]));
        }
        self.are_alike.then_some(&self.placed)
    }
}

pub(super) enum Part {
    Mesh(Range<usize>),
    Stamps(Stamps),
}

/// What is the same for every entity of a tree in this frame.
pub(super) struct Outlook {
    pub window: Rect,
    pub world_to_pixels: Affine2,
}

/// How an entity's local space lies on the window in this frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub local_to_pixels: Affine2,
    pub ink: Ink,
}

impl Pen {
    pub(super) fn pixel_scale(&self) -> f32 {
        let exact = largest_stretch(&self.local_to_pixels);
        // Rounded to 16 bits, or the rounding errors of a mere turn would count as a change of
        // scale.
        f32::from_bits(exact.to_bits().wrapping_add(0x80) & !0xff)
    }

    pub(super) fn visible_rect(&self, window: Rect) -> Rect {
        invert(self.local_to_pixels).map_or(Rect::EMPTY, |to_local| window.transformed(to_local))
    }
}

pub(super) fn largest_stretch(matrix: &Affine2) -> f32 {
    matrix.x_axis.length().max(matrix.y_axis.length())
}

impl Recording {
    #[inline]
    pub(super) fn holds_for(&self, atlas_epoch: u32, pen: &Pen, outlook: &Outlook) -> bool {
        self.atlas_epoch == atlas_epoch
            && match &self.shapes {
                Shapes::None | Shapes::One(_) => true,
                Shapes::Many(sketch) => {
                    sketch.pixel_scale_read.is_none_or(|scale| {
                        sketch.last_pen == Some(*pen) || scale == pen.pixel_scale()
                    }) && sketch
                        .visible_rect_read
                        .is_none_or(|rect| rect == pen.visible_rect(outlook.window))
                        && sketch.pen_read.is_none_or(|it| it == (*pen, outlook.world_to_pixels))
                }
            }
    }

    /// Empties it, and keeps its memory.
    #[inline]
    pub(super) fn restart(&mut self, atlas_epoch: u32) {
        self.atlas_epoch = atlas_epoch;
        match &mut self.shapes {
            Shapes::Many(sketch) => {
                sketch.quads.clear();
                sketch.placed.clear();
                sketch.corners.clear();
                sketch.parts.clear();
                sketch.pen_read = None;
                sketch.pixel_scale_read = None;
                sketch.visible_rect_read = None;
            }
            shapes => *shapes = Shapes::None,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad) {
        match self.shapes {
            Shapes::None => self.shapes = Shapes::One(quad),
            _ => self.sketch().quads.push(quad),
        }
    }

    /// Makes room for more than one plain quad.
    pub(super) fn sketch(&mut self) -> &mut Sketch {
        match self.shapes {
            Shapes::None => self.shapes = Shapes::Many(Box::default()),
            Shapes::One(quad) => {
                self.shapes =
                    Shapes::Many(Box::new(Sketch { quads: vec![quad], ..Sketch::default() }))
            }
            Shapes::Many(_) => {}
        }
        let Shapes::Many(sketch) = &mut self.shapes else { unreachable!("it was just made one") };
        sketch
    }
}
