//! Builds with Google's NDK, for a game that has C or C++ in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Library;
use crate::android::{Abi, MIN_API};

const CXX_RUNTIME: &str = "libc++_shared.so";

/// The folder with its `bin` and `sysroot`.
pub struct Ndk(PathBuf);

impl Ndk {
    pub fn open(root: &Path) -> Result<Self> {
        let hosts = fs::read_dir(std::path::absolute(root)?.join("toolchains/llvm/prebuilt"));
        let mut hosts = hosts.into_iter().flatten().flatten().map(|entry| entry.path());
        let found = hosts.find(|host| host.join("bin").is_dir()).map(Self);
        found.with_context(|| {
            format!("{} is not an Android NDK: it has no toolchains/llvm/prebuilt", root.display())
        })
    }

    /// Sets the linker, and the variables that the `cc` crate reads.
    pub fn configure(&self, cargo: &mut Command, abi: Abi) -> Result<()> {
        let triple = abi.target().replace("armv7-", "armv7a-");
        let script = if cfg!(windows) { ".cmd" } else { "" };
        let tool = |name: String| self.0.join("bin").join(name);
        let compiler = |name: &str| tool(format!("{triple}{MIN_API}-{name}{script}"));
        let clang = compiler("clang");
        ensure!(clang.is_file(), "the NDK has no {}; use NDK r23 or later", clang.display());

        let target = abi.target().replace('-', "_");
        cargo.env(format!("CARGO_TARGET_{}_LINKER", target.to_uppercase()), &clang);
        cargo.env(format!("CC_{target}"), clang).env(format!("CXX_{target}"), compiler("clang++"));
        cargo.env(format!("AR_{target}"), tool(format!("llvm-ar{}", std::env::consts::EXE_SUFFIX)));
        Ok(())
    }

    /// The C++ runtime, if `game` names it: phones have none that apps may use.
    pub fn runtime_for(&self, game: &[u8], abi: Abi) -> Result<Option<Library>> {
        if !game.windows(CXX_RUNTIME.len()).any(|bytes| bytes == CXX_RUNTIME.as_bytes()) {
            return Ok(None);
        }
        let triple = abi.target().replace("armv7-", "arm-");
        let path = self.0.join("sysroot/usr/lib").join(triple).join(CXX_RUNTIME);
        let contents =
            fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Some(Library { abi, name: CXX_RUNTIME.into(), contents }))
    }
}
