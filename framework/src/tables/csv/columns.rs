//! Matches the header's names with a row's fields.

use std::ops::Index;

use rustc_hash::FxHashSet;

use super::grid::{Filled, Grid};
use super::number::Notation;
use super::outline::Outline;
use crate::assets::xml::Place;
use crate::error::Result;
use crate::error::no_such;
use crate::tables::names::{self, Names, is_note};

pub(super) struct Columns<'a> {
    all: Vec<Column<'a>>,
    /// The one that holds a map's keys.
    pub key: Option<usize>,
    /// Those whose empty cells are read too.
    pub required: Vec<usize>,
    has_fields: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    /// As the header has it.
    pub name: &'a str,
    /// `None` if it is passed over.
    pub field: Option<&'a str>,
    pub notation: Notation,
}

impl<'a> Columns<'a> {
    pub fn new(file: &str, grid: &'a Grid, outline: Outline) -> Result<Self> {
        let error = |cell: &Filled, cause: String| Place(file.into(), cell.line()).error(cause);
        let last = grid.rows().flatten().map(Filled::column).max().unwrap_or(0);
        let unnamed = Column { name: "", field: None, notation: Notation::new(grid.delimiter) };
        let mut all = vec![unnamed; last + 1];
        let key = grid.rows().map(|row| row[0].column()).min().filter(|_| outline.is_keyed);

        let mut taken = FxHashSet::default();
        for cell in grid.row(0) {
            let name = grid.text(cell).trim();
            let field = field_for(name, outline.fields);
            if field.is_some_and(|field| !taken.insert(field)) {
                return Err(error(cell, format!("the column `{name}` is given twice")));
            }
            all[cell.column()] = Column { name, field, ..unnamed };
        }

        // While a field has no column, one that is passed over may have been meant for it.
        let unfilled =
            Vec::from_iter(outline.fields.iter().filter(|field| !taken.contains(*field)));
        let is_stray = |cell: &&Filled| {
            let Column { name, field, .. } = all[cell.column()];
            field.is_none() && !is_note(name) && key != Some(cell.column())
        };
        if let Some(cell) = grid.row(0).iter().find(is_stray).filter(|_| !unfilled.is_empty()) {
            let mut cause = no_such("field", all[cell.column()].name, unfilled);
            if !cause.ends_with('?') {
                cause += "; start a column's name with # if it only holds notes";
            }
            return Err(error(cell, cause));
        }

        for cell in grid.rows().skip(1).flatten() {
            if cell.column() >= grid.width(0) {
                let cause = format!(
                    "the row has more cells than the header; put quotes round a value that holds {:?}",
                    grid.delimiter
                );
                return Err(error(cell, cause));
            }
            all[cell.column()].notation.learn_from(grid.text(cell).trim());
        }
        Ok(Self { all, key, required: Vec::new(), has_fields: !outline.fields.is_empty() })
    }

    pub fn find(&self, field: &str) -> Option<usize> {
        self.all.iter().position(|column| column.field == Some(field))
    }

    /// Returns whether that changes anything. Rows that are not one plain struct can differ in what
    /// they need, so nothing is required of them all.
    pub fn require(&mut self, column: usize) -> bool {
        let is_new = self.has_fields && !self.required.contains(&column);
        self.required.extend(is_new.then_some(column));
        is_new
    }
}

fn field_for(name: &str, fields: Names) -> Option<&str> {
    match fields {
        [] => Some(name).filter(|name| !name.starts_with('#')),
        _ => names::find(name, fields),
    }
}

impl<'a> Index<usize> for Columns<'a> {
    type Output = Column<'a>;

    fn index(&self, column: usize) -> &Column<'a> {
        &self.all[column]
    }
}
