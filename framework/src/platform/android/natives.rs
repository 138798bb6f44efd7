//! The methods of `Native.java`, which has the types of their arguments. Only Android's UI thread calls them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Once};

use glam::vec2;
use jni::JNIEnv;
use jni::objects::{JClass, JFloatArray, JObject, JString};
use jni::sys::jboolean;

use super::gamepads::{self, Gamepads};
use super::host::Shared;
use super::link::{Message, ToGame};
use super::native_window::NativeWindow;
use super::{files, game_thread, keys, logcat};
use crate::draw::Insets;
use crate::input::{JavaActivity, Key, MouseButton, PointerId, TouchPhase};
use crate::platform::layout::read_layout;
use crate::platform::system::Report;
use crate::platform::typing::FieldText;
use crate::stage::StageEvent;
use crate::ui::Assist;

thread_local! {
    static GAME: RefCell<Option<ToGame>> = const { RefCell::new(None) };
    static PADS: RefCell<Gamepads> = RefCell::default();
    static LETTERS: RefCell<BTreeMap<Key, char>> = const { RefCell::new(BTreeMap::new()) };
}

fn tell(message: Message) {
    GAME.with_borrow(|game| game.as_ref().map(|game| game.send(message)));
}

fn tell_and_wait(message: Message) {
    GAME.with_borrow(|game| game.as_ref().map(|game| game.send_and_wait(message)));
}

fn send(event: StageEvent) {
    tell(Message::Report(Report::Event(event)));
}

fn string(env: &mut JNIEnv, text: &JString) -> String {
    // SAFETY: Java has checked its type, and null is refused.
    unsafe { env.get_string_unchecked(text) }.map(String::from).unwrap_or_default()
}

fn share(env: &JNIEnv, object: &JObject) -> Option<Shared> {
    let object = Some(object).filter(|object| !object.is_null())?;
    Some(Shared { vm: env.get_java_vm().ok()?, object: env.new_global_ref(object).ok()? })
}

/// Exports functions under the names that JNI looks for.
macro_rules! natives {
    ($(fn $name:ident($env:pat $(, $argument:ident: $kind:ty)*) $(-> $result:ty)? $body:block)*) => {$(
        #[allow(non_snake_case)]
        #[unsafe(export_name = concat!("Java_org_footlight_Native_", stringify!($name)))]
        extern "system" fn $name($env: JNIEnv, _: JClass $(, $argument: $kind)*) $(-> $result)? $body
    )*};
}

natives! {
    fn start(mut env, host: JObject, application: JObject, assets: JObject, folder: JString) {
        logcat::capture_standard_streams();
        logcat::report_panics();
        let folder = string(&mut env, &folder).into();
        // SAFETY: Java has checked its type.
        unsafe { files::remember(&env, &assets, folder) };
        // Other crates find Java through `ndk-context`. It can be set once, so it gets the application, which nothing replaces.
        static PUBLISHED: Once = Once::new();
        PUBLISHED.call_once(|| {
            let Shared { vm, object } = Box::leak(Box::new(share(&env, &application).expect("there is an application")));
            // SAFETY: both pointers last as long as the process, and this runs once.
            unsafe { ndk_context::initialize_android_context(vm.get_java_vm_pointer().cast(), object.as_raw().cast()) };
        });
        let host = share(&env, &host).expect("there is a host");
        #[cfg(feature = "net")]
        env.get_java_vm().into_iter().for_each(|vm| crate::platform::tasks::remember_host(vm, host.object.clone()));
        GAME.set(Some(game_thread::start(host).expect("the game's thread starts")));
    }

    fn setActivity(env, activity: JObject) {
        tell(Message::Activity(share(&env, &activity).map(|shared| JavaActivity(Arc::new(shared)))));
    }

    fn setSurface(env, surface: JObject) {
        // SAFETY: Java has checked its type.
        match unsafe { NativeWindow::of(&env, &surface) } {
            None => tell_and_wait(Message::Window(None)),
            window => tell(Message::Window(window)),
        }
    }

    fn redraw(_) {
        tell_and_wait(Message::Redraw);
    }

    fn setFocused(_, is_focused: jboolean) {
        if is_focused != 0 { tell(Message::Focused(true)) } else { tell_and_wait(Message::Focused(false)) }
    }

    fn configure(mut env, density: f32, locale: JString) {
        let locale = Some(string(&mut env, &locale)).filter(|tag| tag != "und");
        tell(Message::Configuration { density, locale });
    }

    fn setInsets(_, left: i32, top: i32, right: i32, bottom: i32) {
        let [left, top, right, bottom] = [left, top, right, bottom].map(|side| side.max(0) as u32);
        tell(Message::Insets(Insets::new(left, top, right, bottom)));
    }

    fn lowMemory(_) {
        send(StageEvent::LowMemory);
    }

    fn setMuted(_, is_muted: jboolean) {
        tell(Message::Muted(is_muted != 0));
    }

    fn touch(_, pointer: i32, phase: i32, x: f32, y: f32) {
        let pointer = pointer.try_into().map_or(PointerId::Mouse, PointerId::Finger);
        let phase = [TouchPhase::Down, TouchPhase::Move, TouchPhase::Up, TouchPhase::Cancel][phase as usize];
        send(StageEvent::Touch { pointer, phase, pixel: vec2(x, y) });
    }

    fn hover(_, x: f32, y: f32) {
        send(StageEvent::Hover(vec2(x, y)));
    }

    fn wheel(_, x: f32, y: f32, right: f32, down: f32) {
        send(StageEvent::Wheel { pixel: vec2(x, y), notches: vec2(right, down) });
    }

    fn click(_, is_right: jboolean, is_down: jboolean, x: f32, y: f32) {
        let button = if is_right != 0 { MouseButton::Right } else { MouseButton::Middle };
        send(StageEvent::MouseButton { button, is_down: is_down != 0, pixel: vec2(x, y) });
    }

    fn key(_, device: i32, source: i32, code: i32, scan_code: i32, is_down: jboolean) -> jboolean {
        if let Some(button) = gamepads::button(code as u32, source as u32) {
            PADS.with_borrow_mut(|pads| pads.set_key(device as u32, button, is_down != 0)).into_iter().for_each(send);
            return true.into();
        }
        let stroke = keys::identify(code, scan_code).map(if is_down != 0 { StageEvent::KeyDown } else { StageEvent::KeyUp });
        stroke.map(send).is_some().into()
    }

    fn typeLetter(_, letter: i32) {
        char::from_u32(letter as u32).map(StageEvent::Char).into_iter().for_each(send);
    }

    fn setLetter(_, code: i32, scan_code: i32, letter: i32) {
        LETTERS.with_borrow_mut(|letters| {
            letters.extend(keys::identify(code, scan_code).zip(char::from_u32(letter as u32)));
            send(StageEvent::Layout(read_layout(|key| letters.get(&key).copied())));
        });
    }

    fn setAxes(env, device: i32, axes: JFloatArray) {
        let mut values = vec![0.0; env.get_array_length(&axes).unwrap_or(0) as usize];
        let _ = env.get_float_array_region(&axes, 0, &mut values);
        let state = gamepads::read_axes(|axis| values.get(axis as usize).copied().unwrap_or(0.0));
        PADS.with_borrow_mut(|pads| pads.set_axes(device as u32, state)).into_iter().for_each(send);
    }

    fn tilt(_, x: f32, y: f32) {
        send(StageEvent::Tilt(vec2(x, y)));
    }

    fn back(_) {
        send(StageEvent::Back);
    }

    fn setField(mut env, settled: JString, composing: JString, is_seed: jboolean) {
        let [settled, composing] = [settled, composing].map(|text| string(&mut env, &text));
        tell(Message::Report(Report::Field(FieldText { settled, composing, is_seed: is_seed != 0 })));
    }

    fn paste(mut env, text: JString) {
        send(StageEvent::Paste(string(&mut env, &text)));
    }

    fn message(mut env, name: JString, json: JString) {
        let [name, json] = [name, json].map(|text| string(&mut env, &text));
        send(StageEvent::Message { name, json });
    }

    fn setNarrated(_, is_narrated: jboolean) {
        tell(Message::Narrated(is_narrated != 0));
    }

    fn assist(_, node: i32, action: i32) {
        let action = [None, Some(Assist::Reveal), Some(Assist::Forward), Some(Assist::Backward)][action as usize];
        tell(Message::Assist { node, action });
    }
}
