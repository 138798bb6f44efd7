//! Links the game's program as the shared library that the activity loads.

mod ndk;
mod stubs;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Error, Result, anyhow};
pub use ndk::Ndk;

use super::{Abi, MIN_API, PAGE_BYTES};
use crate::build::{self, Built, Failure};
use crate::project::Project;

/// The game is `libmain.so`, which no library of Android's is called.
const LIBRARY_NAME: &str = "main";

/// Footlight's and the game's own JNI functions. miniquad's start with `Java_qu`; leaving them
/// out lets the linker drop its Android loop.
const EXPORTS: &str = "{ global: Java_[!q]*; Java_q[!u]*; local: *; };";

pub struct Library {
    pub abi: Abi,
    pub name: String,
    pub contents: Vec<u8>,
}

impl Library {
    /// Its place under a package's `lib` folder.
    pub fn path(&self) -> String {
        format!("{}/{}", self.abi.name(), self.name)
    }
}

/// The build, with the game's library and any that it needs beside it.
pub fn build(project: &Project, abi: Abi, ndk: Option<&Ndk>) -> Result<(Built, Vec<Library>)> {
    let name = format!("lib{LIBRARY_NAME}.so");
    let exports = project.output_folder().join("exports.map");
    crate::output::write(&exports, EXPORTS.as_bytes())?;
    let mut for_linker: Vec<OsString> = vec![
        format!("--soname={name}").into(),
        joined("--version-script=", &exports),
        "--undefined-glob=Java_org_footlight_*".into(),
        // A function that the oldest Android lacks fails here, and not on a player's phone.
        "--no-undefined".into(),
        format!("-zmax-page-size={PAGE_BYTES}").into(),
        format!("-zcommon-page-size={PAGE_BYTES}").into(),
        "--build-id=sha1".into(),
    ];
    // Android reads this form, a tenth the size, from API 23. Emulators keep the plain one, which more tools read.
    if abi != Abi::X86_64 {
        for_linker.push("--pack-dyn-relocs=android".into());
    }
    // A release build follows its profile, whose `strip = true` this flag would weaken.
    if !project.release {
        for_linker.push("--strip-debug".into());
    } else if ndk.is_none() {
        // Rust lets functions that are the same share an address, and C does not.
        for_linker.push("--icf=all".into());
        // Nothing in the game unwinds, and Android's crash dumper reads the tables without their index.
        for_linker.push("--no-eh-frame-hdr".into());
    }

    let mut cargo = project.cargo(Some(abi.target()));
    let profile = if project.release { "release" } else { "dev" };
    cargo.args([
        "--config",
        &format!("profile.{profile}.panic='abort'"),
        "--",
        "-Clink-arg=-shared",
    ]);
    if let Some(ndk) = ndk {
        ndk.configure(&mut cargo, abi)?;
        for_linker = for_linker.into_iter().flat_map(|flag| ["-Xlinker".into(), flag]).collect();
    } else {
        cargo
            .arg(joined("-Clinker=", &project.toolchain.rust_lld()?))
            .arg("-Clinker-flavor=ld.lld");
        cargo.arg(joined("-Lnative=", &stubs::folder(project, abi)?));
        for_linker.push("--no-pie".into());
    }
    cargo.args(for_linker.iter().map(|argument| joined("-Clink-arg=", argument.as_ref())));

    let built = build::run(cargo).map_err(|error| match ndk {
        Some(_) => error,
        None => explain(error, &project.users_of("cc")),
    })?;
    let contents = built.program.clone();
    let runtime = ndk.map(|ndk| ndk.runtime_for(&contents, abi)).transpose()?.flatten();
    Ok((built, [Library { abi, name, contents }].into_iter().chain(runtime).collect()))
}

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}

/// Says what to do about a build without an NDK that failed. `c_users` depend on a C compiler.
fn explain(error: Error, c_users: &[&str]) -> Error {
    const WITH_NDK: &str = "pass --ndk with the folder of an Android NDK";
    let named_after = |output: &str, start: &str| {
        let names = output.lines().filter_map(|line| Some(line.split_once(start)?.1.trim()));
        Vec::from_iter(names).join(", ")
    };
    match error.downcast_ref() {
        Some(Failure::Linking { krate, output }) => {
            let functions = named_after(output, "undefined symbol: ");
            let libraries = named_after(output, "unable to find library -").replace(", l", ", lib");
            if !output.contains("rust-lld") {
                anyhow!(
                    "`{krate}` is also built as a library for C; remove `cdylib` from its crate-type, or {WITH_NDK}"
                )
            } else if let Some(libraries) = libraries.strip_prefix('l') {
                anyhow!(
                    "the game links with lib{libraries}. If Android has that, name it and its functions in \
                     `package.metadata.footlight.android-imports`; if not, {WITH_NDK}"
                )
            } else if output.contains("duplicate symbol: JNI_OnLoad") {
                anyhow!(
                    "a game cannot define `JNI_OnLoad`, since miniquad does; export `Java_…` functions instead"
                )
            } else if !functions.is_empty() {
                anyhow!(
                    "the game calls {functions}, which is not among the usual functions of Android's API {MIN_API}. \
                     If that API has it, add it to `package.metadata.footlight.android-imports`; \
                     if it is from C code, {WITH_NDK}"
                )
            } else {
                error
            }
        }
        Some(Failure::Other) if !c_users.is_empty() => {
            anyhow!("{error}. If the cause is C code in {}, {WITH_NDK}", c_users.join(" or "))
        }
        _ => error,
    }
}
