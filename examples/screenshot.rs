//! Draws the README's picture: the end of a real match, as one of its players sees it.
//!
//! `cargo run --example screenshot > docs/match.svg`

use std::error::Error;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::mpsc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use wordhall::{Config, Library, Listen, Server, Style};

/// A terminal, with all that it has shown.
struct Player {
    stream: TcpStream,
    screen: String,
}

impl Player {
    async fn connect(address: SocketAddr) -> io::Result<Self> {
        let mut player = Self { stream: TcpStream::connect(address).await?, screen: String::new() };
        player.wait_for("menu> ").await?;
        Ok(player)
    }

    /// Reads as far as `awaited`, and no further.
    async fn wait_for(&mut self, awaited: &str) -> io::Result<()> {
        let mut bytes = Vec::new();
        while !bytes.ends_with(awaited.as_bytes()) {
            bytes.push(self.stream.read_u8().await?);
        }
        self.screen += &String::from_utf8_lossy(&bytes).replace('\r', "");
        Ok(())
    }

    /// Types a line, and reads its reply as far as `awaited` and on to the next prompt.
    async fn say(&mut self, line: &str, awaited: &str) -> io::Result<()> {
        let line = format!("{line}\n");
        self.screen += &line;
        self.stream.write_all(line.as_bytes()).await?;
        self.hear(awaited).await
    }

    async fn hear(&mut self, awaited: &str) -> io::Result<()> {
        self.wait_for(awaited).await?;
        self.wait_for("> ").await
    }
}

// The clock is paused, so that the picture is the same every time.
#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn main() -> Result<(), Box<dyn Error>> {
    // While a blocking task runs, tokio does not move a paused clock by itself.
    let (_clock_stopper, stopped) = mpsc::channel::<()>();
    tokio::task::spawn_blocking(move || stopped.recv());

    let mut list = tempfile::NamedTempFile::new()?;
    writeln!(list, "lantern")?;
    let library = Library::embedded().with_words(list.path(), |warning| eprintln!("{warning}"))?;
    let mut config = Config::default();
    config.style = Style::Color;
    let server = Server::bind(&[Listen::Port(0)], config, library.into())?;
    let address = server.addresses()[0];
    tokio::spawn(server.run(std::future::pending()));

    let screen = play_match(address).await?;
    print!("{}", anstyle_svg::Term::new().palette(anstyle_svg::WIN10_CONSOLE).render_svg(&screen));
    Ok(())
}

/// Plays two rounds, and returns the end of the second as Ann saw it.
async fn play_match(address: SocketAddr) -> Result<String, Box<dyn Error>> {
    let mut ann = Player::connect(address).await?;
    let mut bob = Player::connect(address).await?;
    let mut cleo = Player::connect(address).await?;
    bob.say("style plain", "plain").await?;
    bob.say("host Bob", "Room code: ").await?;
    let (_, rest) = bob.screen.split_once("Room code: ").ok_or("no room was opened")?;
    let code = rest.lines().next().unwrap_or_default().to_owned();
    ann.say(&format!("join {code} Ann"), "as Ann").await?;
    cleo.say(&format!("join {code} Cleo"), "as Cleo").await?;

    bob.say("match 2", "Round 1 of 2").await?;
    for player in [&mut ann, &mut cleo, &mut bob] {
        if !player.screen.contains("Round 1 of 2") {
            player.hear("Round 1 of 2").await?;
        }
        tokio::time::advance(Duration::from_secs(4)).await;
        player.say("lantern", "You won").await?;
    }
    tokio::time::advance(Duration::from_secs(5)).await;
    for player in [&mut ann, &mut bob, &mut cleo] {
        player.hear("Round 2 of 2").await?;
    }

    tokio::time::advance(Duration::from_secs(40)).await;
    cleo.say("s\ni\no\nlantern", "You won").await?;
    ann.hear("Cleo solved").await?;
    for letter in ["e", "s", "a"] {
        ann.say(letter, "Word").await?;
    }
    ann.screen = "hangman> ".to_owned();
    ann.say("n", "Word").await?;
    bob.say("u\ni\nlantern", "You won").await?;
    ann.hear("Bob solved").await?;
    ann.say("lantern", "wins").await?;
    Ok(ann.screen)
}
