//! The buffers of retained quads.

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, GlContext, RenderingBackend};

use super::raw;
use crate::backend::quad_cache::QuadStore;
use crate::draw::Quad;

/// For use while a pipeline for instanced quads is applied.
pub(super) struct Instances<'a> {
    pub gl: &'a mut GlContext,
    pub unit_square: BufferId,
    pub square_indices: BufferId,
    pub texture: miniquad::TextureId,
    pub bound: Option<BufferId>,
}

impl QuadStore for Instances<'_> {
    type Buffer = BufferId;

    fn create(&mut self, capacity: usize) -> BufferId {
        let empty = BufferSource::empty::<Quad>(capacity);
        self.gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Dynamic, empty)
    }

    fn upload(&mut self, buffer: BufferId, first: usize, quads: &[Quad]) {
        // miniquad neither writes at an offset nor tells a buffer's name. But it leaves bound the last
        // one that it has pointed an attribute at, and going by way of another makes sure that it does.
        if self.bound.replace(buffer) != Some(buffer) {
            for instances in [self.unit_square, buffer] {
                let buffers = [self.unit_square, instances];
                self.gl.apply_bindings_from_slice(&buffers, self.square_indices, &[self.texture]);
            }
        }
        raw::write_bound_buffer(self.gl, first, quads);
    }

    fn delete(&mut self, buffer: BufferId) {
        self.gl.delete_buffer(buffer);
    }
}
