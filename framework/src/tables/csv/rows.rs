//! Hands serde the rows, as a list or as a map, and each row's cells under their fields' names.

use rustc_hash::FxHashMap;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{
    DeserializeSeed, Deserializer, Error as _, Expected, MapAccess, SeqAccess, Visitor,
};

use super::Read;
use super::cell::Cell;
use super::columns::Columns;
use super::grid::{Filled, Grid};
use crate::prefab::notation::ReadError;
use crate::tables::names::Names;

pub(super) struct Rows<'de> {
    /// The one that was last handed out, which at first is the header.
    row: Row<'de>,
    index: usize,
    /// The line of each key so far.
    keys: FxHashMap<&'de str, usize>,
}

#[derive(Clone, Copy)]
struct Row<'de> {
    grid: &'de Grid,
    columns: &'de Columns<'de>,
    cells: &'de [Filled],
}

impl<'de> Rows<'de> {
    pub fn new(grid: &'de Grid, columns: &'de Columns) -> Self {
        Self { row: Row { grid, columns, cells: grid.row(0) }, index: 0, keys: Default::default() }
    }

    /// A row that holds only notes is as good as blank.
    fn advance(&mut self) -> Option<Row<'de>> {
        let Row { grid, columns, .. } = self.row;
        let is_read = |column| columns[column].field.is_some() || columns.key == Some(column);
        self.index = (self.index + 1..grid.row_count())
            .find(|row| grid.row(*row).iter().map(Filled::column).any(is_read))?;
        self.row.cells = grid.row(self.index);
        Some(self.row)
    }
}

impl<'de> Deserializer<'de> for Rows<'de> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Read<V::Value> {
        let list = visitor.visit_seq(&mut self)?;
        let refuse =
            |extra: Row| Err(ReadError::custom("there are too many rows").at(extra.line()));
        self.advance().map_or(Ok(list), refuse)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, _: Names, _: V) -> Read<V::Value> {
        let cause = format!("the file holds rows, so load it as a `Vec<{name}>` or as a map");
        Err(ReadError::custom(cause))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct seq tuple tuple_struct enum identifier ignored_any
    }
}

impl<'de> SeqAccess<'de> for Rows<'de> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.advance().map(|row| row.read(seed)).transpose()
    }
}

impl<'de> MapAccess<'de> for Rows<'de> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(row) = self.advance() else { return Ok(None) };
        let refuse = |cause: &str| Err(ReadError::custom(cause).at(row.line()));
        if row.columns.key != Some(row.cells[0].column()) {
            return refuse("the first cell is empty, and it must name the row");
        }
        let key = row.cell(&row.cells[0]).trimmed();
        match self.keys.insert(key.text, row.line()) {
            Some(line) => refuse(&format!("`{}` is given twice, first on line {line}", key.text)),
            None => key.read(seed).map(Some),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        self.row.read(seed)
    }
}

impl<'de> Row<'de> {
    fn line(self) -> usize {
        self.cells[0].line()
    }

    fn read<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self).map_err(|error| error.at(self.line()))
    }

    fn cell(self, cell: &Filled) -> Cell<'de> {
        Cell { text: self.grid.text(cell), line: cell.line(), column: &self.columns[cell.column()] }
    }

    fn fields(self) -> Fields<'de, impl Iterator<Item = Cell<'de>>> {
        let is_empty = move |column: &&usize| {
            self.cells.binary_search_by_key(*column, Filled::column).is_err()
        };
        let empty = self.columns.required.iter().filter(is_empty);
        let empty = empty.map(move |column| Cell {
            text: "",
            line: self.line(),
            column: &self.columns[*column],
        });
        Fields {
            cells: self.cells.iter().map(move |cell| self.cell(cell)).chain(empty),
            last: None,
        }
    }
}

impl<'de> Deserializer<'de> for Row<'de> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.fields())
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        // A struct with a flattened field asks for a map too, and may have a field for its key.
        let is_struct = || (&visitor as &dyn Expected).to_string().starts_with("struct ");
        let mut fields = self.fields();
        if self.columns.key.is_some() && !is_struct() {
            fields.cells.next();
        }
        visitor.visit_map(fields)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, _: V) -> Read<V::Value> {
        Err(ReadError::custom("a row's cells have names, so load it as a struct or as a map"))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct tuple_struct struct enum identifier ignored_any
    }
}

struct Fields<'de, I> {
    cells: I,
    last: Option<Cell<'de>>,
}

impl<'de, I: Iterator<Item = Cell<'de>>> MapAccess<'de> for Fields<'de, I> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.last = self.cells.find(|cell| cell.column.field.is_some());
        let field = self.last.and_then(|cell| cell.column.field);
        field.map(|field| seed.deserialize(BorrowedStrDeserializer::new(field))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        self.last.expect("serde asks for a key before its value").read(seed)
    }
}
