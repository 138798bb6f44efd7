//! Atlas pages as GL textures.

use std::cell::Cell;

use glam::UVec2;
use miniquad::{
    FilterMode, GlContext, MipmapFilterMode, RenderingBackend, TextureAccess, TextureId,
    TextureParams, TextureSource,
};

use crate::backend::page_cache::TextureStore;
use crate::draw::{Page, Slot};

pub(super) struct Texture {
    pub id: TextureId,
    /// What texel coordinates refer to, even if the texture had to be smaller.
    pub page_size: UVec2,
    size: UVec2,
    is_nearest: Cell<bool>,
}

impl Texture {
    pub fn set_nearest(&self, gl: &mut GlContext, is_nearest: bool) {
        if self.is_nearest.replace(is_nearest) != is_nearest {
            let filter = if is_nearest { FilterMode::Nearest } else { FilterMode::Linear };
            gl.texture_set_filter(self.id, filter, MipmapFilterMode::None);
        }
    }
}

pub(super) struct Uploader<'a> {
    pub gl: &'a mut GlContext,
    pub max_side: u32,
}

impl TextureStore for Uploader<'_> {
    type Texture = Texture;

    fn create(&mut self, page: &Page) -> Texture {
        let size = page.size.min(UVec2::splat(self.max_side));
        if size != page.size {
            log::warn!(
                "an image of {} pixels is too large for this GPU, and is drawn from a copy of {size}",
                page.size
            );
        }
        let params = TextureParams { width: size.x, height: size.y, ..Default::default() };
        let id = self.gl.new_texture(TextureAccess::Static, TextureSource::Empty, params);
        Texture { id, page_size: page.size, size, is_nearest: Cell::new(false) }
    }

    fn upload(&mut self, texture: &mut Texture, slot: &Slot) {
        // Only a page that one bitmap fills can be too large.
        let (size, texels) = if texture.size == texture.page_size {
            (slot.region.size(), slot.texels())
        } else {
            (texture.size, slot.shrunk_texels(texture.size))
        };
        let (corner, size) = (slot.region.min.as_ivec2(), size.as_ivec2());
        self.gl.texture_update_part(
            texture.id,
            corner.x,
            corner.y,
            size.x,
            size.y,
            texels.as_flattened(),
        );
    }

    fn delete(&mut self, texture: Texture) {
        self.gl.delete_texture(texture.id);
    }
}
