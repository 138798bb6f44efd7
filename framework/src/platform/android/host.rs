//! Calls the methods of `Host.java`, from the game's thread.

use std::ffi::c_void;

use jni::JavaVM;
use jni::errors::Result;
use jni::objects::{GlobalRef, JValueOwned};
use jni::signature::{Primitive, ReturnType};

use crate::input::JavaHandles;

/// An object that any thread can use.
pub(super) struct Shared {
    pub vm: JavaVM,
    pub object: GlobalRef,
}

pub(super) enum Argument<'a> {
    Flag(bool),
    Number(f32),
    Text(&'a str),
}

impl Shared {
    /// Frees local references, and turns an exception into a warning: none is worth the game.
    pub fn call(&self, method: &str, arguments: &[Argument]) {
        let Ok(mut env) = self.vm.get_env() else { return };
        let outcome = env.with_local_frame(8, |env| {
            let (mut kinds, mut values) = (String::new(), Vec::<JValueOwned>::new());
            for argument in arguments {
                let (kind, value) = match *argument {
                    Argument::Flag(flag) => ("Z", flag.into()),
                    Argument::Number(number) => ("F", number.into()),
                    Argument::Text(text) => ("Ljava/lang/String;", env.new_string(text)?.into()),
                };
                kinds += kind;
                values.push(value);
            }
            let values = Vec::from_iter(values.iter().map(JValueOwned::as_jni));
            let class = env.get_object_class(&self.object)?;
            let method = env.get_method_id(class, method, format!("({kinds})V"))?;
            // SAFETY: the method was found by these arguments' types. The checked call would add a parser to every game.
            unsafe {
                env.call_method_unchecked(
                    &self.object,
                    method,
                    ReturnType::Primitive(Primitive::Void),
                    &values,
                )
            }?
            .v()
        });
        if let Result::Err(cause) = outcome {
            if env.exception_check().unwrap_or(false) {
                let _ = env.exception_describe().and_then(|()| env.exception_clear());
            }
            log::warn!("Android has refused `{method}`: {cause}");
        }
    }
}

impl JavaHandles for Shared {
    fn vm(&self) -> *mut c_void {
        self.vm.get_java_vm_pointer().cast()
    }

    fn object(&self) -> *mut c_void {
        self.object.as_raw().cast()
    }
}
