//! Fluent files.

use footlight::prelude::*;
use footlight::{Assets, Translations};

use crate::support::*;

fn game(files: &[(&'static str, &str)]) -> Harness {
    let translations =
        Translations::load(&crate::support::files(files, &[]), files.iter().map(|file| file.0));
    Harness::new(empty_app().with_service(translations.unwrap()))
}

#[test]
fn the_locale_picks_the_closest_file_and_the_first_fills_gaps() {
    let mut game = game(&[
        ("en.ftl", "a = en\nb = only"),
        ("pt-BR.ftl", "a = BR"),
        ("pt.ftl", "a = pt"),
        ("zh-Hans.ftl", "a = Hans"),
        ("zh-Hant.ftl", "a = Hant"),
    ]);
    for (locale, expected) in [
        ("pt-BR", "BR"),
        ("pt-PT", "pt"),
        ("pt_BR.UTF-8", "BR"),
        ("zh-Hant-HK", "Hant"),
        ("zh-TW", "Hant"),
        ("zh-CN", "Hans"),
        ("fi", "en"),
        ("", "en"),
    ] {
        game.set_locale(locale);
        assert_eq!(
            game.with_context(|cx| ["a", "b", "c"].map(|id| cx.tr(id))),
            [expected, "only", "c"],
            "{locale}"
        );
    }
    game.with_context(|cx| cx.service_mut::<Translations>().unwrap().choose(Some("pt")));
    assert_eq!(game.with_context(|cx| cx.language().to_owned()), "pt");
}

#[test]
fn plurals_are_those_of_the_unicode_locale_data() {
    let forms = "n = { $n ->\n [zero] zero\n [one] one\n [two] two\n [few] few\n [many] many\n *[other] other\n }";
    let mut game = game(&[("en.ftl", forms), ("ar.ftl", forms), ("pl.ftl", forms)]);
    for (locale, expected) in [
        ("en", "other one other other other other"),
        ("ar", "zero one two few many other"),
        ("pl", "many one few few many many"),
    ] {
        game.set_locale(locale);
        assert_eq!(
            game.with_context(
                |cx| [0, 1, 2, 3, 12, 100].map(|count| cx.tr_with("n", &[("n", count.into())]))
            )
            .join(" "),
            expected
        );
    }
}

#[test]
fn a_players_name_stays_text() {
    let mut game = game(&[("en.ftl", "hi = Hi { $name }!\nsecret = 42")]);
    assert_eq!(
        game.with_context(|cx| cx.tr_with("hi", &[("name", "{ secret }".into())])),
        "Hi \u{2068}{ secret }\u{2069}!"
    );
}

#[test]
fn a_file_as_editors_save_it_reads_like_a_clean_one() {
    let clean = "a = é\n    .b = two\n";
    let utf16 =
        Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.trim_end().into(),
        utf16,
    ] {
        let translations =
            Translations::load(&Assets::from_files([("en.ftl", bytes)]), ["en.ftl"]).unwrap();
        assert_eq!(
            Harness::new(empty_app().with_service(translations))
                .with_context(|cx| cx.tr("a") + &cx.tr("a.b")),
            "étwo"
        );
    }
}

#[test]
fn a_bad_file_is_refused_by_name_and_line() {
    let deep = format!("a = {}", "{".repeat(100_000));
    for (name, text, expected) in [
        ("en.ftl", "a = 1\n\nb 2\n", "en.ftl:3: "),
        ("en.ftl", "a = 1\na = 2", "en.ftl: "),
        ("strings.ftl", "a = 1", "strings.ftl: its name"),
        ("en.ftl", &deep, "en.ftl:1: brackets"),
    ] {
        assert_fails(Translations::load(&files(&[(name, text)], &[]), [name]), expected);
    }
}

#[test]
fn a_language_can_be_a_folder_of_files_and_go_by_an_older_code() {
    let mut game = game(&[
        ("text/en/ui.ftl", "a = { b } { $n }"),
        ("text/en/story.ftl", "b = en"),
        ("ui/he.ftl", "b = he"),
    ]);
    game.set_locale("iw-IL");
    assert_eq!(
        game.with_context(|cx| [cx.tr("b"), cx.tr_with("a", &[("n", 0.1_f32.into())])]),
        ["he", "en \u{2068}0.1\u{2069}"]
    );
}

#[test]
fn number_rounds_and_pads_within_reason() {
    let mut game = game(&[(
        "en.ftl",
        "most = { NUMBER($n, maximumFractionDigits: 1) }
least = { NUMBER($n, minimumFractionDigits: 3) }
none = { NUMBER($n, minimumFractionDigits: 0, maximumFractionDigits: 0) }
vast = { NUMBER($n, minimumFractionDigits: 9999999999) }",
    )]);
    let shown = ["most", "least", "none", "vast"]
        .map(|id| game.with_context(|cx| cx.tr_with(id, &[("n", 2.75.into())])));
    assert_eq!(shown, ["2.8", "2.750", "3", "2.750000000000000000"]);
}
