//! `#[derive(Inspect)]`: lists a type's fields for a `KindBuilder`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, ExprLit, Fields, Lit, LitStr, Member, Meta, Result,
    Token, Type, parse_quote,
};

/// The name of the one field of an enum or of a tuple struct.
const SOLE_FIELD: &str = "value";

#[derive(Default)]
struct TypeOptions {
    new: Option<Expr>,
    check: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Param,
    State,
    Base,
    Skip,
}

struct Field {
    member: Member,
    name: String,
    ty: Type,
    doc: String,
    sort: Sort,
    default: Option<Expr>,
    range: Option<Expr>,
}

pub fn expand(item: TokenStream) -> Result<TokenStream> {
    let item: DeriveInput = syn::parse2(item)?;
    let TypeOptions { new, check } = type_options(&item.attrs)?;
    let mut generics = item.generics.clone();
    let (construct, calls) = match &item.data {
        Data::Struct(data) => {
            let fields = read_fields(&data.fields, new.is_some())?;
            if !generics.params.is_empty() {
                generics.make_where_clause().predicates.extend(fields.iter().map(Field::bound));
            }
            let members = fields.iter().map(|field| &field.member);
            let values = fields.iter().map(Field::first_value);
            (quote!(Self { #(#members: #values),* }), fields.iter().map(Field::calls).collect())
        }
        Data::Enum(_) => {
            let calls = quote!(.__place::<Self>(#SOLE_FIELD, false, |this| this, |this| this));
            (quote!(arguments.take(#SOLE_FIELD)?), calls)
        }
        Data::Union(_) => return Err(Error::new(item.ident.span(), "a union cannot be a kind")),
    };
    let start = match new {
        Some(new) => quote!(starting_as(|| #new)),
        None => quote!(new(|arguments| ::core::result::Result::Ok(#construct))),
    };
    let (name, check) = (&item.ident, check.into_iter());
    let (parameters, arguments, bounds) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters ::footlight::Inspect for #name #arguments #bounds {
            #[allow(unused_imports, unused_variables, clippy::needless_question_mark, clippy::redundant_closure)]
            fn kind() -> ::footlight::KindBuilder<Self> {
                use ::footlight::__private::{Ask, Lacking as _};
                let kind = ::footlight::KindBuilder::<Self>::#start #calls #(.check(#check))*;
                let kind = Ask::<Self>::handler(Ask::<Self>::service(kind));
                let kind = Ask::<Self>::mover(Ask::<Self>::drone(kind));
                Ask::<Self>::entity(Ask::<Self>::component(kind))
            }
        }
    })
}

fn own(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("inspect"))
}

fn type_options(attributes: &[Attribute]) -> Result<TypeOptions> {
    let mut options = TypeOptions::default();
    for attribute in own(attributes) {
        attribute.parse_nested_meta(|meta| {
            let option = match meta.path.get_ident().map(ToString::to_string).as_deref() {
                Some("new") => &mut options.new,
                Some("check") => &mut options.check,
                _ => return Err(meta.error("on a type, `inspect` takes `new = …` and `check = …`")),
            };
            *option = Some(meta.value()?.parse()?);
            Ok(())
        })?;
    }
    Ok(options)
}

fn read_fields(fields: &Fields, has_new: bool) -> Result<Vec<Field>> {
    if matches!(fields, Fields::Unnamed(_)) && fields.len() > 1 {
        return Err(Error::new(fields.span(), "files name each field, so these need names"));
    }
    let all = fields.iter().zip(fields.members());
    all.map(|(field, member)| Field::read(field, member, has_new)).collect()
}

/// The lines of a doc comment, as one.
fn doc_of(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    Vec::from_iter(lines).join(" ")
}

impl Field {
    fn read(field: &syn::Field, member: Member, has_new: bool) -> Result<Self> {
        let mut read = Self {
            member,
            name: field.ident.as_ref().map_or(SOLE_FIELD.into(), |name| name.unraw().to_string()),
            ty: field.ty.clone(),
            doc: doc_of(&field.attrs),
            sort: Sort::Param,
            default: None,
            range: None,
        };
        for attribute in own(&field.attrs) {
            attribute.parse_nested_meta(|meta| {
                let word = meta.path.get_ident().map(ToString::to_string).unwrap_or_default();
                match &*word {
                    "base" | "state" | "skip" if read.sort != Sort::Param => {
                        return Err(meta.error("a field is one of `base`, `state` and `skip`"));
                    }
                    "base" => read.sort = Sort::Base,
                    "state" => read.sort = Sort::State,
                    "skip" => read.sort = Sort::Skip,
                    "default" if has_new => {
                        return Err(meta.error("the type's `new` gives every default already"));
                    }
                    "default" if meta.input.peek(Token![=]) => {
                        read.default = Some(meta.value()?.parse()?);
                    }
                    "default" => read.default = Some(parse_quote!(::core::default::Default::default())),
                    "range" => read.range = Some(meta.value()?.parse()?),
                    "rename" => read.name = meta.value()?.parse::<LitStr>()?.value(),
                    _ => {
                        return Err(meta.error(
                            "on a field, `inspect` takes `base`, `state`, `skip`, `default`, `range` and `rename`",
                        ));
                    }
                }
                Ok(())
            })?;
        }
        Ok(read)
    }

    fn bound(&self) -> syn::WherePredicate {
        let ty = &self.ty;
        match self.sort {
            Sort::Param | Sort::State => parse_quote!(#ty: ::footlight::FieldValue),
            Sort::Base => parse_quote!(#ty: ::footlight::Inspect),
            Sort::Skip => parse_quote!(#ty: 'static),
        }
    }

    fn first_value(&self) -> TokenStream {
        let Self { name, ty, .. } = self;
        match (self.sort, &self.default) {
            (Sort::Param | Sort::State, _) => {
                quote_spanned!(ty.span()=> arguments.take::<#ty>(#name)?)
            }
            (Sort::Base, _) => quote_spanned!(ty.span()=> arguments.base::<#ty>()?),
            (Sort::Skip, Some(default)) => quote!(#default),
            (Sort::Skip, None) => {
                quote!(::footlight::__private::skipped(#name, Ask::<#ty>::default_maker())?)
            }
        }
    }

    fn calls(&self) -> TokenStream {
        let Self { member, name, ty, doc, .. } = self;
        let place = quote!(|this| &this.#member, |this| &mut this.#member);
        let is_state = self.sort == Sort::State;
        let (default, range) = (self.default.iter(), self.range.iter());
        match self.sort {
            Sort::Base => quote_spanned!(ty.span()=> .base::<#ty>(#place)),
            Sort::Skip if self.default.is_some() => TokenStream::new(),
            Sort::Skip => quote!(.__skipped(#name, Ask::<#ty>::default_maker().is_some())),
            Sort::Param | Sort::State => quote_spanned! {ty.span()=>
                .__place::<#ty>(#name, #is_state, #place)
                .__type_default(Ask::<#ty>::default_maker())
                .doc(#doc) #(.default::<#ty>(|| #default))* #(.range(#range))*
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_use_says_what_is_allowed() {
        for (item, remedy) in [
            (
                quote!(
                    struct A {
                        #[inspect(stat)]
                        b: u8,
                    }
                ),
                "takes `base`, `state`",
            ),
            (
                quote!(
                    struct A {
                        #[inspect(state, skip)]
                        b: u8,
                    }
                ),
                "is one of",
            ),
            (
                quote!(
                    #[inspect(base)]
                    struct A;
                ),
                "takes `new = …`",
            ),
            (
                quote!(
                    #[inspect(new = A::new())]
                    struct A {
                        #[inspect(default)]
                        b: u8,
                    }
                ),
                "gives every default",
            ),
            (
                quote!(
                    struct A(u8, u8);
                ),
                "need names",
            ),
        ] {
            let message = expand(item).unwrap_err().to_string();
            assert!(message.contains(remedy), "{message}");
        }
    }
}
