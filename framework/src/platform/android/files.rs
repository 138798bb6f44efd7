//! The app's own folder, and the files in its package.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::OnceLock;

use jni::JNIEnv;
use jni::objects::{GlobalRef, JObject};
use ndk_sys::{self as ndk, AAssetManager};

use crate::assets::check_size;
use crate::error::{Error, ErrorKind, Result};

struct Files {
    folder: PathBuf,
    assets: *mut AAssetManager,
    /// It keeps `assets` alive.
    _owner: Option<GlobalRef>,
}

// SAFETY: the NDK lets any thread use an asset manager.
unsafe impl Send for Files {}
// SAFETY: as above.
unsafe impl Sync for Files {}

static FILES: OnceLock<Files> = OnceLock::new();

/// # Safety
/// `assets` is an `AssetManager`.
pub(super) unsafe fn remember(env: &JNIEnv, assets: &JObject, folder: PathBuf) {
    FILES.get_or_init(|| Files {
        folder,
        // SAFETY: the caller vouches for it.
        assets: unsafe {
            ndk::AAssetManager_fromJava(env.get_raw().cast(), assets.as_raw().cast())
        },
        _owner: env.new_global_ref(assets).ok(),
    });
}

/// No other app can read it.
pub fn data_folder(_: &str) -> Option<PathBuf> {
    Some(FILES.get()?.folder.clone())
}

pub fn read_packaged(path: &str) -> Result<Vec<u8>> {
    let failed = |cause| Error::new(ErrorKind::Io, path, format!("cannot read it: {cause}"));
    let (files, name) =
        FILES.get().zip(CString::new(path).ok()).ok_or_else(|| failed("no app is running"))?;
    // SAFETY: the manager is alive, the asset is closed once, and no more is written than the buffer holds.
    unsafe {
        let asset =
            ndk::AAssetManager_open(files.assets, name.as_ptr(), ndk::AASSET_MODE_STREAMING as _);
        if asset.is_null() {
            return Err(failed("it is not in the package"));
        }
        let length = ndk::AAsset_getLength64(asset) as u64;
        let outcome = check_size(path, length).and_then(|()| {
            let mut bytes = vec![0_u8; length as usize];
            let mut rest = &mut bytes[..];
            while !rest.is_empty() {
                match ndk::AAsset_read(asset, rest.as_mut_ptr().cast(), rest.len()) {
                    read @ 1.. => rest = &mut rest[read as usize..],
                    _ => return Err(failed("the package is damaged")),
                }
            }
            Ok(bytes)
        });
        ndk::AAsset_close(asset);
        outcome
    }
}
