//! Text in the player's language, from Fluent files.

mod argument;
mod file;

use std::fmt;
use std::rc::Rc;

pub use argument::TextArgument;
use argument::number;
use file::{language_of, read};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use unic_langid::LanguageIdentifier;

use crate::assets::Assets;
use crate::error::{Error, ErrorKind, Result};
use crate::scene::{Context, Service};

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
    /// Each with its tag, as the file has it.
    languages: Rc<[(String, FluentBundle<FluentResource>)]>,
    chosen: Option<String>,
}

impl Translations {
    /// Reads files that are named by their languages' tags, as `text/pt-BR.ftl` is, or that lie in folders so named, as
    /// `text/pt-BR/menus.ftl` does. The first one's language stands in for whatever the others lack.
    ///
    /// # Errors
    /// If there is none, or one is missing, misnamed or not Fluent, or a language has a message twice.
    pub fn load<'a>(assets: &Assets, paths: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut languages: Vec<(String, FluentBundle<FluentResource>)> = Vec::new();
        for file in paths {
            let ((tag, language), resource) =
                (language_of(file)?, read(file, &assets.bytes(file)?)?);
            let place = languages.iter().position(|it| it.0 == tag).unwrap_or_else(|| {
                let mut bundle = FluentBundle::new(vec![language]);
                bundle.add_function("NUMBER", number).expect("a new bundle has no functions");
                languages.push((tag, bundle));
                languages.len() - 1
            });
            languages[place].1.add_resource(resource).map_err(|causes| {
                Error::new(ErrorKind::InvalidData, file, causes[0].to_string())
            })?;
        }
        if languages.is_empty() {
            return Err(Error::new(
                ErrorKind::Usage,
                "Translations::load",
                "it needs at least one file",
            ));
        }
        Ok(Self { languages: languages.into(), chosen: None })
    }

    /// The tags of its languages, in the order they were loaded.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.languages.iter().map(|it| &*it.0)
    }

    /// Has a tag count in place of the device's locale, or with `None` no longer. Text that is on screen stays
    /// as it is.
    pub fn choose(&mut self, tag: Option<&str>) {
        self.chosen = tag.map(String::from);
    }

    /// Those to look in: of the same language, the closest first, and then the first of all.
    fn chain(&self, locale: &str) -> Vec<&(String, FluentBundle<FluentResource>)> {
        let tag = self.chosen.as_deref().unwrap_or(locale);
        // Without any extension, as in `ar-EG-u-nu-latn`, or encoding, as in `de_DE.UTF-8`.
        let parts = Vec::from_iter(tag.split(['-', '_', '.', '@']).take_while(|it| it.len() > 1));
        let mut wanted = (1..=parts.len())
            .rev()
            .find_map(|it| parts[..it].join("-").parse::<LanguageIdentifier>().ok())
            .unwrap_or_default();
        // Browsers name Chinese by its region alone.
        if wanted.language == "zh" && wanted.script.is_none() {
            let is_traditional =
                wanted.region.is_some_and(|it| matches!(it.as_str(), "TW" | "HK" | "MO"));
            wanted.script = if is_traditional { "Hant" } else { "Hans" }.parse().ok();
        }
        let mut chain = Vec::from_iter(
            self.languages
                .iter()
                .filter(|it| modern_code(&it.1.locales[0]) == modern_code(&wanted)),
        );
        chain.sort_by_key(|it| {
            let own = &it.1.locales[0];
            (
                own.script.is_some() && own.script != wanted.script,
                own.region != wanted.region,
                own.region.is_some(),
            )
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
        let (message, attribute) = id
            .split_once('.')
            .map_or((id, None), |(message, attribute)| (message, Some(attribute)));
        let found = self.translations().chain(self.device().locale()).into_iter().find_map(
            |(tag, bundle)| {
                let message = bundle.get_message(message)?;
                Some((
                    tag,
                    bundle,
                    attribute
                        .map_or(message.value(), |it| Some(message.get_attribute(it)?.value()))?,
                ))
            },
        );
        let Some((tag, bundle, pattern)) = found else {
            log::warn!("there is no translation of `{id}`");
            return id.into();
        };
        let (arguments, mut errors) = (
            FluentArgs::from_iter(arguments.iter().map(|(name, it)| (*name, it.0.clone()))),
            Vec::new(),
        );
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into();
        errors.iter().for_each(|error| log::warn!("{tag}.ftl: `{id}`: {error}"));
        text
    }

    /// The tag of the file that is looked in first.
    #[track_caller]
    pub fn language(&self) -> &str {
        &self.translations().chain(self.device().locale())[0].0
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
