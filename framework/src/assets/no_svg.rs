//! Stands in for `svg.rs` without the feature `svg`.

use super::density::Variants;
use super::{Bitmap, Reading};
use crate::error::Result;

pub(super) fn read(file: &Reading) -> Result<(Bitmap, Variants)> {
    Err(file.invalid("an SVG image needs Footlight's feature `svg`"))
}
