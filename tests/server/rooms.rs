//! Rooms, from their members' screens.

use std::time::Duration;

use insta::assert_snapshot;
use tokio::io::AsyncWriteExt;

use crate::harness::{Hall, after, log_text, logged, pass, pass_until_logged};
use crate::script::transcript;

#[tokio::test(start_paused = true)]
async fn two_friends_race() {
    let script = "Ann host Ann|Bob join CODE ann|Bob join CODE Bob|Bob start|Bob hangman|Bob help|Ann start|\
                  Bob e|3 seconds|Ann otter|Ann who|Ann find 5|Bob /best|2 seconds|Bob otter|Bob score|\
                  Ann timer 30|Ann start|Ann menu|30 seconds";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
    assert_eq!(logged("game ended", "/fields/outcome"), ["won", "won", "abandoned", "lost"]);
    assert_eq!(logged("game started", "/fields/game"), ["race"; 4]);
}

#[tokio::test(start_paused = true)]
async fn a_teacher_runs_a_class() {
    let script = "Teacher host Teacher|Teacher set cat|Teacher help|Ann join CODE Ann|Bob style spoken|\
                  Bob join CODE Bob|Teacher set 123|Teacher set -ish: Ends childish, ish|7 seconds|Bob ish|\
                  Cy join CODE|Teacher drops|Bob who|Teacher join KEY|Teacher kick player1|Cy join CODE|\
                  Teacher stop|Teacher results";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn rooms_in_json_and_speech() {
    let script =
        "Bot style json|Bot host|Ann style spoken|Ann join CODE Ann|Bot deal|Bot who|Ann otter|Bot results";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn nobody_learns_the_word_or_anothers_letters_before_the_round_ends() {
    let commands = "/who|/board|/hint|/find|/find 5|/more|/best|/results|/daily|/evil|/score|/help|/topics";
    for style in ["plain", "color", "spoken", "json"] {
        let hall = Hall::start(|config| config.style = style.parse().unwrap());
        let (mut host, mut slow) = (hall.player().await, hall.player().await);
        let code = after("Room code: ", &host.say("host").await)[..6].to_owned();
        let (mut loser, mut leaver) = (hall.player().await, hall.player().await);
        for member in [&mut slow, &mut loser, &mut leaver] {
            member.say(&format!("join {code}")).await;
        }
        host.send("deal\n").await;
        slow.reply().await;
        slow.send("zzzzz\no\nt\ne\n").await;

        loser.send("b\nc\nd\nf\ng\nh\ni\nj\n").await;
        for member in [&mut host, &mut loser, &mut leaver] {
            member.send(commands.replace('|', "\n") + "\n").await;
        }
        leaver.send("/leave\n").await;
        let mut seen = String::new();
        for (member, last) in
            [(&mut host, "Levels: "), (&mut loser, "Levels: "), (&mut leaver, "left the room")]
        {
            seen += &member.read_until(|bytes| String::from_utf8_lossy(bytes).contains(last)).await;
        }
        seen += &host.unread().await;
        assert!(seen.contains("lost") && seen.contains("off until the round ends"), "{seen}");
        let letters = (seen + &log_text()).to_uppercase().replace([' ', ','], "");
        assert!(!letters.contains("OTTE") && !letters.contains("ZZZZZ"), "in {style}");
        assert!(host.say("stop").await.contains("OTTER"));
    }
}

#[tokio::test(start_paused = true)]
async fn thirty_pupils_finish_while_their_teacher_and_one_pupil_read_nothing() {
    let hall = Hall::start(|config| config.rate_limit = 0);
    let mut teacher = hall.player().await;
    let join = format!("join {}", after("Room code: ", &teacher.say("host").await));
    let mut pupils = Vec::new();
    for _ in 0..31 {
        let mut pupil = hall.player().await;
        assert!(pupil.say(&join).await.ends_with("room> "));
        pupils.push(pupil);
    }
    teacher.send(format!("set heron\n{}", "help\n".repeat(4000))).await;
    let mut deaf = pupils.pop().unwrap();
    deaf.reply().await;
    deaf.send("help\n".repeat(4000)).await;
    for pupil in &mut pupils {
        pupil.reply().await;
        assert!(pupil.say("heron").await.contains("You won"));
    }
    assert!(pass_until_logged("disconnected", 2).await < 180, "the round must not wait for its timer");
    for pupil in &mut pupils {
        assert_eq!(pupil.reply().await.matches("solved").count(), 30);
    }
}

#[tokio::test(start_paused = true)]
async fn waiting_in_a_room_is_idling_only_when_the_room_is_not_in_use() {
    let hall = Hall::start(|config| config.idle_timeout = Duration::from_secs(60));
    let (mut host, mut guest) = (hall.player().await, hall.player().await);
    guest.say(&format!("join {}", after("Room code: ", &host.say("host").await))).await;
    host.reply().await;
    for _ in 0..4 {
        pass(40_000).await;
        host.say("score").await;
    }
    host.say("timer 0").await;
    host.say("deal").await;
    assert!(guest.reply().await.ends_with("hangman> "));
    pass(59_000).await;
    assert_eq!(guest.unread().await, "");
    host.say("who").await;
    pass(1002).await;
    assert!(guest.rest().await.contains("idle"));
    assert!(host.reply().await.contains("Standings"));
    pass(60_002).await;
    assert!(host.rest().await.contains("idle"));
}

#[tokio::test(start_paused = true)]
async fn wrong_codes_are_slow_however_many_connections_try_and_lock_nobody_out() {
    let hall = Hall::start(|_| {});
    let mut host = hall.player().await;
    let code = after("Room code: ", &host.say("host").await).to_owned();
    let mut guessers = Vec::new();
    for _ in 0..8 {
        let mut guesser = hall.player().await;
        guesser.send("join AAAAAA\n").await;
        guessers.push(guesser);
    }
    let mut pupil = hall.player().await;
    pupil.send(format!("join {code}\n")).await;
    for _ in 0..8 {
        assert_eq!(pupil.unread().await, "");
        pass(251).await;
    }
    assert!(pupil.reply().await.ends_with("room> "));
    for guesser in &mut guessers {
        assert!(guesser.reply().await.starts_with("No room has that code"));
    }
}

#[tokio::test(start_paused = true)]
async fn those_who_hang_up_try_their_codes_last_and_no_faster() {
    let hall = Hall::start(|_| {});
    let mut host = hall.player().await;
    let join = format!("join {}", after("Room code: ", &host.say("host").await));
    let mut scripts = Vec::new();
    for _ in 0..100 {
        let mut script = hall.player().await;
        script.send("join AAAAAA\n").await;
        script.0.shutdown().await.unwrap();
        scripts.push(script);
    }
    let mut first = hall.player().await;
    first.send(format!("{join}\n")).await;
    pass(251).await;
    assert!(first.reply().await.ends_with("room> "));
    for _ in 0..30 {
        assert!(hall.player().await.say(&join).await.ends_with("room> "));
    }
    for _ in 0..20 {
        pass(251).await;
    }
    assert!((15..=23).contains(&logged("disconnected", "").len().saturating_sub(30)));
    for _ in 0..90 {
        pass(251).await;
    }
    for script in &mut scripts {
        assert!(script.rest().await.starts_with("No room has that code"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_seed_does_not_fix_room_codes() {
    let mut replies = Vec::new();
    for _ in 0..2 {
        replies.push(Hall::start(|config| config.seed = Some(1)).player().await.say("host").await);
    }
    assert_ne!(after("Room code: ", &replies[0]), after("Room code: ", &replies[1]));
}

#[tokio::test(start_paused = true)]
async fn the_key_alone_replaces_a_lingering_host_and_an_heir_is_told_at_once() {
    let script = "Ghost host Ann|Bob join CODE Bob|Ann join KEY|Ann start|Ann otter|Bob otter|Ann leave";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    for expected in [
        "You are in room CODE as Ann.\nYou are the host.",
        "pushed to Ghost:\nYou have joined the room from elsewhere",
        "Round 1 is on: 2 players",
        "Round 1 is over.",
    ] {
        assert!(screens.contains(expected), "{expected} in {screens}");
    }
    assert!(
        screens
            .ends_with("pushed to Bob:\nYou are the host now. Type /help to see what you can do.\nroom> \n")
    );
    assert_eq!(screens.matches("You are the host now").count(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_host_bans_a_name_and_hands_over() {
    let script = "Ann host Ann|Bob save|Bob join CODE Bob|Cy join CODE Cy|Bob ban|Ann ban|Ann ban ann|Ann ban B!|\
                  Bob drops|Ann ban BOB|Bob resume MINE|Other join CODE bob|Ann start|Ann /ban Eve|Ann /ban|\
                  Ann /unban Cy|Ann /unban bob|Bob join CODE Bob|Ann /handover|Ann /handover cy|Ann /stop|Cy /stop";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn a_link_joins_as_its_code_does() {
    let hall = Hall::start(|_| {});
    let mut host = hall.player().await;
    let code = after("Room code: ", &host.say("host").await)[..6].to_owned();
    for line in [format!("join http://localhost/j/{code}/ Ann"), format!("http://localhost/j/{code} Bob")] {
        let reply = hall.player().await.say(&line).await;
        assert!(reply.ends_with("room> "), "{reply}");
    }
}

#[tokio::test(start_paused = true)]
async fn hello_words_standings_show_the_letters_tried_by_which_they_rank() {
    let script = "Host host Host|Ann join CODE Ann|Bob join CODE Bob|Host game hello|Host set otter: Floats|\
                  3 seconds|Ann o|Ann t|Ann guess otter|Bob z|Bob guess otter";
    let text = transcript(&Hall::start(|_| {}), script).await;
    let table: Vec<&str> = text.rsplit_once("Standings").unwrap().1.lines().skip(1).take(3).collect();
    assert!(table[0].ends_with("Tried"), "{text}");
    assert!(table[1].contains("Bob") && table[1].ends_with(" 1"), "{text}");
    assert!(table[2].contains("Ann") && table[2].ends_with(" 2"), "{text}");
}
