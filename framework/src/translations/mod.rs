//! Text in the player's language, from Fluent files.

mod argument;
mod file;
mod number;

use std::fmt;
use std::rc::Rc;

pub use argument::TextArgument;
use file::{language_of, read};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use unic_langid::LanguageIdentifier;

use crate::assets::Assets;
use crate::error::{Error, ErrorKind, Result};
use crate::scene::{Context, Service};
use crate::text::Markup;

/// The stage's service that holds a game's text in each of its languages, as [Fluent](https://projectfluent.org)
/// files. It needs the feature `translations`. Pass it to [`App::with_service`](crate::App::with_service), and
/// read it with [`Context::tr`].
///
/// ```
/// # use footlight::{Assets, Translations, prelude::*};
/// let assets = Assets::from_files([
///     ("en.ftl", "coins = { $count ->\n [one] One coin\n *[other] Coins galore\n }"),
///     ("de.ftl", "coins = { $count ->\n [one] Eine Münze\n *[other] Viele Münzen\n }"),
/// ]);
/// let translations = Translations::load(&assets, ["en.ftl", "de.ftl"])?;
/// let mut game = Harness::new(App::new("Purse", |_: &mut Context| {}).with_service(translations));
///
/// game.set_locale("de-AT");
/// assert_eq!(game.with_context(|cx| cx.tr_with("coins", &[("count", 1.into())])), "Eine Münze");
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("I18NBundle", "TranslationServer", "i18n", "localization"))]
pub struct Translations {
    languages: Rc<[Language]>,
    chosen: Option<String>,
}

struct Language {
    /// As the file has it.
    tag: String,
    bundle: FluentBundle<FluentResource>,
}

impl Translations {
    /// Reads files that are named by their languages' tags, as `text/pt-BR.ftl` is, or that lie in folders so named, as
    /// `text/pt-BR/menus.ftl` does. The first one's language stands in for whatever the others lack.
    ///
    /// # Errors
    /// If there is none, or one is missing, misnamed or not Fluent, or a language has a message twice.
    pub fn load<'a>(assets: &Assets, paths: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut languages = Vec::<Language>::new();
        for file in paths {
            let (tag, id) = language_of(file)?;
            let resource = read(file, &assets.bytes(file)?)?;
            let index = languages.iter().position(|known| known.tag == tag).unwrap_or_else(|| {
                let mut bundle = FluentBundle::new(vec![id]);
                bundle
                    .add_function("NUMBER", number::number)
                    .expect("a new bundle has no functions");
                bundle.set_formatter(Some(number::format));
                languages.push(Language { tag, bundle });
                languages.len() - 1
            });
            let added = languages[index].bundle.add_resource(resource);
            added.map_err(|causes| Error::new(ErrorKind::InvalidData, file, &causes[0]))?;
        }
        if languages.is_empty() {
            let cause = "it needs at least one file";
            return Err(Error::new(ErrorKind::Usage, "Translations::load", cause));
        }
        Ok(Self { languages: languages.into(), chosen: None })
    }

    /// The tags of its languages, in the order they were loaded.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.languages.iter().map(|language| &*language.tag)
    }

    /// Has a tag count in place of the device's locale, or with `None` no longer. Text that is on screen stays
    /// as it is.
    pub fn choose(&mut self, tag: Option<&str>) {
        self.chosen = tag.map(String::from);
    }

    /// Those to look in: of the same language, the closest first, and then the first of all.
    fn chain(&self, locale: &str) -> Vec<&Language> {
        let tag = self.chosen.as_deref().unwrap_or(locale);
        // Without any extension, as in `ar-EG-u-nu-latn`, or encoding, as in `de_DE.UTF-8`.
        let parts =
            Vec::from_iter(tag.split(['-', '_', '.', '@']).take_while(|part| part.len() > 1));
        let mut wanted = (1..=parts.len())
            .rev()
            .find_map(|count| parts[..count].join("-").parse::<LanguageIdentifier>().ok())
            .unwrap_or_default();
        // Browsers name Chinese by its region alone.
        if wanted.language == "zh" && wanted.script.is_none() {
            let is_traditional =
                wanted.region.is_some_and(|region| matches!(region.as_str(), "TW" | "HK" | "MO"));
            wanted.script = if is_traditional { "Hant" } else { "Hans" }.parse().ok();
        }
        let mut chain = Vec::from_iter(&*self.languages);
        chain.retain(|language| modern_code(&language.bundle.locales[0]) == modern_code(&wanted));
        chain.sort_by_key(|language| {
            let own = &language.bundle.locales[0];
            let has_other_script = own.script.is_some() && own.script != wanted.script;
            (has_other_script, own.region != wanted.region, own.region.is_some())
        });
        chain.push(&self.languages[0]);
        chain
    }
}

/// Some systems still use the codes that these have replaced.
fn modern_code(tag: &LanguageIdentifier) -> &str {
    match tag.language.as_str() {
        "in" => "id",
        "iw" => "he",
        "ji" => "yi",
        "no" => "nb",
        "tl" => "fil",
        other => other,
    }
}

/// # Translations
/// These need the feature `translations`, and panic if the stage has no [`Translations`].
impl Context<'_> {
    /// A message in the player's language. `id` can name an attribute, as `"sword.description"` does. One
    /// that no file has is logged, and gives its id.
    #[track_caller]
    pub fn tr(&self, id: &str) -> String {
        self.tr_with(id, &[])
    }

    /// Like [`tr`](Self::tr), with values for its variables. Each is set apart by marks that have no width, so
    /// that a name in another direction leaves the sentence in order.
    #[track_caller]
    pub fn tr_with(&self, id: &str, arguments: &[(&str, TextArgument)]) -> String {
        let chain = self.translations().chain(self.device().locale());
        let found = chain.iter().find_map(|language| {
            let message = |id| language.bundle.get_message(id);
            let pattern = match id.split_once('.') {
                Some((id, attribute)) => message(id)?.get_attribute(attribute)?.value(),
                None => message(id)?.value()?,
            };
            Some((language, pattern))
        });
        let Some((Language { tag, bundle }, pattern)) = found else {
            log::warn!("there is no translation of `{id}`");
            return id.into();
        };
        let arguments = arguments.iter().map(|(name, value)| (*name, value.0.clone()));
        let (arguments, mut errors) = (FluentArgs::from_iter(arguments), Vec::new());
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into();
        errors.iter().for_each(|error| log::warn!("{tag}.ftl: `{id}`: {error}"));
        text
    }

    /// Like [`tr_with`](Self::tr_with), for a message that has tags. Its values stay text, whatever they hold.
    #[track_caller]
    pub fn tr_markup(&self, id: &str, arguments: &[(&str, TextArgument)]) -> Markup {
        Markup::new(self.tr_with(
            id,
            &Vec::from_iter(arguments.iter().map(|(name, value)| (*name, value.escaped()))),
        ))
    }

    /// False if the stage has no translations.
    pub(crate) fn reads_from_the_right(&self) -> bool {
        self.service::<Translations>().is_some_and(|translations| {
            translations.chain(self.device().locale())[0].bundle.locales[0].character_direction()
                == unic_langid::CharacterDirection::RTL
        })
    }

    /// The tag of the file that is looked in first.
    #[track_caller]
    pub fn language(&self) -> &str {
        &self.translations().chain(self.device().locale())[0].tag
    }

    #[track_caller]
    fn translations(&self) -> &Translations {
        self.service().expect("the stage has no `Translations`; pass them to `App::with_service`")
    }
}

impl Service for Translations {}

impl fmt::Debug for Translations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Translations").field(&Vec::from_iter(self.languages())).finish()
    }
}
