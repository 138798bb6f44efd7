//! The arguments of `cargo footlight view`, which passes them on.

use std::path::PathBuf;

use anyhow::{Context, Result};
use lexopt::Arg::{Long, Value};

pub struct Options {
    pub file: PathBuf,
    pub out: Option<PathBuf>,
    pub json: bool,
    pub root: Option<PathBuf>,
}

impl Options {
    pub fn from_arguments() -> Result<Self> {
        let (mut file, mut out, mut json, mut root) = (None, None, false, None);
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("out") => out = Some(parser.value()?.into()),
                Long("json") => json = true,
                Long("root") => root = Some(parser.value()?.into()),
                Value(path) if file.is_none() => file = Some(path.into()),
                _ => return Err(argument.unexpected().into()),
            }
        }
        let file = file.context("name a file; see `cargo footlight view --help`")?;
        Ok(Self { file, out, json, root })
    }
}
