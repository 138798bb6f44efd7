//! Runs cargo, and keeps the linker's output back for a better message.

use std::io::{self, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{error, fmt, fs};

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Message, PackageId};

#[derive(Debug)]
pub enum Failure {
    /// The compiler's errors have been shown.
    Compiling,
    /// What the linker said has not.
    Linking { krate: String, output: String },
    /// Cargo has said why. A build script is the usual cause.
    Other,
}

pub struct Built {
    pub program: Vec<u8>,
    /// The assets that stay outside it, each by its path from its package's folder.
    pub external: Vec<(PackageId, String)>,
}

pub fn message_format() -> &'static str {
    match io::stderr().is_terminal() {
        true => "--message-format=json-diagnostic-rendered-ansi",
        false => "--message-format=json",
    }
}

/// If cargo ran, the error is a [`Failure`].
pub fn run(mut cargo: Command) -> Result<Built> {
    let mut child = cargo.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;
    let messages = BufReader::new(child.stdout.take().context("cargo has no output")?);
    let (mut built, mut failure) = (None, None);
    let mut external = Vec::new();
    for message in Message::parse_stream(messages) {
        match message? {
            Message::CompilerArtifact(artifact) => built = artifact.executable.or(built),
            Message::BuildScriptExecuted(script) => {
                let ids = script.env.iter().find(|(name, _)| name == "FOOTLIGHT_ASSETS");
                let list = ids
                    .map(|(_, ids)| fs::read_to_string(Path::new(ids).with_extension("external")));
                let list = list
                    .transpose()
                    .context("footlight-build is older than this tool; update it")?
                    .unwrap_or_default();
                external.extend(
                    list.split_terminator('\0')
                        .map(|path| (script.package_id.clone(), path.into())),
                );
            }
            Message::CompilerMessage(said) => match linker_output(&said.message) {
                Some(output) => {
                    failure = Some(Failure::Linking { krate: said.target.name, output })
                }
                None => {
                    eprint!("{}", said.message.rendered.unwrap_or_default());
                    if said.message.level == DiagnosticLevel::Error {
                        failure.get_or_insert(Failure::Compiling);
                    }
                }
            },
            _ => {}
        }
    }
    if !child.wait()?.success() {
        return Err(failure.unwrap_or(Failure::Other).into());
    }
    let program = PathBuf::from(built.context("cargo built no program")?);
    Ok(Built { program: crate::output::read(&program)?, external })
}

/// The last note is the linker's own text; those before it hold its command line.
fn linker_output(diagnostic: &Diagnostic) -> Option<String> {
    let is_link_error = diagnostic.level == DiagnosticLevel::Error
        && ["linking with ", "linker `"].iter().any(|start| diagnostic.message.starts_with(start));
    let mut notes = diagnostic.children.iter().map(|note| note.message.as_str());
    let said = notes.rfind(|note| note.contains("error: "));
    is_link_error.then(|| said.unwrap_or(&diagnostic.message).trim().into())
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Linking { krate, output } => write!(f, "`{krate}` did not link:\n{output}"),
            Self::Compiling | Self::Other => f.write_str("the game did not build; see above"),
        }
    }
}

impl error::Error for Failure {}
