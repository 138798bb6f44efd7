//! GL without a window.

use glam::UVec2;
use miniquad::{RenderPass, RenderingBackend, TextureParams};

use super::GlRenderer;
use super::egl::EglContext;
use crate::assets::Image;
use crate::draw::DrawList;
use crate::error::Result;

pub(in crate::backend) struct HeadlessGl {
    renderer: GlRenderer,
    target: Option<(UVec2, RenderPass)>,
    /// Dropping it frees every GL object.
    context: EglContext,
}

impl HeadlessGl {
    pub fn new() -> Result<Self> {
        let context = EglContext::new()?;
        Ok(Self { renderer: GlRenderer::new()?, target: None, context })
    }

    pub fn render(&mut self, list: &DrawList) -> Image {
        self.context.make_current();
        let gl = &mut self.renderer.gl;
        if let Some((_, outgrown)) = self.target.take_if(|(size, _)| *size != list.size) {
            gl.delete_render_pass(outgrown);
        }
        let (_, pass) = *self.target.get_or_insert_with(|| {
            let texture = gl.new_render_texture(TextureParams {
                width: list.size.x,
                height: list.size.y,
                ..Default::default()
            });
            (list.size, gl.new_render_pass(texture, None))
        });
        self.renderer.render(list, Some(pass), true).expect("a capture was asked for")
    }
}

/// Weaker GPUs, played by switching off what this one has.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Color;

    fn frame_of(image: &Image) -> DrawList {
        let mut list = DrawList::new();
        list.show_only(image);
        list
    }

    #[test]
    #[ignore = "needs surfaceless EGL"]
    fn without_instancing_the_picture_is_the_same() {
        let image =
            Image::from_fn(90, 70, |x, y| Color::rgb(x as f32 / 90.0, y as f32 / 70.0, 0.5));
        let mut gl = HeadlessGl::new().unwrap();
        gl.renderer.instanced_quads = None;
        assert!(gl.render(&frame_of(&image)).pixels() == image.pixels());
    }

    #[test]
    #[ignore = "needs surfaceless EGL"]
    fn an_image_too_large_for_the_gpu_is_still_drawn() {
        let red = Color::rgb(1.0, 0.0, 0.0);
        let image = Image::from_fn(4_000, 8, |x, _| if x < 2_000 { red } else { Color::WHITE });
        let mut gl = HeadlessGl::new().unwrap();
        gl.renderer.max_texture_side = 2_048;
        let picture = gl.render(&frame_of(&image));
        let seen = [0, 1_990, 2_010, 3_999].map(|x| picture.pixel(x, 4).unwrap());
        assert_eq!(seen, [red, red, Color::WHITE, Color::WHITE]);
    }
}
