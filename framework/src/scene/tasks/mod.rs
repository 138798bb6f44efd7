//! Callbacks that wait for work on another thread, or for a server.

#[cfg(feature = "net")]
mod net;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::subscriptions::{Scope, Subscription};
use super::{Context, EntityId, Scene};
use crate::task::{Cancellation, Errand, Job, News, Order, TaskEvent, TaskId};

/// Starts work that takes longer than a frame, and has a callback hear how it went. Get it from [`Context::tasks`].
///
/// A callback runs on the game's thread, between two frames, and also while a dialog covers its screen. As with a timer,
/// it has the same [`me`](Context::me) as where the task was started, and nothing is lent out. A task belongs to the
/// entity or component that starts it, or else to the scene, and is cancelled with that. No snapshot keeps one.
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Primes", |cx: &mut Context| {
///     cx.tasks().spawn(
///         |_| (2..1_000).filter(|n| (2..*n).all(|d| n % d != 0)).count(),
///         |count, cx| _ = cx.add(TextSprite::new(count.to_string())),
///     );
/// }));
/// game.advance(0.1);
/// assert_eq!(game.scene().all::<TextSprite>().next().unwrap().1.text(), "168");
/// ```
#[doc(alias("AsyncTask", "WorkerThreadPool", "thread", "async", "Future"))]
pub struct Tasks<'a> {
    scene: &'a mut Scene,
    me: EntityId,
}

/// The stage's part.
#[derive(Default)]
pub(crate) struct TaskBoard {
    /// What has yet to be carried out.
    pub orders: Vec<Order>,
    /// A replay has the answers, so nothing is carried out.
    pub is_replayed: bool,
    last_id: u64,
    detached: Waiting,
}

pub(super) type Waiting = BTreeMap<TaskId, Task>;

pub(super) struct Task {
    scope: Scope,
    me: EntityId,
    /// What it is tied to its scope by.
    serial: u64,
    cancellation: Cancellation,
    #[cfg(feature = "net")]
    is_socket: bool,
    /// `None` while it runs.
    callback: Option<Callback>,
}

type Callback = Box<dyn FnMut(News, &mut Context)>;

impl Drop for Task {
    fn drop(&mut self) {
        self.cancellation.cancel();
    }
}

/// # Tasks
impl Context<'_> {
    /// Background work and, with the feature `net`, HTTP and WebSockets.
    pub fn tasks(&mut self) -> Tasks<'_> {
        Tasks { me: self.me(), scene: self }
    }
}

impl Tasks<'_> {
    /// Runs `work` on another thread, and then `done` with its result. Up to eight run at once, and the rest wait.
    ///
    /// A browser has no threads, and a test must repeat, so there the work is done at the start of the next frame. A replay
    /// does it again, and gives the result in the frame that it came in. If `work` panics, so does the game.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Cancellation) -> T + Send + 'static,
        done: impl FnOnce(T, &mut Context) + 'static,
    ) -> TaskId {
        let cancellation = Cancellation::default();
        let seen = cancellation.clone();
        let job = Arc::new(Job::new(move || work(&seen)));
        let (errand, mut done) = (Errand::Work(Arc::clone(&job)), Some(done));
        let finish = move |_, cx: &mut Context| _ = done.take().map(|done| done(job.finish(), cx));
        self.start(errand, cancellation, Box::new(finish))
    }

    /// Ends a task, whose callback then hears no more. A socket is closed. Returns false if it had ended already.
    pub fn cancel(&mut self, task: TaskId) -> bool {
        self.scene.end_task(task).is_some()
    }

    /// Lets a task outlive its owner and its screen, as a score that is being posted should. Its callback then runs on
    /// whichever screen is on top.
    pub fn detach(&mut self, task: TaskId) {
        if let Some(mut detached) = self.scene.end_task(task) {
            (detached.scope, detached.me) = (Scope::entity(self.scene.root()), self.scene.root());
            self.scene.host.tasks.detached.insert(task, detached);
        }
    }

    /// Whether a task of this scene, or a detached one, has yet to end.
    pub fn is_running(&self, task: TaskId) -> bool {
        self.scene.subscriptions.tasks.contains_key(&task)
            || self.scene.host.tasks.detached.contains_key(&task)
    }

    fn start(&mut self, errand: Errand, cancellation: Cancellation, callback: Callback) -> TaskId {
        let Self { scene, me } = self;
        scene.host.tasks.last_id += 1;
        let (id, serial) = (TaskId(scene.host.tasks.last_id), scene.host.next_serial());
        let scope = scene.callbacks.scope();
        let task = Task {
            scope,
            me: *me,
            serial,
            cancellation: cancellation.clone(),
            #[cfg(feature = "net")]
            is_socket: matches!(errand, Errand::Connect(_)),
            callback: Some(callback),
        };
        scene.host.tasks.orders.push(Order { task: id, cancellation, errand });
        scene.subscriptions.tasks.insert(id, task);
        scene.subscriptions.tie(scope, serial, Subscription::Task(id), None);
        id
    }
}

impl Scene {
    pub(super) fn end_task(&mut self, id: TaskId) -> Option<Task> {
        let Some(task) = self.subscriptions.tasks.remove(&id) else {
            return self.host.tasks.detached.remove(&id);
        };
        self.subscriptions.untie(task.scope, task.serial);
        Some(task)
    }

    pub(crate) fn waits_for(&self, task: TaskId) -> bool {
        self.subscriptions.tasks.contains_key(&task)
    }

    /// Runs the callback of one of the scene's tasks, or of a detached one.
    pub(crate) fn hear_task(&mut self, TaskEvent { task: id, news }: TaskEvent) {
        let Some(task) = self.task_mut(id) else { return };
        let (scope, me, Some(mut callback)) = (task.scope, task.me, task.callback.take()) else {
            return;
        };
        // One that was started by an entity on its way out has had the rest of that callback to be detached in.
        if !self.is_in_scope(scope) {
            return drop(self.end_task(id));
        }
        // Kept until the callback has returned, since work that is done only now must not seem cancelled.
        let _ended = news.is_last().then(|| self.end_task(id));
        self.call_as(scope, me, |cx| callback(news, cx));
        if let Some(task) = self.task_mut(id) {
            task.callback = Some(callback);
        }
    }

    fn task_mut(&mut self, id: TaskId) -> Option<&mut Task> {
        self.subscriptions.tasks.get_mut(&id).or(self.host.tasks.detached.get_mut(&id))
    }
}

impl TaskBoard {
    /// The answers to the orders that no platform has taken.
    pub fn answer_alone(&mut self) -> Vec<TaskEvent> {
        let orders = self.orders.drain(..).filter(|_| !self.is_replayed);
        orders.filter_map(Order::answer_alone).collect()
    }
}

impl fmt::Debug for Tasks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tasks({} running)", self.scene.subscriptions.tasks.len())
    }
}
