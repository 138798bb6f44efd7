//! What a game asks to have done outside its frames, and what comes back. It is all plain data: a platform, a test or a
//! replay carries it out.

mod job;
#[cfg(feature = "net")]
mod packet;
#[cfg(feature = "net")]
mod request;
#[cfg(feature = "net")]
mod response;

use std::sync::Arc;

pub use job::Cancellation;
pub(crate) use job::Job;
#[cfg(feature = "net")]
pub use packet::{Packet, SocketEvent};
#[cfg(feature = "net")]
pub use request::Request;
#[cfg(feature = "net")]
pub use response::Response;
use serde::{Deserialize, Serialize};

/// Names background work, a request or a socket, for [`Tasks`](crate::Tasks).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TaskId(pub(crate) u64);

/// The report that a task has ended or has data for the game. Only Footlight's own platforms make one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskEvent {
    pub(crate) task: TaskId,
    pub(crate) news: News,
}

/// It goes into replays, so it holds nothing of the request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum News {
    Done,
    #[cfg(feature = "net")]
    Response(Response),
    #[cfg(feature = "net")]
    Opened,
    #[cfg(feature = "net")]
    Packet(Packet),
    #[cfg(feature = "net")]
    Closed {
        code: u16,
        reason: String,
    },
    #[cfg(feature = "net")]
    Failed(Failure),
}

#[cfg(feature = "net")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Failure {
    TimedOut,
    TooLarge,
    /// The game has made it wrongly.
    Invalid(String),
    Network(String),
}

pub(crate) struct Order {
    pub task: TaskId,
    pub cancellation: Cancellation,
    pub errand: Errand,
}

pub(crate) enum Errand {
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page has no threads"))]
    Work(Arc<Job>),
    #[cfg(feature = "net")]
    Fetch(Request),
    #[cfg(feature = "net")]
    Connect(Request),
    #[cfg(feature = "net")]
    Send(Packet),
    /// It only has to fail, and say why.
    #[cfg(feature = "net")]
    Refuse(String),
}

impl News {
    /// Whether its task ends with it.
    pub fn is_last(&self) -> bool {
        #[cfg(feature = "net")]
        if let Self::Opened | Self::Packet(_) = self {
            return false;
        }
        true
    }
}

impl Order {
    /// What comes of it where there are no threads and no network. Work is then done as its news is heard.
    pub fn answer_alone(self) -> Option<TaskEvent> {
        let news = match self.errand {
            Errand::Work(_) => News::Done,
            #[cfg(feature = "net")]
            Errand::Fetch(_) | Errand::Connect(_) => News::Failed(Failure::Network(
                "a test, or a run of counted frames, does not reach the network".into(),
            )),
            #[cfg(feature = "net")]
            Errand::Refuse(cause) => News::Failed(Failure::Invalid(cause)),
            #[cfg(feature = "net")]
            Errand::Send(_) => return None,
        };
        Some(TaskEvent { task: self.task, news }).filter(|_| !self.cancellation.is_cancelled())
    }
}
