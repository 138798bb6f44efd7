//! Picks the reader by a file's extension, and holds the file to that reader's limit.

use serde::de::DeserializeOwned;

use super::csv;
use super::strict::Checked;
use crate::assets::text;
use crate::error::{Error, ErrorKind, Result};
use crate::prefab::notation::{Span, read_whole};

const MAX_MIB: usize = 32;
/// RON is first taken apart into a tree, which is many times the size of its text.
const MAX_RON_MIB: usize = 8;

pub(super) fn read<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T> {
    let text = |most_mib: usize| {
        if bytes.len() > most_mib << 20 {
            let cause = format!("the file is larger than the limit of {most_mib} MiB");
            return Err(Error::new(ErrorKind::TooLarge, name, cause));
        }
        text::decode(name, bytes)
    };
    match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "ron" => read_whole(&Span::of_text(name, text(MAX_RON_MIB)?, true)?),
        "json" => text::parse_json(name, &text(MAX_MIB)?, "what the game expects")
            .map(|Checked(value)| value),
        // Excel gives its two formats with tabs the extension `.txt`.
        "csv" | "tsv" | "txt" => csv::read(name, text(MAX_MIB)?),
        _ => {
            let cause = "a table's name must end in .ron, .json, .csv, .tsv or .txt";
            Err(Error::new(ErrorKind::InvalidData, name, cause))
        }
    }
}
