//! A zip of one folder, whose program has its icon and opens no console.

use anyhow::{Context, Result};
use editpe::Image;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use zip::write::SimpleFileOptions;

use super::{Game, under};
use crate::settings::Settings;
use crate::{icon, output};

const ICON_SIDES: [u32; 5] = [16, 32, 48, 64, 256];

pub(super) fn pack(game: Game) -> Result<Vec<u8>> {
    let mut program =
        Image::parse(game.program).context("cannot read the program that was built")?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico(game.settings)?)?;
    program.set_resource_directory(resources)?;
    program.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let program = (format!("{}.exe", game.name), program.data().into());
    output::zip(&under(game.name, [program].into_iter().chain(game.payload)), |_| {
        SimpleFileOptions::default()
    })
}

/// A list of pictures, and then each as a PNG.
fn ico(settings: &Settings) -> Result<Vec<u8>> {
    let (mut list, mut pictures) = (vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0], Vec::new());
    for side in ICON_SIDES {
        let (png, start) =
            (icon::plain_png(settings, side)?, 6 + 16 * ICON_SIDES.len() + pictures.len());
        // A side of 256 is written as 0. There is one plane, of 32 bits.
        list.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        list.extend([png.len(), start].iter().flat_map(|number| (*number as u32).to_le_bytes()));
        pictures.extend(png);
    }
    Ok([list, pictures].concat())
}
