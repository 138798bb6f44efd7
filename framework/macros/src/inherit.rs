//! `#[inherit]`: fills a behaviour's impl with calls to the base.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Error, ImplItem, Result};

use crate::behavior::record_methods;
use crate::built_in::{Behavior, Method};
use crate::item::{mentions_type_parameter, trait_impl, written};

/// When it is known whether the base has the behaviour.
#[derive(Clone, Copy)]
pub enum Dispatch {
    /// The compiler checks it.
    Static,
    /// The base's type is generic, so its accessor is asked.
    Dynamic,
}

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    if !arguments.is_empty() {
        let message =
            "write plain `#[inherit]`; the base is named in `#[entity(extends(field: Base))]`";
        return Err(Error::new_spanned(arguments, message));
    }
    let Some((mut item, name)) = trait_impl(item) else {
        let message =
            "put `#[inherit]` on a behaviour's impl, such as `impl Renderable for YourType`";
        return Err(Error::new(Span::call_site(), message));
    };
    if name == "Entity" {
        let message = "hooks are inherited already; use `#[entity(extends(field: Base))]` here";
        return Err(Error::new(name.span(), message));
    }
    let Some(behavior) = Behavior::named(&name) else { return Ok(record_methods(item)) };
    if let Some(advance) = written(&item, "advance") {
        let message = "`advance` is final, so that handlers always see the outermost object; \
                       override `Entity::update`, or wrap the handler";
        return Err(Error::new(advance.span(), message));
    }

    // A further subclass could not both keep such an override and have its own govern it.
    for method in behavior.methods.iter().filter(|method| method.is_final) {
        if let (Some(name), Some(core)) = (written(&item, method.name), behavior.core_of(method)) {
            let message =
                format!("`{name}` is built on `{core}`; override that, which governs them all");
            return Err(Error::new(name.span(), message));
        }
    }

    let is_generic = mentions_type_parameter(&item.self_ty, &item.generics);
    let dispatch = if is_generic { Dispatch::Dynamic } else { Dispatch::Static };
    let inherited =
        inherited_methods(behavior, dispatch, |method| written(&item, method).is_some());
    item.items.push(ImplItem::Verbatim(inherited));
    Ok(quote!(::footlight::__list_the_trait_in_implements_to_write_your_own_impl! { #item }))
}

/// Forwards each method to the base, except where the trait's default would reach an override.
pub fn inherited_methods(
    behavior: &Behavior,
    dispatch: Dispatch,
    is_written: impl Fn(&str) -> bool,
) -> TokenStream {
    let untouched = behavior
        .methods
        .iter()
        .filter(|method| !behavior.reaches_override(method.name, &is_written));
    untouched.map(|method| forward(behavior, method, dispatch)).collect()
}

fn forward(behavior: &Behavior, method: &Method, dispatch: Dispatch) -> TokenStream {
    let parse = |ty: &str| ty.parse::<TokenStream>().expect("the table holds valid types");
    let (path, name, result) =
        (behavior.path(), format_ident!("{}", method.name), parse(method.result));
    let types = method.arguments.iter().map(|ty| parse(ty));
    let values: Vec<_> =
        (0..method.arguments.len()).map(|n| format_ident!("argument_{n}")).collect();

    let (receiver, base) = if method.is_mutable {
        (quote!(&mut self), quote!(::footlight::__private::Extends::extended_mut(self)))
    } else {
        (quote!(&self), quote!(::footlight::__private::Extends::extended(self)))
    };
    let base = match dispatch {
        Dispatch::Static => base,
        Dispatch::Dynamic if method.is_mutable => {
            quote!(::footlight::EntityExt::expect::<dyn #path>(#base))
        }
        Dispatch::Dynamic => quote!(::footlight::__private::of_base::<dyn #path>(#base)),
    };
    quote! {
        #[inline]
        #[allow(clippy::unused_unit)]
        fn #name(#receiver #(, #values: #types)*) -> #result {
            #path::#name(#base #(, #values)*)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_misuse_says_how_to_mend_it() {
        let cases = [
            (quote!(Sprite), quote!(impl Renderable for A {}), "write plain `#[inherit]`"),
            (
                quote!(),
                quote!(
                    struct A;
                ),
                "put `#[inherit]` on a behaviour's impl",
            ),
            (quote!(), quote!(impl Entity for A {}), "use `#[entity(extends(field: Base))]`"),
            (
                quote!(),
                quote!(impl Animatable for A { fn advance() {} }),
                "override `Entity::update`",
            ),
            (
                quote!(),
                quote!(impl Transformable for A { fn move_by() {} }),
                "built on `set_transform`; override that",
            ),
            (
                quote!(),
                quote!(impl Renderable for A { fn is_visible() {} }),
                "built on `appearance`; override that",
            ),
        ];
        for (arguments, item, remedy) in cases {
            let message = expand(arguments, item).unwrap_err().to_string();
            assert!(message.contains(remedy), "{message}");
        }
    }
}
