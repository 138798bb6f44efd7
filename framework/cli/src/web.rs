//! `cargo footlight web`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::build;
use crate::project::{Project, Selection};
use crate::serve::{self, File};
use crate::settings::Settings;

pub const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = include_str!("../page/index.html");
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

    let read =
        |path: PathBuf| fs::read(&path).with_context(|| format!("cannot read {}", path.display()));
    let mut files = vec![
        File::new("index.html", "text/html; charset=utf-8", page(&project.settings).into()),
        File::new(
            "gl.js",
            "text/javascript",
            read(project.dependency_folder("miniquad")?.join("js/gl.js"))?,
        ),
        File::new(
            "footlight.js",
            "text/javascript",
            read(project.dependency_folder("footlight")?.join("web/footlight.js"))?,
        ),
        File::new("game.wasm", "application/wasm", read(build::run(project.cargo(TARGET))?)?),
    ];
    files.extend(project.settings.icon.map(|icon| File::new("icon.png", "image/png", icon)));

    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for file in &files {
        let path = folder.join(file.name);
        fs::write(&path, &file.contents)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Wrote {}", folder.display());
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

fn page(settings: &Settings) -> String {
    // An empty icon keeps the browser from asking for one that is not there.
    let icon = if settings.icon.is_some() { "icon.png" } else { "data:," };
    // The label goes in last, so that nothing in it is taken for a placeholder.
    PAGE.replace("{{icon}}", icon).replace("{{label}}", &escape_html(&settings.label))
}

fn escape_html(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities
        .into_iter()
        .fold(text.into(), |text, (character, entity)| text.replace(character, entity))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_stays_text() {
        let html = page(&Settings {
            label: "</title>\"星\" & {{icon}}".into(),
            ..Settings::new("game", "1.0.0")
        });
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
