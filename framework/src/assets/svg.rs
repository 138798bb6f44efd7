//! SVG images, rasterised at a few scales.

use std::sync::{Arc, Mutex};

use glam::{UVec2, Vec2, vec2};
use resvg::{tiny_skia, usvg};

use super::decode::check_dimensions;
use super::density::Variants;
use super::set::lock;
use super::xml::Element;
use super::{Bitmap, Reading, path, text, unpremultiply};
use crate::error::Result;

/// Few enough that a zoom from end to end leaves only about twice the largest in memory.
const SCALES: [f32; 11] = [0.125, 0.25, 0.5, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];
/// A larger picture is magnified instead.
const MAX_SIDE: f32 = 4_096.0;

pub(super) fn read(file: &Reading) -> Result<(Bitmap, Variants)> {
    let tree = Arc::new(parse(file)?);
    let size = vec2(tree.size().width(), tree.size().height()).round().max(Vec2::ONE);
    check_dimensions(file.name(), size.as_uvec2())?;

    let mut variants = Variants::default();
    for scale in
        SCALES.into_iter().filter(|scale| *scale < 1.0 || size.max_element() * scale <= MAX_SIDE)
    {
        let (tree, size) = (Arc::clone(&tree), (size * scale).ceil().as_uvec2());
        variants.add(scale, move || Ok(rasterize(&tree, size)));
    }
    Ok((rasterize(&tree, size.as_uvec2()), variants))
}

fn parse(file: &Reading) -> Result<usvg::Tree> {
    let source = text::decode(file.name(), file.bytes())?;
    // This reader has a limit on depth, and usvg's recurses without one.
    let root = Element::parse(file.name(), &source)?;
    if root.descendants().any(|element| element.name == "text") {
        log::warn!("{}: text in an SVG is not drawn; convert it to paths", file.name());
    }

    // usvg would open any path on the machine.
    let (assets, from, failure) = (file.assets(), file.path(), Mutex::new(None));
    let decode_image = usvg::ImageHrefResolver::default_data_resolver();
    let resolve_string = |href: &str, options: &usvg::Options, _: &usvg::Resolvers| {
        let bytes = path::join(from, href).and_then(|path| assets.bytes(&path));
        let bytes = bytes.map_err(|error| *lock(&failure) = Some(error)).ok()?;
        let no_files = usvg::ImageHrefResolver {
            resolve_string: Box::new(|_, _, _| None),
            ..Default::default()
        };
        decode_image(
            "text/plain",
            Arc::new(bytes.into()),
            options,
            &usvg::Resolvers { image_href: no_files },
        )
    };
    let image_href =
        usvg::ImageHrefResolver { resolve_string: Box::new(resolve_string), ..Default::default() };
    let tree =
        usvg::Tree::from_str(&source, &usvg::Options::default(), &usvg::Resolvers { image_href });
    match lock(&failure).take() {
        Some(error) => Err(error.within(file.name())),
        None => tree.map_err(|cause| file.invalid(format!("the SVG image is damaged ({cause})"))),
    }
}

fn rasterize(tree: &usvg::Tree, size: UVec2) -> Bitmap {
    let mut pixmap = tiny_skia::Pixmap::new(size.x, size.y).expect("the size has been checked");
    let stretch = size.as_vec2() / vec2(tree.size().width(), tree.size().height());
    resvg::render(
        tree,
        tiny_skia::Transform::from_scale(stretch.x, stretch.y),
        &mut pixmap.as_mut(),
    );
    Bitmap { size, pixels: pixmap.data().as_chunks().0.to_vec() }.mapped(unpremultiply)
}
