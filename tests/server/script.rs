//! Several people on one server, as one readable transcript.

use crate::harness::{Client, Hall, log_text, pass, settle};

/// What a reply labels a secret with, and what stands for the latest such secret in a script.
const SECRETS: [(&str, &str); 6] = [
    ("Player key: ", "MINE"),
    ("Host key: ", "KEY"),
    ("Room code: ", "CODE"),
    ("Word 1 of 3: ", "WORD1"),
    ("Word 2 of 3: ", "WORD2"),
    ("Word 3 of 3: ", "WORD3"),
];

/// Plays `script`, whose steps are `NAME LINE`, `NAME drops` or `SECONDS seconds`, with `|` between
/// them. CODE, KEY and MINE stand for the latest code, host key and player key, and OLD for whichever
/// was replaced last. WORD1 to WORD3 stand for the words of a test, which come in any order.
/// Returns everything that appeared on anyone's screen.
pub async fn transcript(hall: &Hall, script: &str) -> String {
    let mut people: Vec<(&str, Client)> = Vec::new();
    let (mut secrets, mut screens) = (Vec::<(&str, String)>::new(), String::new());
    for step in script.split('|') {
        let (name, line) = step.split_once(' ').unwrap();
        screens += &format!("\n>>> {step}\n");
        if line == "seconds" {
            pass(name.parse::<u64>().unwrap() * 1000 + 1).await;
        } else if line == "drops" {
            people.retain(|(person, _)| *person != name);
        } else {
            if people.iter().all(|(person, _)| *person != name) {
                people.push((name, hall.player().await));
            }
            let (_, client) = people.iter_mut().find(|(person, _)| *person == name).unwrap();
            let typed = secrets.iter().rev().fold(line.to_owned(), |line, (stand_in, secret)| {
                line.replace(stand_in, &secret.to_lowercase())
            });
            let reply = if line.contains("OLD") || line.contains("WRONG") {
                client.say_wrongly(&typed).await
            } else {
                client.say(&typed).await
            };
            note_secrets(&reply, &mut secrets);
            screens += &format!("{reply}\n");
        }
        settle().await;
        for (person, client) in &mut people {
            let push = client.pushes().await;
            if !push.is_empty() {
                screens += &format!("--- pushed to {person}:{push}\n");
            }
        }
    }
    for (stand_in, secret) in &secrets {
        assert!(!log_text().to_uppercase().contains(secret));
        let spelled = |text: &str| text.chars().map(String::from).collect::<Vec<_>>().join(", ");
        screens = screens.replace(&spelled(secret), &spelled(stand_in)).replace(secret, stand_in);
    }
    screens.replace("\r\n", "\n")
}

fn note_secrets(reply: &str, secrets: &mut Vec<(&str, String)>) {
    for (label, stand_in) in SECRETS {
        let Some((_, rest)) = reply.split_once(label) else { continue };
        let secret: String = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
        if let Some((_, old)) = secrets.iter().rfind(|(name, old)| *name == stand_in && *old != secret) {
            secrets.push(("OLD", old.clone()));
        }
        secrets.push((stand_in, secret));
    }
}

/// The part of `screens` that followed the last such step.
pub fn after_step<'a>(screens: &'a str, step: &str) -> &'a str {
    let (_, rest) = screens.rsplit_once(&format!(">>> {step}\n")).unwrap_or_else(|| panic!("no step {step}"));
    rest.split(">>> ").next().unwrap()
}
