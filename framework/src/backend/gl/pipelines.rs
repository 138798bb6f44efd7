//! The shaders, compiled as they are needed, and how they read `Quad` and `Corner`.

use std::rc::{Rc, Weak};

use glam::{Affine2, Vec2, vec2};
use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, GlContext, Pipeline, PipelineParams,
    RenderingBackend, ShaderError, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout,
    UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep,
};

use crate::draw::{Corner, Equation, Program, Quad, Shader, Shading, Stamp, Stamps};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;

// The attributes below add up to these sizes; padding in either struct would shift them.
const _: () =
    assert!(size_of::<Quad>() == 40 && size_of::<Corner>() == 32 && size_of::<Stamp>() == 20);

#[repr(C)]
pub(super) struct Uniforms {
    pub target: [f32; 4],
    pub page: [f32; 4],
    shading: [[f32; 4]; 3],
    own: [f32; 4 * Shader::MAX_UNIFORMS],
}

impl Uniforms {
    pub const ZERO: Self =
        Self { target: [0.0; 4], page: [0.0; 4], shading: [[0.0; 4]; 3], own: [0.0; _] };

    pub fn set_quads(&mut self, Affine2 { matrix2, translation }: Affine2, tint: [u8; 4]) {
        self.shading = [
            matrix2.to_cols_array(),
            [translation.x, translation.y, 0.0, 0.0],
            tint.map(|channel| f32::from(channel) / 255.0),
        ];
    }

    pub fn set_stamps(&mut self, Stamps { placement, size, fill, .. }: &Stamps) {
        let start = placement.translation;
        self.shading = [
            placement.matrix2.to_cols_array(),
            [start.x, start.y, size.x, size.y],
            fill.source.map(f32::from),
        ];
        self.own[..4].copy_from_slice(&fill.color.map(|channel| f32::from(channel) / 255.0));
        self.own[4] = f32::from(fill.sampling as u8);
    }

    /// For directions that cover `area` of texels, from the top left of a texture of this size.
    pub fn set_relief(&mut self, area: Rect, shrink: f32, texture: Vec2) {
        // Rows run upwards in a target.
        let to_share = |texel: Vec2| vec2(texel.x, texture.y - texel.y) / texture;
        let (scale, start) = (vec2(1.0, -1.0) / shrink / texture, to_share(-area.min));
        let (first, last) = (to_share(Vec2::splat(0.5)), to_share(area.size() - 0.5));
        self.shading[0] = [scale.x, scale.y, start.x, start.y];
        self.shading[1] = [first.x, last.y, last.x, first.y];
    }

    pub fn set_shading(&mut self, shading: &Shading) {
        match shading {
            Shading::Matrix(rows) => self.shading = rows.map(Into::into),
            Shading::Blur { axis, deviation } => {
                self.shading[0] = [axis.x, axis.y, *deviation, 0.0]
            }
            Shading::Custom { shader, texels_to_local } => {
                let (matrix, start) = (texels_to_local.matrix2, texels_to_local.translation);
                self.shading = [
                    matrix.to_cols_array(),
                    matrix.inverse().to_cols_array(),
                    [start.x, start.y, 0.0, 0.0],
                ];
                self.own[..shader.values.len()].copy_from_slice(&shader.values);
            }
        }
    }
}

/// Which shader. All but the first three read `Corner`s from buffer 0.
#[derive(Clone)]
pub(super) enum PipelineKind {
    /// Buffer 0 holds the corners of a unit square, and buffer 1 a `Quad` for each instance.
    Instanced,
    /// The same, where every quad takes the nearest texel, which the texture is then set to do.
    Nearest,
    /// Like the first, with a `Stamp`.
    Stamps,
    Triangles,
    Matrix,
    Blur,
    Relief,
    Custom(Weak<Program>),
}

impl PipelineKind {
    pub fn of(shading: &Shading) -> Self {
        match shading {
            Shading::Matrix(_) => Self::Matrix,
            Shading::Blur { .. } => Self::Blur,
            Shading::Custom { shader, .. } => Self::Custom(Rc::downgrade(&shader.program)),
        }
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Custom(a), Self::Custom(b)) => a.ptr_eq(b),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

#[derive(Default)]
pub(super) struct Pipelines(Vec<Compiled>);

struct Compiled {
    kind: PipelineKind,
    shader: Result<ShaderId>,
    /// By equation.
    pipelines: [Option<Pipeline>; 4],
}

impl Pipelines {
    pub fn get(
        &mut self,
        gl: &mut GlContext,
        kind: &PipelineKind,
        equation: Equation,
    ) -> Result<Pipeline> {
        let index = self.0.iter().position(|known| known.kind.is(kind)).unwrap_or_else(|| {
            self.0.push(Compiled {
                kind: kind.clone(),
                shader: compile(gl, kind),
                pipelines: [None; 4],
            });
            self.0.len() - 1
        });
        let Compiled { shader, pipelines, .. } = &mut self.0[index];
        let shader = shader.clone()?;
        Ok(*pipelines[equation as usize]
            .get_or_insert_with(|| pipeline(gl, shader, kind, equation)))
    }

    /// Frees those of a game's own shaders that have no handle left.
    pub fn sweep(&mut self, gl: &mut GlContext) {
        for unused in self.0.extract_if(
            ..,
            |cached| matches!(&cached.kind, PipelineKind::Custom(program) if program.strong_count() == 0),
        ) {
            unused.pipelines.into_iter().flatten().for_each(|id| gl.delete_pipeline(id));
            unused.shader.into_iter().for_each(|id| gl.delete_shader(id));
        }
    }
}

fn compile(gl: &mut GlContext, kind: &PipelineKind) -> Result<ShaderId> {
    let (define, program) = match kind {
        PipelineKind::Instanced => ("INSTANCED".into(), None),
        PipelineKind::Nearest => ("INSTANCED\n#define NEAREST".into(), None),
        PipelineKind::Stamps => ("STAMPS".into(), None),
        PipelineKind::Triangles => ("TRIANGLES".into(), None),
        PipelineKind::Matrix => ("MATRIX".into(), None),
        PipelineKind::Blur => (format!("BLUR_TAPS {}", Shading::BLUR_TAPS), None),
        PipelineKind::Relief => ("RELIEF".into(), None),
        PipelineKind::Custom(program) => ("CUSTOM".into(), program.upgrade()),
    };
    let [vertex, mut fragment] = [include_str!("shape.vert"), include_str!("shape.frag")]
        .map(|source| format!("#version 100\n#define {define}\n{source}"));
    let mut uniforms = Vec::from(
        ["fl_target", "fl_page", "fl_a", "fl_b", "fl_c"]
            .map(|name| UniformDesc::new(name, UniformType::Float4)),
    );
    if matches!(kind, PipelineKind::Stamps) {
        uniforms.extend(["fl_d", "fl_e"].map(|name| UniformDesc::new(name, UniformType::Float4)));
    }
    if let Some(program) = &program {
        fragment += &format!("#undef CUSTOM\n#line 1\n{}\n", program.source);
        let types =
            [UniformType::Float1, UniformType::Float2, UniformType::Float3, UniformType::Float4];
        uniforms.extend(
            program.uniforms.iter().map(|(name, count)| UniformDesc::new(name, types[count - 1])),
        );
    }
    let mut images = vec!["fl_texture".into()];
    images.extend(matches!(kind, PipelineKind::Relief).then(|| "fl_directions".into()));
    let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
    gl.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta).map_err(
        |failure| {
            let log = match failure {
                ShaderError::CompilationError { error_message: log, .. }
                | ShaderError::LinkError(log) => log,
                other => other.to_string(),
            };
            let name = program.as_ref().map_or("OpenGL", |own| &own.name);
            Error::new(
                ErrorKind::Graphics,
                name,
                format!("the shader does not compile:\n{}", log.trim_end()),
            )
        },
    )
}

fn pipeline(
    gl: &mut GlContext,
    shader: ShaderId,
    kind: &PipelineKind,
    equation: Equation,
) -> Pipeline {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    use BlendValue::{DestinationAlpha, DestinationColor, SourceAlpha, SourceColor};
    use VertexFormat::{Byte4, Float2, Float4, Short4};
    let fill = [("fl_source", Short4), ("fl_color", Byte4), ("fl_style", Byte4)];
    let (is_instanced, shape) = match kind {
        PipelineKind::Stamps => (true, vec![("fl_place", Float4), ("fl_color", Byte4)]),
        PipelineKind::Instanced | PipelineKind::Nearest => {
            (true, [&[("fl_sides", Float4), ("fl_origin", Float2)][..], &fill].concat())
        }
        _ => (false, [&[("fl_position", Float2), ("fl_texel", Float2)][..], &fill].concat()),
    };
    let (mut buffers, mut attributes) = (vec![BufferLayout::default()], Vec::new());
    if is_instanced {
        buffers.push(BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() });
        attributes.push(VertexAttribute::new("fl_unit", Float2));
    }
    attributes.extend(
        shape
            .into_iter()
            .map(|(name, format)| VertexAttribute::with_buffer(name, format, buffers.len() - 1)),
    );

    let (of_source, of_target) = match equation {
        Equation::Over => (One, OneMinusValue(SourceAlpha)),
        Equation::Multiply => (Value(DestinationColor), OneMinusValue(SourceAlpha)),
        Equation::Screen => (One, OneMinusValue(SourceColor)),
        Equation::Within => (Value(DestinationAlpha), Zero),
    };
    let blend = BlendState::new(miniquad::Equation::Add, of_source, of_target);
    gl.new_pipeline(
        &buffers,
        &attributes,
        shader,
        PipelineParams { color_blend: Some(blend), ..Default::default() },
    )
}
