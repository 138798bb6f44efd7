//! `cargo footlight web`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::output::{read, summary, write_all};
use crate::project::{Project, Selection};
use crate::settings::Settings;
use crate::{build, markup, payload, serve};

pub const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = include_str!("../page/index.html");
/// The scripts of `framework/web`, in the order that they run.
const SCRIPTS: [&str; 9] =
    ["bridge", "device", "files", "keys", "net", "sound", "storage", "typing", "start"];
/// Marks a page that may be overwritten.
const GENERATOR: &str = r#"<meta name="generator" content="Footlight">"#;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The folder to write, in place of one under target/
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then serve it to this machine alone
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 picks a free one
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
}

pub fn run(options: &Options) -> Result<()> {
    let project = Project::find(&options.selection, &[TARGET])?;
    let folder = options.out.clone().unwrap_or_else(|| project.output_folder().join("web"));
    refuse_foreign_page(&folder.join("index.html"))?;

    let scripts = project.dependency_folder("footlight")?.join("web");
    let scripts = SCRIPTS
        .iter()
        .map(|name| read(&scripts.join(name).with_extension("js")))
        .collect::<Result<Vec<_>>>()?;
    let mut files = vec![
        ("gl.js".into(), read(&project.dependency_folder("miniquad")?.join("js/gl.js"))?),
        (
            "footlight.js".into(),
            [&b"\"use strict\";\n(() => {\n"[..], &scripts.join(&b'\n'), b"})();\n"].concat(),
        ),
    ];
    files.extend(project.settings.web_script.clone().map(|script| ("game.js".into(), script)));
    files.extend(project.settings.icon.clone().map(|icon| ("icon.png".into(), icon)));
    let mut cargo = project.cargo(Some(TARGET));
    if project.release {
        // The linker leaves five bytes for each address, unless no debug information depends on that.
        cargo.args(["--", "-Clink-arg=--strip-debug", "-Clink-arg=--compress-relocations"]);
    }
    let built = build::run(cargo)?;
    let payload = payload::gather(&project, &[&built], &files)?;
    files.push(("index.html".into(), page(&project.settings, &payload.build_id).into()));
    files.push(("game.wasm".into(), built.program));
    files.extend(payload.files);

    write_all(&folder, &files)?;
    let bytes = files.iter().map(|(_, contents)| contents.len()).sum();
    println!("{}", summary(&folder, bytes, "", project.release));
    if options.serve { serve::serve(&files, options.port) } else { Ok(()) }
}

fn refuse_foreign_page(page: &Path) -> Result<()> {
    let is_foreign =
        fs::read(page).is_ok_and(|html| !String::from_utf8_lossy(&html).contains(GENERATOR));
    ensure!(
        !is_foreign,
        "{} was not made by this tool; move it, or choose another --out",
        page.display()
    );
    Ok(())
}

fn page(settings: &Settings, build: &str) -> String {
    // An empty icon keeps the browser from asking for one that is not there.
    let icon = if settings.icon.is_some() { "icon.png" } else { "data:," };
    let script = settings
        .web_script
        .as_ref()
        .map(|_| format!("\n  <script src=\"game.js?v={build}\"></script>"));
    let (label, script) = (markup::escape(&settings.label), script.unwrap_or_default());
    markup::fill(PAGE, &[("icon", icon), ("label", &label), ("build", build), ("script", &script)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_stays_text() {
        let html = page(
            &Settings {
                label: "</title>\"星\" & {{icon}}".into(),
                ..Settings::new("game", "1.0.0")
            },
            "",
        );
        assert!(
            html.contains("<title>&lt;/title&gt;&quot;星&quot; &amp; {{icon}}</title>"),
            "{html}"
        );
    }

    #[test]
    fn only_a_page_of_this_tool_is_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("index.html");
        for (html, may_overwrite) in [(PAGE, true), ("<h1>My home page</h1>", false)] {
            fs::write(&path, html).unwrap();
            assert_eq!(refuse_foreign_page(&path).is_ok(), may_overwrite);
        }
    }
}
