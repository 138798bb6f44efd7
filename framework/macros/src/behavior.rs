//! `#[behavior]`: makes a game's own trait one whose impls can inherit.
//!
//! An impl's macro cannot see the trait. So the trait gives every method a default that goes to the base,
//! and `#[inherit]` only records which methods an impl has written.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{
    Error, FnArg, ImplItem, ItemImpl, ItemTrait, Result, TraitItem, TraitItemFn, parse_quote,
};

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let item = syn::parse2::<ItemTrait>(item).ok().filter(|_| arguments.is_empty());
    let Some(mut item) = item else {
        let message = "put plain `#[behavior]` on a trait, such as `trait Damageable: Entity`";
        return Err(Error::new(Span::call_site(), message));
    };
    if item.supertraits.is_empty() {
        let message =
            format!("a behaviour belongs to an entity; write `trait {}: Entity`", item.ident);
        return Err(Error::new(item.ident.span(), message));
    }
    let (name, (_, parameters, _)) = (&item.ident, item.generics.split_for_impl());
    let object = quote!(dyn #name #parameters);
    for member in &mut item.items {
        if let TraitItem::Fn(method) = member {
            forward_to_base(method, &object);
        }
    }
    // An impl without the attribute is told that it lacks this, so the name is the remedy.
    item.items.push(parse_quote! {
        #[doc(hidden)]
        fn __put_the_inherit_attribute_on_this_impl(&self) -> &'static [&'static str];
    });
    Ok(quote!(#item))
}

/// What `#[inherit]` adds to an impl of such a trait.
pub fn record_methods(mut item: ItemImpl) -> TokenStream {
    let names = item.items.iter().filter_map(|member| {
        let ImplItem::Fn(method) = member else { return None };
        let conditions = method.attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
        let name = method.sig.ident.to_string();
        Some(quote!(#(#conditions)* #name))
    });
    let record = parse_quote! {
        fn __put_the_inherit_attribute_on_this_impl(&self) -> &'static [&'static str] {
            &[#(#names),*]
        }
    };
    item.items.push(record);
    quote!(#item)
}

/// Where no base has written the method, the trait's own body runs, and so sees the overrides.
fn forward_to_base(method: &mut TraitItemFn, object: &TokenStream) {
    let signature = &mut method.sig;
    let Some(receiver) = signature.receiver().map(|token| quote!(#token).to_string()) else {
        return;
    };
    // Such a one cannot be called through `dyn`.
    if !receiver.starts_with('&') || signature.generics.where_clause.is_some() {
        return;
    }
    let (mut values, mut bindings) = (Vec::new(), TokenStream::new());
    for (place, input) in signature.inputs.iter_mut().enumerate() {
        let FnArg::Typed(input) = input else { continue };
        // Plain names are kept, since they are documentation.
        let value = match &*input.pat {
            syn::Pat::Ident(plain) if plain.by_ref.is_none() => plain.ident.clone(),
            pattern => {
                let value = format_ident!("argument_{place}");
                bindings.extend(quote!(let #pattern = #value;));
                *input.pat = parse_quote!(#value);
                value
            }
        };
        values.push(value);
    }
    let (name, text) = (&signature.ident, signature.ident.to_string());
    let own = match &method.default {
        Some(block) => {
            let statements = &block.stmts;
            quote!(#bindings #(#statements)*)
        }
        None => quote!(::footlight::__private::unwritten::<#object, _>(self, #text)),
    };
    let base = if receiver.contains("mut") { quote!(base_as_mut) } else { quote!(base_as) };
    method.default = Some(parse_quote!({
        let methods_of = <#object>::__put_the_inherit_attribute_on_this_impl;
        if ::footlight::__private::is_inherited::<#object, _>(self, #text, methods_of) {
            return ::footlight::__private::#base::<#object, _>(self).#name(#(#values),*);
        }
        #own
    }));
    method.semi_token = None;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_misuse_says_how_to_mend_it() {
        for (item, remedy) in [
            (quote!(impl Damageable for Barrel {}), "put plain `#[behavior]` on a trait"),
            (
                quote!(
                    trait Edible {}
                ),
                "write `trait Edible: Entity`",
            ),
        ] {
            let message = expand(quote!(), item).unwrap_err().to_string();
            assert!(message.contains(remedy), "{message}");
        }
    }
}
