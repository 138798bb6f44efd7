//! A screen that decodes another's assets, and shows how far it has come.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{fmt, mem, thread};

use glam::vec2;

use super::Screen;
use super::navigation::Request;
use crate::assets::{Asset, AssetId, Assets, Image};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::Anchor;
use crate::scene::{Context, Renderable, Transformable};
use crate::sprite::{ImageSprite, TextSprite};

/// As many as a browser has connections to one server.
const DOWNLOADS_AT_ONCE: usize = 6;

/// Given the pixels per logical unit, it returns a handle to keep.
type Job = Box<dyn FnOnce(f32) -> Result<Box<dyn Any + Send>> + Send>;
type Show = Box<dyn FnMut(f32, &mut Context)>;

/// A [`Screen`] that loads assets behind a progress bar, and is then replaced by the screen that needs them. The
/// assets stay loaded for as long as that screen is open.
///
/// A game in a window decodes on another thread. In a browser, which has none to give, and wherever
/// time is simulated, it decodes one asset in each frame. A page downloads files that are not embedded meanwhile. If one is broken, the error is logged and
/// shown, and the screen stays.
///
/// ```
/// # use footlight::{Assets, Loading, prelude::*};
/// # let assets = Assets::from_files([("title.ttf", dejavu::serif::bold())]);
/// struct Level;
/// # impl Screen for Level { fn on_enter(&mut self, _: &mut Context) {} }
///
/// // With an embedded file: `.with_asset(res::TITLE_TTF)`.
/// let loading = Loading::new(Level).with_path::<Font>(&assets, "title.ttf");
/// let mut game = Harness::new(App::new("Patience", loading));
/// game.advance(0.1);
/// assert!(game.screen::<Level>().is_some());
/// ```
pub struct Loading {
    next: Option<Box<dyn Screen>>,
    jobs: VecDeque<Job>,
    /// The file of each job, which a page may have to download first.
    files: VecDeque<(Assets, String)>,
    total: usize,
    worker: Option<Receiver<Result<Box<dyn Any + Send>>>>,
    loaded: Vec<Box<dyn Any + Send>>,
    show: Show,
    error: Option<Error>,
}

impl Loading {
    /// One that has nothing to load yet, and is followed by `next`.
    pub fn new(next: impl Screen) -> Self {
        Self {
            next: Some(Box::new(next)),
            jobs: VecDeque::new(),
            files: VecDeque::new(),
            total: 0,
            worker: None,
            loaded: Vec::new(),
            show: progress_bar(),
            error: None,
        }
    }

    /// Adds an asset, with all that it names.
    #[must_use]
    pub fn with_asset<T: Asset>(self, id: AssetId<T>) -> Self {
        self.with_path::<T>(&id.__file().set(), id.__file().path_in_set())
    }

    /// Adds an asset by its path.
    #[must_use]
    pub fn with_path<T: Asset>(mut self, assets: &Assets, path: &str) -> Self {
        self.files.push_back((assets.clone(), path.into()));
        let (assets, path) = (assets.clone(), path.to_owned());
        self.with_job(move || assets.load::<T>(&path))
    }

    /// Replaces the progress bar. `show` is called on entering and in every frame, with the part that
    /// is done, from 0 to 1.
    #[must_use]
    pub fn showing(self, show: impl FnMut(f32, &mut Context) + 'static) -> Self {
        Self { show: Box::new(show), ..self }
    }

    /// What has stopped it, if anything has.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    fn with_job<T: Asset>(mut self, load: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        self.total += 1;
        self.jobs.push_back(Box::new(|scale| {
            let asset = load()?;
            asset.images().iter().for_each(|image| _ = image.for_scale(scale));
            Ok(Box::new(asset))
        }));
        self
    }

    fn start_worker(&mut self, scale: f32) {
        let (jobs, (sender, receiver)) = (mem::take(&mut self.jobs), mpsc::channel());
        // It stops at the first result that nobody is left to take.
        thread::spawn(move || jobs.into_iter().all(|job| sender.send(job(scale)).is_ok()));
        self.worker = Some(receiver);
    }

    fn collect(&mut self, scale: f32) -> Result<()> {
        let ahead = self.files.iter().take(DOWNLOADS_AT_ONCE.min(self.jobs.len()));
        let have_come = Vec::from_iter(ahead.map(|(assets, path)| assets.prefetch(path)));
        if let Some(job) = self.jobs.pop_front_if(|_| have_come.first() != Some(&false)) {
            self.files.pop_front();
            self.loaded.push(job(scale)?);
        }
        while let Some(worker) = self.worker.as_ref().filter(|_| self.loaded.len() < self.total) {
            match worker.try_recv() {
                Ok(outcome) => self.loaded.push(outcome?),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    panic!("the thread that loads assets has panicked")
                }
            }
        }
        Ok(())
    }
}

impl Screen for Loading {
    fn __screen_type(&self) -> &'static str {
        self.next.as_deref().map_or("", Screen::__screen_type)
    }

    fn on_enter(&mut self, cx: &mut Context) {
        (self.show)(0.0, cx);
        if cx.host.is_real_time && !cfg!(target_arch = "wasm32") {
            self.start_worker(cx.viewport().scale());
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if self.error.is_none()
            && let Err(error) = self.collect(cx.viewport().scale())
        {
            log::error!("{error}");
            add_message(&error, cx);
            (self.error, self.worker) = (Some(error), None);
        }
        let is_done = self.loaded.len() == self.total;
        (self.show)(if is_done { 1.0 } else { self.loaded.len() as f32 / self.total as f32 }, cx);
        if let Some(screen) = self.next.take_if(|_| is_done) {
            cx.request(Request::Replace { screen, kept: mem::take(&mut self.loaded) });
        }
    }
}

fn progress_bar() -> Show {
    let mut parts = None;
    Box::new(move |done, cx| {
        let [track, fill] = *parts.get_or_insert_with(|| {
            let white = Image::from_fn(1, 1, |_, _| Color::WHITE);
            let part = |alpha| ImageSprite::new(&white).with_anchor(Anchor::LEFT).with_alpha(alpha);
            [0.2, 1.0].map(|alpha| cx.add_to(cx.hud(), part(alpha)))
        });
        let area = cx.viewport().safe_area();
        let size = area.size().min_element() * vec2(0.6, 0.012);
        for (part, length) in [(track, 1.0), (fill, done)] {
            cx[part].set_position(area.center() - vec2(size.x / 2.0, 0.0));
            cx[part].set_scale(size * vec2(length, 1.0));
        }
    })
}

fn add_message(error: &Error, cx: &mut Context) {
    let area = cx.viewport().safe_area();
    let mut message =
        TextSprite::new(error.to_string().replace(": ", ":\n")).with_anchor(Anchor::TOP);
    let fit = (area.size() * vec2(0.9, 0.3) / message.size()).min_element();
    message.set_font_size(message.font_size() * fit);
    cx.add_to(cx.hud(), message.at(area.point(Anchor::new(0.5, 0.6))));
}

impl fmt::Debug for Loading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Loading({} of {})", self.loaded.len(), self.total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;

    #[test]
    fn frames_go_on_while_another_thread_decodes() {
        let (release, held) = mpsc::channel();
        let slow = move || Ok(held.recv().expect("the test sends it"));
        let mut loading = Loading::new(|_: &mut Context| {}).with_job::<Image>(slow);
        let mut scene = Scene::new();
        scene.host.is_real_time = true;
        scene.with_context(|cx| loading.on_enter(cx));
        (0..10).for_each(|_| scene.with_context(|cx| loading.update(cx)));
        assert!(scene.host.requests.is_empty());

        release.send(Image::from_fn(1, 1, |_, _| Color::WHITE)).unwrap();
        while scene.host.requests.is_empty() {
            scene.with_context(|cx| loading.update(cx));
            thread::yield_now();
        }
    }
}
