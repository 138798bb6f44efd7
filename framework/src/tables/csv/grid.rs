//! Splits the text into rows of cells. Empty cells and rows take no room.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::assets::xml::Place;
use crate::error::Error;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

pub(super) struct Grid {
    pub delimiter: char,
    /// What ended the splitting early, if anything did.
    pub fault: Option<Error>,
    /// That of every cell, unquoted.
    text: String,
    cells: Vec<Filled>,
    rows: Vec<Row>,
}

struct Row {
    cells: Range<u32>,
    /// How many cells it has, with the empty ones.
    width: u32,
}

/// A cell that holds something.
pub(super) struct Filled {
    column: u32,
    line: u32,
    text: Range<u32>,
}

impl Filled {
    pub fn column(&self) -> usize {
        self.column as usize
    }

    pub fn line(&self) -> usize {
        self.line as usize
    }
}

impl Grid {
    /// `source` ends with a line feed.
    pub fn split(name: &str, source: &str, delimiter: char, most_rows: usize) -> Self {
        let (text, cells, rows) = Default::default();
        let mut grid = Self { delimiter, fault: None, text, cells, rows };
        grid.fault = grid.fill(name, source, most_rows).err();
        grid
    }

    fn fill(&mut self, name: &str, mut rest: &str, most_rows: usize) -> Result<(), Error> {
        let delimiter = self.delimiter;
        let mut reader = ReaderBuilder::new()
            .delimiter(delimiter as u8)
            .terminator(Terminator::Any(b'\n'))
            .build();
        let mut buffer = vec![0; rest.len()];
        let (mut line, mut column) = (1, 0);
        while self.rows.len() < most_rows {
            // People put a space after a comma, and a quote that follows still opens the cell.
            let is_padding = |letter: char| match letter {
                '\n' => column == 0,
                _ => letter != delimiter && (letter.is_whitespace() || letter == '\u{feff}'),
            };
            let start = rest.trim_start_matches(is_padding);
            line += line_breaks(&rest[..rest.len() - start.len()]);
            if start.is_empty() {
                break;
            }
            let place = || Place(name.into(), line);
            let (result, read, written) = reader.read_field(start.as_bytes(), &mut buffer);
            let ReadFieldResult::Field { record_end } = result else {
                return Err(place().error("the quote that opens a cell here is never closed"));
            };
            let unquoted = String::from_utf8_lossy(&buffer[..written]);
            let Some(text) = without_padding(&start[..read - 1], &unquoted) else {
                let cause =
                    "a cell goes on after its closing quote; write a quote inside quotes twice";
                return Err(place().error(cause));
            };
            if !text.trim().is_empty() {
                if column >= MAX_COLUMNS {
                    return Err(
                        place().too_large(format!("there are more than {MAX_COLUMNS} columns"))
                    );
                }
                self.add_cell(text, column, line);
            }
            line += line_breaks(&start[..read]);
            (rest, column) = (&start[read..], column + 1);
            if record_end {
                self.end_row(column);
                column = 0;
            }
        }
        Ok(())
    }

    fn add_cell(&mut self, text: &str, column: usize, line: usize) {
        let start = self.text.len() as u32;
        self.text += text;
        let text = start..self.text.len() as u32;
        self.cells.push(Filled { column: column as u32, line: line as u32, text });
    }

    fn end_row(&mut self, width: usize) {
        let cells = self.rows.last().map_or(0, |row| row.cells.end)..self.cells.len() as u32;
        if !cells.is_empty() {
            self.rows.push(Row { cells, width: width as u32 });
        }
    }

    pub fn drop_first_rows(&mut self, count: usize) {
        self.rows.drain(..count);
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// It has at least one cell.
    pub fn row(&self, row: usize) -> &[Filled] {
        let Range { start, end } = self.rows[row].cells;
        &self.cells[start as usize..end as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Filled]> {
        (0..self.row_count()).map(|row| self.row(row))
    }

    pub fn width(&self, row: usize) -> usize {
        self.rows[row].width as usize
    }

    pub fn text(&self, cell: &Filled) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }
}

/// Spaces inside quotes stay. `None` for a stray quote, after which csv-core would join rows in silence.
fn without_padding<'a>(raw: &str, unquoted: &'a str) -> Option<&'a str> {
    let Some(quoted) = raw.strip_prefix('"') else { return Some(unquoted.trim_end()) };
    let inside = quoted.trim_end().strip_suffix('"')?;
    let padding = &quoted[inside.len() + 1..];
    let is_sound = inside.split("\"\"").all(|part| !part.contains('"'));
    unquoted.strip_suffix(padding).filter(|_| is_sound)
}

fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|byte| *byte == b'\n').count()
}
