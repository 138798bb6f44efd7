//! `cargo footlight new`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_writer::ToTomlValue;

const FILES: [(&str, &[u8]); 3] = [
    (".gitignore", b"/target\n*.actual.png\n*.diff.png\n*.p12\n*.pem\n"),
    ("build.rs", include_bytes!("../template/build.rs")),
    ("assets/star.png", include_bytes!("../template/star.png")),
];
const RUST_FILES: &[(&str, &[u8])] = &[("src/main.rs", include_bytes!("../template/main.rs"))];
const LUA_FILES: &[(&str, &[u8])] = &[
    ("src/main.rs", include_bytes!("../template/lua/main.rs")),
    ("assets/prefabs/level.ron", include_bytes!("../template/lua/level.ron")),
    ("assets/scripts/sky.lua", include_bytes!("../template/lua/sky.lua")),
    ("assets/scripts/star.lua", include_bytes!("../template/lua/star.lua")),
];
/// Cargo has folders of these names beside a program, and a game cannot be its own dependency.
const RESERVED: [&str; 8] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "footlight",
    "footlight-build",
    "footlight-editor",
    "footlight-lua",
];

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make. Its name, in lower case, is the package's
    name: PathBuf,
    /// Depend on Footlight from this git repository
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Depend on Footlight from this checkout
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
    /// Write the game in Lua
    #[arg(long)]
    lua: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let (folder, shown) = (&options.name, options.name.display());
    let label =
        folder.file_name().and_then(|name| name.to_str()).context("the game needs a name")?;
    let manifest = manifest(label, sources(options)?, options.lua)?;
    let is_free =
        !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{shown} exists already; choose another name");

    let logic = if options.lua { LUA_FILES } else { RUST_FILES };
    for (name, contents) in
        FILES.iter().chain(logic).copied().chain([("Cargo.toml", manifest.as_bytes())])
    {
        let path = folder.join(name);
        let written =
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, contents));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!(
        "Made {shown}. In it, try `cargo run`, `cargo test`, `cargo footlight edit`, `cargo footlight apk` and `cargo footlight web --serve`."
    );
    if options.lua {
        println!("`cargo footlight annotate` lets an editor complete and check its scripts.");
    }
    if options.git.is_none() && options.path.is_none() {
        eprintln!(
            "note: it takes Footlight from the registry; for a checkout or a repository, pass --path or --git"
        );
    }
    Ok(())
}

/// Where `footlight`, `footlight-build`, `footlight-lua` and `footlight-editor` come from, each as a key of a TOML table.
fn sources(options: &Options) -> Result<[String; 4]> {
    let key_of = |key: &str, value: &str| format!("{key} = {}", value.to_toml_value());
    if let Some(url) = &options.git {
        return Ok([(); 4].map(|()| key_of("git", url)));
    }
    let Some(checkout) = &options.path else {
        return Ok([(); 4].map(|()| key_of("version", env!("CARGO_PKG_VERSION"))));
    };
    let checkout = std::path::absolute(checkout)?;
    let framework = [checkout.join("framework"), checkout.clone()]
        .into_iter()
        .find(|folder| folder.join("build/Cargo.toml").is_file());
    let framework = framework
        .with_context(|| format!("{} is not a checkout of Footlight", checkout.display()))?;
    let path = |folder: &Path| {
        folder.to_str().map(|path| key_of("path", path)).context("the path is not Unicode")
    };
    Ok([
        path(&framework)?,
        path(&framework.join("build"))?,
        path(&framework.join("lua"))?,
        path(&framework.join("editor"))?,
    ])
}

fn manifest(
    label: &str,
    [framework, build, lua, editor]: [String; 4],
    has_lua: bool,
) -> Result<String> {
    let others = match has_lua {
        true => format!(
            "# For sound, maps or translations, add the feature `audio`, `tiled` or `translations`.\nfootlight-lua = {{ {lua} }}"
        ),
        false => r#"serde = { version = "1", features = ["derive"] }"#.into(),
    };
    let (name, label) = (package_name(label)?, label.to_toml_value());
    Ok(format!(
        include_str!("../template/Cargo.toml.in"),
        name = name,
        label = label,
        framework = framework,
        others = others,
        build = build,
        editor = editor,
        editor_features = if has_lua { r#", features = ["lua"]"# } else { "" }
    ))
}

fn package_name(label: &str) -> Result<String> {
    let words = label
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    ensure!(
        label.is_ascii() && name.starts_with(|c: char| c.is_ascii_alphabetic()),
        "{label:?} cannot name a package; use ASCII that starts with a letter, then set any `label` in Cargo.toml"
    );
    ensure!(
        !RESERVED.contains(&name.as_str()),
        "a game cannot be called `{name}`; choose another name"
    );
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_package_is_named_after_the_folder() {
        assert_eq!(package_name("Tom's Big  Game").unwrap(), "tom-s-big-game");
        assert_eq!(package_name("my_game-2").unwrap(), "my_game-2");
        for refused in ["2048", "星", "café", "--", "Footlight", "build"] {
            assert!(package_name(refused).is_err(), "{refused}");
        }
    }

    #[test]
    fn nothing_is_overwritten_and_a_wrong_checkout_makes_nothing() {
        let parent = tempfile::tempdir().unwrap();
        let name = parent.path().join("game");
        let wrong =
            Options { name: name.clone(), git: None, lua: false, path: Some(parent.path().into()) };
        assert!(run(&wrong).unwrap_err().to_string().ends_with("is not a checkout of Footlight"));
        assert!(!name.exists());

        let options = Options { path: None, ..wrong };
        run(&options).unwrap();
        fs::write(name.join("src/main.rs"), "mine").unwrap();
        assert!(run(&options).unwrap_err().to_string().contains("exists already"));
        assert_eq!(fs::read(name.join("src/main.rs")).unwrap(), b"mine");
    }
}
