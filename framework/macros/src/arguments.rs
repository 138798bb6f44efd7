//! Parses `extends(field: Base), implements(Trait, ...), omits(Trait, ...)`.

use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Member, Path, Result, Token, Type, parenthesized, token};

const FORM: &str =
    "write `#[entity(extends(field: Base), implements(Trait, ...))]`; either part can be left out";

#[derive(Default)]
pub struct Arguments {
    pub base: Option<Base>,
    pub behaviors: Vec<Path>,
    pub omitted: Vec<Path>,
}

pub struct Base {
    pub field: Member,
    pub ty: Type,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut arguments = Self::default();
        while !input.is_empty() {
            let keyword: Ident = input.parse().map_err(|error| Error::new(error.span(), FORM))?;
            if !input.peek(token::Paren)
                || !["extends", "implements", "omits"].iter().any(|known| keyword == known)
            {
                return Err(Error::new(keyword.span(), FORM));
            }
            let content;
            parenthesized!(content in input);
            if keyword == "extends" {
                arguments.parse_base(&keyword, &content)?;
            } else if keyword == "implements" {
                Self::parse_traits(&content, &mut arguments.behaviors)?;
            } else {
                Self::parse_traits(&content, &mut arguments.omitted)?;
            }
            if !input.is_empty() {
                input.parse::<Token![,]>().map_err(|error| Error::new(error.span(), FORM))?;
            }
        }
        Ok(arguments)
    }
}

impl Arguments {
    fn parse_base(&mut self, keyword: &Ident, content: ParseStream) -> Result<()> {
        let parse = || -> Result<Base> {
            let field = content.parse()?;
            content.parse::<Token![:]>()?;
            let ty = content.parse()?;
            content.parse::<Option<Token![,]>>()?;
            Ok(Base { field, ty })
        };
        let message = "name the field that holds the base, and its type, as in `extends(sprite: ImageSprite)`";
        let base = parse().map_err(|_| Error::new(keyword.span(), message))?;
        if self.base.replace(base).is_some() || !content.is_empty() {
            let message =
                "an entity extends one base; keep the other as a plain field, or add it as a child";
            return Err(Error::new(keyword.span(), message));
        }
        Ok(())
    }

    fn parse_traits(content: ParseStream, traits: &mut Vec<Path>) -> Result<()> {
        let message = "list traits by name, as in `implements(Touchable, Damageable)`";
        let paths = content.parse_terminated(Path::parse, Token![,]);
        for path in paths.map_err(|error| Error::new(error.span(), message))? {
            let text = |path: &Path| path.to_token_stream().to_string();
            if traits.iter().any(|listed| text(listed) == text(&path)) {
                return Err(Error::new_spanned(path, "this trait is listed twice; remove one"));
            }
            traits.push(path);
        }
        Ok(())
    }
}
