//! Ten minutes of checks for the first person who has a phone, one to a page. `docs/checklist.md` says how to install it.

use footlight::prelude::*;
use footlight::{
    BackLeavesGame, CrashReport, LinkOpened, ListView, Notification, NotificationOpened,
    PermissionAnswer, Save,
};
use serde::{Deserialize, Serialize};

/// Its title, what to do and see, and what it adds to the page.
type Check = (&'static str, &'static str, fn(EntityId, &mut Context));

const CHECKS: [Check; 14] = [
    (
        "Edges",
        "Turn the phone each way. The green frame is whole, and clear of any notch.",
        nothing,
    ),
    (
        "Fingers",
        "Slide several fingers over the screen. Each has a square that stays under it.",
        nothing,
    ),
    (
        "Typing",
        "Misspell a word and take the correction. Add an emoji or another script. The field stays above the keyboard.",
        field,
    ),
    (
        "Clipboard",
        "Hold a finger on the field to copy. Paste that in another app, and paste from there into here.",
        field,
    ),
    (
        "Sound",
        "Play the tone, then pull out your headphones or take a call. It stops until you touch the game.",
        tone,
    ),
    ("Vibration", "The phone vibrates, also with feedback for touches turned off.", |page, cx| {
        cx.add_to(page, Button::new("Vibrate", |_, cx| cx.device_mut().vibrate(0.3)));
    }),
    (
        "Leaving",
        "Go to the home screen and come back. Then close the app and open it. Both times you are on this page.",
        nothing,
    ),
    (
        "Back",
        "Go Back: the page before shows. On the first page, the gesture shows the home screen behind the game.",
        nothing,
    ),
    ("Sharing", "The share sheet opens with a line of text.", |page, cx| {
        cx.add_to(
            page,
            Button::new("Share", |_, cx| cx.device_mut().share("Hello from Footlight")),
        );
    }),
    (
        "Notification",
        "Allow it, and leave the app. A notification comes in a minute or so. Tap it, and its id shows here.",
        notify,
    ),
    (
        "Link",
        "Open footlight-checklist://hello from a web page or with adb. It shows here.",
        nothing,
    ),
    (
        "TalkBack",
        "Turn TalkBack on. It reads this page, and works the slider and the buttons.",
        |page, cx| {
            cx.add_to(
                page,
                Slider::new(0.0..=10.0, 5.0, |_, _| {})
                    .with_step(1.0)
                    .with_accessible_label("Volume"),
            );
        },
    ),
    ("Licences", "The notices of the crates in this app scroll smoothly.", licenses),
    ("Crash", "The app closes. Open it again, and the report shows here.", |page, cx| {
        cx.add_to(page, Button::new("Crash", |_, _| panic!("the checklist was asked to crash")));
    }),
];
const WIDTH: f32 = 330.0;

/// Whether each check so far has passed.
#[derive(Default, Serialize, Deserialize)]
struct Results(Vec<bool>);

impl Save for Results {}

#[derive(Default)]
struct Checklist {
    results: Results,
    news: Option<Handle<Label>>,
}

/// The event that the player has judged a check.
struct Verdict(bool);

impl Screen for Checklist {
    fn on_enter(&mut self, cx: &mut Context) {
        self.results = cx.saves().load("results").ok().flatten().unwrap_or_default();
        cx.add(Fingers::default());
        let page = cx.add_to(cx.hud(), Layout::column());
        cx.attach(page, Anchored::to(Anchor::TOP).with_margin(14.0));
        let (done, page) = (self.results.0.len(), page.id());
        match CHECKS.get(done) {
            Some((title, task, add_controls)) => {
                cx.add_to(
                    page,
                    paragraph(format!("{} of {}: {title}\n{task}", done + 1, CHECKS.len())),
                );
                add_controls(page, cx);
                let verdicts = cx.add_to(page, Layout::row());
                for (label, has_passed) in [("It works", true), ("It fails", false)] {
                    cx.add_to(
                        verdicts,
                        Button::new(label, move |_, cx| cx.broadcast(Verdict(has_passed))),
                    );
                }
            }
            None => self.show_results(page, cx),
        }
        self.news = Some(cx.add_to(page, paragraph("")));
        if done == 0 {
            cx.set_resource(BackLeavesGame);
        }
        self.listen(cx, 0, |checklist, &mut Verdict(has_passed), cx| {
            checklist.results.0.push(has_passed);
            checklist.turn_page(cx);
        });
    }

    fn update(&mut self, cx: &mut Context) {
        let device = cx.device_mut();
        let news = (device.receive::<LinkOpened>().map(|link| link.url))
            .or_else(|| device.receive::<NotificationOpened>().map(|opened| opened.id))
            .or_else(|| {
                device
                    .receive::<PermissionAnswer>()
                    .map(|answer| format!("Allowed: {}", answer.is_granted))
            })
            .or_else(|| {
                device
                    .receive::<CrashReport>()
                    .map(|report| format!("{}\n{}", report.build, report.message))
            });
        if let Some((label, news)) = self.news.zip(news) {
            cx[label].set_text(news);
        }
    }

    fn on_back(&mut self, cx: &mut Context) {
        if self.results.0.pop().is_some() { self.turn_page(cx) } else { cx.pop_screen() }
    }
}

impl Checklist {
    fn turn_page(&self, cx: &mut Context) {
        if let Err(error) = cx.saves().save("results", &self.results) {
            log::error!("{error}");
        }
        cx.replace_screen(Self::default());
    }

    fn show_results(&self, page: EntityId, cx: &mut Context) {
        let failed = CHECKS.iter().zip(&self.results.0).filter(|(_, has_passed)| !**has_passed);
        let summary = match Vec::from_iter(failed.map(|(check, _)| check.0)).join(", ") {
            failed if failed.is_empty() => "Every check has passed.".to_owned(),
            failed => format!("These have failed: {failed}."),
        };
        cx.add_to(page, paragraph(&summary));
        cx.add_to(
            page,
            Button::new("Share the results", move |_, cx| cx.device_mut().share(&summary)),
        );
    }
}

fn paragraph(text: impl Into<String>) -> Label {
    Label::new(text.into()).with_size(vec2(WIDTH, 0.0))
}

fn nothing(_: EntityId, _: &mut Context) {}

/// Low on the screen, where a keyboard would cover it.
fn field(_: EntityId, cx: &mut Context) {
    let place = cx.viewport().visible().point(Anchor::new(0.5, 0.85));
    cx.add_to(cx.hud(), TextField::new("").with_hint("Type here").at(place));
}

fn tone(page: EntityId, cx: &mut Context) {
    let play = |_: &mut Button, cx: &mut Context| {
        let tone = footlight::Sound::from_fn(30.0, |time| {
            0.2 * (440.0 * std::f32::consts::TAU * time).sin()
        });
        cx.audio().play(tone);
    };
    cx.add_to(page, Button::new("Play", play));
}

fn notify(page: EntityId, cx: &mut Context) {
    let remind = |_: &mut Button, cx: &mut Context| {
        cx.device_mut().ask_permission("POST_NOTIFICATIONS");
        cx.device_mut().notify(Notification::new("reminder", "Tap to go on").after(20.0));
    };
    cx.add_to(page, Button::new("Remind me", remind));
}

fn licenses(page: EntityId, cx: &mut Context) {
    let text = footlight::licenses().unwrap_or_else(|_| "Only a package has them.".into());
    let lines = Vec::from_iter(text.lines().map(String::from));
    let list = ListView::with_rows(lines.len(), move |line, row, cx| {
        cx.add_to(row, TextSprite::new(&lines[line]).with_font_size(7.0));
    });
    cx.add_to(page, list.with_row_height(10.0).with_size(vec2(WIDTH, 160.0)));
}

/// Draws the safe area, and a square under each finger.
#[derive(Default)]
struct Fingers {
    sprite: Sprite,
    safe_area: Rect,
    fingers: Vec<(footlight::PointerId, Vec2)>,
}

#[entity(extends(sprite: Sprite), implements(Renderable, Touchable))]
impl Entity for Fingers {
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.safe_area = cx.viewport().safe_area();
        Activity::Awake
    }
}

#[inherit]
impl Renderable for Fingers {
    fn bounds(&self) -> Rect {
        self.safe_area
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.rect(self.safe_area, Color::hex(0x38b764));
        canvas.rect(
            Rect::centered(self.safe_area.center(), self.safe_area.size() - 8.0),
            Color::hex(0x1a1c2c),
        );
        self.fingers.iter().for_each(|(_, place)| {
            canvas.rect(Rect::centered(*place, Vec2::splat(70.0)), Color::hex(0xffcd75))
        });
    }
}

impl Touchable for Fingers {
    fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
        self.fingers.retain(|finger| finger.0 != touch.pointer());
        if matches!(touch.phase(), TouchPhase::Down | TouchPhase::Move) {
            self.fingers.push((touch.pointer(), touch.screen_position()));
        }
        Propagation::Stop
    }
}

fn app() -> App {
    App::new("Checklist", Checklist::default())
        .with_size(vec2(360.0, 360.0))
        .with_scaling(Scaling::Expand)
}

fn main() -> footlight::Result<()> {
    app().with_window_size(360, 640).run_with(Flags::from_args())
}

#[test]
fn every_page_is_walked_through_to_the_results() {
    let mut game = Harness::new(app());
    for (title, ..) in CHECKS {
        game.tap_labelled(
            footlight::Role::Button,
            if title == "Sound" { "It fails" } else { "It works" },
        );
    }
    game.tap_labelled(footlight::Role::Button, "Share the results");
    assert_eq!(
        game.take_device_requests(),
        [footlight::DeviceRequest::Share("These have failed: Sound.".into())]
    );
}
