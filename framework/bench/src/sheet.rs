//! One texture with all that a workload draws.

use crate::workload::{self, ASCENT, FONT_SIZE, SPRITE_SIDE, Workload};

/// As many as there are ASCII codes.
pub const CELLS: u8 = 128;
pub const LETTER_WIDTH: f32 = 9.0;

/// A row of cells: the workload's images, or a letter for each ASCII code.
pub fn texels(workload: Workload, cells: u8) -> Vec<[u8; 4]> {
    let font = fontdue::Font::from_bytes(dejavu::sans_mono::regular(), Default::default())
        .expect("it is a font");
    let letters =
        Vec::from_iter((0..cells).map(|code| font.rasterize(code.into(), FONT_SIZE.into())));
    let letter_pixel = |cell: u8, x: u32, y: u32| {
        let (shape, coverage) = &letters[usize::from(cell)];
        let (x, y) =
            (x as i32 - shape.xmin, y as i32 - (ASCENT as i32 - shape.height as i32 - shape.ymin));
        let is_inside =
            (0..shape.width as i32).contains(&x) && (0..shape.height as i32).contains(&y);
        [255, 255, 255, if is_inside { coverage[y as usize * shape.width + x as usize] } else { 0 }]
    };
    let places = (0..SPRITE_SIDE)
        .flat_map(|y| (0..cells).flat_map(move |cell| (0..SPRITE_SIDE).map(move |x| (cell, x, y))));
    let pixel = |(cell, x, y)| {
        if workload == Workload::Labels {
            letter_pixel(cell, x, y)
        } else {
            workload::sprite_pixel(cell % workload.images(), x, y)
        }
    };
    places.map(pixel).collect()
}
