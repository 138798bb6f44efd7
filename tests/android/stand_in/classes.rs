//! The Java methods and fields that the stand-in knows, each with the API level that added it.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::input::key;
use super::settings::settings;
use super::{logcat, looper};

pub const ACTIVITY: &str = "android/app/NativeActivity";
pub const STRING: &str = "java/lang/String";
const WINDOW: &str = "android/view/Window";
const VIEW: &str = "android/view/View";
const LAYOUT: &str = "android/view/WindowManager$LayoutParams";
const WINDOW_INSETS: &str = "android/view/WindowInsets";
const INSET_TYPE: &str = "android/view/WindowInsets$Type";
const INSETS: &str = "android/graphics/Insets";
const CUTOUT: &str = "android/view/DisplayCutout";
const LOCALE: &str = "java/util/Locale";
const VIBRATOR: &str = "android/os/Vibrator";
const EFFECT: &str = "android/os/VibrationEffect";
const URI: &str = "android/net/Uri";
const INTENT: &str = "android/content/Intent";
const WINDOW_MANAGER: &str = "android/view/WindowManager";
const DISPLAY: &str = "android/view/Display";
const INPUT_METHODS: &str = "android/view/inputmethod/InputMethodManager";
const KEY_MAP: &str = "android/view/KeyCharacterMap";

/// `HIDE_NAVIGATION`, `FULLSCREEN` and `IMMERSIVE_STICKY`.
const HIDES_BARS: i64 = 0x1006;
const SYSTEM_BARS: i64 = 7;
const IME: i64 = 8;
const DISPLAY_CUTOUT: i64 = 128;
const KEYBOARD_HEIGHT: i64 = 80;

/// One text and one number are all the state that any of these needs.
pub struct Object {
    pub class: &'static str,
    pub text: String,
    pub number: AtomicI64,
}

#[derive(Clone)]
pub enum Value {
    Nothing,
    Number(i64),
    Object(Arc<Object>),
    Thrown,
}

/// A class, a name with its signature, the first API level, and what it does given the receiver
/// and the arguments. A name starts with `static` for a static method and `set` for writing a field.
pub type Member = (&'static str, &'static str, i32, fn(&[Value]) -> Value);

#[rustfmt::skip]
pub static MEMBERS: &[Member] = &[
    (ACTIVITY, "getApplicationContext ()Landroid/content/Context;", 1, |_| object("android/app/Application", "", 0)),
    (ACTIVITY, "getWindow ()Landroid/view/Window;", 1, |_| object(WINDOW, "", 0)),
    (ACTIVITY, "getSystemService (Ljava/lang/String;)Ljava/lang/Object;", 1, get_system_service),
    (ACTIVITY, "startActivity (Landroid/content/Intent;)V", 1, start_activity),
    (WINDOW, "getDecorView ()Landroid/view/View;", 1, |_| object(VIEW, "", 0)),
    (WINDOW, "getAttributes ()Landroid/view/WindowManager$LayoutParams;", 1, |_| object(LAYOUT, "", 0)),
    (WINDOW, "setAttributes (Landroid/view/WindowManager$LayoutParams;)V", 1, set_attributes),
    (LAYOUT, "set layoutInDisplayCutoutMode I", 28, set_cutout_mode),
    (VIEW, "setSystemUiVisibility (I)V", 11, set_system_ui_visibility),
    (VIEW, "getRootWindowInsets ()Landroid/view/WindowInsets;", 23, |_| object_if(settings().is_attached, WINDOW_INSETS)),
    (WINDOW_INSETS, "getDisplayCutout ()Landroid/view/DisplayCutout;", 28, |_| object_if(notch() != [0; 4], CUTOUT)),
    (WINDOW_INSETS, "getInsets (I)Landroid/graphics/Insets;", 30, |args| object(INSETS, "", args[1].number())),
    (INSET_TYPE, "static systemBars ()I", 30, |_| Value::Number(SYSTEM_BARS)),
    (INSET_TYPE, "static displayCutout ()I", 30, |_| Value::Number(DISPLAY_CUTOUT)),
    (INSET_TYPE, "static ime ()I", 30, |_| Value::Number(IME)),
    (INSETS, "left I", 29, |args| inset(&args[0], 0)),
    (INSETS, "top I", 29, |args| inset(&args[0], 1)),
    (INSETS, "right I", 29, |args| inset(&args[0], 2)),
    (INSETS, "bottom I", 29, |args| inset(&args[0], 3)),
    (CUTOUT, "getSafeInsetLeft ()I", 28, |_| Value::Number(notch()[0])),
    (CUTOUT, "getSafeInsetTop ()I", 28, |_| Value::Number(notch()[1])),
    (CUTOUT, "getSafeInsetRight ()I", 28, |_| Value::Number(notch()[2])),
    (CUTOUT, "getSafeInsetBottom ()I", 28, |_| Value::Number(notch()[3])),
    (ACTIVITY, "getWindowManager ()Landroid/view/WindowManager;", 1, |_| object(WINDOW_MANAGER, "", 0)),
    (WINDOW_MANAGER, "getDefaultDisplay ()Landroid/view/Display;", 1, |_| object(DISPLAY, "", 0)),
    (DISPLAY, "getRotation ()I", 8, |_| Value::Number(settings().quarter_turns)),
    (VIEW, "getWindowToken ()Landroid/os/IBinder;", 1, |_| object("android/os/IBinder", "", 0)),
    (INPUT_METHODS, "showSoftInput (Landroid/view/View;I)Z", 3, |_| show_keyboard(true)),
    (INPUT_METHODS, "hideSoftInputFromWindow (Landroid/os/IBinder;I)Z", 3, |_| show_keyboard(false)),
    (KEY_MAP, "static load (I)Landroid/view/KeyCharacterMap;", 1, |_| object(KEY_MAP, "", 0)),
    (KEY_MAP, "get (II)I", 1, letter_of_key),
    (LOCALE, "static getDefault ()Ljava/util/Locale;", 1, |_| object(LOCALE, settings().locale, 0)),
    (LOCALE, "toLanguageTag ()Ljava/lang/String;", 21, |args| object(STRING, args[0].text(), 0)),
    (EFFECT, "static createOneShot (JI)Landroid/os/VibrationEffect;", 26, create_one_shot),
    (VIBRATOR, "vibrate (Landroid/os/VibrationEffect;)V", 26, |args| report(format!("vibrating for {} ms", args[1].number()))),
    (URI, "static parse (Ljava/lang/String;)Landroid/net/Uri;", 1, |args| object(URI, args[1].text(), 0)),
    (URI, "normalizeScheme ()Landroid/net/Uri;", 16, |args| args[0].clone()),
    (INTENT, "<init> (Ljava/lang/String;Landroid/net/Uri;)V", 1, new_intent),
];

pub fn object(class: &'static str, text: &str, number: i64) -> Value {
    Value::Object(Arc::new(Object { class, text: text.into(), number: number.into() }))
}

impl Value {
    pub fn object(&self) -> &Arc<Object> {
        let Self::Object(object) = self else { panic!("it is null, or no object") };
        object
    }

    pub fn number(&self) -> i64 {
        if let Self::Number(number) = self { *number } else { self.object().number.load(Relaxed) }
    }

    fn text(&self) -> &str {
        &self.object().text
    }
}

fn object_if(exists: bool, class: &'static str) -> Value {
    if exists { object(class, "", 0) } else { Value::Nothing }
}

fn report(line: String) -> Value {
    logcat::record(logcat::INFO, &line);
    Value::Nothing
}

/// A window that has not asked to draw around the notch is laid out beside it.
fn notch() -> [i64; 4] {
    let phone = settings();
    phone.notch.map(|side| if phone.draws_around_notch { side.into() } else { 0 })
}

fn inset(insets: &Value, side: usize) -> Value {
    let has_keyboard = insets.number() & IME != 0 && side == 3 && settings().shows_keyboard;
    let notch = if insets.number() & DISPLAY_CUTOUT == 0 { 0 } else { notch()[side] };
    Value::Number(notch.max(if has_keyboard { KEYBOARD_HEIGHT } else { 0 }))
}

fn show_keyboard(show: bool) -> Value {
    looper::assert_ui_thread();
    settings().shows_keyboard = show;
    Value::Number(1)
}

fn letter_of_key(it: &[Value]) -> Value {
    Value::Number(match it[1].number() as i32 {
        key::ENTER => b'\n'.into(),
        code if (0..26).contains(&(code - key::A)) => i64::from(b'a') + i64::from(code - key::A),
        _ => 0,
    })
}

fn set_cutout_mode(it: &[Value]) -> Value {
    let newest_mode = if settings().api_level < 30 { 2 } else { 3 };
    assert!((0..=newest_mode).contains(&it[1].number()), "there is no such cutout mode yet");
    it[0].object().number.store(it[1].number(), Relaxed);
    Value::Nothing
}

fn set_attributes(it: &[Value]) -> Value {
    looper::assert_ui_thread();
    settings().draws_around_notch = matches!(it[1].number(), 1 | 3);
    Value::Nothing
}

fn set_system_ui_visibility(it: &[Value]) -> Value {
    looper::assert_ui_thread();
    settings().hides_bars = it[1].number() & HIDES_BARS == HIDES_BARS;
    Value::Nothing
}

fn get_system_service(it: &[Value]) -> Value {
    match it[1].text() {
        "vibrator" => object(VIBRATOR, "", 0),
        "input_method" => object(INPUT_METHODS, "", 0),
        _ => Value::Nothing,
    }
}

fn create_one_shot(it: &[Value]) -> Value {
    let is_valid = it[1].number() > 0 && matches!(it[2].number(), -1 | 1..=255);
    if is_valid { object(EFFECT, "", it[1].number()) } else { Value::Thrown }
}

fn new_intent(it: &[Value]) -> Value {
    assert_eq!(it[1].text(), "android.intent.action.VIEW", "no other action is modelled");
    object(INTENT, it[2].text(), 0)
}

fn start_activity(it: &[Value]) -> Value {
    let has_browser = settings().has_browser;
    if has_browser { report(format!("viewing {}", it[1].text())) } else { Value::Thrown }
}
