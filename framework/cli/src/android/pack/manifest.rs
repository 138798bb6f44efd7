//! What `AndroidManifest.xml` says.

use anyhow::Result;

use super::document::{Attribute, Element, Value};
use super::icon;
use crate::android::{ACTIVITY, MIN_API, TARGET_API};
use crate::settings::{Link, Orientation, Settings};

const NAME: Attribute = Attribute::android("name", 0x003);
const EXPORTED: Attribute = Attribute::android("exported", 0x010);

/// `@android:style/Theme.Black.NoTitleBar.Fullscreen`.
const FULL_SCREEN_THEME: u32 = 0x0103_000a;
/// With any of these left out, that change would recreate the activity.
const EVERY_CONFIGURATION_CHANGE: u32 = 0x5000_7fff;
const EVERY_CHANGE_SPELT: &str = "mcc|mnc|locale|touchscreen|keyboard|keyboardHidden|navigation|orientation|screenLayout|uiMode|\
    screenSize|smallestScreenSize|density|layoutDirection|colorMode|fontWeightAdjustment|fontScale";
/// With `singleTask`, a launch from the home screen would cancel a purchase that is under way.
const SINGLE_TOP: u32 = 1;
/// Android 16 lets only games keep their orientation on a large screen.
const GAME_CATEGORY: u32 = 0;
const OPENGL_ES_3: u32 = 0x0003_0000;

pub fn manifest(settings: &Settings, is_debuggable: bool) -> Result<Element> {
    let api_levels = Element::new("uses-sdk")
        .with(Attribute::android("minSdkVersion", 0x20c), MIN_API)
        .with(Attribute::android("targetSdkVersion", 0x270), TARGET_API);
    Ok(Element::new("manifest")
        .with(Attribute("package", None), settings.id.as_str())
        .with(Attribute::android("versionCode", 0x21b), settings.version_code()?)
        .with(Attribute::android("versionName", 0x21c), settings.version.as_str())
        .holding([api_levels])
        .holding(needs(settings))
        .holding([application(settings, ACTIVITY)
            .with(Attribute::android("debuggable", 0x00f), is_debuggable)
            .with(Attribute::android("extractNativeLibs", 0x4ea), false)]))
}

/// Gradle adds the rest itself.
pub fn for_gradle(settings: &Settings, activity: &str) -> Element {
    Element::new("manifest").holding(needs(settings)).holding([application(settings, activity)])
}

fn notifies(settings: &Settings) -> bool {
    settings.permissions.contains("android.permission.POST_NOTIFICATIONS")
}

fn needs(settings: &Settings) -> impl Iterator<Item = Element> {
    let graphics = Element::new("uses-feature")
        .with(Attribute::android("glEsVersion", 0x281), Value::Flags(OPENGL_ES_3))
        .with(Attribute::android("required", 0x28e), true);
    let mut permissions = settings.permissions.clone();
    permissions
        .extend(notifies(settings).then(|| "android.permission.RECEIVE_BOOT_COMPLETED".into()));
    [graphics]
        .into_iter()
        .chain(permissions.into_iter().map(|name| named("uses-permission", &name)))
}

fn named(element: &'static str, name: &str) -> Element {
    Element::new(element).with(NAME, name)
}

fn application(settings: &Settings, activity_class: &str) -> Element {
    // A restart forgets the alarms that notifications wait for.
    let restart = Element::new("intent-filter")
        .holding([named("action", "android.intent.action.BOOT_COMPLETED")]);
    let receiver =
        named("receiver", "org.footlight.Notifications").with(EXPORTED, false).holding([restart]);
    Element::new("application")
        .with(Attribute::android("label", 0x001), settings.label.as_str())
        .with_spelt(Attribute::android("icon", 0x002), Value::Reference(icon::ICON), "@mipmap/icon")
        .with_spelt(Attribute::android("appCategory", 0x545), GAME_CATEGORY, "game")
        .with(Attribute::android("enableOnBackInvokedCallback", 0x66c), true)
        .holding([activity(settings, activity_class)])
        .holding(notifies(settings).then_some(receiver))
}

fn activity(settings: &Settings, class: &str) -> Element {
    // The last two respect the player's rotation lock.
    let (orientation, spelling): (u32, _) = match settings.orientation {
        Orientation::Portrait => (1, "portrait"),
        Orientation::Landscape => (11, "userLandscape"),
        Orientation::Any => (13, "fullUser"),
    };
    let launcher = Element::new("intent-filter").holding([
        named("action", "android.intent.action.MAIN"),
        named("category", "android.intent.category.LAUNCHER"),
    ]);
    named("activity", class)
        .with_spelt(
            Attribute::android("theme", 0x000),
            Value::Reference(FULL_SCREEN_THEME),
            "@android:style/Theme.Black.NoTitleBar.Fullscreen",
        )
        .with(EXPORTED, true)
        .with_spelt(Attribute::android("launchMode", 0x01d), SINGLE_TOP, "singleTop")
        .with_spelt(Attribute::android("screenOrientation", 0x01e), orientation, spelling)
        .with_spelt(
            Attribute::android("configChanges", 0x01f),
            Value::Flags(EVERY_CONFIGURATION_CHANGE),
            EVERY_CHANGE_SPELT,
        )
        .holding([launcher])
        .holding(settings.links.iter().map(link_filter))
}

fn link_filter(link: &Link) -> Element {
    let parts = [
        ("scheme", 0x027, &link.scheme),
        ("host", 0x028, &link.host),
        ("pathPrefix", 0x02b, &link.path),
    ];
    let given = parts.into_iter().filter(|part| !part.2.is_empty());
    let data = given.fold(Element::new("data"), |data, (name, id, part)| {
        data.with(Attribute::android(name, id), part.as_str())
    });
    Element::new("intent-filter")
        .with(Attribute::android("autoVerify", 0x4ee), link.is_on_the_web())
        .holding([
            named("action", "android.intent.action.VIEW"),
            named("category", "android.intent.category.DEFAULT"),
            named("category", "android.intent.category.BROWSABLE"),
            data,
        ])
}
