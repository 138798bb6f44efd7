//! Reusing what the compiler has made earlier in this run.
//!
//! Cargo compiles a crate afresh to check it, for another target folder, and for a game that reaches it by another path.
//! Here an earlier result serves if the compiler, the flags and the dependencies are the same, and so is each file and
//! variable that the compiler reported to cargo. A build also serves for a check.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, io};

use crate::call::Call;

/// These choose which results are written, what they and their symbols are called, and how messages look.
const IGNORED: &[&str] = &[
    "--emit=",
    "--error-format=",
    "--json=",
    "--diagnostic-width=",
    "dependency=",
    "extra-filename=",
    "metadata=",
];

/// The results for one crate, with one set of flags and dependencies.
pub struct Store<'a> {
    call: &'a Call,
    folder: PathBuf,
    /// Two builds at once would give two results, and all that depends on them would come in two as well.
    _lock: File,
}

impl<'a> Store<'a> {
    /// `None` for what is always compiled: tests, programs, and our crates under `cargo clippy`.
    pub fn lock(parent: &Path, call: &'a Call) -> io::Result<Option<Self>> {
        let is_shared = call.is_library()
            || call.value("--crate-type") == Some("proc-macro")
            || call.name().starts_with("build_script_");
        // A build script can try out the compiler, and then names no file of its own for the result.
        let is_from_cargo = call.setting("extra-filename=").is_some() && call.emits("dep-info");
        if !is_shared || !is_from_cargo || call.compiler.ends_with("clippy-driver") {
            return Ok(None);
        }
        let folder = parent.join(format!("{}-{:016x}", call.name(), key(call)?));
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        Ok(Some(Self { call, folder, _lock: lock }))
    }

    /// Returns whether it has given cargo all that it has asked for.
    pub fn restore(&self) -> io::Result<bool> {
        let Ok(inputs) = fs::read_to_string(self.folder.join("inputs")) else { return Ok(false) };
        let outputs = self.outputs();
        let inputs = Vec::from_iter(inputs.lines().filter_map(|line| line.split_once(' ')));
        if !outputs.iter().all(|(kept, _)| kept.exists())
            || !inputs.iter().all(|(hash, input)| *hash == self.hash_of(input))
        {
            return Ok(false);
        }
        for (kept, output) in outputs {
            // A copy has the present time. Cargo would find a hard link too old.
            let _ = fs::remove_file(&output);
            fs::copy(kept, output)?;
        }

        let (mut files, mut variables) = (String::new(), String::new());
        for (_, input) in inputs {
            match (input.strip_prefix("variable "), self.path_of(input)) {
                (Some(name), _) => {
                    let value = env::var(name).map(|value| format!("={value}")).unwrap_or_default();
                    variables += &format!("# env-dep:{name}{value}\n");
                }
                (None, file) => {
                    files += &format!(" {}", file.to_string_lossy().replace(' ', "\\ "))
                }
            }
        }
        fs::write(self.output("", ".d"), format!("outputs:{files}\n{variables}"))?;
        Ok(true)
    }

    pub fn save(&self) -> io::Result<()> {
        let mut inputs = String::new();
        for line in fs::read_to_string(self.output("", ".d"))?.lines() {
            let input = match (line.strip_prefix("# env-dep:"), line.strip_suffix(':')) {
                (Some(setting), _) => format!("variable {}", setting.split('=').next().unwrap()),
                (None, Some(file)) => self.portable(&file.replace("\\ ", " "))?,
                (None, None) => continue,
            };
            // The files in that folder are compared instead. Clippy lists the manifest, all of which cargo passes as flags.
            if input != "variable OUT_DIR" && !input.ends_with("/Cargo.toml") {
                inputs += &format!("{} {input}\n", self.hash_of(&input));
            }
        }
        for file in fs::read_dir(&self.folder)? {
            let file = file?;
            if file.file_name() != "lock" {
                fs::remove_file(file.path())?;
            }
        }
        for (kept, output) in self.outputs() {
            fs::hard_link(&output, &kept).or_else(|_| fs::copy(output, kept).map(drop))?;
        }
        fs::write(self.folder.join("inputs"), inputs)
    }

    /// Where each is kept, and where cargo wants it.
    fn outputs(&self) -> Vec<(PathBuf, PathBuf)> {
        let code = match self.call.value("--crate-type") {
            Some("lib") => ("lib", ".rlib"),
            Some("proc-macro") => ("lib", env::consts::DLL_SUFFIX),
            _ => ("", ""),
        };
        let wanted = [("metadata", ("lib", ".rmeta")), ("link", code)].into_iter();
        let wanted = wanted.filter(|(output, _)| self.call.emits(output));
        wanted
            .map(|(name, (start, end))| (self.folder.join(name), self.output(start, end)))
            .collect()
    }

    fn output(&self, start: &str, end: &str) -> PathBuf {
        let (name, extra) = (self.call.name(), self.call.setting("extra-filename=").unwrap());
        Path::new(self.call.value("--out-dir").unwrap()).join(format!("{start}{name}{extra}{end}"))
    }

    /// The folders that can be elsewhere in another build, each with the word that stands for it.
    fn places(&self) -> impl Iterator<Item = (&'static str, PathBuf)> {
        let made = env::var_os("OUT_DIR").map(|folder| ("made ", folder.into()));
        made.into_iter().chain([("source ", self.call.package_folder.clone())])
    }

    fn portable(&self, file: &str) -> io::Result<String> {
        let file = env::current_dir()?.join(file);
        let within =
            |(word, place)| Some(format!("{word}./{}", file.strip_prefix(place).ok()?.display()));
        Ok(self.places().find_map(within).unwrap_or_else(|| file.display().to_string()))
    }

    fn path_of(&self, input: &str) -> PathBuf {
        let within = |(word, place): (_, PathBuf)| Some(place.join(input.strip_prefix(word)?));
        self.places().find_map(within).unwrap_or_else(|| input.into())
    }

    fn hash_of(&self, input: &str) -> String {
        let mut hasher = DefaultHasher::new();
        match input.strip_prefix("variable ") {
            Some(name) => env::var_os(name).hash(&mut hasher),
            None => fs::read(self.path_of(input)).ok().hash(&mut hasher),
        }
        format!("{:016x}", hasher.finish())
    }
}

fn key(call: &Call) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    // A compiler that has no path is told from others by the cargo that calls it.
    let cargo = PathBuf::from(env::var_os("CARGO").unwrap_or_default());
    cargo.with_file_name("").join(&call.compiler).hash(&mut hasher);
    (&call.package, env::var_os("CARGO_PKG_VERSION")).hash(&mut hasher);

    let mut arguments = call.arguments.iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        match argument {
            "--out-dir" | "--cap-lints" => _ = arguments.next(),
            "-C" | "-L" => {}
            "--extern" => {
                let dependency = arguments.next().unwrap();
                let (name, file) = dependency.split_once('=').unwrap_or((dependency, ""));
                // Its metadata has a hash of all that it was made from. A macro has none apart from its code.
                let metadata = fs::read(Path::new(file).with_extension("rmeta"));
                (name, metadata.or_else(|_| fs::read(file)).ok()).hash(&mut hasher);
            }
            _ if IGNORED.iter().any(|start| argument.starts_with(start)) => {}
            _ if argument.ends_with(".rs") => {
                env::current_dir()?
                    .join(argument)
                    .strip_prefix(&call.package_folder)
                    .ok()
                    .hash(&mut hasher);
            }
            _ => argument.hash(&mut hasher),
        }
    }
    Ok(hasher.finish())
}
