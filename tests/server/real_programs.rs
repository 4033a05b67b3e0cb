//! Real clients.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::running::{Owned, PATIENCE, Running, read_past};

/// Types each line only when its prompt has appeared, as a person would.
fn finishes_a_game(command_line: &str) {
    let server = Running::start(&[]);
    let command_line = command_line.replace("PORT", &server.address.port().to_string());
    let mut command = Command::new("timeout");
    command.arg(PATIENCE.as_secs().to_string()).args(command_line.split(' '));
    let mut client =
        Owned(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let (mut keyboard, mut screen) = (client.0.stdin.take().unwrap(), client.0.stdout.take().unwrap());
    for (awaited, line) in [("menu> ", "1"), ("hangman> ", "t"), ("_ T T _ _", "otter"), ("You won", "quit")]
    {
        read_past(&mut screen, awaited);
        writeln!(keyboard, "{line}").unwrap();
    }
    // The keyboard is still open, so the client has to notice the end by itself.
    let mut rest = String::new();
    screen.read_to_string(&mut rest).unwrap();
    assert!(rest.contains("Goodbye!"), "{rest}");
    assert_ne!(client.0.wait().unwrap().code(), Some(124), "{command_line} did not exit");
}

#[test]
#[ignore = "needs netcat-openbsd"]
fn openbsd_netcat() {
    finishes_a_game("nc.openbsd 127.0.0.1 PORT");
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn telnet_with_and_without_negotiation() {
    finishes_a_game("inetutils-telnet 127.0.0.1 PORT");
    finishes_a_game("inetutils-telnet -- 127.0.0.1 -PORT");
}

#[test]
#[ignore = "needs python3"]
fn the_example_bot_solves_a_word_at_a_public_table() {
    let server = Running::with_list("tear", &[]);
    let mut command = Command::new("timeout");
    command.args([&PATIENCE.as_secs().to_string(), "python3", "examples/table_bot.py", "127.0.0.1"]);
    let mut bot =
        Owned(command.arg(server.address.port().to_string()).stdout(Stdio::piped()).spawn().unwrap());
    let mut screen = bot.0.stdout.take().unwrap();
    read_past(&mut screen, "at a public table as Neighbours");
    read_past(&mut screen, "I have solved TEAR");
}

#[test]
#[ignore = "needs socat"]
fn socat() {
    finishes_a_game("socat - TCP:127.0.0.1:PORT");
}

#[test]
#[ignore = "needs busybox"]
fn busybox_netcat_and_telnet() {
    finishes_a_game("busybox nc 127.0.0.1 PORT");
    finishes_a_game("busybox telnet 127.0.0.1 PORT");
}

#[test]
#[ignore = "needs putty-tools"]
fn putty_as_telnet() {
    finishes_a_game("plink -telnet -P PORT 127.0.0.1");
}
