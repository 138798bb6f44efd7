//! The shaders, and how they read `Quad` and `Corner`.

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, GlContext, Pipeline,
    PipelineParams, RenderingBackend, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc,
    UniformType, VertexAttribute, VertexFormat, VertexStep,
};

use crate::draw::{Corner, Quad};
use crate::error::{Error, ErrorKind, Result};

// The attributes below add up to these sizes; padding in either struct would shift them.
const _: () = assert!(size_of::<Quad>() == 40 && size_of::<Corner>() == 32);

#[repr(C)]
pub(super) struct Uniforms {
    pub target_size: [f32; 2],
    pub page_size: [f32; 2],
}

/// Buffer 0 holds the corners of a unit square, and buffer 1 a `Quad` for each instance.
pub(super) fn instanced_quads(gl: &mut GlContext) -> Result<Pipeline> {
    let per_instance = BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() };
    let shape = [
        VertexAttribute::with_buffer("unit", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("sides", VertexFormat::Float4, 1),
        VertexAttribute::with_buffer("origin", VertexFormat::Float2, 1),
    ];
    pipeline(gl, "#define INSTANCED", &[BufferLayout::default(), per_instance], &shape)
}

/// Buffer 0 holds `Corner`s.
pub(super) fn triangles(gl: &mut GlContext) -> Result<Pipeline> {
    let shape = ["position", "texel"].map(|name| VertexAttribute::new(name, VertexFormat::Float2));
    pipeline(gl, "", &[BufferLayout::default()], &shape)
}

fn pipeline(
    gl: &mut GlContext,
    defines: &str,
    buffers: &[BufferLayout],
    shape: &[VertexAttribute],
) -> Result<Pipeline> {
    let vertex = format!("#version 100\n{defines}\n{}", include_str!("shape.vert"));
    let source = ShaderSource::Glsl { vertex: &vertex, fragment: include_str!("shape.frag") };
    let uniforms =
        ["target_size", "page_size"].map(|name| UniformDesc::new(name, UniformType::Float2));
    let meta = ShaderMeta {
        images: vec!["page".into()],
        uniforms: UniformBlockLayout { uniforms: uniforms.into() },
    };
    let shader = gl
        .new_shader(source, meta)
        .map_err(|cause| Error::new(ErrorKind::Graphics, "OpenGL", cause))?;

    let fill = [
        ("source", VertexFormat::Short4),
        ("color", VertexFormat::Byte4),
        ("style", VertexFormat::Byte4),
    ];
    let fill =
        fill.map(|(name, format)| VertexAttribute::with_buffer(name, format, buffers.len() - 1));
    let premultiplied = BlendState::new(
        Equation::Add,
        BlendFactor::One,
        BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
    );
    let params = PipelineParams { color_blend: Some(premultiplied), ..Default::default() };
    Ok(gl.new_pipeline(buffers, &[shape, &fill].concat(), shader, params))
}
