//! A fake server of scores, on this machine and in this process. A game of your own would have a real one's URL.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use serde::{Deserialize, Serialize};

const RIVALS: [u32; 6] = [1_700, 1_450, 1_200, 900, 500, 200];

#[derive(Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Rank {
    pub place: usize,
    pub players: usize,
}

pub fn rank(score: &Score) -> Rank {
    let better = RIVALS.iter().filter(|points| **points > score.points);
    Rank { place: 1 + better.count(), players: 1 + RIVALS.len() }
}

/// Returns its URL. A browser can have no server, so there the URL is empty, and posting fails.
pub fn start() -> String {
    let start = || {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let url = format!("http://{}/scores", listener.local_addr()?);
        std::thread::spawn(move || {
            listener.incoming().flatten().for_each(|client| _ = answer(&client))
        });
        io::Result::Ok(url)
    };
    start().unwrap_or_default()
}

fn answer(mut client: &TcpStream) -> io::Result<()> {
    let mut request = BufReader::new(client);
    request.by_ref().lines().map_while(Result::ok).find(String::is_empty);
    let score = Score::deserialize(&mut serde_json::Deserializer::from_reader(request))?;
    let json = serde_json::to_string(&rank(&score))?;
    write!(
        client,
        "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{json}",
        json.len()
    )
}
