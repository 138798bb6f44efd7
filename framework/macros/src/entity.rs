//! `#[entity]`: writes the accessors, and for a subclass the impls that it inherits.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, ImplItem, ItemImpl, Path, Result, parse_quote};

use crate::arguments::{Arguments, Base};
use crate::built_in::{BEHAVIORS, Behavior};
use crate::inherit::{Dispatch, inherited_methods};
use crate::item::{last_name, mentions_type_parameter, trait_impl, written};
use crate::{hooks, unlisted};

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let Some((mut item, _)) = trait_impl(item).filter(|(_, name)| name == "Entity") else {
        return Err(Error::new(
            Span::call_site(),
            "put `#[entity]` on the block `impl Entity for YourType {}`",
        ));
    };
    let Arguments { base, behaviors: listed, omitted } = syn::parse2(arguments)?;
    refuse_generated_methods(&item)?;

    let mut methods = TokenStream::new();
    let mut impls = TokenStream::new();
    for behavior in BEHAVIORS {
        match (listed.iter().find(|path| last_name(path) == behavior.name), &base) {
            (Some(path), _) => methods.extend(own_accessors(behavior, path)),
            (None, Some(base)) => {
                methods.extend(inherited_accessors(behavior));
                impls.extend(inherited_impl(&item, behavior, base));
            }
            (None, None) => methods.extend(absent_accessor(behavior)),
        }
    }

    let custom: Vec<_> =
        listed.iter().filter(|path| Behavior::named(last_name(path)).is_none()).collect();
    impls.extend(unlisted::checks(&item, &custom, &omitted));
    methods.extend(hooks::mark(&mut item));
    if !custom.is_empty() {
        methods.extend(quote! {
            fn custom_behaviors(&self) -> &'static [::footlight::CustomBehavior] {
                ::footlight::custom_behaviors![#(#custom),*]
            }
        });
    }
    // A macro in the block could write the hook out of sight.
    let has_macro = item.items.iter().any(|member| matches!(member, ImplItem::Macro(_)));
    if written(&item, "fixed_update").is_none() && !has_macro {
        methods.extend(quote! {
            fn has_fixed_update(&self) -> bool {
                ::footlight::Entity::base(self).is_some_and(::footlight::Entity::has_fixed_update)
            }
        });
    }
    if let Some(base) = &base {
        methods.extend(base_methods());
        impls.extend(base_impls(&item, base));
    }
    item.items.push(ImplItem::Verbatim(methods));
    Ok(quote!(#item #impls))
}

fn refuse_generated_methods(item: &ItemImpl) -> Result<()> {
    let accessors = BEHAVIORS.iter().flat_map(Behavior::accessors).map(|name| name.to_string());
    let by_implements = accessors.chain(["custom_behaviors", "has_behavior"].map(String::from));
    let by_extends = ["base", "base_mut"].map(String::from);
    let remedies = (by_implements.map(|method| (method, "implements(Trait)")))
        .chain(by_extends.map(|method| (method, "extends(field: Base)")));
    for (method, remedy) in remedies {
        if let Some(name) = written(item, &method) {
            let message = format!(
                "`{method}` follows from the attribute; remove it and write `#[entity({remedy})]`"
            );
            return Err(Error::new(name.span(), message));
        }
    }
    Ok(())
}

fn own_accessors(behavior: &Behavior, listed: &Path) -> TokenStream {
    let (path, [shared, mutable]) = (behavior.path(), behavior.accessors());
    // Spanned so that a missing impl is reported at the trait's name in the list.
    quote_spanned! {listed.span()=>
        #[inline]
        fn #shared(&self) -> ::core::option::Option<&dyn #path> {
            ::core::option::Option::Some::<&dyn #listed>(self)
        }

        #[inline]
        fn #mutable(&mut self) -> ::core::option::Option<&mut dyn #path> {
            ::core::option::Option::Some::<&mut dyn #listed>(self)
        }
    }
}

fn inherited_accessors(behavior: &Behavior) -> TokenStream {
    let (path, [shared, mutable]) = (behavior.path(), behavior.accessors());
    quote! {
        #[inline]
        fn #shared(&self) -> ::core::option::Option<&dyn #path> {
            use ::footlight::__private::Otherwise as _;
            ::footlight::__private::Probe::<Self, dyn #path>::inherited(self)
        }

        #[inline]
        fn #mutable(&mut self) -> ::core::option::Option<&mut dyn #path> {
            use ::footlight::__private::Otherwise as _;
            ::footlight::__private::Probe::<Self, dyn #path>::inherited_mut(self)
        }
    }
}

/// Gives `None`, and fails to compile if the type has the behaviour after all.
fn absent_accessor(behavior: &Behavior) -> TokenStream {
    let (path, [shared, _]) = (behavior.path(), behavior.accessors());
    quote! {
        #[inline]
        fn #shared(&self) -> ::core::option::Option<&dyn #path> {
            use ::footlight::__private::Otherwise as _;
            ::footlight::__private::Probe::<Self, dyn #path>::unlisted::<Self>();
            ::core::option::Option::None
        }
    }
}

/// Makes the subclass itself implement the behaviour, so that `dyn` views of it are the outermost
/// object.
fn inherited_impl(item: &ItemImpl, behavior: &Behavior, Base { ty, .. }: &Base) -> TokenStream {
    let path = behavior.path();
    let mut generics = item.generics.clone();
    let dispatch = if mentions_type_parameter(ty, &generics) {
        Dispatch::Dynamic
    } else {
        // `for<'_>` turns a bound that does not hold from an error into an impl that does not
        // apply.
        generics.make_where_clause().predicates.push(parse_quote!(for<'__any> #ty: #path));
        Dispatch::Static
    };
    let methods = inherited_methods(behavior, dispatch, |_| false);
    let (self_ty, (parameters, _, bounds)) = (&item.self_ty, generics.split_for_impl());
    quote! {
        ::footlight::__list_the_trait_in_implements_to_write_your_own_impl! {
            impl #parameters #path for #self_ty #bounds { #methods }
        }
    }
}

fn base_methods() -> TokenStream {
    quote! {
        #[inline]
        fn base(&self) -> ::core::option::Option<&dyn ::footlight::Entity> {
            ::core::option::Option::Some(::footlight::__private::Extends::extended(self))
        }

        #[inline]
        fn base_mut(&mut self) -> ::core::option::Option<&mut dyn ::footlight::Entity> {
            ::core::option::Option::Some(::footlight::__private::Extends::extended_mut(self))
        }
    }
}

fn base_impls(item: &ItemImpl, Base { field, ty }: &Base) -> TokenStream {
    let (self_ty, (parameters, _, bounds)) = (&item.self_ty, item.generics.split_for_impl());
    // A pattern, since `self.field` could find a field of the base through `Deref` and recurse.
    let bind = quote!(let Self { #field: base, .. } = self;);
    quote! {
        impl #parameters ::footlight::__private::Extends for #self_ty #bounds {
            type Base = #ty;

            #[inline]
            fn extended(&self) -> &#ty {
                #bind
                ::footlight::__private::FieldOfType::<#ty>::checked(base)
            }

            #[inline]
            fn extended_mut(&mut self) -> &mut #ty {
                #bind
                ::footlight::__private::FieldOfType::<#ty>::checked_mut(base)
            }
        }

        impl #parameters ::core::ops::Deref for #self_ty #bounds {
            type Target = #ty;

            #[inline]
            fn deref(&self) -> &#ty {
                ::footlight::__private::Extends::extended(self)
            }
        }

        impl #parameters ::core::ops::DerefMut for #self_ty #bounds {
            #[inline]
            fn deref_mut(&mut self) -> &mut #ty {
                ::footlight::__private::Extends::extended_mut(self)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_remedy(arguments: TokenStream, item: TokenStream, remedy: &str) {
        let message = expand(arguments, item).unwrap_err().to_string();
        assert!(message.contains(remedy), "{message}");
    }

    #[test]
    fn wrong_arguments_say_how_to_mend_them() {
        let cases = [
            (quote!(extend(sprite: Sprite)), "write `#[entity(extends(field: Base)"),
            (quote!(extends = Sprite), "write `#[entity(extends(field: Base)"),
            (quote!(Touchable), "write `#[entity(extends(field: Base)"),
            (quote!(extends(a: A) implements(B)), "write `#[entity(extends(field: Base)"),
            (quote!(extends(Sprite)), "as in `extends(sprite: ImageSprite)`"),
            (quote!(extends(a: A, b: B)), "keep the other as a plain field"),
            (quote!(extends(a: A), extends(b: B)), "keep the other as a plain field"),
            (quote!(implements(dyn Touchable)), "list traits by name"),
            (quote!(implements(Touchable, Touchable)), "remove one"),
        ];
        for (arguments, remedy) in cases {
            assert_remedy(arguments, quote!(impl Entity for Coin {}), remedy);
        }
    }

    #[test]
    fn a_wrong_item_says_how_to_mend_it() {
        let cases = [
            (
                quote!(
                    struct Coin;
                ),
                "on the block `impl Entity for YourType",
            ),
            (quote!(impl Touchable for Coin {}), "on the block `impl Entity for YourType"),
            (
                quote!(impl Entity for Coin { fn has_behavior() {} }),
                "write `#[entity(implements(Trait))]`",
            ),
            (
                quote!(impl Entity for Coin { fn as_touchable() {} }),
                "write `#[entity(implements(Trait))]`",
            ),
            (
                quote!(impl Entity for Coin { fn base() {} }),
                "write `#[entity(extends(field: Base))]`",
            ),
        ];
        for (item, remedy) in cases {
            assert_remedy(quote!(), item, remedy);
        }
    }
}
