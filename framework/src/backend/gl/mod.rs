//! Draws with OpenGL, through miniquad.

mod buffers;
#[cfg(target_os = "linux")]
mod egl;
#[cfg(not(target_os = "linux"))]
#[path = "no_egl.rs"]
mod egl;
mod headless;
mod pipelines;
mod raw;
mod textures;

use buffers::BufferPool;
use glam::Vec2;
pub(super) use headless::HeadlessGl;
use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, GlContext, PassAction, Pipeline, RenderPass,
    RenderingBackend, TextureId, UniformsSource,
};
use pipelines::Uniforms;
use textures::{Texture, Uploader};

use super::page_cache::PageCache;
use crate::assets::Image;
use crate::color::Color;
use crate::draw::{Corner, DrawList, Primitive, Quad};
use crate::error::Result;

/// Whole triangles and whole quads, within reach of the 16-bit indices that every GL has.
const CORNERS_PER_CALL: u16 = 65_532;

pub(crate) struct GlRenderer {
    gl: GlContext,
    /// `None` where instancing is missing, and quads are drawn as triangles.
    instanced_quads: Option<Pipeline>,
    triangles: Pipeline,
    unit_square: BufferId,
    square_indices: BufferId,
    /// 0, 1, 2 and so on, since miniquad only draws indexed.
    counting_indices: BufferId,
    blank: TextureId,
    max_texture_side: u32,
    buffers: BufferPool,
    textures: PageCache<Texture>,
    spare_corners: Vec<Corner>,
}

/// What one batch is drawn with.
struct Material {
    texture: TextureId,
    uniforms: Uniforms,
}

impl GlRenderer {
    /// Uses the GL context that is current, as every later call does.
    pub fn new() -> Result<Self> {
        let mut gl = GlContext::new();
        let mut fixed = |kind, data| gl.new_buffer(kind, BufferUsage::Immutable, data);
        let counting: Vec<u16> = (0..CORNERS_PER_CALL).collect();
        Ok(Self {
            unit_square: fixed(
                BufferType::VertexBuffer,
                BufferSource::slice(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]),
            ),
            square_indices: fixed(
                BufferType::IndexBuffer,
                BufferSource::slice(&[0_u16, 1, 2, 0, 2, 3]),
            ),
            counting_indices: fixed(BufferType::IndexBuffer, BufferSource::slice(&counting)),
            instanced_quads: gl
                .features()
                .instancing
                .then(|| pipelines::instanced_quads(&mut gl))
                .transpose()?,
            triangles: pipelines::triangles(&mut gl)?,
            blank: gl.new_texture_from_rgba8(1, 1, &[255; 4]),
            max_texture_side: raw::max_texture_side(&gl),
            buffers: BufferPool::default(),
            textures: PageCache::new(),
            spare_corners: Vec::new(),
            gl,
        })
    }

    /// Draws into the window, and reads the picture back if `capture` is set.
    pub fn present(&mut self, list: &DrawList, capture: bool) -> Option<Image> {
        self.render(list, None, capture)
    }

    fn render(
        &mut self,
        list: &DrawList,
        target: Option<RenderPass>,
        capture: bool,
    ) -> Option<Image> {
        self.textures.sync(
            list.pages(),
            &mut Uploader { gl: &mut self.gl, max_side: self.max_texture_side },
        );
        self.buffers.begin_frame();
        self.begin_pass(list, target);
        for batch in list.batches() {
            let texture = batch.page.map(|page| self.textures.get(page));
            let material = Material {
                texture: texture.map_or(self.blank, |texture| texture.id),
                uniforms: Uniforms {
                    target_size: list.size.as_vec2().into(),
                    page_size: texture
                        .map_or(Vec2::ONE, |texture| texture.page_size.as_vec2())
                        .into(),
                },
            };
            match batch.primitive {
                Primitive::Quads => self.draw_quads(&list.quads[batch.range], &material),
                Primitive::Triangles => self.draw_triangles(&list.corners[batch.range], &material),
            }
        }
        let picture = capture.then(|| raw::read_pixels(&self.gl, list.size));
        self.gl.end_render_pass();
        self.gl.commit_frame();
        picture
    }

    fn begin_pass(&mut self, list: &DrawList, target: Option<RenderPass>) {
        let has_bars = list.clip.size() != list.size;
        let Color { r, g, b, a } = Color::from_bytes(list.background);
        let first_clear = if has_bars { (0.0, 0.0, 0.0, 1.0) } else { (r, g, b, a) };
        // The window's framebuffer is bound between passes. To begin a pass there, miniquad would
        // ask its own window for the size, and on Android it has none.
        if target.is_some() {
            self.gl.begin_pass(target, PassAction::Nothing);
        }

        // Applying a pipeline is what turns the scissor test on. GL counts rows from the bottom.
        self.gl.apply_pipeline(&self.triangles);
        let (size, clip) = (list.size.as_ivec2(), list.clip.size().as_ivec2());
        self.gl.apply_viewport(0, 0, size.x, size.y);
        self.gl.apply_scissor_rect(0, 0, size.x, size.y);
        self.gl.clear(Some(first_clear), None, None);
        self.gl.apply_scissor_rect(
            list.clip.min.x as i32,
            size.y - list.clip.max.y as i32,
            clip.x,
            clip.y,
        );
        if has_bars {
            self.gl.clear(Some((r, g, b, a)), None, None);
        }
    }

    fn draw_quads(&mut self, quads: &[Quad], material: &Material) {
        if let Some(pipeline) = self.instanced_quads {
            let instances = self.buffers.upload(&mut self.gl, quads);
            self.bind(pipeline, &[self.unit_square, instances], self.square_indices, material);
            self.gl.draw(0, 6, quads.len() as i32);
        } else {
            let mut corners = std::mem::take(&mut self.spare_corners);
            corners.extend(quads.iter().flat_map(Quad::corners));
            self.draw_triangles(&corners, material);
            corners.clear();
            self.spare_corners = corners;
        }
    }

    fn draw_triangles(&mut self, corners: &[Corner], material: &Material) {
        for corners in corners.chunks(CORNERS_PER_CALL.into()) {
            let vertices = self.buffers.upload(&mut self.gl, corners);
            self.bind(self.triangles, &[vertices], self.counting_indices, material);
            self.gl.draw(0, corners.len() as i32, 1);
        }
    }

    fn bind(
        &mut self,
        pipeline: Pipeline,
        vertices: &[BufferId],
        indices: BufferId,
        material: &Material,
    ) {
        self.gl.apply_pipeline(&pipeline);
        self.gl.apply_bindings_from_slice(vertices, indices, &[material.texture]);
        self.gl.apply_uniforms(UniformsSource::table(&material.uniforms));
    }
}
