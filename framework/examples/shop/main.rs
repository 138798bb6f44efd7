//! A shop and its settings from stock widgets, in English and Arabic: tabs, a grid, drag and drop, a tree, a list of 100,000 rows and skins.

mod art;

use footlight::prelude::*;
use footlight::{
    Assets, ColorPicker, DragSlot, Dropdown, ListView, NumberField, SplitPane, Tabs, Tooltip,
    Translations, TreeView,
};

const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("ar", "العربية")];
const WALLS: Color = Color::hex(0x1b1624);

struct Gold(u32);

/// The labels that every page can change.
#[derive(Clone, Copy)]
struct Counter {
    purse: Handle<Label>,
    cutter: Handle<Label>,
}

impl Counter {
    fn set_gold(self, gold: u32, cx: &mut Context) {
        cx.set_shared(Gold(gold));
        let words = cx.tr_markup("purse", &[("gold", gold.into())]);
        cx[self.purse].set_markup(words);
    }

    fn say(self, message: &str, name: &str, cx: &mut Context) {
        let words = cx.tr_markup(message, &[("name", name.into())]);
        cx[self.cutter].set_markup(words);
    }
}

fn add_wares(page: Handle<Layout>, counter: Counter, cx: &mut Context) {
    let shelves =
        cx.add_to(page, ScrollList::new(Layout::wrapping().with_align(Anchor::TOP).with_grow(1.0)));
    let tray = cx.add_to(page, Layout::row());
    let bag = cx.add_to(tray, ScrollList::new(Layout::row().with_padding(0.0).with_grow(1.0)));
    let ring = DragSlot::new(cx.tr("ring")).on_drop(|ring, gem, from, cx| {
        ring.set_icon(gem.parse().ok().map(art::gem));
        cx.remove(from);
    });
    cx.add_to(tray, ring);

    for gem in 0..art::GEMS.len() {
        let (name, price) =
            (cx.tr_with("gem", &[("number", (gem + 1).into())]), 350 * (gem as u32 + 1));
        let card =
            cx.add_to(shelves, Layout::column().with_size(vec2(136.0, 0.0)).with_background(WALLS));
        cx.add_to(card, Label::new(&name).with_align(Align::Center));
        let buy = Button::new(cx.tr("buy"), move |_, cx| {
            match cx.shared::<Gold>().0.checked_sub(price) {
                Some(left) => {
                    counter.set_gold(left, cx);
                    cx.find_mut::<NumberField>("gold")
                        .into_iter()
                        .for_each(|gold| gold.set_value(left.into()));
                    counter.say("bought", "", cx);
                    cx.add_to(
                        bag,
                        DragSlot::new("")
                            .with_icon(art::gem(gem))
                            .with_item(gem.to_string())
                            .with_accessible_label(&name),
                    );
                }
                None => counter.say("too-dear", "", cx),
            }
        });
        let buy = cx.add_to(card, buy.with_icon(art::gem(gem)));
        let tip = Tooltip::new(cx.tr_with("price", &[("gold", price.into())]));
        cx.attach(buy, tip);
    }
}

fn add_ledger(page: Handle<Layout>, cx: &mut Context) {
    let panes = cx.add_to(page, SplitPane::new(Layout::row().with_grow(1.0), 0.45));
    let years = (0..30).flat_map(|year| [(0, "year", year + 1), (1, "gem", 1), (1, "gem", 2)]);
    let outline = years
        .map(|(depth, message, number)| (depth, cx.tr_with(message, &[("number", number.into())])));
    let mut tree = TreeView::new(outline);
    tree.set_open(0, true);
    cx.add_to(panes, tree);
    let sales = ListView::with_rows(100_000, |sale, row, cx| {
        cx.add_to(row, ImageSprite::new(art::gem(sale % art::GEMS.len())));
        cx.add_to(row, Label::new(cx.tr_with("sale", &[("number", (sale + 1).into())])));
    });
    cx.add_to(panes, sales);
}

fn add_settings(page: Handle<Layout>, counter: Counter, cx: &mut Context) {
    let form = cx.add_to(page, ScrollList::new(Layout::grid(2).with_grow(1.0)));
    let chosen = LANGUAGES.iter().position(|(tag, _)| *tag == cx.language()).unwrap_or(0);
    let language = Dropdown::new(LANGUAGES.map(|(_, name)| name), chosen, |language, cx| {
        let tag = LANGUAGES[language.selected()].0;
        cx.service_mut::<Translations>()
            .into_iter()
            .for_each(|translations| translations.choose(Some(tag)));
        cx.replace_screen(enter);
    });
    let name =
        TextField::new("").on_change(move |name, cx| counter.say("welcome", name.text(), cx));
    let gold = NumberField::new(0.0..=1e6, cx.shared::<Gold>().0.into(), move |gold, cx| {
        counter.set_gold(gold.value() as u32, cx)
    });
    let walls =
        ColorPicker::new(WALLS, |walls, cx| cx.set_background(walls.color().with_alpha(1.0)));
    let fields: [(_, Box<dyn Entity>); 5] = [
        ("language", Box::new(language)),
        ("name", Box::new(name)),
        ("gold", Box::new(gold.with_step(50.0))),
        ("walls", Box::new(walls)),
        ("note", Box::new(TextField::new("").with_lines(3))),
    ];
    for (message, mut field) in fields {
        field.expect::<Widget>().set_accessible_label(cx.tr(message));
        cx.add_to(form, Label::new(cx.tr(message)));
        let field = cx.add_boxed(form, field);
        cx.set_name(field, message);
    }
}

/// Its one screen.
pub fn enter(cx: &mut Context) {
    cx.set_background(WALLS);
    let shop = cx.add_to(cx.hud(), Layout::column());
    cx.attach(shop, Anchored::fill().with_margin(12.0));
    let header = cx.add_to(shop, Layout::row());
    cx.add_to(header, Label::new(cx.tr("title")).with_text_scale(1.3).with_grow(1.0));
    let purse = cx.add_to(header, Label::new(""));
    let cutter = Label::new("").on_link(|_, cx| {
        cx.find_mut::<Tabs>("tabs").into_iter().for_each(|tabs| tabs.set_selected(1))
    });
    let counter = Counter { purse, cutter: cx.add_to(shop, cutter) };
    counter.set_gold(cx.shared::<Gold>().0, cx);
    counter.say("welcome", &cx.tr("guest"), cx);

    let bar = cx.add_to(shop, Layout::column());
    let pages = cx.add_to(shop, Layout::column().with_grow(1.0));
    let tabs = cx.add_to(
        bar,
        Tabs::new(["wares", "ledger", "settings"].map(|tab| cx.tr(tab))).with_pages(pages),
    );
    cx.set_name(tabs, "tabs");
    cx.focus(tabs);
    let [wares, ledger, settings] =
        [(); 3].map(|()| cx.add_to(pages, Layout::column().with_grow(1.0)));
    add_wares(wares, counter, cx);
    add_ledger(ledger, cx);
    add_settings(settings, counter, cx);
}

/// The game, ready to be run or tested.
pub fn app() -> footlight::Result<App> {
    let files = Assets::from_files([
        ("en.ftl", include_str!("en.ftl")),
        ("ar.ftl", include_str!("ar.ftl")),
    ]);
    let app = App::new("Shop", enter)
        .with_size(vec2(360.0, 360.0))
        .with_scaling(Scaling::Expand)
        .with_window_size(960, 540);
    Ok(app
        .with_shared(art::theme())
        .with_shared(Gold(2_500))
        .with_service(Translations::load(&files, ["en.ftl", "ar.ftl"])?))
}

fn main() -> footlight::Result<()> {
    app()?.run_with(Flags::from_args())
}
