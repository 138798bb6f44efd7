//! How large the demo's program is on the web.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::Outcome;
use crate::tools::{run, source};

const CODE_SECTION: u8 = 10;

/// The bytes of `game.wasm`, and of its code section.
fn measure() -> Outcome<[usize; 2]> {
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO"));
    // As in the tests, that names a cargo with the web's target if the usual one has none.
    if let Some(cargo) = std::env::var_os("CROSS_CARGO") {
        let tools = Path::new(&cargo).parent().map(Into::into);
        let path = std::env::var_os("PATH").unwrap_or_default();
        command = Command::new(&cargo);
        command.env(
            "PATH",
            std::env::join_paths(tools.into_iter().chain(std::env::split_paths(&path)))?,
        );
        command.env("CARGO", cargo);
    }
    command.args(["footlight", "web", "--release", "--package", "emberfield", "--out"]);
    run(command.arg(folder.path()).current_dir(source("../..")))?;
    let module = std::fs::read(folder.path().join("game.wasm"))?;
    Ok([module.len(), code_bytes(&module).ok_or("game.wasm has no code section")?])
}

/// After the header, each section is its id, its length in LEB128, and its contents.
fn code_bytes(module: &[u8]) -> Option<usize> {
    let mut sections = module.strip_prefix(b"\0asm\x01\0\0\0")?;
    loop {
        let (&id, rest) = sections.split_first()?;
        let (digits, rest) = rest.split_at(rest.iter().position(|byte| byte & 0x80 == 0)? + 1);
        let length = digits.iter().rfold(0, |high, byte| high << 7 | usize::from(byte & 0x7f));
        sections = rest.get(length..)?;
        if id == CODE_SECTION {
            return Some(length);
        }
    }
}

pub fn report() -> Outcome<()> {
    let [whole, code] = measure()?;
    println!("| Emberfield | Bytes |\n| --- | --- |");
    println!("| `game.wasm` | {whole} |\n| Its code section | {code} |");
    Ok(())
}

pub fn json() -> Outcome<Value> {
    let [whole, code] = measure()?;
    Ok(json!({ "bytes": whole, "code_bytes": code }))
}
