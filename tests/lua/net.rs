//! The table `net`, against the servers that a `Harness` fakes.

use footlight::{Response, SocketEvent};

use crate::support::*;

#[test]
fn a_script_hears_answers_and_sockets_as_signals() {
    let source = r#"
        local Caller = class("Caller", "Sprite")
        function Caller:on_signal(name, answer)
          if name == "start" then
            net.fetch(self, "https://example.invalid/scores", "ranked", { query = { by = "Zoë" }, headers = { token = "7" }, json = { points = 120 } })
            net.cancel(net.fetch(self, "https://example.invalid/never", "ranked"))
            net.fetch(self, "nowhere", "refused")
            self._socket = net.connect(self, "wss://example.invalid/lobby", "lobby")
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

#[test]
fn an_answer_reaches_its_object_and_ends_with_it_whoever_has_called_that() {
    let source = r#"
        local Board = class("Board", "Sprite")
        function Board:post(name)
          self:start(function()
            net.fetch(self, "https://example.invalid/" .. name, "ranked")
            note(wait("ranked").text)
          end)
        end
        function Main:on_signal(name)
          if name == "go" then kept, dropped = scene.spawn("Board"), scene.spawn("Board") end
          if name == "post" then
            kept:post("kept")
            dropped:post("dropped")
            dropped:remove()
            Board.post(self, "screen")
          end
        end
    "#;
    let (mut game, (served, asked)) = (game(&[("a.lua", source)]), std::sync::mpsc::channel());
    game.serve(move |request| {
        let name = request.url().rsplit('/').next().unwrap();
        served.send(name.to_owned()).unwrap();
        Response::new(200).with_body(name)
    });
    go(&mut game);
    signal(&mut game, "post");
    assert_eq!(after(&mut game, 0.1), ["kept", "screen"]);
    assert_eq!(Vec::from_iter(asked.try_iter()), ["kept", "screen"]);
}
