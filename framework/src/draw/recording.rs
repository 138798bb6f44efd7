//! What one entity drew, kept until the entity or something it read changes.

use std::ops::Range;
use std::rc::Rc;

use glam::Affine2;

use super::{Blending, Corner, Quad, Stamp, Stamps};
use crate::geometry::{Rect, invert};

pub(crate) struct Recording {
    atlas_epoch: u32,
    pub(super) shapes: Shapes,
}

pub(super) enum Shapes {
    None,
    /// The common case, kept inline so that a plain sprite needs no allocation.
    One(Quad),
    Many(Box<ShapeList>),
}

/// Shapes in local space, in the order they were drawn, and what was read to draw them.
#[derive(Default)]
pub(super) struct ShapeList {
    pub quads: Vec<Quad>,
    pub corners: Vec<Corner>,
    /// The last stamps that were drawn, for their memory.
    pub spare_stamps: Option<Rc<Vec<Stamp>>>,
    /// Each with how many quads were drawn before it.
    pub parts: Vec<(usize, Part)>,
    /// Of the quads whose images have normal maps, the same with those.
    pub reliefs: Vec<Quad>,
    pub pixel_scale_read: Option<f32>,
    pub visible_rect_read: Option<Rect>,
    /// With the world's matrix.
    pub params_read: Option<(DrawParams, Affine2)>,
    last_params: Option<DrawParams>,
    /// The quads as those parameters draw them, once they have been used twice in a row.
    placed: Vec<Quad>,
    /// Whether those are all sampled the same way from one page.
    are_alike: bool,
}

impl ShapeList {
    /// All of it in pixels, if it is only quads that can share a batch, and is drawn just as it was the last time.
    #[inline]
    pub fn placed_quads(&mut self, params: &DrawParams) -> Option<&[Quad]> {
        if self.last_params != Some(*params) || !self.parts.is_empty() {
            self.last_params = Some(*params);
            self.placed.clear();
            return None;
        }
        if self.placed.is_empty() {
            self.placed.reserve(self.quads.len());
            self.placed.extend(self.quads.iter().filter_map(|quad| quad.placed(params)));
            let source = |quad: &Quad| (quad.fill.sampling, quad.fill.page);
            self.are_alike =
                self.placed.windows(2).all(|pair| source(&pair[0]) == source(&pair[1]));
        }
        self.are_alike.then_some(&self.placed)
    }
}

pub(super) enum Part {
    Mesh(Range<usize>),
    Stamps(Stamps),
    /// The picture that the list has under this key.
    Inset(u64, Rect),
    Darkness,
}

/// What is the same for every entity of a tree in this frame.
pub(super) struct FrameView {
    pub window: Rect,
    pub world_to_pixels: Affine2,
}

/// How an entity's local space lies on the window in this frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct DrawParams {
    pub local_to_pixels: Affine2,
    pub blending: Blending,
}

impl DrawParams {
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
    pub const EMPTY: Self = Self { atlas_epoch: 0, shapes: Shapes::None };

    #[inline]
    pub(super) fn holds_for(
        &self,
        atlas_epoch: u32,
        params: &DrawParams,
        frame_view: &FrameView,
    ) -> bool {
        self.atlas_epoch == atlas_epoch
            && match &self.shapes {
                Shapes::None | Shapes::One(_) => true,
                Shapes::Many(shape_list) => {
                    shape_list.pixel_scale_read.is_none_or(|scale| {
                        shape_list.last_params == Some(*params) || scale == params.pixel_scale()
                    }) && shape_list
                        .visible_rect_read
                        .is_none_or(|rect| rect == params.visible_rect(frame_view.window))
                        && shape_list
                            .params_read
                            .is_none_or(|read| read == (*params, frame_view.world_to_pixels))
                }
            }
    }

    /// All of it, if it is one quad.
    #[inline]
    pub fn only_quad(&self) -> Option<&Quad> {
        if let Shapes::One(quad) = &self.shapes { Some(quad) } else { None }
    }

    /// That quad, if it still holds.
    #[inline]
    pub(super) fn current_quad(&self, atlas_epoch: u32) -> Option<&Quad> {
        self.only_quad().filter(|_| self.atlas_epoch == atlas_epoch)
    }

    /// Empties it, and keeps its memory.
    #[inline]
    pub(super) fn restart(&mut self, atlas_epoch: u32) {
        self.atlas_epoch = atlas_epoch;
        match &mut self.shapes {
            Shapes::Many(shape_list) => {
                shape_list.quads.clear();
                shape_list.placed.clear();
                shape_list.corners.clear();
                shape_list.parts.clear();
                shape_list.reliefs.clear();
                shape_list.params_read = None;
                shape_list.pixel_scale_read = None;
                shape_list.visible_rect_read = None;
            }
            shapes => *shapes = Shapes::None,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad) {
        match self.shapes {
            Shapes::None => self.shapes = Shapes::One(quad),
            _ => self.shape_list().quads.push(quad),
        }
    }

    /// Makes room for more than one plain quad.
    pub(super) fn shape_list(&mut self) -> &mut ShapeList {
        match self.shapes {
            Shapes::None => self.shapes = Shapes::Many(Box::default()),
            Shapes::One(quad) => {
                self.shapes =
                    Shapes::Many(Box::new(ShapeList { quads: vec![quad], ..ShapeList::default() }))
            }
            Shapes::Many(_) => {}
        }
        let Shapes::Many(shape_list) = &mut self.shapes else {
            unreachable!("it was just made one")
        };
        shape_list
    }
}
