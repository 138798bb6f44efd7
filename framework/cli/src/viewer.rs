//! Gets the viewer's program. It holds the whole framework, so it is built only when it is first needed.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::toolchain::Toolchain;

const PACKAGE: &str = "footlight-viewer";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// One that was built or installed beside this tool, or else the user's cached one.
pub fn find_or_build() -> Result<PathBuf> {
    let tool = env::current_exe().context("cannot find this tool's own file")?;
    let name = format!("{PACKAGE}{}", env::consts::EXE_SUFFIX);
    let beside = tool.with_file_name(&name);
    if beside.is_file() {
        return Ok(beside);
    }

    let cache = dirs::cache_dir().context("there is no cache folder to build the viewer in")?;
    let root = cache.join("footlight").join(format!("viewer-{VERSION}"));
    let cannot_write = || format!("cannot write in {}", root.display());
    let lock = fs::create_dir_all(&root).and_then(|()| File::create(root.join("lock")));
    let lock = lock.with_context(cannot_write)?;
    lock.lock().with_context(cannot_write)?;

    // A checkout changes under one version, so each install of this tool gets a new viewer.
    let stamp = format!("{:?}", tool.metadata()?.modified()?);
    let (program, stamp_file) = (root.join("bin").join(name), root.join("stamp"));
    if !program.is_file() || !fs::read(&stamp_file).is_ok_and(|old| old == stamp.as_bytes()) {
        build(&root)?;
        fs::write(stamp_file, stamp).with_context(cannot_write)?;
    }
    Ok(program)
}

fn build(root: &Path) -> Result<()> {
    eprintln!("Building the viewer, which takes some minutes the first time.");
    // Named, so that an interrupted build goes on, and nothing is written in the checkout.
    let target = root.join("target");
    let mut cargo = Toolchain::current().cargo_command();
    cargo
        .args(["install", "--locked", "--force"])
        .args(source(env!("CARGO_MANIFEST_DIR").as_ref()));
    cargo.arg("--root").arg(root).arg("--target-dir").arg(&target);
    // Or cargo would tell the user to add this folder.
    let path = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths(env::split_paths(&path).chain([root.join("bin")]))?);
    ensure!(
        cargo.status().context("cannot run cargo")?.success(),
        "the viewer did not build; see above. If this tool's checkout has moved, install the tool again"
    );
    let _ = fs::remove_dir_all(target);
    Ok(())
}

/// The checkout that this tool was built in, which may be cargo's copy of a repository, or else the registry.
fn source(tool_package: &Path) -> [OsString; 2] {
    let package = tool_package.with_file_name("viewer");
    if package.join("Cargo.toml").is_file() {
        ["--path".into(), package.into()]
    } else {
        [PACKAGE.into(), format!("--version=={VERSION}").into()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_checkout_the_viewer_is_the_registrys_of_the_same_version() {
        let unpacked = tempfile::tempdir().unwrap();
        let exactly = format!("--version=={VERSION}");
        assert_eq!(
            source(&unpacked.path().join("cargo-footlight")),
            ["footlight-viewer", &exactly]
        );
    }
}
