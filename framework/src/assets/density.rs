//! Copies of an image for other densities, each made when it is first wanted.

use std::sync::{Arc, OnceLock};

use super::decode::decode;
use super::{Bitmap, Image, Reading, path};
use crate::error::Result;

/// A copy may be magnified by this much, so that rounding does not call for the next.
const TOLERANCE: f32 = 1.02;

#[derive(Default)]
pub(crate) struct Variants(Vec<Variant>);

struct Variant {
    scale: f32,
    make: Arc<dyn Fn() -> Result<Bitmap> + Send + Sync>,
    /// `None` inside if it could not be made.
    made: OnceLock<Option<Image>>,
}

impl Variants {
    /// The files such as `hero@2x.png` that stand beside `hero.png`.
    pub(super) fn beside(file: &Reading) -> Self {
        let (stem, extension) = path::split_extension(file.path());
        let mut variants = Self::default();
        for scale in 2..=4_u8 {
            if let Some(path) = file.find(&format!("{stem}@{scale}x{extension}")) {
                let assets = file.assets().clone();
                variants.add(scale.into(), move || {
                    decode(&assets.name_of(&path), &assets.bytes(&path)?, assets.0.open_image)
                });
            }
        }
        variants
    }

    /// They must be added from the smallest up.
    pub(super) fn add(
        &mut self,
        scale: f32,
        make: impl Fn() -> Result<Bitmap> + Send + Sync + 'static,
    ) {
        self.0.push(Variant { scale, make: Arc::new(make), made: OnceLock::new() });
    }

    pub(super) fn mapped(
        &self,
        change: impl Fn([u8; 4]) -> [u8; 4] + Clone + Send + Sync + 'static,
    ) -> Self {
        let mut mapped = Self::default();
        for Variant { scale, make, .. } in &self.0 {
            let (make, change) = (Arc::clone(make), change.clone());
            mapped.add(*scale, move || Ok(make()?.mapped(&change)));
        }
        mapped
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The smallest that is sharp at `scale`, or else the largest. `None` stands for the image itself.
    pub(super) fn choose(&self, name: &str, scale: f32) -> Option<&Image> {
        let is_sharp = |own: f32| own * TOLERANCE >= scale;
        let chosen = self.0.iter().find(|variant| is_sharp(variant.scale)).or(self.0.last())?;
        if (chosen.scale > 1.0 && is_sharp(1.0)) || (chosen.scale < 1.0 && !is_sharp(chosen.scale))
        {
            return None;
        }
        let made = chosen.made.get_or_init(|| {
            let bitmap = (chosen.make)().inspect_err(|error| log::error!("{error}"));
            Some(Image::from_bitmap(name, bitmap.ok()?))
        });
        made.as_ref()
    }
}
