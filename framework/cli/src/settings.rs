//! `[package.metadata.footlight]`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

const TABLE: &str = "package.metadata.footlight";
const MAX_LABEL_CHARACTERS: usize = 200;
const MAX_ICON_MIB: u64 = 16;
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n";
const PNG_END: &[u8] = b"\0\0\0\0IEND";

#[derive(Debug, PartialEq)]
pub struct Settings {
    /// The name that players see.
    pub label: String,
    /// A PNG file's contents.
    pub icon: Option<Vec<u8>>,
}

impl Settings {
    /// `table` is null if the manifest has none.
    pub fn read(table: &Value, package_name: &str, manifest: &Path) -> Result<Self> {
        let mut settings = Self { label: package_name.into(), icon: None };
        ensure!(
            table.is_null() || table.is_object(),
            "{}: `{TABLE}` must be a table",
            manifest.display()
        );
        for (key, value) in table.as_object().into_iter().flatten() {
            let folder = manifest.parent().unwrap_or(manifest);
            settings
                .set(key, value, folder)
                .with_context(|| format!("{}: `{TABLE}.{key}`", manifest.display()))?;
        }
        Ok(settings)
    }

    fn set(&mut self, key: &str, value: &Value, folder: &Path) -> Result<()> {
        let text =
            || value.as_str().ok_or_else(|| anyhow!("it must be a string in quotes, not {value}"));
        match key {
            "label" => self.label = checked_label(text()?)?,
            // Windows users write backslashes, and their manifests are built elsewhere too.
            "icon" => self.icon = Some(read_png(&folder.join(text()?.replace('\\', "/")))?),
            _ => bail!("there is no such setting; the settings are `label` and `icon`"),
        }
        Ok(())
    }
}

fn checked_label(label: &str) -> Result<String> {
    let label = label.trim();
    let length = label.chars().count();
    ensure!(
        (1..=MAX_LABEL_CHARACTERS).contains(&length),
        "it must have 1 to {MAX_LABEL_CHARACTERS} characters"
    );
    ensure!(!label.contains(char::is_control), "it must be one line, with no control characters");
    Ok(label.into())
}

fn read_png(path: &Path) -> Result<Vec<u8>> {
    let (name, limit, mut bytes) = (path.display(), MAX_ICON_MIB << 20, Vec::new());
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= limit, "{name} is larger than the limit of {MAX_ICON_MIB} MiB");
    ensure!(bytes.starts_with(PNG_START), "{name} is not a PNG file");
    ensure!(bytes.windows(PNG_END.len()).rev().any(|chunk| chunk == PNG_END), "{name} is cut off");
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(table: &Value) -> Result<Settings> {
        Settings::read(table, "my-game", &Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml"))
    }

    #[test]
    fn settings_have_defaults_and_paths_start_at_the_package() {
        assert_eq!(read(&Value::Null).unwrap(), Settings { label: "my-game".into(), icon: None });
        let icon = Some(include_bytes!("../template/star.png").to_vec());
        let table = json!({ "label": " Étoile ", "icon": "template\\star.png" });
        assert_eq!(read(&table).unwrap(), Settings { label: "Étoile".into(), icon });
    }

    #[test]
    fn a_bad_value_is_refused_by_name() {
        for (table, expected) in [
            (json!("x"), "`package.metadata.footlight` must be a table"),
            (json!({ "lable": "x" }), "footlight.lable`: there is no such setting"),
            (json!({ "label": 7 }), "footlight.label`: it must be a string in quotes, not 7"),
            (json!({ "label": " " }), "footlight.label`: it must have 1 to 200"),
            (json!({ "label": "a\nb" }), "footlight.label`: it must be one line"),
            (json!({ "icon": "gone.png" }), "footlight.icon`: cannot read"),
            (json!({ "icon": "Cargo.toml" }), "Cargo.toml is not a PNG file"),
        ] {
            let message = format!("{:#}", read(&table).unwrap_err());
            assert!(message.contains("Cargo.toml: ") && message.contains(expected), "{message}");
        }
    }
}
