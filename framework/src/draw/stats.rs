/// What one frame cost, in counts that are the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Entities that were awake, and so were updated.
    pub entities_updated: usize,
    /// Entities whose bounds were tested against the screen. Still ones far from it are not.
    pub entities_considered: usize,
    /// Entities that were on screen. Of a crowd whose quads are retained, those just outside it count too.
    pub entities_drawn: usize,
    /// Entities on screen whose `render` ran, because what it last drew was out of date.
    pub entities_rendered: usize,
    /// Runs of shapes that share a texture. Each takes one draw call, unless it is a very large
    /// mesh.
    pub batches: usize,
    /// Textures that were drawn to, for effects, transitions and clips that are not upright.
    pub passes: usize,
    /// Images, glyphs, rectangles and lines.
    pub quads: usize,
    /// Those of the quads that stay on the GPU, and are sent again only when they change.
    pub quads_retained: usize,
    /// Triangles of meshes.
    pub triangles: usize,
    /// Texture memory held for images.
    pub image_bytes: usize,
    /// Texture memory held for glyphs.
    pub glyph_bytes: usize,
}
