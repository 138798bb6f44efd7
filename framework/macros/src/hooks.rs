//! Marks the hooks that a base cannot do without, so that the scene can run one that an override has left out.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{FnArg, ImplItem, ImplItemFn, ItemImpl, Pat, parse_quote};

/// Each with its name in the framework's enum, and whether an override replaces it unless it is `#[always]`.
const HOOKS: [(&str, &str, bool); 4] = [
    ("on_attach", "Attach", false),
    ("on_detach", "Detach", false),
    ("update", "Update", true),
    ("fixed_update", "FixedUpdate", true),
];

/// Has each such hook note that it runs, and returns the method that lists them.
pub fn mark(item: &mut ItemImpl) -> TokenStream {
    let mut marked = TokenStream::new();
    for member in &mut item.items {
        let ImplItem::Fn(function) = member else { continue };
        let Some((_, name, is_update)) = HOOKS.iter().find(|known| function.sig.ident == known.0)
        else {
            continue;
        };
        let is_always =
            function.attrs.extract_if(.., |attr| attr.path().is_ident("always")).count() > 0;
        if is_always || !is_update {
            let variant = format_ident!("{name}");
            let hook = quote!(::footlight::__private::Hook::#variant);
            note_on_entry(function, &hook);
            let conditions = function.attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
            marked.extend(quote!(#(#conditions)* #hook,));
        }
    }
    quote! {
        #[inline]
        fn __essential_hooks(&self) -> ::footlight::__private::EssentialHooks {
            ::footlight::__private::EssentialHooks::new(&[#marked], ::footlight::Entity::base(self))
        }
    }
}

fn note_on_entry(function: &mut ImplItemFn, hook: &TokenStream) {
    let mut inputs = function.sig.inputs.iter_mut();
    let (Some(FnArg::Receiver(receiver)), Some(FnArg::Typed(context))) =
        (inputs.next(), inputs.next())
    else {
        // The compiler will say what is wrong with it.
        return;
    };
    let cx = match &*context.pat {
        Pat::Ident(named) => named.ident.clone(),
        Pat::Wild(_) => Ident::new("cx", Span::mixed_site()),
        _ => return,
    };
    if matches!(*context.pat, Pat::Wild(_)) {
        *context.pat = parse_quote!(#cx);
    }
    let this = &receiver.self_token;
    function.block.stmts.insert(0, parse_quote!(#hook.note(#this, #cx);));
}
