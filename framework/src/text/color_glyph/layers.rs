//! Paints a glyph of a `COLR` table, of version 0 or 1.

use glam::{Vec2, vec2};
use tiny_skia::{
    BlendMode, FillRule, GradientStop, Mask, Path, PathBuilder, Pixmap, PixmapPaint, Point, Shader,
    SpreadMode, Transform,
};
use ttf_parser::colr::{ClipBox, CompositeMode, GradientExtend, GradientStopsIter, Paint, Painter};
use ttf_parser::{Face, GlyphId, RgbaColor};

use crate::geometry::Rect;

/// One walk through a glyph's paints. With no layers, it only measures.
struct Walk<'a> {
    face: &'a Face<'a>,
    transforms: Vec<Transform>,
    /// The last that was named, in pixels, until it becomes a clip.
    outline: Option<Path>,
    clips: Vec<Mask>,
    layers: Vec<(Pixmap, BlendMode)>,
    bounds: Rect,
}

/// In ems, with y down.
pub(super) fn bounds(face: &Face, glyph: GlyphId) -> Option<Rect> {
    Some(walk(face, glyph, Vec::new(), Transform::identity())?.bounds)
}

pub(super) fn paint(
    face: &Face,
    glyph: GlyphId,
    blank: Pixmap,
    from_ems: Transform,
) -> Option<Pixmap> {
    Some(
        walk(face, glyph, vec![(blank, BlendMode::SourceOver)], from_ems)?
            .layers
            .into_iter()
            .next()?
            .0,
    )
}

fn walk<'a>(
    face: &'a Face<'a>,
    glyph: GlyphId,
    layers: Vec<(Pixmap, BlendMode)>,
    from_ems: Transform,
) -> Option<Walk<'a>> {
    let unit = f32::from(face.units_per_em()).recip();
    let transforms = vec![from_ems.pre_scale(unit, -unit)];
    let mut walk =
        Walk { face, transforms, outline: None, clips: Vec::new(), layers, bounds: Rect::EMPTY };
    face.paint_color_glyph(glyph, 0, RgbaColor::new(255, 255, 255, 255), &mut walk)?;
    Some(walk)
}

impl Walk<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn clip_to(&mut self, path: Option<Path>) {
        let Some(mut mask) =
            self.layers.last().and_then(|(layer, _)| Mask::new(layer.width(), layer.height()))
        else {
            return;
        };
        match (path, self.clips.last()) {
            (Some(path), Some(outer)) => {
                mask.clone_from(outer);
                mask.intersect_path(&path, FillRule::Winding, true, Transform::identity());
            }
            (Some(path), None) => {
                mask.fill_path(&path, FillRule::Winding, true, Transform::identity())
            }
            (None, _) => {}
        }
        self.clips.push(mask);
    }

    fn shader(&self, paint: Paint) -> Option<Shader<'static>> {
        let (transform, point) = (self.transform(), Point::from_xy);
        match paint {
            Paint::Solid(solid) => Some(Shader::SolidColor(color(solid))),
            Paint::LinearGradient(line) => {
                // Its colours are the same all along the direction to the third point.
                let start = vec2(line.x0, line.y0);
                let across = (vec2(line.x2, line.y2) - start).perp().try_normalize()?;
                let (stops, span) = stops(line.stops(0, &[]));
                let [start, end] = span.map(|t| {
                    start + t * (vec2(line.x1, line.y1) - start).project_onto_normalized(across)
                });
                tiny_skia::LinearGradient::new(
                    point(start.x, start.y),
                    point(end.x, end.y),
                    stops,
                    spread(line.extend),
                    transform,
                )
            }
            Paint::RadialGradient(cone) => {
                let (stops, span) = stops(cone.stops(0, &[]));
                let [start, end] = span.map(|t| {
                    glam::vec3(cone.x0, cone.y0, cone.r0)
                        .lerp(glam::vec3(cone.x1, cone.y1, cone.r1), t)
                });
                tiny_skia::RadialGradient::new(
                    point(start.x, start.y),
                    start.z.max(0.0),
                    point(end.x, end.y),
                    end.z.max(0.0),
                    stops,
                    spread(cone.extend),
                    transform,
                )
            }
            Paint::SweepGradient(sweep) => {
                let (stops, span) = stops(sweep.stops(0, &[]));
                // The file has half turns, less one.
                let [start, end] = span.map(|t| {
                    180.0 * (1.0 + sweep.start_angle + t * (sweep.end_angle - sweep.start_angle))
                });
                tiny_skia::SweepGradient::new(
                    point(sweep.center_x, sweep.center_y),
                    start,
                    end,
                    stops,
                    spread(sweep.extend),
                    transform,
                )
            }
        }
    }
}

impl<'a> Painter<'a> for Walk<'a> {
    fn outline_glyph(&mut self, glyph: GlyphId) {
        let mut pen = Pen(PathBuilder::new());
        self.face.outline_glyph(glyph, &mut pen);
        self.outline = pen.0.finish().and_then(|path| path.transform(self.transform()));
        if let Some(area) = self.outline.as_ref().map(Path::bounds) {
            self.bounds =
                self.bounds.union(Rect::new(area.x(), area.y(), area.width(), area.height()));
        }
    }

    fn paint(&mut self, paint: Paint<'a>) {
        let (outline, shader) = (self.outline.take(), self.shader(paint));
        let (Some((layer, _)), Some(shader)) = (self.layers.last_mut(), shader) else { return };
        let (paint, clip) = (tiny_skia::Paint { shader, ..Default::default() }, self.clips.last());
        let whole =
            tiny_skia::Rect::from_xywh(0.0, 0.0, layer.width() as f32, layer.height() as f32);
        if let Some(path) = outline.or(clip.and(whole).map(PathBuilder::from_rect)) {
            layer.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), clip);
        }
    }

    fn push_clip(&mut self) {
        let outline = self.outline.take();
        self.clip_to(outline);
    }

    fn push_clip_box(&mut self, area: ClipBox) {
        let area = tiny_skia::Rect::from_ltrb(area.x_min, area.y_min, area.x_max, area.y_max);
        self.clip_to(
            area.and_then(|area| PathBuilder::from_rect(area).transform(self.transform())),
        );
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let blank =
            self.layers.last().and_then(|(layer, _)| Pixmap::new(layer.width(), layer.height()));
        self.layers.extend(blank.map(|blank| (blank, blend_mode(mode))));
    }

    fn pop_layer(&mut self) {
        if let [.., (below, _), (top, blend_mode)] = &mut self.layers[..] {
            let paint = PixmapPaint { blend_mode: *blend_mode, ..PixmapPaint::default() };
            below.draw_pixmap(0, 0, top.as_ref(), &paint, Transform::identity(), None);
            self.layers.pop();
        }
    }

    fn push_transform(
        &mut self,
        ttf_parser::Transform { a, b, c, d, e, f }: ttf_parser::Transform,
    ) {
        self.transforms.push(self.transform().pre_concat(Transform::from_row(a, b, c, d, e, f)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }
}

fn color(color: RgbaColor) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(color.red, color.green, color.blue, color.alpha)
}

/// From 0 to 1, with the offsets that those stand for.
fn stops(stops: GradientStopsIter) -> (Vec<GradientStop>, [f32; 2]) {
    let mut stops = Vec::from_iter(stops);
    stops.sort_by(|a, b| a.stop_offset.total_cmp(&b.stop_offset));
    let ends = Vec2::from(
        [stops.first(), stops.last()].map(|stop| stop.map_or(0.0, |stop| stop.stop_offset)),
    );
    let length = (ends.y - ends.x).max(1e-3);
    let spread = stops
        .iter()
        .map(|stop| GradientStop::new((stop.stop_offset - ends.x) / length, color(stop.color)));
    (spread.collect(), [ends.x, ends.x + length])
}

fn spread(extend: GradientExtend) -> SpreadMode {
    match extend {
        GradientExtend::Pad => SpreadMode::Pad,
        GradientExtend::Repeat => SpreadMode::Repeat,
        GradientExtend::Reflect => SpreadMode::Reflect,
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    macro_rules! alike {
        ($($name:ident)*) => { match mode { $(CompositeMode::$name => BlendMode::$name,)* } };
    }
    alike! {
        Clear Source Destination SourceOver DestinationOver SourceIn DestinationIn SourceOut DestinationOut
        SourceAtop DestinationAtop Xor Plus Screen Overlay Darken
        Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion Multiply Hue Saturation Color Luminosity
    }
}

struct Pen(PathBuilder);

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
