//! Draws with OpenGL, through miniquad.

mod buffers;
#[cfg(target_os = "linux")]
mod egl;
#[cfg(not(target_os = "linux"))]
#[path = "no_egl.rs"]
mod egl;
mod headless;
mod instances;
mod pipelines;
mod raw;
mod targets;
mod textures;

use buffers::BufferPool;
use glam::{Affine2, UVec2, Vec2};
pub(super) use headless::HeadlessGl;
use instances::Instances;
use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, GlContext, PassAction, Pipeline, RenderPass,
    RenderingBackend, TextureId, UniformsSource,
};
use pipelines::{PipelineKind, Pipelines, Uniforms};
use targets::{Target, TargetPool};
use textures::{Texture, Uploader};

use super::Rendered;
use super::page_cache::PageCache;
use super::quad_cache::QuadCache;
use crate::assets::{Image, Region};
use crate::color::Color;
use crate::draw::{Batch, BatchTexture, Corner, DrawList, Equation, Primitive};
use crate::error::{Error, Result};
use crate::geometry::Rect;

/// Whole triangles and whole quads, within reach of the 16-bit indices that every GL has.
const CORNERS_PER_CALL: u16 = 65_532;

pub(crate) struct GlRenderer {
    gl: GlContext,
    /// Without it, quads are drawn as triangles.
    has_instancing: bool,
    pipelines: Pipelines,
    plain: Pipeline,
    unit_square: BufferId,
    square_indices: BufferId,
    /// 0, 1, 2 and so on, since miniquad only draws indexed.
    counting_indices: BufferId,
    blank: TextureId,
    max_texture_side: u32,
    buffers: BufferPool,
    retained: QuadCache<BufferId>,
    textures: PageCache<Texture>,
    targets: TargetPool,
    /// By pass, for as long as it is to be read.
    pictures: Vec<Option<Target>>,
    uniforms: Uniforms,
    problem: Option<Error>,
    spare_corners: Vec<Corner>,
}

/// What a batch is drawn on.
#[derive(Clone, Copy)]
struct Surface {
    /// The pixels that it stands for, and those that may be changed.
    area: Rect,
    allowed: Rect,
}

impl GlRenderer {
    /// Uses the GL context that is current, as every later call does.
    pub fn new() -> Result<Self> {
        let mut gl = GlContext::new();
        let mut pipelines = Pipelines::default();
        let plain = pipelines.get(&mut gl, &PipelineKind::Triangles, Equation::Over)?;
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
            has_instancing: gl.features().instancing,
            pipelines,
            plain,
            blank: gl.new_texture_from_rgba8(1, 1, &[255; 4]),
            max_texture_side: raw::max_texture_side(&gl),
            buffers: BufferPool::default(),
            retained: QuadCache::new(),
            textures: PageCache::new(),
            targets: TargetPool::default(),
            pictures: Vec::new(),
            uniforms: Uniforms::ZERO,
            problem: None,
            spare_corners: Vec::new(),
            gl,
        })
    }

    /// Draws into the window, and reads the picture back if `capture` is set.
    pub fn present(&mut self, list: &DrawList, capture: bool) -> Rendered<Option<Image>> {
        self.render(list, None, capture)
    }

    fn render(
        &mut self,
        list: &DrawList,
        target: Option<RenderPass>,
        capture: bool,
    ) -> Rendered<Option<Image>> {
        self.textures.sync(
            list.pages(),
            &mut Uploader { gl: &mut self.gl, max_side: self.max_texture_side },
        );
        self.buffers.begin_frame();
        // All before the window's, so that a phone's GPU never has to store that and load it again.
        (0..list.passes.len()).for_each(|index| self.draw_pass(list, index));

        // The window's framebuffer is bound between passes. To begin a pass there, miniquad would
        // ask its own window for the size, and on Android it has none.
        if target.is_some() {
            self.gl.begin_pass(target, PassAction::Nothing);
        }
        if list.clip.size() != list.size {
            self.clear(list.size, Region::new(UVec2::ZERO, list.size), Color::BLACK);
        }
        self.clear(list.size, list.clip, Color::from_bytes(list.background));
        let window = Surface {
            area: Rect::from_corners(Vec2::ZERO, list.size.as_vec2()),
            allowed: list.screen(),
        };
        list.batches.iter().for_each(|batch| self.draw(list, &batch, window));
        let picture = capture.then(|| raw::read_pixels(&self.gl, list.size));
        self.gl.end_render_pass();
        self.gl.commit_frame();

        self.pictures.drain(..).flatten().for_each(|target| self.targets.give_back(target));
        self.targets.end_frame(&mut self.gl);
        self.pipelines.sweep(&mut self.gl);
        self.with_instances(self.blank, |cache, store| cache.sweep(store));
        Rendered { picture, problem: self.problem.take() }
    }

    fn draw_pass(&mut self, list: &DrawList, index: usize) {
        let pass = &list.passes[index];
        let target = self.targets.take(&mut self.gl, pass.size(), self.max_texture_side);
        self.gl.begin_pass(Some(target.pass), PassAction::Nothing);
        // All of it, which spares a phone's GPU from loading what was there.
        let whole = Region::new(UVec2::ZERO, target.size);
        self.clear(target.size, whole, Color::from_bytes(pass.background));
        let area = Rect::from_corners(Vec2::ZERO, target.size.as_vec2()).moved_by(pass.area.min);
        let surface = Surface { area, allowed: pass.area };
        list.offscreen[pass.batches.clone()]
            .iter()
            .for_each(|batch| self.draw(list, batch, surface));
        self.gl.end_render_pass();
        self.pictures.push(Some(target));
        list.passes_freed_by(index)
            .filter_map(|pass| self.pictures[pass].take())
            .for_each(|target| self.targets.give_back(target));
    }

    fn clear(&mut self, size: UVec2, region: Region, Color { r, g, b, a }: Color) {
        // Applying a pipeline is what turns the scissor test on.
        self.gl.apply_pipeline(&self.plain);
        self.gl.apply_viewport(0, 0, size.x as i32, size.y as i32);
        self.scissor(size.y, region);
        self.gl.clear(Some((r, g, b, a)), None, None);
    }

    /// GL counts rows from the bottom.
    fn scissor(&mut self, height: u32, region: Region) {
        let size = region.size().as_ivec2();
        self.gl.apply_scissor_rect(
            region.min.x as i32,
            (height - region.max.y) as i32,
            size.x,
            size.y,
        );
    }

    fn draw(&mut self, list: &DrawList, batch: &Batch, Surface { area, allowed }: Surface) {
        let (shapes, range) = (&list.batches, batch.range.clone());
        let quads = if batch.is_nearest { PipelineKind::Nearest } else { PipelineKind::Instanced };
        let mut kind = match batch.primitive {
            Primitive::Quads if self.has_instancing => {
                self.uniforms.set_quads(Affine2::IDENTITY, [255; 4]);
                quads
            }
            Primitive::Retained if self.has_instancing => {
                let run = &shapes.retained[range.start];
                self.uniforms.set_quads(run.placement, run.tint);
                quads
            }
            Primitive::Stamps if self.has_instancing => {
                self.uniforms.set_stamps(&shapes.stamps[range.start]);
                PipelineKind::Stamps
            }
            _ => PipelineKind::Triangles,
        };
        let mut directions = self.blank;
        let (texture, top, size) = match batch.source {
            BatchTexture::None => (self.blank, 0.0, Vec2::ONE),
            BatchTexture::Page(page) => {
                let texture = self.textures.get(page);
                texture.set_nearest(&mut self.gl, matches!(kind, PipelineKind::Nearest));
                (texture.id, 0.0, texture.page_size.as_vec2())
            }
            BatchTexture::Relief { page, directions: pass, shrink } => {
                let light = self.pictures[pass].expect("no pass counts as its last reader");
                self.uniforms.set_relief(list.passes[pass].area, shrink, light.size.as_vec2());
                (kind, directions) = (PipelineKind::Relief, light.texture);
                let texture = self.textures.get(page);
                texture.set_nearest(&mut self.gl, false);
                (texture.id, 0.0, texture.page_size.as_vec2())
            }
            BatchTexture::Pass { pass, shading } => {
                if let Some(shading) = shading.map(|index| &list.shadings[index]) {
                    kind = PipelineKind::of(shading);
                    self.uniforms.set_shading(shading);
                }
                let Target { texture, size, .. } =
                    self.pictures[pass].expect("it is kept for its last reader");
                (texture, size.y as f32, size.as_vec2() * Vec2::new(1.0, -1.0))
            }
        };
        self.uniforms.page = [0.0, top, size.x.recip(), size.y.recip()];
        self.uniforms.target = [area.min.x, area.min.y, area.size().x, area.size().y];

        let pipeline = self
            .pipelines
            .get(&mut self.gl, &kind, batch.equation)
            .map_err(|error| self.problem = Some(error));
        let fallback = |me: &mut Self| {
            me.pipelines
                .get(&mut me.gl, &PipelineKind::Triangles, batch.equation)
                .unwrap_or(me.plain)
        };
        let (is_instanced, pipeline) =
            (self.has_instancing && pipeline.is_ok(), pipeline.unwrap_or_else(|()| fallback(self)));
        self.gl.apply_pipeline(&pipeline);
        self.gl.apply_uniforms(UniformsSource::table(&self.uniforms));
        self.scissor(area.size().y as u32, batch.scissor(area, allowed));
        match batch.primitive {
            Primitive::Triangles => {
                self.draw_triangles(&shapes.corners[range], &[texture, directions])
            }
            _ if !is_instanced => {
                let mut corners = std::mem::take(&mut self.spare_corners);
                shapes.for_each_quad(batch, &mut |quad| corners.extend(quad.corners()));
                self.draw_triangles(&corners, &[texture]);
                corners.clear();
                self.spare_corners = corners;
            }
            Primitive::Quads => self.stream_instances(&shapes.quads[range], texture),
            Primitive::Stamps => self.stream_instances(&shapes.stamps[range.start].all, texture),
            Primitive::Retained => {
                let run = &shapes.retained[range.start];
                let buffer = self.with_instances(texture, |cache, store| cache.get(run, store));
                self.draw_instances(buffer, run.len(), texture);
            }
        }
    }

    fn with_instances<R>(
        &mut self,
        texture: TextureId,
        work: impl FnOnce(&mut QuadCache<BufferId>, &mut Instances) -> R,
    ) -> R {
        let Self { ref mut gl, ref mut retained, unit_square, square_indices, .. } = *self;
        work(retained, &mut Instances { gl, unit_square, square_indices, texture, bound: None })
    }

    fn stream_instances<T>(&mut self, instances: &[T], texture: TextureId) {
        let buffer = self.buffers.upload(&mut self.gl, instances);
        self.draw_instances(buffer, instances.len(), texture);
    }

    fn draw_instances(&mut self, instances: BufferId, count: usize, texture: TextureId) {
        let buffers = [self.unit_square, instances];
        self.gl.apply_bindings_from_slice(&buffers, self.square_indices, &[texture]);
        self.gl.draw(0, 6, count as i32);
    }

    /// A shader takes as many of the textures as it has samplers.
    fn draw_triangles(&mut self, corners: &[Corner], textures: &[TextureId]) {
        for corners in corners.chunks(CORNERS_PER_CALL.into()) {
            let vertices = self.buffers.upload(&mut self.gl, corners);
            self.gl.apply_bindings_from_slice(&[vertices], self.counting_indices, textures);
            self.gl.draw(0, corners.len() as i32, 1);
        }
    }
}
