//! Vertex buffers for one draw call each, since miniquad can only write from a buffer's start.

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage, GlContext, RenderingBackend};

use crate::backend::quad_cache::FRAMES_IN_FLIGHT;

const SMALLEST_BYTES: usize = 1 << 10;

#[derive(Default)]
pub(super) struct BufferPool {
    /// For each frame in flight, by the binary logarithm of the size.
    frames: [Vec<SizeClass>; FRAMES_IN_FLIGHT],
    current: usize,
}

#[derive(Default)]
struct SizeClass {
    buffers: Vec<BufferId>,
    used: usize,
}

impl BufferPool {
    pub fn begin_frame(&mut self) {
        self.current = (self.current + 1) % FRAMES_IN_FLIGHT;
        self.frames[self.current].iter_mut().for_each(|class| class.used = 0);
    }

    pub fn upload<T>(&mut self, gl: &mut GlContext, data: &[T]) -> BufferId {
        let capacity = size_of_val(data).next_power_of_two().max(SMALLEST_BYTES);
        let (classes, index) = (&mut self.frames[self.current], capacity.ilog2() as usize);
        classes.resize_with(classes.len().max(index + 1), SizeClass::default);
        let class = &mut classes[index];
        if class.used == class.buffers.len() {
            let empty = BufferSource::empty::<u8>(capacity);
            class.buffers.push(gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, empty));
        }
        let buffer = class.buffers[class.used];
        class.used += 1;
        gl.buffer_update(buffer, BufferSource::slice(data));
        buffer
    }
}
