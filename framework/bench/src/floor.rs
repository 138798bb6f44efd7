//! The least that the work can cost: one flat array on raw miniquad, drawn as instances in one call.
#![allow(unsafe_code)]

use footlight::glam::{Vec2, vec2};
use footlight::{Color, Image};
use miniquad::*;

use crate::workload::{self, Body, DT, HEIGHT, Job, SPRITE_SIDE, Stopwatch, WIDTH};

const VERTEX: &str = "#version 100
    attribute vec2 unit; attribute vec4 place; attribute vec4 tint;
    varying lowp vec2 uv; varying lowp vec4 color;
    void main() {
        vec2 offset = (unit - 0.5) * 16.0;
        vec2 point = place.xy + place.zw * offset.x + vec2(-place.w, place.z) * offset.y;
        gl_Position = vec4((point / vec2(1280.0, 720.0) - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
        uv = unit;
        color = tint / 255.0;
    }";
const FRAGMENT: &str = "#version 100
    varying lowp vec2 uv; varying lowp vec4 color; uniform sampler2D image;
    void main() { gl_FragColor = color * texture2D(image, uv); }";

#[repr(C)]
struct Instance {
    center: Vec2,
    heading: Vec2,
    tint: [u8; 4],
}

struct Floor {
    gl: GlContext,
    pipeline: Pipeline,
    bindings: Bindings,
    /// Each with its rotation.
    bodies: Vec<(Body, f32)>,
    instances: Vec<Instance>,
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
        let (mut gl, bodies) =
            (GlContext::new(), Vec::from_iter(job.workload.bodies().map(|it| (it, 0.0))));
        let texels = Vec::from_iter(
            (0..SPRITE_SIDE * SPRITE_SIDE)
                .flat_map(|it| workload::sprite_pixel(it % SPRITE_SIDE, it / SPRITE_SIDE)),
        );
        let image = gl.new_texture_from_rgba8(SPRITE_SIDE as u16, SPRITE_SIDE as u16, &texels);
        gl.texture_set_filter(image, FilterMode::Nearest, MipmapFilterMode::None);
        let square = BufferSource::slice(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]);
        let bindings = Bindings {
            vertex_buffers: vec![
                gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, square),
                gl.new_buffer(
                    BufferType::VertexBuffer,
                    BufferUsage::Stream,
                    BufferSource::empty::<Instance>(bodies.len()),
                ),
            ],
            index_buffer: gl.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&[0_u16, 1, 2, 0, 2, 3]),
            ),
            images: vec![image],
        };
        let meta = ShaderMeta {
            images: vec!["image".into()],
            uniforms: UniformBlockLayout { uniforms: Vec::new() },
        };
        let shader = gl
            .new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta)
            .expect("it compiles");
        let layouts = [
            BufferLayout::default(),
            BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() },
        ];
        let attributes = [
            ("unit", VertexFormat::Float2, 0),
            ("place", VertexFormat::Float4, 1),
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
            instances: Vec::new(),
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
}

impl EventHandler for Floor {
    fn update(&mut self) {
        self.stopwatch.lap();
        self.instances.clear();
        self.instances.extend(self.bodies.iter_mut().map(|(body, rotation)| {
            let ([x, y], [speed_x, speed_y]) = (body.position, body.velocity);
            let center =
                vec2(workload::moved(x, speed_x, WIDTH), workload::moved(y, speed_y, HEIGHT));
            (body.position, *rotation) = (center.into(), *rotation + body.spin * DT);
            Instance { center, heading: Vec2::from_angle(*rotation), tint: body.tint }
        }));
    }

    fn draw(&mut self) {
        self.gl
            .buffer_update(self.bindings.vertex_buffers[1], BufferSource::slice(&self.instances));
        self.gl.begin_default_pass(PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        self.gl.apply_pipeline(&self.pipeline);
        self.gl.apply_bindings(&self.bindings);
        self.gl.draw(0, 6, self.instances.len() as i32);
        self.job.frames -= 1;
        if self.job.frames == 0 {
            self.save_picture();
            println!("{}", self.stopwatch.median_milliseconds());
            std::process::exit(0);
        }
        self.gl.end_render_pass();
        self.gl.commit_frame();
    }
}
