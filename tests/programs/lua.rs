//! A game from `new --lua`, with its build and an editor's language server.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::*;

/// All that lua-language-server finds wrong in a folder.
fn diagnostics(folder: &Path) -> String {
    let logs = tempfile::tempdir().unwrap();
    let mut server = Command::new("lua-language-server");
    server
        .arg("--check")
        .arg(folder)
        .arg("--checklevel=Warning")
        .arg("--logpath")
        .arg(logs.path())
        .arg("--metapath")
        .arg(logs.path());
    String::from_utf8(server.output().unwrap().stdout).unwrap()
}

fn annotate(game: &Path) {
    let mut command = tool(&built_tool(), game);
    succeed(
        command.arg("annotate").env("CARGO", env!("CARGO")).env("CARGO_TARGET_DIR", host_builds()),
    );
}

#[test]
#[ignore = "builds a package, and needs lua-language-server"]
fn a_new_game_in_lua_is_tested_annotated_and_checked_as_it_is_built() {
    let (_parent, game) = new_package_with("Lua Star", HOST_FEATURES, &["--lua"]);
    assert!(succeed(scratch_cargo(&game).arg("test")).contains("2 passed"));

    // With the dungeon's scripts, and a kind and a function of the game's own.
    succeed(
        Command::new("cp").arg("-r").arg(Path::new(ROOT).join("framework/lua/assets")).arg(&game),
    );
    let main = fs::read_to_string(game.join("src/main.rs")).unwrap().replace(
        "Factory::new(res::all()))?",
        r#"Factory::new(res::all()).with_kind::<Bite>("Bite"))?.with_function("pay", |(_, _): (u32, Option<EntityId>), _| true)"#,
    );
    let bite = "#[derive(footlight::Inspect)] struct Bite { /** How much\n it hurts. */ damage: f32 } impl Component for Bite {}";
    fs::write(game.join("src/main.rs"), main + bite).unwrap();
    annotate(&game);
    let annotations = fs::read_to_string(game.join("footlight.d.lua")).unwrap();
    assert!(annotations.contains("---@class Bite\n---@field damage number # How much it hurts.\n"));
    let found = diagnostics(&game);
    assert!(found.contains("no problems found"), "{found}");

    let mistakes = "local star = scene.all('Star')[1]\nprint(star.spn, star.Bite.damag, star.spin, star.Bite.damage)\ngame.pay('a')\nscene.fnd()";
    fs::write(game.join("assets/scripts/wrong.lua"), mistakes).unwrap();
    let found = diagnostics(&game);
    for mistake in [
        "Undefined field `spn`",
        "Undefined field `damag`",
        "to parameter `integer`",
        "Undefined field `fnd`",
        "4 problems found",
    ] {
        assert!(found.contains(mistake), "{found}");
    }

    fs::write(game.join("assets/scripts/wrong.lua"), "\nif true\n  return\nend").unwrap();
    fail_with(
        scratch_cargo(&game).arg("build"),
        "assets/scripts/wrong.lua:3: 'then' expected near 'return'",
    );
}
