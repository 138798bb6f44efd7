//! Games that call more of Android than usual, or have C in them.

use std::fs;
use std::path::Path;
use std::process::Command;

use object::{Object, ObjectSymbol};

use crate::support::*;

/// Makes the game's `main` call a C function, and gives it a JNI function of its own.
fn call_from_main(game: &Path, link: &str, function: &str) {
    let source = format!(
        "{link} unsafe extern \"C\" {{ safe fn {function}() -> i32; }}
        #[unsafe(no_mangle)] extern \"C\" fn Java_org_studio_Shop_bought() {{}}
        fn main() {{ let _ = footlight::App::new({function}().to_string(), |_: &mut footlight::Context| ()).run(); }}"
    );
    fs::write(game.join("src/main.rs"), source).unwrap();
}

fn libraries(game: &Path) -> Command {
    let mut command = x86_apk(game);
    command.args(["--libs", "jni libs"]);
    command
}

fn has_dynamic_symbol(game: &Path, name: &str) -> bool {
    let library = fs::read(game.join("jni libs/x86_64/libmain.so")).unwrap();
    object::File::parse(&*library)
        .unwrap()
        .dynamic_symbols()
        .any(|symbol| symbol.name() == Ok(name))
}

#[test]
#[ignore = "needs the x86_64 Android target"]
fn a_function_that_is_not_listed_fails_the_link_until_the_game_lists_it() {
    let (_parent, game) = cross_package("Importer");
    call_from_main(&game, "", "memfd_create");
    let said = fail_with(&mut libraries(&game), "the game calls memfd_create, which is not among");
    assert!(!said.contains("rust-lld") && !said.contains(".rlib"), "{said}");

    call_from_main(&game, "#[link(name = \"GLESv3\")]", "glGetError");
    fail_with(&mut libraries(&game), "the game links with libGLESv3.");
    edit_manifest(
        &game,
        "orientation",
        "android-imports = { libGLESv3 = ['glGetError'] }\norientation",
    );
    succeed(&mut libraries(&game));
    assert!(
        has_dynamic_symbol(&game, "glGetError")
            && has_dynamic_symbol(&game, "Java_org_studio_Shop_bought")
    );

    fs::write(game.join("src/lib.rs"), "").unwrap();
    edit_manifest(
        &game,
        "[dependencies]",
        "[lib]\nname = 'both'\ncrate-type = ['lib', 'cdylib']\n[dependencies]",
    );
    fail_with(&mut libraries(&game), "remove `cdylib` from its crate-type");
}

/// The layout of Google's NDK, around the machine's clang and lld and the tool's own stubs.
fn write_ndk(root: &Path, stubs: &Path) {
    let host = root.join("toolchains/llvm/prebuilt/linux-x86_64");
    let libraries = host.join("sysroot/usr/lib/x86_64-linux-android");
    // Every test has this path as its linker, so it must be no use until the tool itself names it.
    let clang = format!(
        "[ -n \"$CC_x86_64_linux_android\" ] || exit 1
        exec clang --target=x86_64-linux-android26 -fuse-ld=lld -nostdlib -Qunused-arguments -L{stubs:?} -L{libraries:?} \"$@\""
    );
    write_script(&root.join(NDK_CLANG), &clang);
    write_script(&host.join("bin/llvm-ar"), "exec ar \"$@\"");

    fs::create_dir_all(&libraries).unwrap();
    fs::write(libraries.join("runtime.c"), "int from_the_runtime(void) { return 7; }").unwrap();
    let mut compile = Command::new(root.join(NDK_CLANG));
    compile.env("CC_x86_64_linux_android", root.join(NDK_CLANG));
    succeed(
        compile.args(["-shared", "-o", "libc++_shared.so", "runtime.c"]).current_dir(libraries),
    );
}

#[test]
#[ignore = "needs the x86_64 Android target, clang, lld and the registry"]
fn a_game_with_c_in_it_is_told_to_name_an_ndk_and_then_links() {
    let (_parent, game) = cross_package("Native");
    edit_manifest(&game, "[build-dependencies]", "[build-dependencies]\ncc = '1'");
    fs::write(
        game.join("answer.c"),
        "int from_the_runtime(void); int answer(void) { return from_the_runtime(); }",
    )
    .unwrap();
    fs::write(
        game.join("build.rs"),
        "fn main() { cc::Build::new().file(\"answer.c\").compile(\"answer\"); }",
    )
    .unwrap();
    call_from_main(&game, "#[link(name = \"c++_shared\")]", "answer");
    fail_with(&mut libraries(&game), "If the cause is C code in native, pass --ndk");
    fail_with(libraries(&game).args(["--ndk", "src"]), "src is not an Android NDK");

    let stubs = fs::read_dir(Path::new(SCRATCH_TARGET).join("cross builds/footlight/native/stubs"));
    write_ndk(&mock_ndk(), &stubs.unwrap().next().unwrap().unwrap().path());
    succeed(libraries(&game).arg("--ndk").arg(mock_ndk()));
    assert!(
        has_dynamic_symbol(&game, "Java_org_footlight_Native_start")
            && has_dynamic_symbol(&game, "from_the_runtime")
    );
    assert!(game.join("jni libs/x86_64/libc++_shared.so").is_file());
}
