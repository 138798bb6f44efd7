//! Tabs, dropdowns, tooltips, pickers, panes, and drag and drop.

use footlight::prelude::*;
use footlight::{
    Assets, ColorPicker, DragSlot, Dropdown, Factory, NumberField, Role, SplitPane, Tabs, Tooltip,
};

use crate::support::*;

#[test]
fn tabs_show_one_page_by_touch_and_by_pad() {
    let mut game = game();
    let pages = show(&mut game, Layout::column());
    ["a", "b", "c"].into_iter().for_each(|text| _ = add(&mut game, pages, Label::new(text)));
    let tabs =
        show(&mut game, Tabs::new(["A", "B", "C"]).with_size(vec2(300.0, 0.0)).with_pages(pages));
    assert_eq!(labels(&game, Role::Label), ["a"]);
    game.tap(MIDDLE + vec2(51.0, 0.0));
    assert_eq!(labels(&game, Role::Label), ["c"]);
    focus(&mut game, tabs);
    [PadButton::Right, PadButton::Left].into_iter().for_each(|button| game.press_pad(button));
    assert_eq!(game.labelled(Role::Tabs, "").description.value, "B");
}

#[test]
fn a_dropdown_is_chosen_from_by_touch_and_keys_and_closed_by_back_or_a_touch_beside_it() {
    let (mut game, (log, heard)) = (game(), logs());
    let options = (0..50).map(|number| format!("#{number}"));
    let dropdown =
        show(&mut game, Dropdown::new(options, 40, move |own, _| log.note(own.selected())));
    game.tap(MIDDLE);
    game.tap_labelled(Role::Row, "#39");
    focus(&mut game, dropdown);
    [Key::Enter, Key::Down, Key::Down, Key::Enter].into_iter().for_each(|key| game.press(key));
    assert_eq!((heard.take().as_str(), game.scene()[dropdown].text()), ("39 41", "#41"));
    let closers: [fn(&mut Harness); 3] =
        [Harness::back, |game| game.tap(vec2(5.0, 5.0)), |game| game.press_pad(PadButton::Select)];
    for close in closers {
        game.press_pad(PadButton::South);
        game.press_pad(PadButton::Up);
        assert!(!labels(&game, Role::Row).is_empty());
        close(&mut game);
        assert!(
            game.is_running() && labels(&game, Role::Row).is_empty() && heard.take().is_empty()
        );
    }
}

#[test]
fn a_tooltip_shows_for_the_mouse_the_focus_and_a_long_press_which_does_not_click() {
    let (mut game, (log, heard)) = (game(), logs());
    let button = show(&mut game, Button::new("Sell", move |_, _| log.note("click")));
    game.with_context(|cx| cx.attach(button, Tooltip::new("Half price")));
    let is_shown = |game: &Harness| labels(game, Role::Tooltip) == ["Half price"];
    game.hover(MIDDLE);
    game.advance(0.4);
    assert!(!is_shown(&game));
    game.advance(0.2);
    assert!(game.labelled(Role::Tooltip, "Half price").area.max.y <= MIDDLE.y - 24.0);
    game.hover(Vec2::ZERO);
    assert!(!is_shown(&game));

    hold(&mut game, MIDDLE);
    assert!(is_shown(&game));
    game.touch(0, TouchPhase::Up, MIDDLE);
    assert!(!is_shown(&game) && heard.take().is_empty());
    game.tap(MIDDLE);
    game.advance(1.0);
    assert!(!is_shown(&game) && heard.take() == "click");

    game.press(Key::Tab);
    game.advance(0.6);
    assert!(is_shown(&game));
    game.with_context(|cx| cx.remove(button));
    assert!(!is_shown(&game));
}

#[test]
fn a_long_press_reports_its_release() {
    let (mut game, (log, heard)) = (game(), logs());
    show(
        &mut game,
        GestureDetector::new(TextSprite::new("Hold"))
            .on_long_press_end(move |_, end, _| log.note(format!("{:?}", end.phase))),
    );
    game.tap(MIDDLE);
    for end in [TouchPhase::Up, TouchPhase::Cancel] {
        hold(&mut game, MIDDLE);
        game.touch(0, end, MIDDLE);
    }
    assert_eq!(heard.take(), "Up Cancel");
}

#[test]
fn a_number_is_dragged_stepped_and_typed() {
    let mut game = game();
    let number = show(&mut game, NumberField::new(-1.0..=50.0, 0.0, |_, _| {}).with_step(0.1));
    let read = |game: &Harness| game.scene()[number].text().to_owned();
    // Six steps to the 48 units of a control.
    game.drag(MIDDLE, MIDDLE + vec2(24.0, 0.0), 0.2);
    assert_eq!(read(&game), "0.3");
    focus(&mut game, number);
    game.press(Key::Left);
    game.press_pad(PadButton::Left);
    assert_eq!(read(&game), "0.1");
    for (typed, expected) in
        [("12,25", "12.25"), ("NaN", "12.25"), ("1,000", "12.25"), ("٤٢", "42"), ("1e9", "50")]
    {
        game.type_text(typed);
        game.press(Key::Enter);
        assert_eq!(read(&game), expected);
    }
    game.tap(MIDDLE);
    game.type_text("7");
    game.tap(Vec2::splat(5.0));
    assert_eq!(game.scene()[number].value(), 7.0);
    focus(&mut game, number);
    [Key::A, Key::X].into_iter().for_each(|key| chord(&mut game, &[Key::LeftControl], key));
    game.tap(Vec2::splat(5.0));
    assert_eq!(read(&game), "7");
}

#[test]
fn a_colour_is_picked_by_touch_and_keys() {
    let mut game = game();
    let picker = show(
        &mut game,
        ColorPicker::new(Color::hex(0x808080), |_, _| {}).with_size(vec2(196.0, 196.0)),
    );
    let value = |game: &Harness| game.labelled(Role::ColorPicker, "").description.value;
    // Its strips run from 110 to 290. A third of the way is 120°, which is green.
    game.tap(vec2(170.0, 240.0));
    assert_eq!(value(&game), "#808080ff");
    game.drag(MIDDLE, vec2(400.0, 0.0), 0.2);
    assert_eq!(value(&game), "#00ff00ff");
    focus(&mut game, picker);
    [Key::Down, Key::Down]
        .into_iter()
        .chain([Key::Right; 6])
        .chain([Key::Down])
        .chain([Key::Left; 18])
        .for_each(|key| game.press(key));
    // 210°, which CSS gives as (0, 127.5, 255), and a quarter opaque.
    assert!(["#007fff40", "#0080ff40"].contains(&&*value(&game)), "{}", value(&game));

    game.with_context(|cx| cx[picker].set_color(Color::hex(0xc86432)));
    [Key::Right].into_iter().chain([Key::Left]).for_each(|key| game.press(key));
    assert_eq!(value(&game)[..7], *"#c86432");
}

#[test]
fn a_divider_follows_a_finger_and_keys_once_it_is_taken() {
    let mut game = game();
    let panes = show(&mut game, SplitPane::new(Layout::row().with_size(vec2(308.0, 100.0)), 0.5));
    let [left, right] = ["L", "R"].map(|text| add(&mut game, panes, Button::new(text, |_, _| {})));
    let widths = |game: &Harness| [left, right].map(|pane| game.scene()[pane].size().x.round());
    game.drag(MIDDLE, MIDDLE + vec2(30.0, 0.0), 0.2);
    assert_eq!(widths(&game), [180.0, 120.0]);
    focus(&mut game, left);
    [Key::Right, Key::Enter, Key::Left, Key::Left, Key::Enter, Key::Right]
        .into_iter()
        .for_each(|key| game.press(key));
    assert!(widths(&game) == [150.0, 150.0] && game.scene()[right].has_focus());
    game.drag(MIDDLE, Vec2::ZERO, 0.2);
    assert_eq!(widths(&game), [48.0, 252.0]);
}

#[test]
fn an_item_goes_only_to_a_slot_that_takes_it_by_drag_taps_or_pad() {
    let (mut game, (log, heard)) = (game(), logs());
    let row = show(&mut game, Layout::row());
    let sword = add(&mut game, row, DragSlot::new("Sword").with_item("arms/sword"));
    let [hand, head] = [("Hand", "arms/"), ("Head", "hats/")].map(|(name, start)| {
        let log = log.clone();
        let slot = DragSlot::new(name).accepting(start).on_drop(move |own, item, from, cx| {
            log.note(format!("{item}:{}>{}", cx[from].text(), own.text()))
        });
        add(&mut game, row, slot)
    });
    let count = game.scene().count::<dyn Entity>();
    for target in [game.place_of(head), Vec2::splat(5.0), game.place_of(hand)] {
        game.drag(game.place_of(sword), target, 0.3);
    }
    assert_eq!(heard.take(), "arms/sword:Sword>Hand");
    assert!(!game.scene()[hand].is_target() && game.scene().count::<dyn Entity>() == count);

    ["Sword", "Hand", "Hand"].into_iter().for_each(|label| game.tap_labelled(Role::Slot, label));
    focus(&mut game, sword);
    [PadButton::South, PadButton::Right, PadButton::South]
        .into_iter()
        .for_each(|button| game.press_pad(button));
    assert_eq!(heard.take(), "arms/sword:Sword>Hand arms/sword:Sword>Hand");

    game.tap_labelled(Role::Slot, "Sword");
    assert!(game.scene()[hand].is_target() && !game.scene()[head].is_target());
    game.back();
    assert!(game.is_running() && !game.scene()[hand].is_target());

    game.tap_labelled(Role::Slot, "Sword");
    let late = add(
        &mut game,
        row,
        DragSlot::new("Chest").on_drop(|_, _, _, _| panic!("it has been sold")),
    );
    assert!(game.scene()[late].is_target());
    game.with_context(|cx| cx[sword].set_item(None));
    game.tap_labelled(Role::Slot, "Chest");
    assert!(!game.scene()[late].is_target());
}

const MENU: &str = r##"Layout(direction: Grid(3), children: [
    Label(text: "<b>Hi</b>", markup: true),
    Button(text: "Buy", signal: "buy", components: [Tooltip(text: "Now")]),
    Toggle(text: "Hard", on: true),
    Slider(value: 0.5, accessible_label: "Music"),
    ProgressBar(fraction: 0.25),
    TextField(text: "a\nb", hint: "Note", lines: 2),
    NumberField(range: (0, 9), value: 4),
    ColorPicker(color: "#102030"),
    Tabs(titles: ["A", "B"], selected: 1),
    Dropdown(options: ["x", "y"], selected: 1),
    DragSlot(text: "Bag", item: "gem"),
    SplitPane(share: 0.25),
    ListView(items: ["one"], selected: 0),
    TreeView(items: [(0, "top"), (1, "leaf")], open: [0]),
    Pager(children: [Widget()]),
])"##;

#[test]
fn every_widget_is_a_kind_with_a_role_a_label_and_a_value_that_a_snapshot_keeps() {
    let (factory, mut game) = (Factory::new(Assets::from_files([("menu.ron", MENU)])), game());
    let menu = factory.load("menu.ron").unwrap();
    game.with_context(|cx| cx.spawn(&menu, cx.root(), MIDDLE));
    let described = |game: &mut Harness| {
        game.advance(0.1);
        let nodes = game.scene().accessibility_tree().into_iter().map(|node| node.description);
        Vec::from_iter(nodes.map(|own| format!("{:?}/{}/{}", own.role, own.label, own.value)))
            .join(" ")
    };
    let expected = "Group// Label/Hi/ Button/Buy/ Toggle/Hard/on Slider/Music/0.5 ProgressBar//0.25 TextField/Note/a\nb NumberField//4 \
        ColorPicker//#102030ff Tabs//B Dropdown//y Slot/Bag/gem Group// Divider//0.25 List//one Row/one/ List// Row/top/open Row/leaf/ Pager//1";
    assert_eq!(described(&mut game), expected);
    game.with_context(|cx| factory.save(cx, "menu", |saved, _| saved.unwrap()));
    game.with_context(|cx| cx.clear_children(cx.root()));
    game.with_context(|cx| factory.restore(cx, "menu", |restored, _| _ = restored.unwrap()));
    assert_eq!(described(&mut game), expected);
}

#[test]
#[should_panic(expected = "no Button is labelled `Bye`; the choices are Buy")]
fn a_wrong_label_names_those_that_there_are() {
    let mut game = game();
    show(&mut game, Button::new("Buy", |_, _| {}));
    game.tap_labelled(Role::Button, "Bye");
}
