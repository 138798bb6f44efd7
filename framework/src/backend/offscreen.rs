use super::CpuRenderer;
use super::gl::HeadlessGl;
use crate::assets::Image;
use crate::draw::DrawList;
use crate::error::Result;

/// What turns a frame into pixels.
///
/// The two agree within [`Tolerance::BACKENDS`](crate::Tolerance::BACKENDS).
///
/// ```
/// # use footlight::{Backend, prelude::*};
/// let app = App::new("Night", |_: &mut Context| {}).with_background(Color::BLACK);
/// let mut game = Harness::new(app.with_window_size(32, 18));
/// game.set_backend(Backend::Cpu)?;
/// assert_eq!(game.screenshot().pixel(16, 9), Some(Color::BLACK));
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// OpenGL through miniquad. Without a window it needs Linux and surfaceless EGL.
    Gl,
    /// Plain Rust: slow, but it runs anywhere.
    Cpu,
}

/// Makes pictures of frames without a window.
pub struct Offscreen(Renderer);

enum Renderer {
    Gl(Box<HeadlessGl>),
    Cpu(CpuRenderer),
}

impl Offscreen {
    /// A renderer with no textures yet.
    ///
    /// # Errors
    /// For [`Backend::Gl`], if no OpenGL context can be made.
    pub fn new(backend: Backend) -> Result<Self> {
        Ok(Self(match backend {
            Backend::Gl => Renderer::Gl(Box::new(HeadlessGl::new()?)),
            Backend::Cpu => Renderer::Cpu(CpuRenderer::new()),
        }))
    }

    /// The frame as an opaque image of the window's size.
    ///
    /// # Errors
    /// If it has a shader that cannot be run.
    pub fn render(&mut self, list: &DrawList) -> Result<Image> {
        match &mut self.0 {
            Renderer::Gl(gl) => gl.render(list),
            Renderer::Cpu(cpu) => cpu.render(list).whole(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{App, Color, Context, Stage};

    #[test]
    fn a_picture_has_the_scenes_background() {
        let app = App::new("Dusk", |cx: &mut Context| cx.set_background(Color::hex(0x332255)));
        let picture =
            Offscreen::new(Backend::Cpu).unwrap().render(Stage::from(app).draw()).unwrap();
        assert_eq!(picture.pixel(0, 0), Some(Color::hex(0x332255)));
    }
}
