//! Textures to draw to, kept from frame to frame.

use glam::UVec2;
use miniquad::{GlContext, RenderPass, RenderingBackend, TextureId, TextureParams};

/// Sides are multiples of this, so that a layer that grows by a pixel keeps its texture.
const SIDE_STEP: u32 = 64;
/// How many frames one is kept for after its last use.
const PATIENCE: u64 = 60;

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub pass: RenderPass,
    pub texture: TextureId,
    pub size: UVec2,
}

#[derive(Default)]
pub(super) struct TargetPool {
    /// Each with the frame in which it was last used.
    free: Vec<(Target, u64)>,
    frame: u64,
}

impl Target {
    pub fn new(gl: &mut GlContext, size: UVec2) -> Self {
        let texture = gl.new_render_texture(TextureParams {
            width: size.x,
            height: size.y,
            ..Default::default()
        });
        Self { pass: gl.new_render_pass(texture, None), texture, size }
    }
}

impl TargetPool {
    /// One of at least this size, and not much more.
    pub fn take(&mut self, gl: &mut GlContext, size: UVec2, max_side: u32) -> Target {
        let size = size.map(|side| side.next_multiple_of(SIDE_STEP).min(max_side));
        let fits = |target: &Target| {
            target.size.cmpge(size).all()
                && target.size.element_product() / 2 <= size.element_product()
        };
        let best = self
            .free
            .iter()
            .enumerate()
            .filter(|(_, free)| fits(&free.0))
            .min_by_key(|(_, free)| free.0.size.element_product());
        best.map(|found| found.0)
            .map_or_else(|| Target::new(gl, size), |index| self.free.swap_remove(index).0)
    }

    pub fn give_back(&mut self, target: Target) {
        self.free.push((target, self.frame));
    }

    /// All have been given back.
    pub fn end_frame(&mut self, gl: &mut GlContext) {
        self.frame += 1;
        for (idle, _) in self.free.extract_if(.., |(_, used)| *used + PATIENCE < self.frame) {
            gl.delete_render_pass(idle.pass);
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.free.len()
    }
}
