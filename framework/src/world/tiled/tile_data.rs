//! The cells of a tile layer, in every encoding, within limits.

use std::io::Read;

use base64::Engine;
use glam::{IVec2, UVec2, ivec2, uvec2};

use crate::assets::xml::Element;
use crate::error::Result;
use crate::world::Tile;
use crate::world::tiles::{CHUNK_SIDE, Cells, MAX_CELL};

const MAX_LAYER_CELLS: u64 = 4_096 * 4_096;
const MAX_MAP_CELLS: u64 = 4 * MAX_LAYER_CELLS;

/// A `data` or `chunk` element, and the cells that it covers.
struct Block<'a> {
    element: &'a Element,
    first: IVec2,
    size: UVec2,
}

fn blocks(layer: &Element) -> Result<Vec<Block<'_>>> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let block = |element, sized: &Element| {
        let first = ivec2(sized.number_or("x", 0)?, sized.number_or("y", 0)?);
        let size = uvec2(sized.number("width")?, sized.number("height")?);
        let (start, end) = (first.as_vec2(), first.as_vec2() + size.as_vec2());
        if start.abs().max(end.abs()).max_element() > MAX_CELL as f32 {
            let cause = format!("a cell can be at most {MAX_CELL} from the origin");
            return Err(sized.place.too_large(cause));
        }
        Ok(Block { element, first, size })
    };
    if !data.text.trim().is_empty() || data.child("tile").is_some() {
        Ok(vec![block(data, layer)?])
    } else {
        data.children_named("chunk").map(|chunk| block(chunk, chunk)).collect()
    }
}

/// Refuses a map that is too large before any of it is decoded.
pub(super) fn check_size(map: &Element) -> Result<()> {
    let mut in_map = 0;
    for layer in map.descendants().filter(|element| element.name == "layer") {
        // Cells are kept in whole chunks.
        let kept = |side: u32| u64::from(side).next_multiple_of(CHUNK_SIDE as u64);
        let in_layer =
            blocks(layer)?.iter().map(|block| kept(block.size.x) * kept(block.size.y)).sum::<u64>();
        in_map += in_layer;
        if in_layer > MAX_LAYER_CELLS || in_map > MAX_MAP_CELLS {
            let cause = format!(
                "a layer can have {MAX_LAYER_CELLS} cells, and a map {MAX_MAP_CELLS} in all"
            );
            return Err(layer.place.too_large(cause));
        }
    }
    Ok(())
}

/// Such as `base64+zlib`.
pub(super) fn encoding(layer: &Element) -> Option<String> {
    let data = layer.child("data")?;
    let encoding = data.get("encoding").unwrap_or("xml");
    Some(match data.get("compression") {
        None | Some("") => encoding.into(),
        Some(compression) => format!("{encoding}+{compression}"),
    })
}

pub(super) fn read(layer: &Element) -> Result<Cells> {
    let (mut cells, encoding) = (Cells::default(), encoding(layer).unwrap_or_default());
    let name = layer.get("name").unwrap_or_default();
    for Block { element, first, size } in blocks(layer)? {
        let count = size.element_product() as usize;
        let damaged =
            |cause| element.place.error(format!("the tiles of the layer {name:?} {cause}"));
        let ids = decode(element, &encoding, count).map_err(damaged)?;
        if ids.len() != count {
            let amount = if ids.len() < count { "few" } else { "many" };
            return Err(damaged(format!("are too {amount} for {}×{} cells", size.x, size.y)));
        }
        for (index, id) in (0..).zip(ids) {
            if let Some(tile) = Tile::from_bits(id) {
                cells.set(first + uvec2(index % size.x, index / size.x).as_ivec2(), Some(tile));
            }
        }
    }
    Ok(cells)
}

/// Stops one past `count`.
fn decode(element: &Element, encoding: &str, count: usize) -> Result<Vec<u32>, String> {
    // Some tools write a flipped tile's id as a negative number.
    let id = |text: &str| {
        let id = text.parse().or_else(|_| text.parse().map(i32::cast_unsigned));
        id.map_err(|_| {
            format!("include {:?}, which is no id", String::from_iter(text.chars().take(20)))
        })
    };
    let compression = match encoding.strip_prefix("base64") {
        Some(compression) => compression,
        None if encoding == "xml" => {
            let ids = element.children.iter().map(|tile| tile.get("gid").unwrap_or("0"));
            return ids.map(id).collect();
        }
        None if matches!(encoding, "csv" | "array") => {
            let words = element.text.split(|letter: char| letter == ',' || letter.is_whitespace());
            return words.filter(|word| !word.is_empty()).take(count + 1).map(id).collect();
        }
        None => return Err(unknown(encoding)),
    };
    let packed = base64::engine::general_purpose::STANDARD
        .decode(String::from_iter(element.text.split_whitespace()));
    let packed = packed.map_err(|cause| damaged(&cause))?;
    let unpacked = unpack(&packed, compression)?;
    let mut bytes = Vec::new();
    let most_bytes = 4 * (count as u64 + 1);
    unpacked.take(most_bytes).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

/// `compression` is empty, or such as `+zlib`.
pub(crate) fn unpack<'a>(
    packed: &'a [u8],
    compression: &str,
) -> Result<Box<dyn Read + 'a>, String> {
    Ok(match compression {
        "" => Box::new(packed),
        "+zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "+gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "+zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?,
        ),
        _ => return Err(unknown(&format!("base64{compression}"))),
    })
}

fn damaged(cause: &dyn std::fmt::Display) -> String {
    format!("are cut off or damaged ({cause})")
}

fn unknown(encoding: &str) -> String {
    format!("are in the unknown encoding {encoding:?}")
}
