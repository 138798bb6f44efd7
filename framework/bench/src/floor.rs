//! The least that the work can cost: one flat array on raw miniquad, drawn as instances in one call.
#![allow(unsafe_code)]

use footlight::glam::{Vec2, vec2};
use footlight::{Color, Image};
use miniquad::*;

use crate::sheet::{self, CELLS, LETTER_WIDTH};
use crate::workload::{
    self, BACKDROP_MOVERS, Body, Cells, HEIGHT, Job, SPRITE_SIDE, Stopwatch, WIDTH, Workload,
};

const LETTERS_PER_LABEL: usize = 12;

const STREAMED: &str = "vec4 placed(vec4 given) { return given; }";
/// The instances stay on the GPU. One with no heading names a mover, so that only those are uploaded.
const RETAINED: &str = "
    uniform vec2 corner; uniform vec4 movers[MOVERS];
    vec4 placed(vec4 given) {
        return (given.zw == vec2(0.0) ? movers[int(given.x)] : given) - vec4(corner, 0.0, 0.0);
    }";
const VERTEX: &str = "
    attribute vec2 unit; attribute vec4 given; attribute vec4 tint;
    varying mediump vec2 uv; varying lowp vec4 color;
    void main() {
        vec4 place = placed(given);
        vec2 offset = (unit - 0.5) * 16.0;
        vec2 point = place.xy + place.zw * offset.x + vec2(-place.w, place.z) * offset.y;
        gl_Position = vec4((point / vec2(1280.0, 720.0) - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
        uv = vec2((tint.a + unit.x) / 128.0, unit.y);
        color = vec4(tint.rgb / 255.0, 1.0);
    }";
const FRAGMENT: &str = "#version 100
    varying mediump vec2 uv; varying lowp vec4 color; uniform sampler2D image;
    void main() { gl_FragColor = color * texture2D(image, uv); }";

#[repr(C)]
struct Instance {
    center: Vec2,
    heading: Vec2,
    /// In place of alpha it has its cell of the one texture.
    tint: [u8; 4],
}

impl Instance {
    fn new(center: Vec2, heading: Vec2, body: &Body, cell: u8) -> Self {
        let [r, g, b, _] = body.tint;
        Self { center, heading, tint: [r, g, b, cell] }
    }
}

#[repr(C)]
struct Uniforms {
    corner: [f32; 2],
    movers: [[Vec2; 2]; BACKDROP_MOVERS],
}

/// Returns all the instances for [`RETAINED`], and leaves only the bodies that move.
fn retain(bodies: &mut Vec<(Body, f32)>) -> Vec<Instance> {
    let mut movers = 0.0;
    let instances = Vec::from_iter(bodies.iter().map(|(body, _)| {
        if body.moves {
            movers += 1.0;
            Instance::new(vec2(movers - 1.0, 0.0), Vec2::ZERO, body, body.image)
        } else {
            Instance::new(body.position.into(), Vec2::X, body, body.image)
        }
    }));
    bodies.retain(|(body, _)| body.moves);
    instances
}

struct Floor {
    gl: GlContext,
    pipeline: Pipeline,
    bindings: Bindings,
    /// Each with its rotation.
    bodies: Vec<(Body, f32)>,
    cells: Cells,
    labels: Vec<String>,
    frame: usize,
    instances: Vec<Instance>,
    uniforms: Option<Uniforms>,
    job: Job,
    stopwatch: Stopwatch,
}

pub fn play(job: Job) {
    let mut conf = conf::Conf {
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        sample_count: 0,
        ..Default::default()
    };
    conf.platform.swap_interval = Some(0);
    start(conf, || Box::new(Floor::new(job)));
}

impl Floor {
    fn new(job: Job) -> Self {
        let (mut gl, mut bodies) = (
            GlContext::new(),
            Vec::from_iter(job.workload.bodies_as_drawn().into_iter().map(|body| (body, 0.0))),
        );
        let mut labels =
            vec![String::new(); if job.workload == Workload::Labels { bodies.len() } else { 0 }];
        labels
            .iter_mut()
            .enumerate()
            .for_each(|(number, text)| _ = workload::write_label(text, number, 0));
        let is_retained = job.workload == Workload::Backdrop;
        let instances = if is_retained { retain(&mut bodies) } else { Vec::new() };
        let (usage, source) = if is_retained {
            (BufferUsage::Immutable, BufferSource::slice(&instances))
        } else {
            let most = bodies.len().max(LETTERS_PER_LABEL * labels.len());
            (BufferUsage::Stream, BufferSource::empty::<Instance>(most))
        };
        let side = SPRITE_SIDE as u16;
        let image = gl.new_texture_from_rgba8(
            side * u16::from(CELLS),
            side,
            sheet::texels(job.workload, CELLS).as_flattened(),
        );
        gl.texture_set_filter(image, FilterMode::Nearest, MipmapFilterMode::None);
        let square = BufferSource::slice(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]);
        let bindings = Bindings {
            vertex_buffers: vec![
                gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, square),
                gl.new_buffer(BufferType::VertexBuffer, usage, source),
            ],
            index_buffer: gl.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&[0_u16, 1, 2, 0, 2, 3]),
            ),
            images: vec![image],
        };
        let (placed, uniforms) = if is_retained {
            let movers = UniformDesc::new("movers", UniformType::Float4).array(BACKDROP_MOVERS);
            (RETAINED, vec![UniformDesc::new("corner", UniformType::Float2), movers])
        } else {
            (STREAMED, Vec::new())
        };
        let vertex = format!("#version 100\n#define MOVERS {BACKDROP_MOVERS}\n{placed}{VERTEX}");
        let meta =
            ShaderMeta { images: vec!["image".into()], uniforms: UniformBlockLayout { uniforms } };
        let shader = gl
            .new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: FRAGMENT }, meta)
            .expect("it compiles");
        let layouts = [
            BufferLayout::default(),
            BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() },
        ];
        let attributes = [
            ("unit", VertexFormat::Float2, 0),
            ("given", VertexFormat::Float4, 1),
            ("tint", VertexFormat::Byte4, 1),
        ];
        let attributes = attributes
            .map(|(name, format, buffer)| VertexAttribute::with_buffer(name, format, buffer));
        let blend = BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::SourceAlpha),
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let pipeline = gl.new_pipeline(
            &layouts,
            &attributes,
            shader,
            PipelineParams { color_blend: Some(blend), ..Default::default() },
        );
        Self {
            gl,
            pipeline,
            bindings,
            bodies,
            cells: Cells::new(job.workload),
            labels,
            frame: 0,
            instances,
            uniforms: None,
            job,
            stopwatch: Stopwatch::default(),
        }
    }

    fn save_picture(&self) {
        let (width, height) = (WIDTH as u32, HEIGHT as u32);
        let mut pixels = vec![[0_u8; 4]; (width * height) as usize];
        // SAFETY: the buffer has four bytes for each pixel that is asked for.
        unsafe {
            gl::glReadPixels(
                0,
                0,
                width as _,
                height as _,
                gl::GL_RGBA,
                gl::GL_UNSIGNED_BYTE,
                pixels.as_mut_ptr().cast(),
            )
        };
        let picture = Image::from_fn(width, height, |x, y| {
            Color::from_bytes(pixels[((height - 1 - y) * width + x) as usize])
        });
        picture.save_png(&self.job.screenshot).expect("the folder is there");
    }

    fn tumble(&mut self) {
        self.instances.extend(self.bodies.iter_mut().map(|(body, rotation)| {
            body.tumble(rotation);
            Instance::new(body.position.into(), Vec2::from_angle(*rotation), body, body.image)
        }));
    }

    fn drift(&mut self, corner: [f32; 2]) {
        let movers = std::array::from_fn(|mover| {
            let (body, rotation) = &mut self.bodies[mover];
            body.tumble(rotation);
            [body.position.into(), Vec2::from_angle(*rotation)]
        });
        self.uniforms = Some(Uniforms { corner, movers });
    }

    fn pan(&mut self, corner: [f32; 2]) {
        self.cells.visit(corner, self.frame == self.job.frames, |body| {
            self.instances.push(Instance::new(
                Vec2::from(body.position) - Vec2::from(corner),
                Vec2::X,
                body,
                0,
            ));
        });
    }

    fn write(&mut self) {
        for (number, (text, (body, _))) in self.labels.iter_mut().zip(&self.bodies).enumerate() {
            workload::write_label(text, number, self.frame);
            let first = Vec2::from(body.position) + SPRITE_SIDE as f32 / 2.0;
            self.instances.extend(text.bytes().enumerate().map(|(place, letter)| {
                Instance::new(first + Vec2::X * LETTER_WIDTH * place as f32, Vec2::X, body, letter)
            }));
        }
    }
}

impl EventHandler for Floor {
    fn update(&mut self) {
        self.stopwatch.lap();
        self.frame += 1;
        let corner = self.job.workload.camera_corner(self.frame).unwrap_or_default();
        if self.job.workload == Workload::Backdrop {
            return self.drift(corner);
        }
        self.instances.clear();
        match self.job.workload {
            Workload::World | Workload::WideWorld => self.pan(corner),
            Workload::Labels => self.write(),
            _ => self.tumble(),
        }
    }

    fn draw(&mut self) {
        if self.uniforms.is_none() {
            self.gl.buffer_update(
                self.bindings.vertex_buffers[1],
                BufferSource::slice(&self.instances),
            );
        }
        self.gl.begin_default_pass(PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        self.gl.apply_pipeline(&self.pipeline);
        self.gl.apply_bindings(&self.bindings);
        if let Some(uniforms) = &self.uniforms {
            self.gl.apply_uniforms(UniformsSource::table(uniforms));
        }
        self.gl.draw(0, 6, self.instances.len() as i32);
        if self.frame == self.job.frames {
            self.save_picture();
            self.stopwatch.print();
            std::process::exit(0);
        }
        self.gl.end_render_pass();
        self.gl.commit_frame();
    }
}
