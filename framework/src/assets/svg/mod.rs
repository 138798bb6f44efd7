//! SVG images, rasterised at a few scales.

mod fonts;

use std::sync::{Arc, Mutex};

use glam::{UVec2, Vec2, vec2};
use resvg::{tiny_skia, usvg};

use super::decode::{check_dimensions, decode, open_any};
use super::density::Variants;
use super::xml::Element;
use super::{Bitmap, Reading, lock, path, text, unpremultiply};
use crate::error::{Error, ErrorKind, Result};

/// Few enough that a zoom from end to end leaves only about twice the largest in memory.
const SCALES: [f32; 11] = [0.125, 0.25, 0.5, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];
/// A larger picture is magnified instead.
const MAX_SIDE: f32 = 4_096.0;
/// resvg makes a picture of each pattern and each image in the file, however large.
const MAX_PART_SIDE: f32 = 8_192.0;

pub(super) fn read(file: &Reading) -> Result<(Bitmap, Variants)> {
    let tree = Arc::new(parse(file)?);
    let size = vec2(tree.size().width(), tree.size().height()).round().max(Vec2::ONE);
    check_dimensions(file.name(), size.as_uvec2())?;
    let part = largest_part(tree.root(), 1.0);
    if part > MAX_PART_SIDE {
        let cause = format!("a pattern or image in an SVG can be {MAX_PART_SIDE} pixels a side");
        return Err(Error::new(ErrorKind::TooLarge, file.name(), cause));
    }

    let mut variants = Variants::default();
    let fits = |scale: f32| size.max_element() * scale <= MAX_SIDE && part * scale <= MAX_PART_SIDE;
    for scale in SCALES.into_iter().filter(|scale| *scale < 1.0 || fits(*scale)) {
        let (tree, size) = (Arc::clone(&tree), (size * scale).ceil().as_uvec2());
        variants.add(scale, move || Ok(rasterize(&tree, size)));
    }
    Ok((rasterize(&tree, size.as_uvec2()), variants))
}

fn parse(file: &Reading) -> Result<usvg::Tree> {
    let source = text::decode(file.name(), file.bytes())?;
    // This reader has a limit on depth, and usvg's recurses without one.
    Element::parse(file.name(), &source)?;

    let (assets, from, name) = (file.assets(), file.path(), file.name());
    let (failure, named) = (Mutex::new(None), Mutex::new(Vec::new()));
    let or_fail =
        |outcome: Result<_>| outcome.map_err(|error| *lock(&failure) = Some(error)).ok()?;
    let resolve_data =
        |_: &str, bytes: Arc<Vec<u8>>, options: &usvg::Options, _: &usvg::Resolvers| {
            or_fail(inner_image("an embedded image", &bytes, options))
        };
    // usvg would open any path on the machine.
    let resolve_string = |href: &str, options: &usvg::Options, _: &usvg::Resolvers| {
        or_fail(path::join(from, href).and_then(|path| {
            lock(&named).push(path.clone());
            inner_image(&assets.name_of(&path), &assets.bytes(&path)?, options)
        }))
    };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(resolve_data),
        resolve_string: Box::new(resolve_string),
    };
    let font = &fonts::Fonts::new(assets, &named);
    let tree = usvg::Tree::from_str(
        &source,
        &usvg::Options::default(),
        &usvg::Resolvers { image_href, font },
    );
    // So that it is reloaded with them.
    lock(&named).iter().for_each(|path| _ = file.find(path));
    match lock(&failure).take() {
        Some(error) => Err(error.within(name)),
        None => tree.map_err(|cause| file.invalid(format!("the SVG image is damaged ({cause})"))),
    }
}

/// resvg would pass over a colour profile, and leave out a picture that is cut off. So it is given a plain PNG.
fn inner_image(
    name: &str,
    bytes: &[u8],
    options: &usvg::Options,
) -> Result<Option<usvg::ImageKind>> {
    if image::guess_format(bytes).is_ok() {
        let mut png = Vec::new();
        let written = decode(name, bytes, open_any)?.write_png(&mut png);
        return Ok(written.ok().map(|()| usvg::ImageKind::PNG(Arc::new(png))));
    }
    let no_files =
        usvg::ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    let read = usvg::ImageHrefResolver::default_data_resolver();
    let resolvers = usvg::Resolvers { image_href: no_files, ..Default::default() };
    Ok(read("text/plain", Arc::new(bytes.into()), options, &resolvers))
}

/// The longest side in pixels of any pattern or image in a group that is drawn at `scale`.
fn largest_part(group: &usvg::Group, scale: f32) -> f32 {
    let stretch = |transform: usvg::Transform| Vec2::from(transform.get_scale()).max_element();
    let of_node = |node: &usvg::Node| {
        let (own, mut side) = (scale * stretch(node.abs_transform()), 0.0_f32);
        match node {
            usvg::Node::Group(group) => {
                node.subroots(|mask| side = side.max(largest_part(mask, own)));
                side = side.max(largest_part(group, scale));
            }
            usvg::Node::Path(path) => {
                let (fill, stroke) = (path.fill(), path.stroke());
                let paints = [fill.map(usvg::Fill::paint), stroke.map(usvg::Stroke::paint)];
                for paint in paints.into_iter().flatten() {
                    if let usvg::Paint::Pattern(pattern) = paint {
                        let (rect, own) = (pattern.rect(), own * stretch(pattern.transform()));
                        side = side.max(rect.width().max(rect.height()) * own);
                        side = side.max(largest_part(pattern.root(), own));
                    }
                }
            }
            usvg::Node::Image(image) => match image.kind() {
                usvg::ImageKind::SVG(tree) => side = largest_part(tree.root(), own),
                _ => side = image.size().width().max(image.size().height()),
            },
            _ => {}
        }
        side
    };
    group.children().iter().map(of_node).fold(0.0, f32::max)
}

fn rasterize(tree: &usvg::Tree, size: UVec2) -> Bitmap {
    let mut pixmap = tiny_skia::Pixmap::new(size.x, size.y).expect("the size has been checked");
    let stretch = size.as_vec2() / vec2(tree.size().width(), tree.size().height());
    let transform = tiny_skia::Transform::from_scale(stretch.x, stretch.y);
    resvg::render(tree, transform, &mut pixmap.as_mut());
    Bitmap { size, pixels: pixmap.data().as_chunks().0.to_vec() }.mapped(unpremultiply)
}
