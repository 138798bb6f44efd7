//! `cargo footlight doctor`.

use anyhow::{Result, ensure};

use crate::android::{Abi, Adb};
use crate::toolchain::Toolchain;
use crate::web;

pub fn run() -> Result<()> {
    let toolchain = Toolchain::current();
    let target = |name: &str| toolchain.require_target(name).map(|()| name.to_owned());
    let needed = [
        ("Rust", toolchain.version()),
        ("Android builds", target(Abi::Arm64.target())),
        ("Android's linker", toolchain.rust_lld_version()),
        ("Web builds", target(web::TARGET)),
    ];
    let optional = [
        ("Installing on a phone", Adb::find().map(|adb| adb.to_string())),
        ("Android emulators", target(Abi::X86_64.target())),
        ("32-bit phones", target(Abi::Arm32.target())),
    ];
    for (checks, lack) in [(&needed[..], "missing"), (&optional[..], "optional")] {
        for (subject, result) in checks {
            match result {
                Ok(found) => println!("ok        {subject}: {found}"),
                Err(remedy) => println!("{lack:9} {subject}: {remedy:#}"),
            }
        }
    }
    ensure!(needed.iter().all(|(_, result)| result.is_ok()), "something is missing; see above");
    Ok(())
}
