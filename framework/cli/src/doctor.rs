//! `cargo footlight doctor`.

use anyhow::{Result, ensure};

use crate::toolchain::Toolchain;
use crate::web;

pub fn run() -> Result<()> {
    let toolchain = Toolchain::current();
    let checks = [
        ("Rust", toolchain.version()),
        ("Web builds", toolchain.require_target(web::TARGET).map(|()| web::TARGET.into())),
    ];
    for (subject, result) in &checks {
        match result {
            Ok(found) => println!("ok       {subject}: {found}"),
            Err(remedy) => println!("missing  {subject}: {remedy:#}"),
        }
    }
    ensure!(checks.iter().all(|(_, result)| result.is_ok()), "something is missing; see above");
    Ok(())
}
