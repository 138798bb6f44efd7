//! Runs a base's hook where an override leaves it out and the base cannot do without it.

use std::mem;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{FnArg, ImplItem, ImplItemFn, ItemImpl, parse_quote};

use crate::arguments::Base;
use crate::item::flatten;

struct Hook {
    method: &'static str,
    /// Of the framework's enum.
    variant: &'static str,
    /// Such a one is replaced by an override, unless it is marked `#[always]`.
    is_update: bool,
}

const HOOKS: [Hook; 4] = [
    Hook { method: "on_attach", variant: "Attach", is_update: false },
    Hook { method: "on_detach", variant: "Detach", is_update: false },
    Hook { method: "update", variant: "Update", is_update: true },
    Hook { method: "fixed_update", variant: "FixedUpdate", is_update: true },
];

/// Rewrites the block's hooks, and returns the method through which a subclass runs them.
pub fn chain(item: &mut ItemImpl, base: Option<&Base>) -> TokenStream {
    let mut arms = TokenStream::new();
    for member in &mut item.items {
        let ImplItem::Fn(function) = member else { continue };
        let Some(hook) = HOOKS.iter().find(|it| function.sig.ident == it.method) else { continue };
        let is_marked =
            function.attrs.extract_if(.., |it| it.path().is_ident("always")).count() > 0;
        let is_essential = is_marked || !hook.is_update;
        let omits_base = base.is_some_and(|base| !calls_base(function, base));
        if is_essential || omits_base {
            wrap(function, hook, is_essential, omits_base);
        }
        if is_essential {
            let conditions = function.attrs.iter().filter(|it| it.path().is_ident("cfg"));
            let (variant, method) = (hook.path(), &function.sig.ident);
            let result = (!hook.is_update).then(|| quote!(; ::footlight::Activity::Asleep));
            arms.extend(quote! {
                #(#conditions)* #variant => { ::footlight::Entity::#method(self, cx) #result }
            });
        }
    }
    quote! {
        #[inline]
        fn __run_omitted(
            &mut self,
            hook: ::footlight::__private::Hook,
            cx: &mut ::footlight::Context<'_>,
        ) -> ::footlight::Activity {
            match hook { #arms _ => hook.run_in_base(self, cx) }
        }
    }
}

impl Hook {
    fn path(&self) -> TokenStream {
        let variant = format_ident!("{}", self.variant);
        quote!(::footlight::__private::Hook::#variant)
    }
}

/// Whether it has `field.hook` or `Type::hook`. It then decides for itself when the base's runs.
fn calls_base(function: &ImplItemFn, base: &Base) -> bool {
    let words =
        Vec::from_iter(flatten(function.block.to_token_stream()).iter().map(TokenTree::to_string));
    let field = base.field.to_token_stream().to_string();
    words.windows(3).any(|three| {
        let is_path = three[0] == ":" && three[1] == ":";
        function.sig.ident == three[2] && (is_path || (three[0] == field && three[1] == "."))
    })
}

/// The body may still reach the base through another function, so the hooks that run are counted.
fn wrap(function: &mut ImplItemFn, hook: &Hook, is_essential: bool, omits_base: bool) {
    let mut inputs = function.sig.inputs.iter_mut();
    let (Some(FnArg::Receiver(receiver)), Some(FnArg::Typed(context))) =
        (inputs.next(), inputs.next())
    else {
        // The compiler will say what is wrong with it.
        return;
    };
    let [cx, before, result] =
        ["cx", "before", "result"].map(|it| Ident::new(it, proc_macro2::Span::mixed_site()));
    let (this, pattern) =
        (&receiver.self_token, mem::replace(&mut *context.pat, parse_quote!(#cx)));
    let (body, output, variant) = (&function.block.stmts, &function.sig.output, hook.path());
    let count = is_essential.then(|| quote!(#cx.__count_hook();));
    if !omits_base {
        function.block = parse_quote!({ #count let #pattern = #cx; #(#body)* });
        return;
    }
    let run_base = quote!(#variant.run_in_base(#this, #cx));
    let ending = if hook.is_update {
        quote! {
            if #cx.__hooks_run() == #before && #run_base == ::footlight::Activity::Awake {
                return ::footlight::Activity::Awake;
            }
            #result
        }
    } else {
        quote!(let () = #result; if #cx.__hooks_run() == #before { #run_base; })
    };
    function.block = parse_quote!({
        #count
        let #before = #cx.__hooks_run();
        // A closure, since the body may `return`.
        let #result = ::footlight::__private::call(|| #output { let #pattern = &mut *#cx; #(#body)* });
        #ending
    });
}
