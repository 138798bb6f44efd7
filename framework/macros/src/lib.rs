//! The attributes of the Footlight game framework. Use them through the `footlight` crate.

mod arguments;
mod behavior;
mod built_in;
mod entity;
mod hooks;
mod inherit;
mod inspect;
mod item;
mod queries;
mod source;
mod unlisted;

use proc_macro::TokenStream;

#[allow(
    missing_docs,
    reason = "documented where `footlight` re-exports it, so that the examples run"
)]
#[proc_macro_attribute]
pub fn entity(arguments: TokenStream, item: TokenStream) -> TokenStream {
    or_error(entity::expand(arguments.into(), item.clone().into()), item)
}

#[allow(
    missing_docs,
    reason = "documented where `footlight` re-exports it, so that the examples run"
)]
#[proc_macro_attribute]
pub fn inherit(arguments: TokenStream, item: TokenStream) -> TokenStream {
    or_error(inherit::expand(arguments.into(), item.clone().into()), item)
}

#[allow(
    missing_docs,
    reason = "documented where `footlight` re-exports it, so that the examples run"
)]
#[proc_macro_attribute]
pub fn behavior(arguments: TokenStream, item: TokenStream) -> TokenStream {
    or_error(behavior::expand(arguments.into(), item.clone().into()), item)
}

#[allow(
    missing_docs,
    reason = "documented where `footlight` re-exports it, so that the examples run"
)]
#[proc_macro_derive(Inspect, attributes(inspect))]
pub fn inspect(item: TokenStream) -> TokenStream {
    or_error(inspect::expand(item.into()), TokenStream::new())
}

/// Keeps the item beside the error, so that its absence does not cause a flood of others.
fn or_error(expanded: syn::Result<proc_macro2::TokenStream>, item: TokenStream) -> TokenStream {
    match expanded {
        Ok(tokens) => tokens.into(),
        Err(error) => TokenStream::from_iter([error.into_compile_error().into(), item]),
    }
}
