//! Android's libc. On x86_64, what a game uses of it is laid out as in glibc, but for these few.

use std::ffi::{CString, c_char, c_int, c_long, c_void};

exports!(sysconf dlsym __system_property_get);

pub fn resolve(name: &str) -> Option<*const ()> {
    let in_glibc = match name {
        "__errno" => "__errno_location",
        "strerror_r" => "__xpg_strerror_r",
        same => same,
    };
    let in_glibc = CString::new(in_glibc).unwrap();
    // SAFETY: both names are C strings, and libm's dependencies include libc.
    let found = unsafe {
        libc::dlsym(libc::dlopen(c"libm.so.6".as_ptr(), libc::RTLD_NOW), in_glibc.as_ptr())
    };
    export(name).or((!found.is_null()).then_some(found.cast_const().cast()))
}

extern "C" fn sysconf(name: c_int) -> c_long {
    match name {
        0x27 | 0x28 => 16_384,
        0x60 | 0x61 => 2,
        other => panic!("sysconf({other:#x}) is not modelled"),
    }
}

/// Whatever is looked up at run time is newer than this phone.
extern "C" fn dlsym(_: *mut c_void, _: *const c_char) -> *mut c_void {
    std::ptr::null_mut()
}

extern "C" fn __system_property_get(_: *const c_char, value: &mut c_char) -> c_int {
    *value = 0;
    0
}
