//! Refuses a type that implements a game's own behaviour and leaves it out of `implements`.
//!
//! Rust cannot ask a type for its traits, so two sources name the ones to ask about: the lists of all
//! other entities, and the impls that stand beside this one in its file.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ItemImpl, Path};

use crate::behaviors::Behavior;
use crate::item::last_name;
use crate::source::Source;

/// Two names that these do not tell apart only let a mistake through.
const NAME_BITS: u32 = 16;

/// `listed` are the game's own behaviours, and `omitted` the traits that are left out on purpose.
pub fn checks(item: &ItemImpl, listed: &[&Path], omitted: &[Path]) -> TokenStream {
    let named = Vec::from_iter(listed.iter().copied().chain(omitted).map(last_name));
    let mut checks = against_other_lists(item, &named);
    checks.extend(listed.iter().map(|path| announce(path)));
    if let Some(source) = Source::of_call_site() {
        for path in source.traits_beside(item) {
            let name = last_name(&path);
            if name != "Entity" && Behavior::named(name).is_none() && !named.contains(&name) {
                checks.extend(refuse(item, &path, source.queries(name)));
            }
        }
    }
    checks
}

/// A type for each name, which the compiler can tell from the others.
fn name_as_type(name: &Ident) -> TokenStream {
    let mut hasher = DefaultHasher::new();
    name.to_string().hash(&mut hasher);
    (0..NAME_BITS).fold(quote!(()), |rest, bit| match hasher.finish() >> bit & 1 {
        0 => quote!(::footlight::__private::Zero<#rest>),
        _ => quote!(::footlight::__private::One<#rest>),
    })
}

/// Gives every entity that has this trait and does not list it a second impl of the check's trait.
fn announce(path: &Path) -> TokenStream {
    if path.segments.iter().any(|segment| !segment.arguments.is_none()) {
        return TokenStream::new();
    }
    let name = name_as_type(last_name(path));
    quote_spanned! {path.span()=>
        const _: () = {
            struct __Tag;
            impl<__E> ::footlight::__private::AddTheTraitToImplements<__Tag>
                for ::footlight::__private::UnlistedBehaviorOf<__E>
            where
                __E: #path + ::footlight::__private::Lists,
                <__E as ::footlight::__private::Lists>::Names: ::footlight::__private::Lacks<#name>,
            {}
        };
    }
}

/// Ambiguous, and so an error, once `announce` applies to the type.
fn against_other_lists(item: &ItemImpl, named: &[&Ident]) -> TokenStream {
    let names =
        named.iter().map(|it| name_as_type(it)).fold(quote!(()), |rest, it| quote!((#it, #rest)));
    let (self_ty, (parameters, _, bounds)) = (&item.self_ty, item.generics.split_for_impl());
    quote! {
        impl #parameters ::footlight::__private::Lists for #self_ty #bounds {
            type Names = #names;

            fn check() {
                ::footlight::__private::every_behavior_is_listed::<Self, _>();
            }
        }
    }
}

/// An error if the trait is a behaviour: the file queries it, or it extends `Entity`.
fn refuse(item: &ItemImpl, path: &Path, is_queried: bool) -> TokenStream {
    let syn::Type::Path(self_ty) = &*item.self_ty else { return TokenStream::new() };
    let (entity, name) = (last_name(&self_ty.path), last_name(path));
    let message = format!(
        "`{entity}` implements `{name}`, but the scene would never know; write \
         `#[entity(implements({name}))]`, or `omits({name})` if it is not a behaviour"
    );
    if is_queried {
        return quote!(::core::compile_error!(#message););
    }
    quote! {
        #[allow(dead_code, drop_bounds)]
        const _: () = {
            #[diagnostic::on_unimplemented(message = #message, label = "it is not listed here")]
            trait __Listed {}
            // An inherent function comes before a trait's, where its bounds hold.
            struct __Probe<E>(E);
            impl<E: ::footlight::Entity> __Probe<E> {
                fn check<Never: __Listed>() {}
            }
            trait __Otherwise {
                fn check<Never>() {}
            }
            impl<E> __Otherwise for __Probe<E> {}

            fn __check<__E: #path>() {
                __Probe::<__E>::check::<()>();
            }
        };
    }
}
