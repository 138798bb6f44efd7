//! A JVM in this process, in which Robolectric runs `Phone.java`, whose native methods are the game's library's.

use std::ffi::{CString, c_void};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::null_mut;
use std::sync::{Mutex, Once};
use std::{env, fs};

use jni::objects::{GlobalRef, JClass, JObject, JString};
use jni::sys::{JNI_VERSION_1_8, JavaVMInitArgs, JavaVMOption};
use jni::{JNIEnv, JavaVM, NativeMethod};

use super::{app_folder, internal_files, loader};
use crate::support::{ROOT, SCRATCH_TARGET, java_tools, jdk, succeed};

type Script = Box<dyn FnOnce(Java) + Send>;

static SCRIPT: Mutex<Option<Script>> = Mutex::new(None);

/// The `Phone` of `Phone.java`.
pub struct Java {
    vm: JavaVM,
    phone: GlobalRef,
}

fn classes() -> PathBuf {
    Path::new(SCRATCH_TARGET).join("stand-in/classes")
}

/// The activity's classes are those that `build-dex` has made the dex from.
fn class_path() -> String {
    let own = [classes(), Path::new(ROOT).join("target/java/classes")];
    env::join_paths(own.into_iter().chain(java_tools())).unwrap().into_string().unwrap()
}

pub fn compile_phone() {
    static COMPILED: Once = Once::new();
    COMPILED.call_once(|| {
        let mut javac = Command::new(jdk("bin/javac"));
        javac
            .args([
                "-Xlint:all,-classfile,-path",
                "-Werror",
                "-proc:none",
                "-classpath",
                &class_path(),
                "-d",
            ])
            .arg(classes());
        succeed(
            javac.args(
                ["Phone", "Player", "Launcher"]
                    .map(|name| format!("{ROOT}/tests/android/stand_in/{name}.java")),
            ),
        );
        // The activity loads `libmain.so`, which glibc cannot. Any library will do, since `bind` gives it the real one's functions.
        fs::copy(jdk("lib/libsyslookup.so"), classes().join("libmain.so")).unwrap();
    });
}

/// `script` runs on Android's UI thread, and ends the process.
pub fn run(api_level: i32, script: impl FnOnce(Java) + Send + 'static) -> ! {
    *SCRIPT.lock().unwrap() = Some(Box::new(script));
    let scratch = PathBuf::from(internal_files()).join(".jvm");
    let config = format!(
        "android_resource_apk={}\nandroid_merged_manifest={}",
        app_folder().join("game.apk").display(),
        scratch.join("none.xml").display()
    );
    fs::create_dir_all(scratch.join("com/android/tools")).unwrap();
    fs::write(scratch.join("com/android/tools/test_config.properties"), config).unwrap();
    let vm = start(
        &[
            "-Xcheck:jni -Xss16m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData"
                .split(' ')
                .map(String::from)
                .collect(),
            ["java.io", "java.lang", "java.util", "jdk.internal.access"]
                .map(|name| format!("--add-opens=java.base/{name}=ALL-UNNAMED"))
                .into(),
            vec![
                format!("-Djava.class.path={}:{}", scratch.display(), class_path()),
                format!("-Djava.library.path={}", classes().display()),
                format!("-Djava.io.tmpdir={}", scratch.display()),
                format!("-Drobolectric.enabledSdks={api_level}"),
                format!("-Drobolectric.dependency.dir={ROOT}/target/java/androids"),
                "-Drobolectric.offline=true".into(),
                "-Dsun.java.command=stand_in.Launcher".into(),
                "-Drobolectric.conscryptMode=OFF".into(),
                format!("-Dfiles={}", internal_files()),
            ],
        ]
        .concat(),
    );
    let mut env = vm.get_env().unwrap();
    let method = NativeMethod {
        name: "accept".into(),
        sig: "(Ljava/lang/Object;)V".into(),
        fn_ptr: on_boot as *mut c_void,
    };
    env.register_native_methods("stand_in/Launcher", &[method]).unwrap();
    let failure = env
        .call_static_method("stand_in/Launcher", "launch", "()Ljava/lang/String;", &[])
        .unwrap()
        .l()
        .unwrap();
    panic!("{}", String::from(env.get_string(&failure.into()).unwrap()));
}

fn start(options: &[String]) -> JavaVM {
    type Create =
        extern "C" fn(&mut *mut jni::sys::JavaVM, &mut *mut c_void, &JavaVMInitArgs) -> i32;
    let option = |text: &String| JavaVMOption {
        optionString: CString::new(&**text).unwrap().into_raw(),
        extraInfo: null_mut(),
    };
    let mut options = Vec::from_iter(options.iter().map(option));
    let arguments = JavaVMInitArgs {
        version: JNI_VERSION_1_8,
        nOptions: options.len() as i32,
        options: options.as_mut_ptr(),
        ignoreUnrecognized: 0,
    };
    let (library, mut vm) =
        (CString::new(jdk("lib/server/libjvm.so").to_str().unwrap()).unwrap(), null_mut());
    // SAFETY: this is its type in `jni.h`, and it has succeeded.
    unsafe {
        let create = libc::dlsym(
            libc::dlopen(library.as_ptr(), libc::RTLD_NOW),
            c"JNI_CreateJavaVM".as_ptr(),
        );
        assert_eq!(
            std::mem::transmute::<*mut c_void, Option<Create>>(create).unwrap()(
                &mut vm,
                &mut null_mut(),
                &arguments
            ),
            0
        );
        JavaVM::from_raw(vm).unwrap()
    }
}

extern "system" fn on_boot(env: JNIEnv, _: JObject, phone: JObject) {
    let java = Java { vm: env.get_java_vm().unwrap(), phone: env.new_global_ref(phone).unwrap() };
    java.bind();
    let script = SCRIPT.lock().unwrap().take();
    script.unwrap()(java);
}

impl Java {
    /// As ART would, by name. Every native method must have a function, and every function a method.
    fn bind(&self) {
        let mut exports = loader::load(&app_folder().join("lib/x86_64/libmain.so"));
        let methods = Vec::from_iter(self.call("nativeMethods", &[]).lines().map(|line| {
            let (name, signature) = line.split_once(' ').unwrap();
            let address = exports
                .remove(&format!("Java_org_footlight_Native_{name}"))
                .unwrap_or_else(|| panic!("{name} is not exported"));
            NativeMethod {
                name: name.into(),
                sig: signature.into(),
                fn_ptr: std::ptr::with_exposed_provenance_mut(address),
            }
        }));
        assert_eq!(Vec::from_iter(exports.into_keys()), [""; 0]);
        let mut env = self.vm.get_env().unwrap();
        let class =
            env.get_field(&self.phone, "natives", "Ljava/lang/Class;").unwrap().l().unwrap();
        env.register_native_methods(JClass::from(class), &methods).unwrap();
    }

    /// Calls a method of `Phone.java` or `Player.java`, and returns its result as text.
    #[track_caller]
    pub fn call(&self, method: &str, arguments: &[&dyn Display]) -> String {
        let line = arguments
            .iter()
            .fold(method.to_owned(), |line, argument| format!("{line}\t{argument}"));
        let answer = self.vm.get_env().unwrap().with_local_frame(8, |env| {
            let line = env.new_string(line)?;
            let answer = env.call_method(
                &self.phone,
                "call",
                "(Ljava/lang/String;)Ljava/lang/String;",
                &[(&line).into()],
            )?;
            let answer = JString::from(answer.l()?);
            // SAFETY: the signature says that it is a string.
            unsafe { env.get_string_unchecked(&answer) }.map(String::from)
        });
        let answer = answer.unwrap();
        assert!(!answer.starts_with("THROWN"), "{method}: {answer}");
        answer
    }

    /// Both are printed as pointers.
    pub fn is_the_vm_and_the_activity(&self, pointers: &str) -> bool {
        let (vm, object) = pointers.split_once(" 0x").unwrap();
        let mut env = self.vm.get_env().unwrap();
        let activity =
            env.get_field(&self.phone, "activity", "Landroid/app/Activity;").unwrap().l().unwrap();
        // SAFETY: the game holds this reference for as long as the activity lives.
        let object = unsafe {
            JObject::from_raw(std::ptr::with_exposed_provenance_mut(
                usize::from_str_radix(object, 16).unwrap(),
            ))
        };
        vm == format!("{:?}", self.vm.get_java_vm_pointer())
            && env.is_same_object(activity, object).unwrap()
    }
}
