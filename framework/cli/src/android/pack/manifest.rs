//! What `AndroidManifest.xml` says.

use anyhow::Result;

use super::document::{Attribute, Element, Value};
use super::icon;
use crate::android::link::LIBRARY_NAME;
use crate::android::{MIN_API, TARGET_API};
use crate::settings::{Orientation, Settings};

const NAME: Attribute = Attribute::android("name", 0x003);

/// `@android:style/Theme.Black.NoTitleBar.Fullscreen`.
const FULL_SCREEN_THEME: u32 = 0x0103_000a;
/// With any of these left out, that change would recreate the activity.
const EVERY_CONFIGURATION_CHANGE: u32 = 0xd000_ffff;
/// One process runs one game, so a second launch must find the first activity.
const SINGLE_TASK: u32 = 2;
/// Android 16 lets only games keep their orientation on a large screen.
const GAME_CATEGORY: u32 = 0;
const OPENGL_ES_3: u32 = 0x0003_0000;

pub fn manifest(settings: &Settings, is_debuggable: bool) -> Result<Element> {
    let api_levels = Element::new("uses-sdk")
        .with(Attribute::android("minSdkVersion", 0x20c), MIN_API)
        .with(Attribute::android("targetSdkVersion", 0x270), TARGET_API);
    let graphics = Element::new("uses-feature")
        .with(Attribute::android("glEsVersion", 0x281), Value::Flags(OPENGL_ES_3))
        .with(Attribute::android("required", 0x28e), true);
    let permission = |name: &String| Element::new("uses-permission").with(NAME, name.as_str());
    Ok(Element::new("manifest")
        .with(Attribute("package", None), settings.id.as_str())
        .with(Attribute::android("versionCode", 0x21b), settings.version_code()?)
        .with(Attribute::android("versionName", 0x21c), settings.version.as_str())
        .holding([api_levels, graphics])
        .holding(settings.permissions.iter().map(permission))
        .holding([application(settings, is_debuggable)]))
}

fn application(settings: &Settings, is_debuggable: bool) -> Element {
    Element::new("application")
        .with(Attribute::android("label", 0x001), settings.label.as_str())
        .with(Attribute::android("icon", 0x002), Value::Reference(icon::ICON))
        .with(Attribute::android("hasCode", 0x00c), false)
        .with(Attribute::android("debuggable", 0x00f), is_debuggable)
        .with(Attribute::android("extractNativeLibs", 0x4ea), false)
        .with(Attribute::android("appCategory", 0x545), GAME_CATEGORY)
        // Without this, Back no longer comes as a key from API 36.
        .with(Attribute::android("enableOnBackInvokedCallback", 0x66c), false)
        .holding([activity(settings.orientation)])
}

fn activity(orientation: Orientation) -> Element {
    // `portrait`, `userLandscape` and `fullUser`. The last two respect the player's rotation lock.
    let orientation: u32 = match orientation {
        Orientation::Portrait => 1,
        Orientation::Landscape => 11,
        Orientation::Any => 13,
    };
    let library = Element::new("meta-data")
        .with(NAME, "android.app.lib_name")
        .with(Attribute::android("value", 0x024), LIBRARY_NAME);
    let launcher = Element::new("intent-filter").holding([
        Element::new("action").with(NAME, "android.intent.action.MAIN"),
        Element::new("category").with(NAME, "android.intent.category.LAUNCHER"),
    ]);
    Element::new("activity")
        .with(NAME, "android.app.NativeActivity")
        .with(Attribute::android("theme", 0x000), Value::Reference(FULL_SCREEN_THEME))
        .with(Attribute::android("exported", 0x010), true)
        .with(Attribute::android("launchMode", 0x01d), SINGLE_TASK)
        .with(Attribute::android("screenOrientation", 0x01e), orientation)
        .with(Attribute::android("configChanges", 0x01f), Value::Flags(EVERY_CONFIGURATION_CHANGE))
        .holding([library, launcher])
}
