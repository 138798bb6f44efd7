//! Questions about the impl block that an attribute is on.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Generics, ImplItem, ItemImpl, Path};

/// The impl block and the name of its trait, if the item is such a block.
pub fn trait_impl(item: TokenStream) -> Option<(ItemImpl, Ident)> {
    let item: ItemImpl = syn::parse2(item).ok()?;
    let name = last_name(&item.trait_.as_ref()?.0).clone();
    Some((item, name))
}

pub fn last_name(path: &Path) -> &Ident {
    &path.segments.last().expect("a parsed path has a segment").ident
}

/// The name of the method, if the block has it.
pub fn written<'a>(item: &'a ItemImpl, method: &str) -> Option<&'a Ident> {
    item.items.iter().find_map(|member| match member {
        ImplItem::Fn(function) if function.sig.ident == method => Some(&function.sig.ident),
        _ => None,
    })
}

pub fn mentions_type_parameter(tokens: impl ToTokens, generics: &Generics) -> bool {
    tokens.into_token_stream().into_iter().any(|token| match token {
        TokenTree::Ident(name) => generics.type_params().any(|parameter| parameter.ident == name),
        TokenTree::Group(group) => mentions_type_parameter(group.stream(), generics),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

/// Every token, at any depth, without the brackets.
pub fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) => flatten(group.stream()),
        single => vec![single],
    };
    tokens.into_iter().flat_map(open).collect()
}

/// The same however the tokens were spaced.
pub fn text_of(tokens: impl ToTokens) -> String {
    flatten(tokens.into_token_stream()).iter().map(TokenTree::to_string).collect()
}
