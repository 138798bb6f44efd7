//! `[package.metadata.footlight]`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::{ImageFormat, ImageReader};
use serde_json::Value;

const TABLE: &str = "package.metadata.footlight";
const KEYS: &str = "id, label, version, version-code, icon, icon-background, orientation, permissions, links, android-imports and web-script";
const MAX_LINE_CHARACTERS: usize = 200;
/// An APK's resource table has room for no more.
const MAX_ID_CHARACTERS: usize = 127;
/// Google Play's limit.
const MAX_VERSION_CODE: u32 = 2_100_000_000;
const MAX_ICON_MIB: u64 = 16;
const MAX_ICON_SIDE: u32 = 4_096;

#[derive(Debug, PartialEq)]
pub struct Settings {
    /// Android's application id.
    pub id: String,
    /// The name that players see.
    pub label: String,
    pub version: String,
    pub version_code: Option<u32>,
    /// A PNG file's contents.
    pub icon: Option<Vec<u8>>,
    /// As `0xrrggbb`.
    pub icon_background: u32,
    pub orientation: Orientation,
    /// In full, such as `android.permission.INTERNET`.
    pub permissions: BTreeSet<String>,
    /// More functions that the game may call, by library, such as `libc`.
    pub android_imports: BTreeMap<String, Vec<String>>,
    pub links: Vec<Link>,
    /// The contents of the game's own JavaScript.
    pub web_script: Option<Vec<u8>>,
}

/// The start of the links that open the game. The host and the path can be empty.
#[derive(Debug, PartialEq)]
pub struct Link {
    pub scheme: String,
    pub host: String,
    pub path: String,
}

impl Link {
    pub fn is_on_the_web(&self) -> bool {
        ["http", "https"].contains(&&*self.scheme)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orientation {
    Any,
    Portrait,
    Landscape,
}

impl Settings {
    pub fn new(package_name: &str, version: &str) -> Self {
        let name = package_name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let start = if name.starts_with('_') { "game" } else { "" };
        Self {
            id: format!("com.example.{start}{name}"),
            label: package_name.into(),
            version: version.into(),
            version_code: None,
            icon: None,
            icon_background: 0xffffff,
            orientation: Orientation::Any,
            // `Device::vibrate` needs it, and Android grants it without asking the player.
            permissions: ["android.permission.VIBRATE".into()].into(),
            android_imports: BTreeMap::new(),
            links: Vec::new(),
            web_script: None,
        }
    }

    /// `table` is null if the manifest has none.
    pub fn read(table: &Value, package_name: &str, version: &str, manifest: &Path) -> Result<Self> {
        let mut settings = Self::new(package_name, version);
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

    /// The number by which Android tells an upgrade: 1.2.3 gives 1,002,003 unless one is set.
    pub fn version_code(&self) -> Result<u32> {
        let from_version = || {
            let numbers = self.version.split(['-', '+']).next()?.split('.');
            let mut numbers: Vec<u32> =
                numbers.map(|part| part.parse().ok()).collect::<Option<_>>()?;
            numbers.resize(numbers.len().max(3), 0);
            let &[major @ ..2_100, minor @ ..1_000, patch @ ..1_000] = &numbers[..] else {
                return None;
            };
            Some((major * 1_000_000 + minor * 1_000 + patch).max(1))
        };
        self.version_code.or_else(from_version).with_context(|| {
            format!("no version code follows from {:?}; set `{TABLE}.version-code`", self.version)
        })
    }

    /// As Apple's systems want it: up to three numbers, with dots between.
    pub fn numeric_version(&self) -> Result<String> {
        let numbers = self.version.split(['-', '+']).next().unwrap_or_default();
        let is_numeric = numbers.split('.').count() <= 3
            && numbers.split('.').all(|part| part.parse::<u32>().is_ok());
        if is_numeric { Ok(numbers.into()) } else { Ok(self.version_code()?.to_string()) }
    }

    /// Apple allows no underscore in it.
    pub fn bundle_id(&self) -> String {
        self.id.replace('_', "-")
    }

    fn set(&mut self, key: &str, value: &Value, folder: &Path) -> Result<()> {
        // Windows users write backslashes, and their manifests are built elsewhere too.
        let path = || text(value).map(|path| folder.join(path.replace('\\', "/")));
        match key {
            "id" => self.id = id(text(value)?)?,
            "label" => self.label = line(text(value)?)?,
            "version" => self.version = line(text(value)?)?,
            "version-code" => self.version_code = Some(version_code(value)?),
            "icon" => self.icon = Some(read_png(&path()?)?),
            "icon-background" => self.icon_background = color(text(value)?)?,
            "orientation" => self.orientation = orientation(text(value)?)?,
            "permissions" => self.permissions.extend(list(value, permission)?),
            "android-imports" => self.android_imports = imports(value)?,
            "links" => self.links = list(value, link)?,
            "web-script" => self.web_script = Some(crate::output::read(&path()?)?),
            _ => bail!("there is no such setting; the settings are {KEYS}"),
        }
        Ok(())
    }
}

fn text(value: &Value) -> Result<&str> {
    value
        .as_str()
        .map(str::trim)
        .ok_or_else(|| anyhow!("it must be a string in quotes, not {value}"))
}

fn list<T>(value: &Value, check: fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let items =
        value.as_array().ok_or_else(|| anyhow!("it must be a list in brackets, not {value}"))?;
    items.iter().map(|item| check(text(item)?)).collect()
}

fn line(text: &str) -> Result<String> {
    let length = text.chars().count();
    ensure!(
        (1..=MAX_LINE_CHARACTERS).contains(&length),
        "it must have 1 to {MAX_LINE_CHARACTERS} characters"
    );
    ensure!(!text.contains(char::is_control), "it must be one line, with no control characters");
    Ok(text.into())
}

fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn is_dotted_name(name: &str) -> bool {
    name.contains('.') && name.split('.').all(|word| is_identifier(word) && !word.starts_with('_'))
}

fn id(text: &str) -> Result<String> {
    ensure!(text.len() <= MAX_ID_CHARACTERS, "it must have at most {MAX_ID_CHARACTERS} characters");
    ensure!(
        is_dotted_name(text),
        "{text:?} is not an id such as \"org.studio.my_game\": two or more words with dots between, \
         each of a letter and then letters, digits or _"
    );
    Ok(text.into())
}

fn version_code(value: &Value) -> Result<u32> {
    let code = value.as_u64().and_then(|code| code.try_into().ok());
    code.filter(|code| (1..=MAX_VERSION_CODE).contains(code)).with_context(|| {
        format!("it must be a whole number from 1 to {MAX_VERSION_CODE}, not {value}")
    })
}

fn color(text: &str) -> Result<u32> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = digits.len() == 6 && digits.chars().all(|c| c.is_ascii_hexdigit());
    ensure!(is_hex, "{text:?} is not a colour such as \"#1d2340\"");
    Ok(u32::from_str_radix(digits, 16)?)
}

fn orientation(text: &str) -> Result<Orientation> {
    Ok(match text.to_lowercase().as_str() {
        "any" => Orientation::Any,
        "portrait" => Orientation::Portrait,
        "landscape" => Orientation::Landscape,
        _ => bail!("{text:?} is not \"portrait\", \"landscape\" or \"any\""),
    })
}

fn permission(text: &str) -> Result<String> {
    let name = match text.contains('.') {
        true => line(text)?,
        false => format!("android.permission.{}", line(text)?.to_ascii_uppercase()),
    };
    ensure!(
        is_dotted_name(&name),
        "{text:?} is not a permission such as \"INTERNET\" or \"com.android.vending.BILLING\""
    );
    Ok(name)
}

fn link(text: &str) -> Result<Link> {
    let whole = line(text)?;
    let (scheme, rest) = whole.split_once("://").unwrap_or_default();
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    // Android matches both only in lower case.
    let link = Link { scheme: scheme.to_lowercase(), host: host.to_lowercase(), path: path.into() };
    let has_only = |text: &str, marks: &str| {
        text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    ensure!(
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && has_only(scheme, "+.-")
            && has_only(host, "*.-")
            && !path.contains(['?', '#', ' '])
            && (!host.is_empty() || (path.is_empty() && !link.is_on_the_web())),
        "{text:?} is not the start of a link, such as \"https://studio.org/play\" or \"stars://\""
    );
    Ok(link)
}

fn imports(value: &Value) -> Result<BTreeMap<String, Vec<String>>> {
    let function = |name: &str| {
        ensure!(is_identifier(name), "{name:?} is not the name of a C function");
        Ok(name.into())
    };
    let table =
        value.as_object().context("it must be a table such as { libc = [\"sendfile\"] }")?;
    let libraries = table.iter().map(|(library, functions)| {
        let is_library = library.strip_prefix("lib").is_some_and(is_identifier);
        ensure!(is_library, "{library:?} is not the name of a library, such as libc or libGLESv3");
        Ok((library.clone(), list(functions, function)?))
    });
    libraries.collect()
}

fn read_png(path: &Path) -> Result<Vec<u8>> {
    let (name, limit, mut bytes) = (path.display(), MAX_ICON_MIB << 20, Vec::new());
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= limit, "{name} is larger than the limit of {MAX_ICON_MIB} MiB");
    ensure!(image::guess_format(&bytes).ok() == Some(ImageFormat::Png), "{name} is not a PNG file");

    let reader = || ImageReader::with_format(Cursor::new(&bytes), ImageFormat::Png);
    let damaged = |cause| anyhow!("{name} is damaged or cut off: {cause}");
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    ensure!(
        width.max(height) <= MAX_ICON_SIDE,
        "{name} is larger than {MAX_ICON_SIDE} pixels a side"
    );
    reader().decode().map_err(damaged)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(table: &Value) -> Result<Settings> {
        Settings::read(
            table,
            "my-game",
            "0.3.1",
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml"),
        )
    }

    #[test]
    fn settings_have_defaults_and_paths_start_at_the_package() {
        let defaults = read(&Value::Null).unwrap();
        assert_eq!(
            [&defaults.id, &defaults.label, &defaults.version],
            ["com.example.my_game", "my-game", "0.3.1"]
        );
        assert!(id(&Settings::new("_été-2", "1.0.0").id).is_ok());

        let table = json!({
            "label": " Étoile ", "icon": "template\\star.png", "icon-background": "#0A0b0c",
            "orientation": "Portrait", "permissions": ["internet", "VIBRATE", "com.android.vending.BILLING"],
        });
        let permissions = [
            "android.permission.INTERNET",
            "android.permission.VIBRATE",
            "com.android.vending.BILLING",
        ];
        let expected = Settings {
            label: "Étoile".into(),
            icon: Some(include_bytes!("../template/star.png").to_vec()),
            icon_background: 0x0a0b0c,
            orientation: Orientation::Portrait,
            permissions: permissions.map(String::from).into(),
            ..defaults
        };
        assert_eq!(read(&table).unwrap(), expected);
    }

    #[test]
    fn the_version_code_follows_the_version_unless_it_is_set() {
        let code = |version| Settings::new("game", version).version_code().ok();
        assert_eq!(
            ["1.2.3", "2.5", "0.1.0-beta.2", "0.0.0"].map(code),
            [1_002_003, 2_005_000, 1_000, 1].map(Some)
        );
        assert_eq!(["1.1000.0", "2100.0.0", "1.2.3.4", "spring"].map(code), [None; 4]);
        let set = read(&json!({ "version": "spring", "version-code": 7 })).unwrap();
        assert_eq!(set.version_code().unwrap(), 7);
    }

    #[test]
    fn a_bad_value_is_refused_by_name() {
        assert!(read(&json!("x")).unwrap_err().to_string().ends_with("footlight` must be a table"));
        for (key, value, expected) in [
            ("lable", json!("x"), "there is no such setting"),
            ("label", json!(7), "it must be a string in quotes, not 7"),
            ("label", json!(" "), "it must have 1 to 200"),
            ("label", json!("a\nb"), "it must be one line"),
            ("icon", json!("gone.png"), "cannot read"),
            ("icon", json!("Cargo.toml"), "Cargo.toml is not a PNG file"),
            ("icon-background", json!("#+12345"), "is not a colour"),
            ("id", json!("game"), "is not an id"),
            ("id", json!("org.my-studio.game"), "is not an id"),
            ("id", json!("org.studio.2048"), "is not an id"),
            ("id", json!("org..game"), "is not an id"),
            ("id", json!("a.".repeat(64) + "a"), "at most 127"),
            ("version-code", json!(0), "from 1 to 2100000000, not 0"),
            ("version-code", json!("3"), "a whole number"),
            ("orientation", json!("sideways"), "\"sideways\" is not \"portrait\""),
            ("permissions", json!("INTERNET"), "it must be a list"),
            ("permissions", json!(["A B"]), "is not a permission"),
            ("links", json!(["stars"]), "is not the start of a link"),
            ("links", json!(["https://"]), "is not the start of a link"),
            ("web-script", json!("gone.js"), "cannot read"),
            ("android-imports", json!({ "../c": [] }), "is not the name of a library"),
            ("android-imports", json!({ "libc": ["a\"b"] }), "is not the name of a C function"),
        ] {
            let message = format!("{:#}", read(&json!({ key: value })).unwrap_err());
            let place = format!("Cargo.toml: `package.metadata.footlight.{key}`: ");
            assert!(message.contains(&place) && message.contains(expected), "{message}");
        }
    }

    #[test]
    fn an_icon_that_is_cut_off_is_refused() {
        let (file, png) =
            (tempfile::NamedTempFile::new().unwrap(), include_bytes!("../template/star.png"));
        std::fs::write(&file, &png[..png.len() / 2]).unwrap();
        assert!(read_png(file.path()).unwrap_err().to_string().contains("is damaged or cut off"));
    }
}
