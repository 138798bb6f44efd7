use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::file::StoryFile;
use super::run::{Run, SavedStory};
use crate::assets::Assets;
use crate::error::{Error, ErrorKind, Result};
use crate::scene::{Context, Value};

pub(super) type Function = Rc<dyn Fn(&[Value], &mut Context) -> Result<Value>>;

/// A game's dialogue, written in [ink](https://www.inklestudios.com/ink). It needs the feature `ink`. Pass it to
/// [`App::with_shared`](crate::App::with_shared), and play it with a [`DialogueBox`](crate::DialogueBox) or [`Context::story`].
///
/// ```
/// # use footlight::{Assets, Story, prelude::*};
/// let ink = "EXTERNAL gold()\nYou have {gold()} coins.";
/// let story = Story::load(&Assets::from_files([("talk.ink", ink)]), "talk.ink")?.with_query("gold", |(), cx| *cx.shared::<u32>());
/// let mut game = Harness::new(App::new("Purse", |_: &mut Context| {}).with_shared(7_u32).with_shared(story));
///
/// let line = game.with_context(|cx| cx.story().next_line())?.unwrap();
/// assert_eq!(line.markup().text(), "You have 7 coins.");
/// # Ok::<(), footlight::Error>(())
/// ```
#[doc(alias("ink", "Yarn", "dialogue"))]
pub struct Story {
    file: StoryFile,
    /// Each with whether it is a query.
    pub(super) functions: BTreeMap<String, (Function, bool)>,
    pub(super) state: State,
    /// How often its line or its choices may have changed.
    pub(super) turn: u64,
}

pub(super) enum State {
    /// It takes its seed when it is first used.
    New,
    Ready(Box<Run>),
    /// It is in a call to one of the game's functions.
    Busy,
}

impl Story {
    /// Reads a story, and the files that it includes. When any is saved again, it goes on from the same place with the new words.
    ///
    /// # Errors
    /// If a file is missing, or has a mistake.
    pub fn load(assets: &Assets, path: &str) -> Result<Self> {
        Ok(Self {
            file: assets.load(path)?,
            functions: BTreeMap::new(),
            state: State::New,
            turn: 0,
        })
    }

    /// Gives an `EXTERNAL` function of the story something to do in the game. `A` is its one argument, or a tuple of none or
    /// several. It is called once the lines before it have been read, and cannot be used within a choice's text.
    #[must_use]
    pub fn with_function<A: DeserializeOwned, R: Serialize>(
        mut self,
        name: &str,
        function: impl Fn(A, &mut Context) -> R + 'static,
    ) -> Self {
        self.bind(
            name,
            false,
            Rc::new(move |arguments, cx| Value::of(&function(read(arguments)?, cx))),
        );
        self
    }

    /// Like [`with_function`](Self::with_function), for one that only reads the game's state. It can be used anywhere, and may be
    /// called a line early.
    #[must_use]
    pub fn with_query<A: DeserializeOwned, R: Serialize>(
        mut self,
        name: &str,
        query: impl Fn(A, &Context) -> R + 'static,
    ) -> Self {
        self.bind(
            name,
            true,
            Rc::new(move |arguments, cx| Value::of(&query(read(arguments)?, cx))),
        );
        self
    }

    pub(super) fn bind(&mut self, name: &str, is_query: bool, function: Function) {
        self.functions.insert(name.into(), (function, is_query));
        if let State::Ready(run) = &mut self.state {
            run.bind(name, is_query);
        }
    }

    /// Begins it, or follows a reload, if need be.
    pub(super) fn run(&mut self, seed: i32) -> Result<&mut Run> {
        match &self.state {
            State::New => self.replace_run(seed, None)?,
            State::Ready(run) if run.key != self.file.0.latest().key => {
                self.replace_run(seed, Some(&run.save()?))?
            }
            State::Ready(_) | State::Busy => {}
        }
        match &mut self.state {
            State::Ready(run) => Ok(run),
            _ => Err(self.file.busy()),
        }
    }

    pub(super) fn replace_run(&mut self, seed: i32, saved: Option<&SavedStory>) -> Result<()> {
        if let State::Busy = self.state {
            return Err(self.file.busy());
        }
        let mut run = Run::new(self.file.0.latest(), seed)?;
        self.functions.iter().for_each(|(name, (_, is_query))| run.bind(name, *is_query));
        saved.map_or(Ok(()), |saved| run.restore(saved))?;
        (self.state, self.turn) = (State::Ready(Box::new(run)), self.turn + 1);
        Ok(())
    }
}

impl StoryFile {
    fn busy(&self) -> Error {
        Error::new(
            ErrorKind::Usage,
            &self.0.latest().name,
            "it is waiting for this function, so pass what that needs as arguments",
        )
    }
}

fn read<A: DeserializeOwned>(arguments: &[Value]) -> Result<A> {
    match arguments {
        [] => Value::None.to(),
        [only] => only.to(),
        _ => Value::Tuple(arguments.into()).to(),
    }
}

impl fmt::Debug for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Story").field(&self.file.0.latest().name).finish()
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Story {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::<Self>::existing(), |story| {
                /// Where it stands, once it has begun.
                state saved: Option<SavedStory> => if let State::Ready(run) = &story.state { run.save().ok() } else { None }, match saved {
                    Some(saved) => story.replace_run(0, Some(&saved)).map_err(|error| error.to_string()),
                    None => {
                        (story.state, story.turn) = (State::New, story.turn + 1);
                        Ok(())
                    }
                };
            })
        }
    }
}
