//! Finds the delimiter, and the row that names the columns.

use std::cmp::Reverse;

use super::grid::{Filled, Grid};
use crate::assets::xml::Place;
use crate::error::Result;
use crate::tables::names::{self, Names};

/// The first wins where they do equally well.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
const ROWS_SEARCHED: usize = 20;

/// The grid whose first row is the header.
pub(super) fn grid_from_header(name: &str, mut text: String, fields: Names) -> Result<Grid> {
    text.push('\n');
    let stated = take_stated_delimiter(&mut text);
    let delimiters = if stated.is_some() { stated.as_slice() } else { &DELIMITERS };
    let (delimiter, header) = likeliest_header(name, &text, delimiters, fields);
    let mut grid = Grid::split(name, &text, delimiter, usize::MAX);
    if let Some(fault) = grid.fault.take() {
        return Err(fault);
    }
    if grid.row_count() == 0 {
        return Err(Place(name.into(), 1).error("it is empty; a first row must name the columns"));
    }
    // More than a title is likely a row that a sort has moved, which must not be lost.
    let is_title = |row: &[Filled]| {
        (row.len() == 1 && grid.row(header).len() > 1) || grid.text(&row[0]).starts_with('#')
    };
    if let Some(row) = grid.rows().take(header).find(|row| !is_title(row)) {
        let cause = format!(
            "this row is above the names of the columns, on line {}; move it, or start it with #",
            grid.row(header)[0].line()
        );
        return Err(Place(name.into(), row[0].line()).error(cause));
    }
    grid.drop_first_rows(header);
    Ok(grid)
}

/// The delimiter and row that name the most fields, or else the delimiter that best splits the first row.
fn likeliest_header(name: &str, text: &str, delimiters: &[char], fields: Names) -> (char, usize) {
    let mut candidates = Vec::new();
    for &delimiter in delimiters {
        let top = Grid::split(name, text, delimiter, ROWS_SEARCHED);
        for (index, row) in top.rows().enumerate() {
            let is_field = |cell: &&Filled| names::find(top.text(cell).trim(), fields).is_some();
            let named = row.iter().filter(is_field).count();
            if named > 0 || (index == 0 && top.width(0) > 1) {
                let rank = (Reverse(named), row[0].line(), Reverse(row.len()));
                candidates.push((rank, (delimiter, index)));
            }
        }
    }
    candidates
        .into_iter()
        .min_by_key(|(rank, _)| *rank)
        .map_or((delimiters[0], 0), |(_, best)| best)
}

/// Excel's `sep=;`. Its line stays, empty, so that the others keep their numbers.
fn take_stated_delimiter(text: &mut String) -> Option<char> {
    let length = text.find('\n')?;
    let (word, rest) = text[..length].trim_start_matches('"').split_at_checked(4)?;
    let delimiter = rest.chars().next().filter(|letter| letter.is_ascii() && *letter != '"')?;
    let is_alone = rest.chars().all(|letter| [delimiter, '"', ' '].contains(&letter));
    (word.eq_ignore_ascii_case("sep=") && is_alone).then(|| {
        text.drain(..length);
        delimiter
    })
}
