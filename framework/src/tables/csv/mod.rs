//! CSV, as spreadsheets save it.
//!
//! The type is asked for its `outline`, which helps to find the `header`. The text is split into a
//! `grid`, whose `columns` are matched with the fields. serde is then handed the `rows`, and each `cell`.

mod cell;
mod columns;
mod grid;
mod header;
mod number;
mod outline;
mod rows;

use serde::de::DeserializeOwned;

use crate::assets::xml::Place;
use crate::error::Result;
use crate::prefab::notation::{Cause, ReadError};
use columns::Columns;
use outline::Outline;
use rows::Rows;

/// Its error's `node` is a line of the file.
type Read<T> = Result<T, ReadError>;

pub(super) fn read<T: DeserializeOwned>(name: &str, text: String) -> Result<T> {
    let place = |line| Place(name.into(), line);
    let outline = Outline::of::<T>();
    let grid = header::grid_from_header(name, text, outline.fields)?;
    let mut columns = Columns::new(name, &grid, outline)?;
    loop {
        let ReadError { cause, node } = match T::deserialize(Rows::new(&grid, &columns)) {
            Ok(table) => return Ok(table),
            Err(error) => error,
        };
        let line = node.unwrap_or_default();
        let Cause::Missing(field) = cause else { return Err(place(line).error(cause)) };
        // Empty cells are left out, so that defaults apply. Only this error tells that a field has
        // none, and it may yet be a text, which can be empty.
        match columns.find(field) {
            Some(column) if columns.require(column) => {}
            Some(_) => return Err(place(line).error(format!("the cell is empty (in `{field}`)"))),
            None => return Err(place(line).error(format!("the column `{field}` is missing"))),
        }
    }
}
