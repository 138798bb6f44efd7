//! Background work, and the network as a `Harness` fakes it and a replay remembers it.

use std::fs;
use std::sync::mpsc;

use footlight::prelude::*;
use footlight::{ErrorKind, Packet, Request, Response, SocketEvent, TaskId};
use tempfile::TempDir;

use crate::server::Server;
use crate::support::*;

const NEWS: &str = "https://example.invalid/news";
const LOBBY: &str = "wss://example.invalid/lobby";

fn spawn(log: &Log, name: &'static str, cx: &mut Context) -> TaskId {
    let log = log.clone();
    cx.tasks().spawn(move |_| name, move |name, _| log.note(name))
}

/// Logs the status and the body, or the kind of error.
pub fn fetch(log: &Log, request: impl Into<Request>, cx: &mut Context) -> TaskId {
    let log = log.clone();
    cx.tasks().fetch(request, move |answer, _| match answer {
        Ok(response) => log.note(format!("{} {}", response.status(), response.text())),
        Err(error) => log.note(format!("{:?}", error.kind())),
    })
}

pub fn connect(log: &Log, request: impl Into<Request>, cx: &mut Context) -> TaskId {
    let log = log.clone();
    cx.tasks().connect(request, move |event, _| match event {
        SocketEvent::Received(Packet::Text(text)) => log.note(text),
        SocketEvent::Received(Packet::Bytes(bytes)) => log.note(format!("{bytes:?}")),
        SocketEvent::Closed { code, reason } => log.note(format!("Closed {code} {reason}")),
        SocketEvent::Failed(error) => log.note(format!("{:?}", error.kind())),
        other => log.note(format!("{other:?}")),
    })
}

/// Adds an entity that runs `start` as it is attached.
fn add_owner(game: &mut Harness, start: impl FnMut(&mut Context) + 'static) -> EntityId {
    game.with_context(|cx| cx.add(Scripted::on(Hook::Attach, start)).into())
}

fn echo(_: &str, packet: Option<Packet>) -> Vec<SocketEvent> {
    packet.into_iter().map(SocketEvent::Received).collect()
}

#[test]
fn a_result_comes_once_in_the_next_frame_with_the_me_that_asked() {
    let (mut game, log) = (empty_game(), Log::default());
    let seen = log.clone();
    let owner = add_owner(&mut game, move |cx| {
        let (log, me) = (seen.clone(), cx.me());
        let task = cx.tasks().spawn(
            |cancellation| (6 * 7, cancellation.is_cancelled()),
            move |result, cx| log.note(format!("{result:?} {}", cx.me() == me)),
        );
        cx.set_resource(task);
    });
    let task: TaskId = *game.scene().resource();
    assert!(game.with_context(|cx| cx.tasks().is_running(task)));
    assert_eq!(log.take(), "");
    game.frame(FRAME);
    assert_eq!(log.take(), "(42, false) true");
    game.advance(0.1);
    assert_eq!(log.take(), "");
    assert!(!game.with_context(|cx| cx.tasks().is_running(task) || cx.tasks().cancel(task)));
    assert!(game.scene().contains(owner));
}

#[test]
fn a_scene_with_no_stage_does_its_work_too() {
    let (mut scene, log) = (Scene::new(), Log::default());
    scene.with_context(|cx| ["one", "two"].map(|name| spawn(&log, name, cx)));
    scene.advance(FRAME);
    assert_eq!(log.take(), "one, two");
}

#[test]
fn work_that_a_callback_starts_waits_for_the_next_frame() {
    let (mut game, log) = (empty_game(), Log::default());
    let seen = log.clone();
    game.with_context(|cx| cx.tasks().spawn(|_| (), move |(), cx| _ = spawn(&seen, "second", cx)));
    game.frame(FRAME);
    assert_eq!(log.take(), "");
    game.frame(FRAME);
    assert_eq!(log.take(), "second");
}

#[test]
fn a_panic_in_the_work_is_the_games() {
    let mut game = empty_game();
    game.with_context(|cx| cx.tasks().spawn(|_| -> u8 { panic!("on purpose") }, |_, _| {}));
    assert_panics("on purpose", || game.frame(FRAME));
}

#[test]
fn a_result_reaches_its_own_scene_under_a_dialog() {
    let mut game = empty_game();
    game.serve_sockets(echo);
    game.with_context(|cx| {
        cx.tasks().spawn(|_| (), |(), cx| _ = cx.add(Bare));
        cx.tasks().connect(LOBBY, |_, cx| _ = cx.add(Bare));
        cx.push_dialog(|_: &mut Context| {});
    });
    game.advance(0.1);
    game.send_to_sockets(&SocketEvent::Received("hello".into()));
    assert_eq!(game.scene().count::<Bare>(), 0);
    game.with_context(|cx| cx.pop_screen());
    assert_eq!(game.scene().count::<Bare>(), 3);
}

#[test]
fn a_callback_can_close_the_dialog_that_waits_for_it() {
    let mut game = empty_game();
    game.with_context(|cx| {
        cx.add(Bare);
        cx.push_dialog(|cx: &mut Context| _ = cx.tasks().spawn(|_| (), |(), cx| cx.pop_screen()));
    });
    assert_eq!(game.scene().count::<Bare>(), 0);
    game.advance(0.1);
    assert_eq!(game.scene().count::<Bare>(), 1);
}

#[test]
fn cancelled_work_is_dropped_undone() {
    let (mut game, log) = (empty_game(), Log::default());
    let (sender, done) = mpsc::channel();
    game.with_context(|cx| {
        let task = cx.tasks().spawn(move |_| sender.send(()), |_, _| panic!("it was cancelled"));
        spawn(&log, "kept", cx);
        assert!(cx.tasks().cancel(task) && !cx.tasks().cancel(task));
    });
    game.advance(0.1);
    assert_eq!(log.take(), "kept");
    assert_eq!(done.try_recv(), Err(mpsc::TryRecvError::Disconnected));
}

#[test]
fn a_task_ends_with_its_entity_its_component_or_its_screen() {
    struct Asker(Log);
    impl Component for Asker {
        fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
            spawn(&self.0, "component", cx);
        }
    }
    for ends in [false, true] {
        let (mut game, log) = (empty_game(), Log::default());
        game.serve(|_| Response::new(200).with_body("entity"));
        let [first, second] = [log.clone(), log.clone()];
        let owner = add_owner(&mut game, move |cx| _ = fetch(&first, NEWS, cx));
        game.with_context(|cx| {
            let bearer = cx.add(Bare);
            cx.attach(bearer, Asker(log.clone()));
            if ends {
                cx.remove(owner);
                cx.detach::<Asker>(bearer);
            }
            cx.push_dialog(move |cx: &mut Context| _ = spawn(&second, "screen", cx));
        });
        if ends {
            game.with_context(|cx| cx.pop_screen());
        }
        game.advance(0.1);
        assert_eq!(log.take(), if ends { "" } else { "200 entity, component, screen" });
    }
}

#[test]
fn a_detached_task_outlives_its_owner_and_is_heard_on_the_top_screen() {
    let mut game = empty_game();
    game.serve(|_| Response::new(200));
    game.with_context(|cx| cx.push_screen(|_: &mut Context| {}));
    let post = |cx: &mut Context| {
        let task = cx.tasks().fetch(NEWS, |_, cx| _ = cx.add(Bare));
        cx.tasks().detach(task);
    };
    add_owner(&mut game, post);
    let leaver = game.with_context(|cx| cx.add(Scripted::on(Hook::Detach, post)));
    game.with_context(|cx| {
        cx.remove(leaver);
        cx.pop_screen();
    });
    game.advance(0.1);
    assert_eq!(game.scene().count::<Bare>(), 2);
}

#[test]
fn a_task_that_an_entity_starts_on_its_way_out_is_never_heard() {
    let (mut game, log) = (empty_game(), Log::default());
    let seen = log.clone();
    game.with_context(|cx| {
        let leaver = cx.add(Scripted::on(Hook::Detach, move |cx| _ = spawn(&seen, "late", cx)));
        cx.remove(leaver);
    });
    game.advance(0.1);
    assert_eq!(log.take(), "");
}

#[test]
fn a_fake_sees_the_whole_request_and_is_held_to_its_limit() {
    let (mut game, log) = (empty_game(), Log::default());
    game.serve(|request| {
        let (token, points) = (request.header("X-TOKEN").unwrap(), request.json::<u32>().unwrap());
        let seen = format!("{} {} {token} {points}", request.method(), request.url());
        Response::new(201).with_body(seen)
    });
    let request = Request::post(NEWS).with_query("by", "a&b").with_header("X-Token", "4711");
    let request = request.with_json(&120);
    game.with_context(|cx| [request.clone(), request.with_limit(5)].map(|it| fetch(&log, it, cx)));
    game.frame(FRAME);
    assert_eq!(log.take(), format!("201 POST {NEWS}?by=a%26b 4711 120, TooLarge"));
}

#[test]
fn a_request_that_a_callback_makes_reaches_the_fake_too() {
    let (mut game, log) = (empty_game(), Log::default());
    game.serve(|request| Response::new(200).with_body(request.url()));
    let seen = log.clone();
    game.with_context(|cx| cx.tasks().fetch(NEWS, move |_, cx| _ = fetch(&seen, NEWS, cx)));
    game.advance(0.1);
    assert_eq!(log.take(), format!("200 {NEWS}"));
}

#[test]
fn what_cannot_be_sent_fails_and_reaches_no_server() {
    let (mut game, log) = (empty_game(), Log::default());
    game.serve(|request| panic!("{request:?} was sent"));
    game.serve_sockets(|url, _| panic!("{url} was opened"));
    let requests = [
        "".into(),
        "example.invalid".into(),
        "file:///scores".into(),
        "https://".into(),
        "httpss://example.invalid".into(),
        "https://name:secret@example.invalid".into(),
        LOBBY.into(),
        Request::new("GET /", NEWS),
        Request::get(NEWS).with_body("body"),
        Request::get(NEWS).with_header("X-Name", "a\r\nX-Other: b"),
        Request::get(NEWS).with_header("X Name", "a"),
    ];
    let sockets =
        [NEWS.into(), "w://example.invalid".into(), Request::get(LOBBY).with_header("X-Name", "a")];
    let count = requests.len() + sockets.len();
    game.with_context(|cx| {
        _ = requests.map(|request| fetch(&log, request, cx));
        _ = sockets.map(|request| connect(&log, request, cx));
    });
    game.frame(FRAME);
    assert_eq!(log.take(), vec!["Usage"; count].join(", "));
}

#[test]
fn an_error_names_the_address_and_keeps_its_secrets() {
    let (mut game, log) = (empty_game(), Log::default());
    for url in [format!("{NEWS}?key=secret"), NEWS.replace("//", "//name:secret@")] {
        let (log, request) = (log.clone(), Request::from(url));
        log.note(format!("{request:?}"));
        let note = move |answer: footlight::Result<_>, _: &mut Context| {
            log.note(answer.unwrap_err().to_string())
        };
        game.with_context(|cx| cx.tasks().fetch(request, note));
    }
    game.frame(FRAME);
    let said = log.take();
    assert!(said.matches(NEWS).count() == 4 && !said.contains("secret"), "{said}");
}

#[test]
fn a_faked_socket_opens_talks_and_closes() {
    let (mut game, log) = (empty_game(), Log::default());
    game.serve_sockets(|url, packet| vec![SocketEvent::Received(packet.unwrap_or(url.into()))]);
    let socket = game.with_context(|cx| connect(&log, LOBBY, cx));
    assert!(game.with_context(|cx| cx.tasks().send(socket, "early")));
    game.frame(FRAME);
    assert_eq!(log.take(), format!("Opened, {LOBBY}, early"));
    game.with_context(|cx| cx.tasks().send(socket, vec![1, 2]));
    game.frame(FRAME);
    game.send_to_sockets(&SocketEvent::Closed { code: 1001, reason: "bedtime".into() });
    game.send_to_sockets(&SocketEvent::Received("too late".into()));
    assert_eq!(log.take(), "[1, 2], Closed 1001 bedtime");
    assert!(!game.with_context(|cx| cx.tasks().send(socket, "anyone?")));
}

#[test]
fn a_faked_socket_is_held_to_its_limit() {
    let (mut game, log) = (empty_game(), Log::default());
    game.serve_sockets(echo);
    game.with_context(|cx| {
        let socket = connect(&log, Request::get("ws://example.invalid").with_limit(4), cx);
        _ = ["four", "five!", "six"].map(|text| cx.tasks().send(socket, text));
    });
    game.frame(FRAME);
    assert_eq!(log.take(), "Opened, four, TooLarge");
}

/// A request that came before this one would have been accepted before it.
#[track_caller]
fn assert_untouched(server: &Server) {
    let mut game = empty_game();
    game.use_real_network();
    game.with_context(|cx| cx.tasks().fetch(server.url("http", "/chunks"), |_, _| {}));
    game.frame(FRAME);
    assert_eq!(server.next_note(), "asked /chunks");
}

#[test]
fn a_harness_does_not_reach_the_network_unasked() {
    let (mut game, log, server) = (empty_game(), Log::default(), Server::start());
    game.with_context(|cx| {
        fetch(&log, server.url("http", "/hello"), cx);
        connect(&log, server.url("ws", "/socket/echo"), cx);
    });
    game.frame(FRAME);
    assert_eq!(log.take(), "Network, Network");
    assert_untouched(&server);
}

/// Asks for everything as it starts, and keeps the frame in which each answer came.
fn caller(log: &Log, server: &Server) -> App {
    let (log, http, ws) = (log.clone(), server.url("http", ""), server.url("ws", "/socket/echo"));
    App::new("Caller", move |cx: &mut Context| {
        let (request, seen) = (Request::post(&format!("{http}/hello?key=in-query")), log.clone());
        let request = request.with_header("Authorization", "in-header").with_body("in-body");
        let ws = ws.clone();
        cx.tasks().fetch(request, move |answer, cx| {
            let response = answer.unwrap();
            seen.note(format!(
                "{} {:?} {}",
                cx.elapsed(),
                response.header("x-mood"),
                response.text()
            ));
            let socket = connect(&seen, format!("{ws}?key=in-query"), cx);
            _ = ["hi", "close"].map(|text| cx.tasks().send(socket, text));
        });
        fetch(&log, format!("{http}/cut?key=in-query"), cx);
        spawn(&log, "work", cx);
    })
}

#[test]
fn a_replay_has_the_answers_but_nothing_of_the_requests_and_sends_nothing() {
    let (folder, log, server) = (TempDir::new().unwrap(), Log::default(), Server::start());
    let path = folder.path().join("online.replay");
    let mut game = Harness::recording(caller(&log, &server), &path).unwrap();
    game.use_real_network();
    let played = crate::network::hear(&mut game, &log, 6);
    drop(game);
    assert!(played.contains(r#"Some("fine, thanks") héllo"#) && played.contains("Closed 4000"));

    let other = Server::start();
    Harness::replay(caller(&log, &other), &path).unwrap().advance(0.1);
    assert_eq!(log.take(), played);
    assert_untouched(&other);

    let file = fs::read_to_string(&path).unwrap().to_lowercase();
    assert!(file.contains("fine, thanks"));
    for secret in ["authorization", "in-header", "in-query", "in-body", "cookie", "session"] {
        assert!(!file.contains(secret), "{secret} is in {file}");
    }
}

#[test]
fn a_status_that_is_no_success_is_never_read_as_json() {
    let error = Response::new(503).with_json(&1).json::<u32>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Network);
}

#[test]
fn only_a_socket_takes_packets() {
    empty_game().with_context(|cx| {
        let mut tasks = cx.tasks();
        let others =
            [tasks.spawn(|_| (), |(), _| {}), tasks.fetch("https://example.invalid", |_, _| {})];
        let socket = tasks.connect("wss://example.invalid", |_, _| {});
        assert_eq!(others.map(|task| tasks.send(task, "a")), [false; 2]);
        assert!(tasks.send(socket, "a"));
    });
}
