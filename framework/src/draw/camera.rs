use glam::{Affine2, Vec2};

/// The part of the world that a scene shows. It does not affect the scene's HUD.
///
/// A new scene's camera looks at the middle of the game's logical size, so world and screen
/// coordinates agree until it moves.
///
/// ```
/// # use footlight::prelude::*;
/// # let mut scene = Scene::new();
/// scene.camera_mut().position = vec2(1000.0, 0.0);
/// scene.camera_mut().zoom = 2.0;
/// let middle = scene.viewport().visible().center();
/// assert_eq!(scene.world_to_screen(vec2(1010.0, 0.0)), middle + vec2(20.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("Camera2D", "OrthographicCamera", "Viewfinder"))]
pub struct Camera {
    /// The point of the world that is in the middle of the screen.
    pub position: Vec2,
    /// The magnification: at 2 things look twice as large. At 0 nothing is shown.
    pub zoom: f32,
    /// Radians, clockwise. The world appears to turn the other way.
    pub rotation: f32,
}

impl Camera {
    pub(crate) fn looking_at(position: Vec2) -> Self {
        Self { position, zoom: 1.0, rotation: 0.0 }
    }

    pub(crate) fn world_to_screen(self, screen_center: Vec2) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.zoom), -self.rotation, screen_center)
            * Affine2::from_translation(-self.position)
    }
}
