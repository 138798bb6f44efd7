//! Makes what the linker needs of Android, in place of an NDK: libraries that hold only names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::android::Abi;
use crate::project::Project;
use crate::toolchain::Toolchain;

const IMPORTS: &str = include_str!("imports.txt");

/// std links with an unwinder. A panic aborts here, so only a backtrace calls it, and finds no frames.
const UNWINDER: &str = "\
Backtrace DeleteException FindEnclosingFunction GetCFA GetDataRelBase GetGR GetIP GetIPInfo \
GetLanguageSpecificData GetRegionStart GetTextRelBase RaiseException Resume SetGR SetIP VRS_Get VRS_Set";
const ARM_UNWINDER: &str =
    "__aeabi_unwind_cpp_pr0 __aeabi_unwind_cpp_pr1 __aeabi_unwind_cpp_pr2 __gnu_unwind_frame";
const END_OF_STACK: u32 = 5;

#[derive(Hash, PartialEq, Eq, PartialOrd, Ord)]
struct Import<'a> {
    name: &'a str,
    version: Option<&'a str>,
}

type Libraries<'a> = BTreeMap<&'a str, BTreeSet<Import<'a>>>;

/// The folder is named after its contents, so that cargo links again when they change.
pub fn folder(project: &Project, abi: Abi) -> Result<PathBuf> {
    let mut libraries = usual_imports();
    for (library, names) in &project.settings.android_imports {
        let known = libraries.entry(library).or_default();
        for name in names {
            if !known.iter().any(|import| import.name == name) {
                known.insert(Import { name, version: None });
            }
        }
    }
    let mut hasher = DefaultHasher::new();
    (&libraries, unwinder()).hash(&mut hasher);
    let parent = project.output_folder().join("stubs");
    let folder = parent.join(format!("{}-{:016x}", abi.name(), hasher.finish()));
    if !folder.is_dir() {
        // Made aside, so that a build that is interrupted leaves no half of it.
        let made = fs::create_dir_all(&parent).and_then(|()| tempfile::tempdir_in(&parent));
        let aside = made.with_context(|| format!("cannot write in {}", parent.display()))?;
        let workshop = Workshop { toolchain: &project.toolchain, abi, folder: aside.path() };
        workshop.make(&libraries).context("cannot make the libraries that stand for Android's")?;
        // Another build may have got there first.
        let moved = fs::rename(aside.path(), &folder);
        ensure!(moved.is_ok() || folder.is_dir(), "cannot make {}", folder.display());
    }
    Ok(folder)
}

fn usual_imports() -> Libraries<'static> {
    let mut libraries = Libraries::new();
    for section in IMPORTS.split("\n[").skip(1) {
        let (heading, names) = section.split_once(']').expect("a heading is closed");
        let (library, version) =
            heading.split_once(' ').map_or((heading, None), |(a, b)| (a, Some(b)));
        let imports = names.split_whitespace().map(|name| Import { name, version });
        libraries.entry(library).or_default().extend(imports);
    }
    libraries
}

fn unwinder() -> String {
    let names = UNWINDER.split(' ').map(|name| format!("_Unwind_{name}"));
    let names = names.chain(ARM_UNWINDER.split(' ').map(String::from));
    names
        .map(|name| format!("#[no_mangle] extern \"C\" fn {name}() -> u32 {{ {END_OF_STACK} }}\n"))
        .collect()
}

struct Workshop<'a> {
    toolchain: &'a Toolchain,
    abi: Abi,
    folder: &'a Path,
}

impl Workshop<'_> {
    fn make(&self, libraries: &Libraries) -> Result<()> {
        self.compile("unwind", &unwinder())?;
        fs::write(self.folder.join("libunwind.a"), "INPUT(unwind.o)")?;
        libraries.iter().try_for_each(|(name, imports)| self.make_library(name, imports))
    }

    fn make_library(&self, library: &str, imports: &BTreeSet<Import>) -> Result<()> {
        let (mut labels, mut versions) = (String::new(), BTreeMap::<&str, String>::new());
        for Import { name, version } in imports {
            writeln!(labels, ".globl \"{name}\"\n\"{name}\": nop")?;
            if let Some(version) = version {
                write!(versions.entry(version).or_default(), "{name}; ")?;
            }
        }
        self.compile(library, &format!("core::arch::global_asm!({labels:?});"))?;

        let mut linker = self.toolchain.rust_lld_command()?;
        let file = format!("{library}.so");
        linker.args(["-shared", "-soname", &file, "-o", &file, &format!("{library}.o")]);
        if !versions.is_empty() {
            let script =
                versions.iter().map(|(version, names)| format!("{version} {{ {names}}};\n"));
            fs::write(self.folder.join("versions.map"), String::from_iter(script))?;
            linker.arg("--version-script=versions.map");
        }
        succeed(linker.current_dir(self.folder))
    }

    fn compile(&self, name: &str, source: &str) -> Result<()> {
        let path = self.folder.join(name).with_extension("rs");
        fs::write(&path, format!("#![no_std]\n{source}"))?;
        let mut rustc = self.toolchain.rustc_command();
        rustc.args(["--edition=2021", "--crate-type=lib", "--emit=obj", "-Cpanic=abort"]);
        succeed(rustc.args(["--target", self.abi.target(), "--out-dir"]).arg(self.folder).arg(path))
    }
}

fn succeed(command: &mut Command) -> Result<()> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn android_8_has_every_usual_import_at_its_version_on_every_processor() {
        let path =
            concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/android-api26-symbols.tsv");
        let table = fs::read_to_string(path).unwrap();
        let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
        let usual = usual_imports();
        let mut lacking = Vec::new();
        for library in ["libc", "libm", "libdl", "libaaudio"] {
            for import in &usual[library] {
                let is_it = |row: &&Vec<&str>| {
                    row[0].trim_end_matches(".so") == library
                        && row[1] == import.name
                        && import.version.is_none_or(|wanted| wanted == row[2])
                };
                let processors = rows.iter().filter(is_it).flat_map(|row| row[4].split(','));
                if BTreeSet::from_iter(processors) != BTreeSet::from(["arm", "arm64", "x86_64"]) {
                    lacking.push(import.name);
                }
            }
        }
        assert_eq!(lacking, [""; 0]);
    }
}
