//! `AAssetManager`, over the unpacked APK.

use std::ffi::{CStr, c_char};
use std::fs::File;
use std::io::Read;

exports!(AAssetManager_fromJava AAssetManager_open AAsset_getLength64 AAsset_read AAsset_close);

const MANAGER: usize = 0xa55e7;
/// A compressed asset comes in parts.
const MOST_BYTES_AT_ONCE: usize = 100;

extern "C" fn AAssetManager_fromJava(_: usize, object: usize) -> usize {
    assert_ne!(object, 0);
    MANAGER
}

unsafe extern "C" fn AAssetManager_open(
    manager: usize,
    name: *const c_char,
    _: i32,
) -> Option<Box<File>> {
    assert_eq!(manager, MANAGER);
    // SAFETY: the caller passes a C string.
    let name = unsafe { CStr::from_ptr(name) }.to_str().unwrap();
    File::open(super::app_folder().join("assets").join(name)).ok().map(Box::new)
}

extern "C" fn AAsset_getLength64(asset: &File) -> u64 {
    asset.metadata().unwrap().len()
}

unsafe extern "C" fn AAsset_read(asset: &mut File, buffer: *mut u8, count: usize) -> i32 {
    // SAFETY: the caller's buffer has room for `count` bytes.
    asset
        .read(unsafe { std::slice::from_raw_parts_mut(buffer, count.min(MOST_BYTES_AT_ONCE)) })
        .unwrap() as i32
}

extern "C" fn AAsset_close(_: Box<File>) {}
