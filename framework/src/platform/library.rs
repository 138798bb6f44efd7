//! System libraries that are opened at run time, so that a build needs none of them.
#![allow(unsafe_code)]

use libloading::Library;

pub(super) fn open(file: &str) -> Result<Library, String> {
    // SAFETY: only the system's own window, GL and sound libraries are named.
    unsafe { Library::new(file) }.map_err(|_| format!("{file} is not installed"))
}

/// Declares a table of a library's functions. The library is never unloaded.
macro_rules! functions {
    ($table:ident in $file:literal { $($name:ident($($argument:ty),*) $(-> $result:ty)?;)* }) => {
        #[allow(non_snake_case)]
        struct $table {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl $table {
            fn get() -> Result<&'static Self, String> {
                use std::sync::LazyLock;
                // SAFETY: each type is that in the library's header.
                static TABLE: LazyLock<Result<$table, String>> = LazyLock::new(|| unsafe {
                    let library = Box::leak(Box::new($crate::platform::library::open($file)?));
                    let missing = |cause: libloading::Error| cause.to_string();
                    Ok($table { $($name: *library.get(stringify!($name).as_bytes()).map_err(missing)?,)* })
                });
                TABLE.as_ref().map_err(String::clone)
            }
        }
    };
}
pub(super) use functions;
