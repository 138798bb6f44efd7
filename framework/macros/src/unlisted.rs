//! Refuses a type that implements a game's own behaviour and leaves it out of `implements`.
//!
//! Rust cannot ask a type for its traits, so two sources name the ones to ask about: the lists of all
//! other entities, and the impls that stand beside this one in its file, of traits that the package queries.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ItemImpl, Path};

use crate::built_in::Behavior;
use crate::item::{last_name, mentions_type_parameter, text_of};
use crate::queries::is_queried;
use crate::source::Source;

/// Two names that these do not tell apart only let a mistake through.
const NAME_BITS: u32 = 16;

/// `listed` are the game's own behaviours, and `omitted` the traits that are left out on purpose.
pub fn checks(item: &ItemImpl, listed: &[&Path], omitted: &[Path]) -> TokenStream {
    let named = Vec::from_iter(listed.iter().copied().chain(omitted));
    let source = Source::of_call_site().unwrap_or_default();
    let is_unlisted = |path: &&Path| {
        let name = last_name(path);
        name != "Entity"
            && Behavior::named(name).is_none()
            && !named.iter().any(|other| name_of(other) == name_of(path))
            && is_queried(name)
    };
    let beside = source.traits_beside(item);
    let mut checks =
        TokenStream::from_iter(beside.iter().filter(is_unlisted).map(|path| refusal(item, path)));
    // The lists are compared by name.
    let is_renamed = |path: &Path| source.has_alias(last_name(path));
    if checks.is_empty() && !named.iter().any(|path| is_renamed(path)) {
        checks.extend(against_other_lists(item, &named));
    }
    let is_general = |path: &Path| {
        mentions_type_parameter(path, &item.generics) || text_of(path).contains("Self")
    };
    checks.extend(
        listed
            .iter()
            .filter(|path| !is_renamed(path) && !is_general(path))
            .map(|path| announce(path)),
    );
    checks
}

/// With its arguments, and without its modules.
fn name_of(path: &Path) -> String {
    text_of(path.segments.last())
}

/// A type for each name, which the compiler can tell from the others.
fn name_as_type(path: &Path) -> TokenStream {
    let mut hasher = DefaultHasher::new();
    name_of(path).hash(&mut hasher);
    (0..NAME_BITS).fold(quote!(()), |rest, bit| match hasher.finish() >> bit & 1 {
        0 => quote!(::footlight::__private::Zero<#rest>),
        _ => quote!(::footlight::__private::One<#rest>),
    })
}

/// Gives every entity that has this trait and does not list it a second impl of the check's trait.
fn announce(path: &Path) -> TokenStream {
    let name = name_as_type(path);
    quote_spanned! {path.span()=>
        const _: () = {
            struct __Tag;
            impl<__E> ::footlight::__private::AddTheTraitToImplementsOrOmits<__Tag>
                for ::footlight::__private::UnlistedBehaviorOf<__E>
            where
                __E: #path + ::footlight::__private::Lists,
                <__E as ::footlight::__private::Lists>::Names: ::footlight::__private::Lacks<#name>,
            {}
        };
    }
}

/// Ambiguous, and so an error, once `announce` applies to the type.
fn against_other_lists(item: &ItemImpl, named: &[&Path]) -> TokenStream {
    let names = named
        .iter()
        .map(|path| name_as_type(path))
        .fold(quote!(()), |rest, name| quote!((#name, #rest)));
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

fn refusal(item: &ItemImpl, path: &Path) -> TokenStream {
    let [entity, name] = [text_of(&item.self_ty), text_of(path)];
    let message = format!(
        "`{entity}` implements `{name}`, but the scene would never know; write \
         `#[entity(implements({name}))]`, or `omits({name})` to keep it from queries"
    );
    quote!(::core::compile_error!(#message);)
}
