//! The cargo and rustc that this tool was started with.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub struct Toolchain {
    pub cargo: PathBuf,
    rustc: PathBuf,
}

impl Toolchain {
    pub fn current() -> Self {
        let cargo = PathBuf::from(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        let beside_cargo = cargo.with_file_name("rustc").with_extension(env::consts::EXE_EXTENSION);
        let rustc = match env::var_os("RUSTC") {
            Some(chosen) => chosen.into(),
            None if beside_cargo.is_absolute() && beside_cargo.is_file() => beside_cargo,
            None => "rustc".into(),
        };
        Self { cargo, rustc }
    }

    /// Cargo, held to the rustc whose targets were checked.
    pub fn cargo_command(&self) -> Command {
        let mut command = Command::new(&self.cargo);
        // Some build scripts watch `RUSTC`, so setting that would undo the work of a plain `cargo build`.
        command.env("CARGO_BUILD_RUSTC", &self.rustc);
        command
    }

    pub fn rustc_command(&self) -> Command {
        Command::new(&self.rustc)
    }

    /// The linker that comes with Rust.
    pub fn rust_lld(&self) -> Result<PathBuf> {
        let libraries = PathBuf::from(self.ask_rustc(&["--print", "target-libdir"])?);
        let linker = libraries
            .with_file_name("bin")
            .join("rust-lld")
            .with_extension(env::consts::EXE_EXTENSION);
        ensure!(
            linker.is_file(),
            "this Rust has no rust-lld; install Rust with rustup, or pass --ndk"
        );
        Ok(linker)
    }

    /// It can need Rust's own copy of LLVM, which only rustc and rustup know where to find.
    pub fn rust_lld_command(&self) -> Result<Command> {
        let mut command = Command::new(self.rust_lld()?);
        let libraries = Path::new(&self.ask_rustc(&["--print", "sysroot"])?).join("lib");
        command.args(["-flavor", "gnu"]).env("DYLD_FALLBACK_LIBRARY_PATH", libraries);
        Ok(command)
    }

    pub fn rust_lld_version(&self) -> Result<String> {
        let output = self.rust_lld_command()?.arg("--version").output();
        let output = output.ok().filter(|output| output.status.success());
        let output = output.context("rust-lld does not start; install Rust again with rustup")?;
        Ok(String::from_utf8_lossy(&output.stdout)
            .split(" (")
            .next()
            .unwrap_or_default()
            .trim()
            .into())
    }

    /// The target of this machine.
    pub fn host(&self) -> Result<String> {
        self.ask_rustc(&["--print", "host-tuple"])
    }

    /// Such as `1.93.1`, if it is new enough.
    pub fn version(&self) -> Result<String> {
        let line = self.ask_rustc(&["--version"])?;
        let version = line.split(' ').nth(1).unwrap_or_default();
        let numbers = |version: &str| {
            version.split('.').map_while(|part| part.parse().ok()).collect::<Vec<u32>>()
        };
        let needed = env!("CARGO_PKG_RUST_VERSION");
        ensure!(
            numbers(version) >= numbers(needed),
            "Rust {version} is older than {needed}; run `rustup update`"
        );
        Ok(version.into())
    }

    /// Fails with the command that installs the target, if it is missing.
    pub fn require_target(&self, target: &str) -> Result<()> {
        let libraries = self.ask_rustc(&["--print", "target-libdir", "--target", target])?;
        ensure!(
            Path::new(&libraries).is_dir(),
            "the target {target} is not installed; run `{}`",
            self.installer(target)?
        );
        Ok(())
    }

    fn installer(&self, target: &str) -> Result<String> {
        let is_from_conda =
            Path::new(&self.ask_rustc(&["--print", "sysroot"])?).join("conda-meta").is_dir();
        Ok(if is_from_conda {
            format!("conda install -c conda-forge rust-std-{target}={}", self.version()?)
        } else {
            format!("rustup target add {target}")
        })
    }

    fn ask_rustc(&self, arguments: &[&str]) -> Result<String> {
        let rustc = self.rustc.display();
        let output = self.rustc_command().args(arguments).output();
        let output =
            output.with_context(|| format!("cannot run {rustc}; install Rust with rustup"))?;
        ensure!(
            output.status.success(),
            "{rustc} failed: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(String::from_utf8_lossy(&output.stdout).trim().into())
    }
}
