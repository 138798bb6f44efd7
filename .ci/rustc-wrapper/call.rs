//! What cargo has asked of the compiler.

use std::env;
use std::path::PathBuf;

pub struct Call {
    pub compiler: String,
    pub arguments: Vec<String>,
    /// Empty when cargo only asks the compiler about itself.
    pub package: String,
    pub package_folder: PathBuf,
}

impl Call {
    pub fn from_cargo() -> Self {
        let mut arguments = env::args().skip(1);
        Self {
            compiler: arguments.next().expect("cargo names the compiler"),
            arguments: arguments.collect(),
            package: env::var("CARGO_PKG_NAME").unwrap_or_default(),
            package_folder: env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into(),
        }
    }

    /// The argument after `flag`.
    pub fn value(&self, flag: &str) -> Option<&str> {
        self.arguments.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1].as_str())
    }

    /// The rest of the argument that begins with `start`.
    pub fn setting(&self, start: &str) -> Option<&str> {
        self.arguments.iter().find_map(|argument| argument.strip_prefix(start))
    }

    pub fn name(&self) -> &str {
        self.value("--crate-name").unwrap_or_default()
    }

    pub fn emits(&self, output: &str) -> bool {
        self.setting("--emit=").is_some_and(|all| all.split(',').any(|one| one == output))
    }

    pub fn opt_level(&self) -> &str {
        self.setting("opt-level=").unwrap_or("0")
    }

    pub fn is_test(&self) -> bool {
        self.arguments.iter().any(|argument| argument == "--test")
    }

    pub fn is_library(&self) -> bool {
        let kinds = self.arguments.iter().filter(|argument| *argument == "--crate-type");
        self.value("--crate-type") == Some("lib") && kinds.count() == 1
    }

    /// A release is left as a user's would be, since a test holds its size to a limit.
    pub fn is_debug_build(&self) -> bool {
        self.emits("link") && matches!(self.opt_level(), "0" | "1")
    }
}
