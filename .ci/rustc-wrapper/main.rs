//! CI's `RUSTC_WRAPPER`. Compiling is most of a run, so this makes less code, and makes none twice.
//!
//! It keeps its files in the folder `$CI_BUILDS`, which each run begins by emptying.

mod call;
mod reuse;
mod tuning;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

use call::Call;
use reuse::Store;

fn main() -> io::Result<ExitCode> {
    let folder = PathBuf::from(env::var_os("CI_BUILDS").expect("CI_BUILDS names a folder"));
    let call = Call::from_cargo();
    let has_passed = match Store::lock(&folder, &call)? {
        Some(store) if store.restore()? => true,
        Some(store) => compile(&call, &folder)? && store.save().map(|()| true)?,
        None => compile(&call, &folder)?,
    };
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn compile(call: &Call, folder: &Path) -> io::Result<bool> {
    let is_ours = call.package.starts_with("footlight") || call.package == "emberfield";
    let has_lints = call.value("--cap-lints").is_none();
    let is_linted = is_ours && has_lints && call.is_debug_build() && !call.is_test();
    let Some(target) = call.value("--target").filter(|_| is_linted) else {
        let mut compiler = Command::new(&call.compiler);
        tuning::apply(call, compiler.args(&call.arguments));
        return Ok(compiler.status()?.success());
    };

    // Clippy is also a compiler. So it sees another platform's code as a test builds it, and that
    // platform's dependencies need no check of their own.
    let sysroot = Command::new(&call.compiler).arg("--print=sysroot").output()?.stdout;
    let clippy = Path::new(String::from_utf8_lossy(&sysroot).trim()).join("bin/clippy-driver");
    let has_passed =
        Command::new(clippy).args(&call.arguments).arg("-Dwarnings").status()?.success();
    if has_passed && call.package == "footlight" {
        fs::write(folder.join(format!("linted-{target}")), "")?;
    }
    Ok(has_passed)
}
