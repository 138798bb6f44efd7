//! The UI thread's looper. That thread is the test's own, and no other has one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};

exports!(ALooper_forThread ALooper_addFd ALooper_removeFd);

pub type Callback = extern "C" fn(fd: c_int, events: c_int, data: *mut c_void) -> c_int;
pub const EVENT_INPUT: c_int = 1;
const LOOPER: usize = 0x100;

thread_local! {
    static IS_UI_THREAD: Cell<bool> = const { Cell::new(false) };
    static WATCHED: RefCell<BTreeMap<c_int, (Callback, *mut c_void)>> = RefCell::default();
}

pub fn prepare() {
    IS_UI_THREAD.set(true);
}

#[track_caller]
pub fn assert_ui_thread() {
    assert!(IS_UI_THREAD.get(), "only the UI thread may do this");
}

pub fn assert_is_the_looper(looper: usize) {
    assert_ui_thread();
    assert_eq!(looper, LOOPER);
}

/// Runs callbacks until no descriptor is ready.
pub fn run_until_quiet() {
    while let Some((fd, (callback, data))) =
        WATCHED.with_borrow(|all| all.clone().into_iter().find(|(fd, _)| is_ready(*fd)))
    {
        if callback(fd, EVENT_INPUT, data) == 0 {
            WATCHED.with_borrow_mut(|all| all.remove(&fd));
        }
    }
}

fn is_ready(fd: c_int) -> bool {
    let mut watch = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
    // SAFETY: the list is one long.
    unsafe { libc::poll(&mut watch, 1, 0) };
    assert_eq!(watch.revents & libc::POLLNVAL, 0, "a descriptor was closed while it was watched");
    watch.revents != 0
}

extern "C" fn ALooper_forThread() -> usize {
    if IS_UI_THREAD.get() { LOOPER } else { 0 }
}

extern "C" fn ALooper_addFd(
    looper: usize,
    fd: c_int,
    _: c_int,
    events: c_int,
    callback: Option<Callback>,
    data: *mut c_void,
) -> c_int {
    assert_is_the_looper(looper);
    assert_eq!(events, EVENT_INPUT);
    let callback = callback.expect("Java's looper allows only callbacks");
    WATCHED.with_borrow_mut(|all| all.insert(fd, (callback, data)));
    1
}

extern "C" fn ALooper_removeFd(looper: usize, fd: c_int) -> c_int {
    assert_is_the_looper(looper);
    WATCHED.with_borrow_mut(|all| all.remove(&fd)).is_some().into()
}
