//! The table `net`, against the servers that a `Harness` fakes.

use footlight::{Response, SocketEvent};

use crate::support::*;

#[test]
fn a_script_hears_answers_and_sockets_as_signals() {
    let source = r#"
        local Caller = class("Caller", "Sprite")
        function Caller:on_signal(name, answer)
          if name == "start" then
            net.fetch("https://example.invalid/scores", "ranked", { query = { by = "Zoë" }, headers = { token = "7" }, json = { points = 120 } })
            net.cancel(net.fetch("https://example.invalid/never", "ranked"))
            net.fetch("nowhere", "refused")
            self._socket = net.connect("wss://example.invalid/lobby", "lobby")
            note(net.send(self._socket, "hello"))
          elseif name == "ranked" then note(answer.status, answer.json.rank, answer.error)
          elseif name == "refused" then note(answer.status, answer.error:match("must start with"))
          elseif name == "lobby" then note(answer.event, answer.text, answer.status)
          elseif name == "again" then note(net.send(self._socket, "anyone?")) end
        end
        function go() scene.spawn("Caller") end
    "#;
    let mut game = game(&[("a.lua", source)]);
    game.serve(|request| {
        assert_eq!(request.url(), "https://example.invalid/scores?by=Zo%C3%AB");
        assert_eq!((request.method(), request.header("token")), ("POST", Some("7")));
        assert_eq!(request.body(), br#"{"points":120}"#);
        Response::new(201).with_body(r#"{"rank": 3}"#)
    });
    game.serve_sockets(|_, packet| packet.into_iter().map(SocketEvent::Received).collect());
    go(&mut game);
    assert_eq!(signal(&mut game, "start"), ["true"]);
    assert_eq!(
        after(&mut game, 0.1),
        ["201 3 nil", "Opened nil nil", "Received hello nil", "nil must start with"]
    );
    game.send_to_sockets(&SocketEvent::Closed { code: 1001, reason: "bedtime".into() });
    assert_eq!(signal(&mut game, "again"), ["Closed bedtime 1001", "false"]);
}
