//! Entities and helpers that many tests use.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use footlight::Tolerance;
use footlight::prelude::*;

pub const FRAME: f32 = 1.0 / 60.0;
pub const RED: Color = Color::rgb(1.0, 0.0, 0.0);
pub const GREEN: Color = Color::rgb(0.0, 1.0, 0.0);
pub const BLUE: Color = Color::rgb(0.0, 0.0, 1.0);

/// A game of 100 × 100 units and pixels, on black, with nothing in it.
pub fn empty_app() -> App {
    App::new("Test", |_: &mut Context| {}).with_size(vec2(100.0, 100.0))
}

pub fn empty_game() -> Harness {
    Harness::new(empty_app())
}

pub fn plain_image(width: u32, height: u32, color: Color) -> Image {
    Image::from_fn(width, height, |_, _| color)
}

pub fn png(image: &Image) -> Vec<u8> {
    let pixels = image.pixels().as_flattened().to_vec();
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_raw(image.width(), image.height(), pixels).unwrap();
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// Each pixel tells where it is.
pub fn numbered_image(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, numbered)
}

pub fn numbered(x: u32, y: u32) -> Color {
    Color::from_bytes([8 * x as u8, 8 * y as u8, 200, 255])
}

/// Text files, and images as PNG files.
pub fn files(texts: &[(&str, &str)], images: &[(&str, Image)]) -> footlight::Assets {
    let texts = texts.iter().map(|(path, text)| (*path, text.as_bytes().to_vec()));
    footlight::Assets::from_files(
        texts.chain(images.iter().map(|(path, image)| (*path, png(image)))),
    )
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(outcome: footlight::Result<T>, expected: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.starts_with(expected), "{message:?} should start with {expected:?}");
}

pub fn color_at(game: &mut Harness, x: u32, y: u32) -> Color {
    game.screenshot().pixel(x, y).unwrap()
}

/// Holds a screenshot against the colour that a formula gives for the middle of each pixel.
#[track_caller]
pub fn assert_drawn(game: &mut Harness, tolerance: Tolerance, formula: impl Fn(Vec2) -> Color) {
    let picture = game.screenshot();
    let expected = Image::from_fn(picture.width(), picture.height(), |x, y| {
        formula(vec2(x as f32, y as f32) + 0.5)
    });
    tolerance.compare(&expected, &picture).unwrap();
}

pub fn grey(level: f32) -> Color {
    Color::rgb(level, level, level)
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.abs_diff_eq(expected, 1e-3), "{actual} should be {expected}");
}

#[track_caller]
pub fn assert_panics<R>(expected: &str, run: impl FnOnce() -> R) {
    let payload = catch_unwind(AssertUnwindSafe(run)).err().expect("it should panic");
    let message = panic_message(&*payload);
    assert!(message.contains(expected), "{message:?} should contain {expected:?}");
}

pub fn panic_message(payload: &dyn std::any::Any) -> &str {
    let message = payload.downcast_ref::<String>().map(String::as_str);
    message.or(payload.downcast_ref::<&str>().copied()).unwrap()
}

/// What happened, in order.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub fn note(&self, entry: impl Into<String>) {
        self.0.borrow_mut().push(entry.into());
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// The entries since the last call, with commas between them.
    pub fn take(&self) -> String {
        self.0.take().join(", ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    Attach,
    Update,
    Detach,
}

type Script = Box<dyn FnMut(Hook, &mut Sprite, &mut Context)>;

/// A sprite that stays awake and runs a closure in its hooks.
pub struct Scripted {
    sprite: Sprite,
    script: Script,
}

impl Scripted {
    pub fn new(script: impl FnMut(Hook, &mut Sprite, &mut Context) + 'static) -> Self {
        Self { sprite: Sprite::new(), script: Box::new(script) }
    }

    pub fn on(wanted: Hook, mut script: impl FnMut(&mut Context) + 'static) -> Self {
        Self::new(move |hook, _, cx| {
            if hook == wanted {
                script(cx);
            }
        })
    }

    pub fn logging(log: &Log, name: &'static str) -> Self {
        let log = log.clone();
        Self::new(move |hook, _, _| log.note(format!("{hook:?} {name}")))
    }
}

#[entity(extends(sprite: Sprite))]
impl Entity for Scripted {
    fn on_attach(&mut self, cx: &mut Context) {
        (self.script)(Hook::Attach, &mut self.sprite, cx);
    }

    fn on_detach(&mut self, cx: &mut Context) {
        (self.script)(Hook::Detach, &mut self.sprite, cx);
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        (self.script)(Hook::Update, &mut self.sprite, cx);
        Activity::Awake
    }
}

/// A sprite that draws with a closure.
pub struct Painter {
    sprite: Sprite,
    bounds: Rect,
    paint: Box<dyn Fn(&mut Canvas)>,
}

impl Painter {
    pub fn new(paint: impl Fn(&mut Canvas) + 'static) -> Self {
        Self { sprite: Sprite::new(), bounds: Rect::EVERYTHING, paint: Box::new(paint) }
    }

    /// A filled square around its position.
    pub fn square(side: f32, color: Color) -> Self {
        let bounds = Anchor::CENTER.place(Vec2::splat(side));
        Self { bounds, ..Self::new(move |canvas| canvas.rect(bounds, color)) }
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for Painter {}

#[inherit]
impl Renderable for Painter {
    fn render(&self, canvas: &mut Canvas) {
        (self.paint)(canvas);
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }
}

pub fn run_for(scene: &mut Scene, seconds: f32) {
    for _ in 0..(seconds / FRAME).round() as u32 {
        scene.advance(FRAME);
    }
}

/// Extends anything, and changes nothing.
pub struct Plain<T>(pub T);

#[entity(extends(0: T))]
impl<T: Entity> Entity for Plain<T> {}

/// An entity with no behaviours.
pub struct Bare;

#[entity]
impl Entity for Bare {}

/// Defines a test for each back end, from a function that takes the back end.
macro_rules! on_both_backends {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn cpu() {
                super::$name(footlight::Backend::Cpu);
            }

            #[test]
            #[ignore = "needs surfaceless EGL"]
            fn gl() {
                super::$name(footlight::Backend::Gl);
            }
        }
    )*};
}
pub(crate) use on_both_backends;

pub fn game_on(backend: footlight::Backend) -> Harness {
    let mut game = empty_game();
    game.set_backend(backend).unwrap();
    game
}

/// A game of 400 × 400 units and pixels, with room for widgets.
pub fn roomy_game() -> Harness {
    Harness::new(empty_app().with_size(vec2(400.0, 400.0)).with_scaling(Scaling::Expand))
}

/// A button that logs its label.
pub fn logging_button(log: &Log, label: &str) -> Button {
    let log = log.clone();
    Button::new(label, move |button, _| log.note(button.text()))
}
