use std::path::Path;

use super::Harness;
use crate::assets::Image;
use crate::backend::{Backend, Offscreen};
use crate::error::Result;
use crate::testing::{Tolerance, golden};

/// # Pictures
impl Harness {
    /// Draws screenshots with a new renderer, as after a lost context. At first it is the CPU's.
    ///
    /// # Errors
    /// For [`Backend::Gl`], if no OpenGL context can be made.
    pub fn set_backend(&mut self, backend: Backend) -> Result<()> {
        self.renderer = Offscreen::new(backend)?;
        Ok(())
    }

    /// The game as it looks now, at the window's size.
    ///
    /// # Panics
    /// Where [`try_screenshot`](Self::try_screenshot) fails.
    #[track_caller]
    pub fn screenshot(&mut self) -> Image {
        match self.try_screenshot() {
            Ok(picture) => picture,
            Err(error) => panic!("{error}"),
        }
    }

    /// Like [`screenshot`](Self::screenshot).
    ///
    /// # Errors
    /// If a [`Shader`](crate::Shader) is on screen that does not compile, or the back end is the CPU.
    pub fn try_screenshot(&mut self) -> Result<Image> {
        self.renderer.render(self.stage.draw())
    }

    /// How many times over the game now [fills the screen](crate::DrawList::overdraw).
    pub fn overdraw(&mut self) -> f32 {
        self.stage.draw().overdraw()
    }

    /// Holds a screenshot against a golden PNG, within [`Tolerance::GOLDEN`].
    ///
    /// With `FOOTLIGHT_UPDATE_FRAMES=1` in the environment, a missing or differing file is written
    /// instead.
    ///
    /// # Panics
    /// If the file is missing or differs. The frame is then left beside it as `NAME.actual.png`,
    /// and a picture of the difference as `NAME.diff.png`.
    #[track_caller]
    pub fn assert_frame(&mut self, golden: impl AsRef<Path>) {
        self.assert_frame_within(golden, Tolerance::GOLDEN);
    }

    /// Like [`assert_frame`](Self::assert_frame), with another tolerance.
    ///
    /// # Panics
    /// If the file is missing or differs.
    #[track_caller]
    pub fn assert_frame_within(&mut self, golden: impl AsRef<Path>, tolerance: Tolerance) {
        if let Err(report) = golden::check(&self.screenshot(), golden.as_ref(), tolerance) {
            panic!("{report}");
        }
    }
}
