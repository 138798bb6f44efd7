//! GL without a window.

use miniquad::RenderingBackend;

use super::GlRenderer;
use super::egl::EglContext;
use super::targets::Target;
use crate::assets::Image;
use crate::draw::DrawList;
use crate::error::Result;

pub(in crate::backend) struct HeadlessGl {
    renderer: GlRenderer,
    target: Option<Target>,
    /// Dropping it frees every GL object.
    context: EglContext,
}

impl HeadlessGl {
    pub fn new() -> Result<Self> {
        let context = EglContext::new()?;
        Ok(Self { renderer: GlRenderer::new()?, target: None, context })
    }

    pub fn render(&mut self, list: &DrawList) -> Result<Image> {
        self.context.make_current();
        let gl = &mut self.renderer.gl;
        if let Some(outgrown) = self.target.take_if(|old| old.size != list.size) {
            gl.delete_render_pass(outgrown.pass);
        }
        let target = self.target.get_or_insert_with(|| Target::new(gl, list.size));
        Ok(self
            .renderer
            .render(list, Some(target.pass), true)
            .whole()?
            .expect("a capture was asked for"))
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
        gl.renderer.has_instancing = false;
        assert!(gl.render(&frame_of(&image)).unwrap().pixels() == image.pixels());
    }

    #[test]
    #[ignore = "needs surfaceless EGL"]
    fn targets_are_used_again_and_freed_once_idle() {
        use crate::prelude::*;
        let mut stage = crate::Stage::from(App::new("Pool", |cx: &mut Context| {
            let slide = Tween::move_by(vec2(300.0, 0.0), 1.0).then(Tween::remove());
            let blurs = [2.0, 3.0, 2.0, 3.0].map(Effect::blur);
            let label =
                cx.add(TextSprite::new("Blurred").at(vec2(100.0, 100.0)).with_animation(slide));
            cx[label].set_effects(&blurs);
        }));
        let mut gl = HeadlessGl::new().unwrap();
        let held = Vec::from_iter((0..125).map(|_| {
            stage.advance(1.0 / 60.0);
            gl.render(stage.draw()).unwrap();
            gl.renderer.targets.len()
        }));
        assert_eq!((held[0], held.iter().max(), held.last()), (2, Some(&2), Some(&0)));
    }

    #[test]
    #[ignore = "needs surfaceless EGL"]
    fn an_image_too_large_for_the_gpu_is_still_drawn() {
        let red = Color::rgb(1.0, 0.0, 0.0);
        let image = Image::from_fn(4_000, 8, |x, _| if x < 2_000 { red } else { Color::WHITE });
        let mut gl = HeadlessGl::new().unwrap();
        gl.renderer.max_texture_side = 2_048;
        let picture = gl.render(&frame_of(&image)).unwrap();
        let seen = [0, 1_990, 2_010, 3_999].map(|x| picture.pixel(x, 4).unwrap());
        assert_eq!(seen, [red, red, Color::WHITE, Color::WHITE]);
    }
}
