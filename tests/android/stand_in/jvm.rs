//! JNI with the checks of ART's CheckJNI: threads, references, signatures and pending exceptions.
//! The slots of the functions that are not here are null.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use jni_sys::*;

use super::classes::{self, MEMBERS, Member, Value};
use super::settings::settings;

type Env = *mut JNIEnv;
const CLASS: &str = "java/lang/Class";

static REFERENCES: Mutex<BTreeMap<usize, Value>> = Mutex::new(BTreeMap::new());
/// The CPU clocks of the threads that the game has attached.
static GAME_THREADS: Mutex<Vec<libc::clockid_t>> = Mutex::new(Vec::new());

thread_local! {
    static IS_ATTACHED: Cell<bool> = const { Cell::new(false) };
    static HAS_THROWN: Cell<bool> = const { Cell::new(false) };
    static LOCAL_FRAMES: RefCell<Vec<Vec<jobject>>> = RefCell::default();
}

pub fn attach_ui_thread() {
    IS_ATTACHED.set(true);
}

pub fn vm() -> *mut JavaVM {
    static VM: LazyLock<usize> = LazyLock::new(|| {
        // SAFETY: the table is of nullable pointers.
        let empty = unsafe { std::mem::zeroed() };
        leak(JNIInvokeInterface_ {
            GetEnv: Some(GetEnv),
            AttachCurrentThread: Some(AttachCurrentThread),
            DetachCurrentThread: Some(DetachCurrentThread),
            ..empty
        })
    });
    *VM as _
}

pub fn env() -> Env {
    static ENV: LazyLock<usize> = LazyLock::new(|| {
        // SAFETY: the table is of nullable pointers.
        let empty = unsafe { std::mem::zeroed() };
        macro_rules! table {
            ($($name:ident)*) => { JNINativeInterface_ { $($name: Some($name),)* ..empty } };
        }
        leak(table!(
            GetJavaVM PushLocalFrame PopLocalFrame NewGlobalRef DeleteGlobalRef DeleteLocalRef
            ExceptionCheck ExceptionDescribe ExceptionClear FindClass GetObjectClass IsAssignableFrom
            GetMethodID GetStaticMethodID GetFieldID NewObjectA CallObjectMethodA CallIntMethodA
            CallBooleanMethodA CallVoidMethodA CallStaticObjectMethodA CallStaticIntMethodA GetIntField SetIntField
            NewStringUTF GetStringUTFChars ReleaseStringUTFChars
        ))
    });
    *ENV as _
}

fn leak<T>(table: T) -> usize {
    Box::into_raw(Box::new(Box::new(table))) as usize
}

pub fn new_activity() -> jobject {
    new_reference(classes::object(classes::ACTIVITY, "", 0))
}

pub fn delete_reference(reference: jobject) {
    let deleted = REFERENCES.lock().unwrap().remove(&(reference as usize));
    assert!(deleted.is_some() || reference.is_null(), "the reference was deleted already");
}

/// The references to an activity that the app holds, apart from `except`.
pub fn activity_references(except: jobject) -> Vec<jobject> {
    let all = REFERENCES.lock().unwrap();
    let found = all.iter().filter(|(_, value)| value.object().class == classes::ACTIVITY);
    found.map(|(reference, _)| *reference as jobject).filter(|held| *held != except).collect()
}

pub fn is_same_object(a: jobject, b: jobject) -> bool {
    std::sync::Arc::ptr_eq(follow(a).object(), follow(b).object())
}

/// `None` if no thread of the game's is attached.
pub fn game_cpu_time() -> Option<Duration> {
    let read = |clock: &libc::clockid_t| {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the pointer is to a local.
        let status = unsafe { libc::clock_gettime(*clock, &mut time) };
        assert_eq!(status, 0, "a thread ended while attached");
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    };
    GAME_THREADS.lock().unwrap().iter().map(read).reduce(|a, b| a + b)
}

fn own_cpu_clock() -> libc::clockid_t {
    let mut clock = 0;
    // SAFETY: the pointer is to a local.
    unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock) };
    clock
}

fn new_reference(value: Value) -> jobject {
    static NEXT: AtomicUsize = AtomicUsize::new(8);
    let reference = NEXT.fetch_add(8, Relaxed);
    REFERENCES.lock().unwrap().insert(reference, value);
    reference as jobject
}

fn local(value: Value) -> jobject {
    if !matches!(value, Value::Object(_)) {
        return std::ptr::null_mut();
    }
    let reference = new_reference(value);
    LOCAL_FRAMES.with_borrow_mut(|frames| {
        frames.last_mut().expect("outside a frame it would leak").push(reference)
    });
    reference
}

fn follow(reference: jobject) -> Value {
    assert!(IS_ATTACHED.get(), "the thread is not attached");
    assert!(!HAS_THROWN.get(), "JNI is called with an exception pending");
    let found = REFERENCES.lock().unwrap().get(&(reference as usize)).cloned();
    found.expect("the reference is null or has been deleted")
}

fn text(pointer: *const c_char) -> String {
    // SAFETY: JNI's callers pass C strings.
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().into()
}

fn member(class: &str, name: &str) -> &'static Member {
    let level = settings().api_level;
    let found =
        MEMBERS.iter().find(|member| (member.0, member.1) == (class, name) && member.2 <= level);
    found.unwrap_or_else(|| panic!("API {level} has no {class} {name}"))
}

fn method_id(
    class: jclass,
    prefix: &str,
    name: *const c_char,
    signature: *const c_char,
) -> jmethodID {
    let name = format!("{prefix}{} {}", text(name), text(signature));
    std::ptr::from_ref(member(&follow(class).object().text, &name)) as jmethodID
}

/// `returns` is the letter that the method's result must have in its signature.
fn invoke(receiver: jobject, method: jmethodID, arguments: *const jvalue, returns: char) -> Value {
    // SAFETY: ids come from `method_id`.
    let &(class, name, _, body) = unsafe { &*method.cast::<Member>() };
    let (mut kinds, result) = name.split_once('(').unwrap().1.split_once(')').unwrap();
    assert!(result.starts_with(returns), "{name} is called for another type of result");
    let mut values = vec![follow(receiver)];
    let receiver = values[0].object();
    assert_eq!(if receiver.class == CLASS { &receiver.text } else { receiver.class }, class);
    while !kinds.is_empty() {
        let (kind, rest) =
            kinds.split_at(if kinds.starts_with('L') { kinds.find(';').unwrap() + 1 } else { 1 });
        // SAFETY: the caller passes one value of the right kind for each parameter.
        values.push(unsafe {
            let argument = *arguments.add(values.len() - 1);
            match kind {
                "I" => Value::Number(argument.i.into()),
                "J" => Value::Number(argument.j),
                _ => follow(argument.l),
            }
        });
        if let Some(Value::Object(given)) = values.last() {
            assert_eq!(format!("L{};", given.class), kind);
        }
        kinds = rest;
    }
    let result = body(&values);
    HAS_THROWN.set(matches!(result, Value::Thrown));
    result
}

fn access_field(prefix: &str, field: jfieldID, values: &[Value]) -> Value {
    // SAFETY: ids come from `GetFieldID`.
    let name = unsafe { &*field.cast::<String>() };
    member(values[0].object().class, &format!("{prefix}{name}")).3(values)
}

unsafe extern "system" fn GetEnv(_: *mut JavaVM, out: *mut *mut c_void, _: jint) -> jint {
    // SAFETY: the caller gives a place for it.
    unsafe { *out = env().cast() };
    if IS_ATTACHED.get() { JNI_OK } else { JNI_EDETACHED }
}

unsafe extern "system" fn AttachCurrentThread(
    vm: *mut JavaVM,
    out: *mut *mut c_void,
    _: *mut c_void,
) -> jint {
    IS_ATTACHED.set(true);
    GAME_THREADS.lock().unwrap().push(own_cpu_clock());
    // SAFETY: the caller gives a place for it.
    unsafe { GetEnv(vm, out, JNI_VERSION_1_6) }
}

extern "system" fn DetachCurrentThread(_: *mut JavaVM) -> jint {
    IS_ATTACHED.set(false);
    GAME_THREADS.lock().unwrap().retain(|clock| *clock != own_cpu_clock());
    JNI_OK
}

unsafe extern "system" fn GetJavaVM(_: Env, out: *mut *mut JavaVM) -> jint {
    // SAFETY: the caller gives a place for it.
    unsafe { *out = vm() };
    JNI_OK
}

extern "system" fn PushLocalFrame(_: Env, _: jint) -> jint {
    LOCAL_FRAMES.with_borrow_mut(|frames| frames.push(Vec::new()));
    JNI_OK
}

extern "system" fn PopLocalFrame(_: Env, kept: jobject) -> jobject {
    assert!(kept.is_null(), "keeping a result is not modelled");
    LOCAL_FRAMES
        .with_borrow_mut(Vec::pop)
        .expect("a frame was pushed")
        .into_iter()
        .for_each(delete_reference);
    kept
}

extern "system" fn NewGlobalRef(_: Env, object: jobject) -> jobject {
    new_reference(follow(object))
}

extern "system" fn DeleteGlobalRef(_: Env, object: jobject) {
    assert!(IS_ATTACHED.get(), "the thread is not attached");
    delete_reference(object);
}

extern "system" fn DeleteLocalRef(_: Env, object: jobject) {
    LOCAL_FRAMES
        .with_borrow_mut(|frames| frames.last_mut().unwrap().retain(|held| *held != object));
    delete_reference(object);
}

extern "system" fn ExceptionCheck(_: Env) -> jboolean {
    HAS_THROWN.get().into()
}

extern "system" fn ExceptionDescribe(_: Env) {}

extern "system" fn ExceptionClear(_: Env) {
    HAS_THROWN.set(false);
}

extern "system" fn FindClass(_: Env, name: *const c_char) -> jclass {
    local(classes::object(CLASS, &text(name), 0))
}

extern "system" fn GetObjectClass(_: Env, object: jobject) -> jclass {
    local(classes::object(CLASS, follow(object).object().class, 0))
}

extern "system" fn IsAssignableFrom(_: Env, a: jclass, b: jclass) -> jboolean {
    (follow(a).object().text == follow(b).object().text).into()
}

extern "system" fn GetMethodID(
    _: Env,
    class: jclass,
    name: *const c_char,
    signature: *const c_char,
) -> jmethodID {
    method_id(class, "", name, signature)
}

extern "system" fn GetStaticMethodID(
    _: Env,
    class: jclass,
    name: *const c_char,
    signature: *const c_char,
) -> jmethodID {
    method_id(class, "static ", name, signature)
}

extern "system" fn GetFieldID(
    _: Env,
    _: jclass,
    name: *const c_char,
    signature: *const c_char,
) -> jfieldID {
    Box::into_raw(Box::new(format!("{} {}", text(name), text(signature)))).cast()
}

extern "system" fn NewObjectA(
    _: Env,
    class: jclass,
    method: jmethodID,
    arguments: *const jvalue,
) -> jobject {
    local(invoke(class, method, arguments, 'V'))
}

extern "system" fn CallObjectMethodA(
    _: Env,
    object: jobject,
    method: jmethodID,
    arguments: *const jvalue,
) -> jobject {
    local(invoke(object, method, arguments, 'L'))
}

extern "system" fn CallIntMethodA(
    _: Env,
    object: jobject,
    method: jmethodID,
    arguments: *const jvalue,
) -> jint {
    invoke(object, method, arguments, 'I').number() as jint
}

extern "system" fn CallBooleanMethodA(
    _: Env,
    object: jobject,
    method: jmethodID,
    arguments: *const jvalue,
) -> jboolean {
    invoke(object, method, arguments, 'Z').number() as jboolean
}

extern "system" fn CallVoidMethodA(
    _: Env,
    object: jobject,
    method: jmethodID,
    arguments: *const jvalue,
) {
    invoke(object, method, arguments, 'V');
}

use {CallIntMethodA as CallStaticIntMethodA, CallObjectMethodA as CallStaticObjectMethodA};

extern "system" fn GetIntField(_: Env, object: jobject, field: jfieldID) -> jint {
    access_field("", field, &[follow(object)]).number() as jint
}

extern "system" fn SetIntField(_: Env, object: jobject, field: jfieldID, value: jint) {
    access_field("set ", field, &[follow(object), Value::Number(value.into())]);
}

extern "system" fn NewStringUTF(_: Env, contents: *const c_char) -> jstring {
    local(classes::object(classes::STRING, &text(contents), 0))
}

extern "system" fn GetStringUTFChars(_: Env, string: jstring, _: *mut jboolean) -> *const c_char {
    CString::new(&*follow(string).object().text).unwrap().into_raw()
}

unsafe extern "system" fn ReleaseStringUTFChars(_: Env, _: jstring, contents: *const c_char) {
    // SAFETY: it came from `GetStringUTFChars`.
    drop(unsafe { CString::from_raw(contents.cast_mut()) });
}
