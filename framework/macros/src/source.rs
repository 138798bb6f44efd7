//! The file that an attribute stands in. A macro is otherwise shown only its own item.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{ItemImpl, Path};

use crate::item::{flatten, text_of};

#[derive(Default)]
pub struct Source(TokenStream);

/// An impl of a trait, with an empty body, and the tokens of its real one.
type Block = (ItemImpl, TokenStream);

impl Source {
    /// `None` where there is no file, as in an editor.
    pub fn of_call_site() -> Option<Self> {
        let path =
            proc_macro::is_available().then(|| proc_macro::Span::call_site().local_file())??;
        let text = std::fs::read_to_string(
            path.extension().filter(|ending| *ending == "rs").and(Some(&path))?,
        );
        text.ok()?.parse().ok().map(Self)
    }

    /// The traits that the type of `item` implements in the same module or function.
    pub fn traits_beside(&self, item: &ItemImpl) -> Vec<Path> {
        let members = &item.items;
        let (subject, body) = (subject_of(item), text_of(quote!(#(#members)*)));
        let mut scopes = vec![self.0.clone()];
        let mut found = Vec::new();
        while let Some(scope) = scopes.pop() {
            let mut blocks = blocks_of(scope, &mut scopes);
            blocks.retain(|(header, _)| subject_of(header) == subject);
            let is_item = |(header, tokens): &Block| {
                trait_of(header).map(text_of) == trait_of(item).map(text_of)
                    && text_of(tokens) == body
            };
            if blocks.iter().any(is_item) {
                found.push(blocks);
            }
        }
        // Of two that read the same, either may be the one.
        let [blocks] = &found[..] else { return Vec::new() };
        blocks.iter().filter_map(|(header, _)| trait_of(header)).cloned().collect()
    }

    /// Whether the file has `as Name`.
    pub fn has_alias(&self, name: &Ident) -> bool {
        let is_alias = |pair: &[TokenTree]| matches!(pair, [TokenTree::Ident(word), TokenTree::Ident(new)] if word == "as" && new == name);
        flatten(self.0.clone()).windows(2).any(is_alias)
    }
}

/// The impls that stand directly in a scope, with no `cfg`. The scopes within it go on `inner`.
fn blocks_of(scope: TokenStream, inner: &mut Vec<TokenStream>) -> Vec<Block> {
    let (mut blocks, mut header) = (Vec::new(), Vec::new());
    for token in scope {
        match token {
            TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => {
                inner.push(body.stream());
                if header
                    .iter()
                    .any(|token| matches!(token, TokenTree::Ident(word) if word == "impl"))
                {
                    let block = syn::parse2::<ItemImpl>(quote!(#(#header)* {})).ok();
                    let block = block.filter(|block| {
                        !block.attrs.iter().any(|attr| attr.path().is_ident("cfg"))
                    });
                    blocks.extend(block.map(|block| (block, body.stream())));
                }
                header.clear();
            }
            TokenTree::Punct(mark) if mark.as_char() == ';' => header.clear(),
            other => header.push(other),
        }
    }
    blocks
}

fn trait_of(item: &ItemImpl) -> Option<&Path> {
    Some(&item.trait_.as_ref()?.0)
}

/// The types that an impl is for.
fn subject_of(ItemImpl { generics, self_ty, .. }: &ItemImpl) -> String {
    let bounds = &generics.where_clause;
    text_of(quote!(#generics #self_ty #bounds))
}

#[cfg(test)]
mod tests {
    use syn::parse_quote;

    use super::*;

    #[test]
    fn only_impls_for_the_same_types_in_the_same_scope_are_beside_an_entity() {
        let source = Source(quote! {
            impl Outside for Coin {}
            fn level() {
                struct Coin;
                #[entity] impl Entity for Coin { fn on_attach(&mut self, _: &mut Context) {} }
                impl game::Damageable for Coin { fn hurt(&mut self) {} }
                impl Other for Barrel {}
                impl From<u32> for Coin {}
                #[cfg(test)] impl Tested for Coin {}
                impl Coin {}
            }
            mod twin { #[entity] impl Entity for Coin {} impl Edible for Coin {} }
        });
        let item =
            parse_quote!(impl Entity for Coin { fn on_attach(&mut self, _: &mut Context) {} });
        let traits = Vec::from_iter(source.traits_beside(&item).iter().map(text_of));
        assert_eq!(traits, ["Entity", "game::Damageable", "From<u32>"]);
    }
}
