//! Flags that make a debug build quicker. Every assertion and overflow check stays.

use std::process::Command;

use crate::call::Call;

/// Large, and games call little of them.
const MOSTLY_UNUSED: &[&str] = &[
    "fearless_simd",
    "glam",
    "image",
    "moxcms",
    "nalgebra",
    "pxfm",
    "read_fonts",
    "simba",
    "skrifa",
    "wide",
    "x11_dl",
    "zerocopy",
];
/// Tests that spend much time in their own code. The rest, and the examples, spend it in libraries, and so are not optimised.
const BUSY: &[&str] = &["memory", "programs"];
/// They inline so much, even unoptimised, that making WebAssembly of them would take a minute.
const SVG_FILTERS: &[&str] = &["filtra", "filtra_kernels"];

pub fn apply(call: &Call, compiler: &mut Command) {
    if !call.is_debug_build() {
        return;
    }
    if SVG_FILTERS.contains(&call.name()) && call.opt_level() == "0" {
        compiler.arg("-Cno-prepopulate-passes");
        return;
    }

    // Code is then made only for the functions that are called, by each crate that calls them. That pays for any
    // dependency on another platform. On this machine, many tests and build scripts would each pay again.
    let is_dependency = call.package_folder.iter().any(|part| part == "registry");
    if is_dependency && (call.value("--target").is_some() || MOSTLY_UNUSED.contains(&call.name())) {
        compiler.env("RUSTC_BOOTSTRAP", "1").arg("-Zhint-mostly-unused");
    }

    if call.opt_level() == "1" {
        let is_the_tool = call.name() == "cargo_footlight" && !call.is_test();
        let is_busy = call.is_library() || is_the_tool || BUSY.contains(&call.name());
        compiler.arg(if is_busy { "-Cllvm-args=-inline-threshold=25" } else { "-Copt-level=0" });
    }
}
