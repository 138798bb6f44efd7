use std::fmt;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::run::{Line, Run, SavedStory};
use super::story::{State, Story};
use crate::error::{Error, ErrorKind, Result};
use crate::scene::{Context, Value};

/// Plays the stage's [`Story`]. Get it from [`Context::story`].
///
/// Every method gives an error if the stage has no story, or if one of the story's own functions is running.
pub struct StoryTeller<'a, 'b>(&'a mut Context<'b>);

/// The event that the story may be at another line.
pub(super) struct StoryMoved;

/// # Dialogue
impl<'b> Context<'b> {
    /// The [`Story`] that is shared. It needs the feature `ink`.
    pub fn story(&mut self) -> StoryTeller<'_, 'b> {
        StoryTeller(self)
    }
}

impl StoryTeller<'_, '_> {
    /// Goes to a knot, or to `"knot.stitch"`, with the variables as they are.
    ///
    /// # Errors
    /// If there is none.
    pub fn go_to(&mut self, knot: &str) -> Result<()> {
        self.change()?.go_to(knot)
    }

    /// Runs on to the next line, which can be blank. `None` when it waits for a choice, or has ended.
    ///
    /// # Errors
    /// If the story or a function has a fault, or it takes a million steps. It has then ended, until it is told where to [go](Self::go_to).
    pub fn next_line(&mut self) -> Result<Option<Line>> {
        if !self.change()?.has_next_line() {
            return Ok(None);
        }
        let State::Ready(mut run) = std::mem::replace(&mut self.story()?.state, State::Busy) else {
            unreachable!("it has just been readied")
        };
        let line = run.next_line(&mut |name, arguments| {
            let function =
                self.story()?.functions.get(name).map(|(function, _)| Rc::clone(function));
            function.map_or(Ok(Value::None), |function| function(arguments, self.0))
        });
        // A function may have shared another story.
        if let Ok(story @ Story { state: State::Busy, .. }) = self.story() {
            story.functions.iter().for_each(|(name, (_, is_query))| run.bind(name, *is_query));
            story.state = State::Ready(run);
        }
        line.map(Some)
    }

    /// Whether [`next_line`](Self::next_line) would give one.
    pub fn has_next_line(&mut self) -> Result<bool> {
        Ok(self.run()?.has_next_line())
    }

    /// The last line with words in it, since the last choice or jump.
    pub fn line(&mut self) -> Result<Option<Line>> {
        Ok(self.run()?.line.clone())
    }

    /// What the player can choose now.
    pub fn choices(&mut self) -> Result<Vec<Line>> {
        Ok(self.run()?.choices())
    }

    /// Takes one of those, counted from 0.
    pub fn choose(&mut self, choice: usize) -> Result<()> {
        self.change()?.choose(choice)
    }

    /// One of the story's variables. A list comes as the names of its items, in one string.
    pub fn get<T: DeserializeOwned>(&mut self, variable: &str) -> Result<T> {
        let run = self.run()?;
        run.get(variable)?.to().map_err(|cause| run.error(format_args!("`{variable}`: {cause}")))
    }

    /// Sets one to a boolean, a number or a string. No tag in a string has any effect.
    pub fn set(&mut self, variable: &str, value: impl Serialize) -> Result<()> {
        self.run()?.set(variable, &Value::of(&value)?)
    }

    /// Where it stands now.
    pub fn save(&mut self) -> Result<SavedStory> {
        self.run()?.save()
    }

    /// Goes back to where it stood. If an update has taken that place out of the story, the variables and the counts of visits
    /// come back, and it has ended.
    pub fn restore(&mut self, saved: &SavedStory) -> Result<()> {
        self.0.broadcast(StoryMoved);
        self.story()?.replace_run(0, Some(saved))
    }

    /// Forgets all that has happened, for a new game.
    pub fn restart(&mut self) -> Result<()> {
        let seed = self.seed();
        self.0.broadcast(StoryMoved);
        self.story()?.replace_run(seed, None)
    }

    /// Gives the story a [function](Story::with_function) or a [query](Story::with_query) whose types are not known, as a
    /// scripting language must.
    pub fn bind(
        &mut self,
        name: &str,
        is_query: bool,
        function: impl Fn(&[Value], &mut Context) -> Result<Value> + 'static,
    ) -> Result<()> {
        self.story()?.bind(name, is_query, Rc::new(function));
        Ok(())
    }

    /// So that the next box does not say it again.
    pub(super) fn forget_line(&mut self) {
        self.run().into_iter().for_each(|run| run.line = None);
    }

    pub(super) fn turn(&mut self) -> Result<u64> {
        self.run()?;
        Ok(self.story()?.turn)
    }

    fn story(&mut self) -> Result<&mut Story> {
        self.0.try_shared_mut().ok_or_else(|| {
            Error::new(
                ErrorKind::Usage,
                "the stage",
                "it has no `Story`; pass one to `App::with_shared`",
            )
        })
    }

    /// From a copy of the game's source, so that talking changes nothing else. ink adds to it, so it is small.
    fn seed(&mut self) -> i32 {
        self.0.random().clone().below(1 << 20) as i32
    }

    fn run(&mut self) -> Result<&mut Run> {
        let seed = self.seed();
        self.story()?.run(seed)
    }

    fn change(&mut self) -> Result<&mut Run> {
        self.story()?.turn += 1;
        self.0.broadcast(StoryMoved);
        self.run()
    }
}

impl fmt::Debug for StoryTeller<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("StoryTeller").field(&self.0.try_shared::<Story>()).finish()
    }
}
