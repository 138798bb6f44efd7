use glam::{Affine2, UVec2, Vec2, vec2};

use crate::assets::Region;
use crate::geometry::Rect;

/// How the game's logical size is fitted to a window of another shape. It is always centred.
///
/// ```
/// # use footlight::prelude::*;
/// let app = App::new("Pixels", |_: &mut Context| {}).with_size(vec2(320.0, 180.0));
/// let mut game = Harness::new(app.with_scaling(Scaling::Integer).with_window_size(1100, 700));
/// assert_eq!(game.with_context(|cx| cx.viewport().scale()), 3.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias("FitViewport", "ExtendViewport", "letterbox", "stretch"))]
pub enum Scaling {
    /// As large as fits, with black bars on the sides that are left over.
    #[default]
    Fit,
    /// Large enough to cover the window, with the excess cut off.
    Fill,
    /// As large as fits, showing more of the game on the sides that are left over.
    Expand,
    /// The largest whole multiple that fits, with black bars: for pixel art.
    /// In a window smaller than the game it acts like `Fit`.
    Integer,
}

/// How many pixels at each edge of the window lie under a notch or a system bar.
///
/// ```
/// # use footlight::{Insets, prelude::*};
/// let mut game = Harness::new(App::new("Notch", |_: &mut Context| {}));
/// game.set_insets(Insets::new(40, 0, 0, 0));
/// game.advance(0.1);
/// assert_eq!(game.with_context(|cx| cx.viewport().safe_area().min), vec2(40.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Insets {
    /// At the left edge.
    pub left: u32,
    /// At the top edge.
    pub top: u32,
    /// At the right edge.
    pub right: u32,
    /// At the bottom edge.
    pub bottom: u32,
}

impl Insets {
    /// Insets in the order left, top, right, bottom.
    pub const fn new(left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self { left, top, right, bottom }
    }
}

/// How screen coordinates, which are in logical units, lie on the window's pixels.
///
/// ```
/// # use footlight::prelude::*;
/// fn pin_to_corner(label: &mut TextSprite, cx: &Context) {
///     label.set_position(cx.viewport().safe_area().grown(-8.0).point(Anchor::TOP_RIGHT));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub(crate) logical_size: Vec2,
    pub(crate) scaling: Scaling,
    pub(crate) pixel_size: UVec2,
    /// Where its pixels begin in the window, of which a tool can take a part.
    pub(crate) corner: UVec2,
    pub(crate) density: f32,
    pub(crate) insets: Insets,
}

impl Viewport {
    pub(crate) const DEFAULT_SIZE: Vec2 = vec2(960.0, 540.0);
    /// The longest side of a window or screenshot, in pixels.
    pub(crate) const MAX_SIDE: u32 = 8_192;

    pub(crate) fn new(logical_size: Vec2, scaling: Scaling) -> Self {
        let pixel_size = logical_size.round().as_uvec2();
        Self {
            logical_size,
            scaling,
            pixel_size: pixel_size.clamp(UVec2::ONE, UVec2::splat(Self::MAX_SIDE)),
            corner: UVec2::ZERO,
            density: 1.0,
            insets: Insets::default(),
        }
    }

    pub(crate) fn allows(pixel_size: UVec2) -> bool {
        pixel_size.min_element() > 0 && pixel_size.max_element() <= Self::MAX_SIDE
    }

    /// The size that the game is designed for.
    pub fn logical_size(&self) -> Vec2 {
        self.logical_size
    }

    /// The window's size in pixels.
    pub fn pixel_size(&self) -> UVec2 {
        self.pixel_size
    }

    /// The screen's pixels per density-independent pixel: 1 on a plain monitor, about 3 on a phone.
    pub fn density(&self) -> f32 {
        self.density
    }

    /// Pixels per logical unit.
    pub fn scale(&self) -> f32 {
        let ratios = self.pixel_size.as_vec2() / self.logical_size;
        let fit = ratios.min_element();
        match self.scaling {
            Scaling::Fill => ratios.max_element(),
            Scaling::Integer if fit >= 1.0 => fit.floor(),
            Scaling::Fit | Scaling::Expand | Scaling::Integer => fit,
        }
    }

    /// The screen coordinates that can be seen. With [`Scaling::Expand`] they can be negative.
    pub fn visible(&self) -> Rect {
        match self.scaling {
            Scaling::Fit | Scaling::Integer => Rect::from_corners(Vec2::ZERO, self.logical_size),
            Scaling::Fill | Scaling::Expand => self.inside(Insets::default()),
        }
    }

    /// The part of [`visible`](Self::visible) that no notch or system bar covers.
    pub fn safe_area(&self) -> Rect {
        self.visible().intersection(self.inside(self.insets))
    }

    fn inside(&self, Insets { left, top, right, bottom }: Insets) -> Rect {
        let min = vec2(left as f32, top as f32);
        let max = self.pixel_size.as_vec2() - vec2(right as f32, bottom as f32);
        let [min, max] =
            [min, max].map(|pixel| self.pixel_to_screen(pixel + self.corner.as_vec2()));
        Rect { min, max }
    }

    /// Rounded to a whole pixel, so that art at a whole scale stays sharp.
    fn origin(&self) -> Vec2 {
        ((self.pixel_size.as_vec2() - self.logical_size * self.scale()) / 2.0).round()
            + self.corner.as_vec2()
    }

    pub(crate) fn screen_to_pixels(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.scale()), 0.0, self.origin())
    }

    pub(crate) fn pixel_to_screen(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin()) / self.scale()
    }

    /// The pixels between the bars.
    pub(crate) fn clip(&self) -> Region {
        let area = self.visible().transformed(self.screen_to_pixels());
        let pixel = |point: Vec2| {
            point.round().as_uvec2().clamp(self.corner, self.corner + self.pixel_size)
        };
        Region { min: pixel(area.min), max: pixel(area.max) }
    }
}
