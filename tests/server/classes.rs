//! Classes, from the teacher's screen and the pupils'.

use insta::assert_snapshot;

use crate::harness::{Hall, after, logged};
use crate::script::{after_step, transcript};

const WORDS: &str =
    "word,hint,topic\nnecessary,One collar and two sleeves,Week 1\nélève,A pupil in Paris,Week 2";

#[tokio::test(start_paused = true)]
async fn a_spelling_lesson() {
    let script = "T class Mrs Patel|T help|T game spell|T topic week 1|T leave|Ann join CODE Anne-Marie|Ann help|\
                  Ann practice|Ann necesary|Ann /giveup|Ann necessary|Bob join CODE O'Neil|Bob practice week 2|\
                  T join KEY|T deal week 2|Ann necessary|3 seconds|Ann élève|Late join CODE Cy|Bob eleve|Bob /who|\
                  T stop|Bob elève|T report|T report week 1";
    assert_snapshot!(transcript(&Hall::with_words(WORDS, |_| {}), script).await);
    assert_eq!(
        logged("game started", "/fields/game"),
        ["practice", "practice", "practice", "race", "race", "race"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_teacher_keeps_control() {
    let script = "T class|Ann join CODE Ann|Ann deal|Ann report|Ann rekey|T remove|T deal|T stop|\
                  Bob join CODE|Bob join CODE teacher|\
                  Bob join CODE Sh1t|T lock|Bob join CODE Bob|T rekey|Bob join OLD|T recode|Bob join OLD Ann|\
                  T remove ann|Ann join CODE Ann|T unlock|Ann join CODE Ann|T disband|T no|T disband|T who|T yes|\
                  T disband|T yes|T join KEY WRONG";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn resume_never_makes_a_teacher() {
    for going in ["T drops|", ""] {
        let script = format!("T save|T class|Ann join CODE Ann|{going}Thief resume MINE|Thief deal|Ann who");
        let screens = transcript(&Hall::start(|_| {}), &script).await;
        assert!(after_step(&screens, "Thief deal").ends_with("menu> \n\n"), "{screens}");
        assert!(after_step(&screens, "Thief resume MINE").contains("type join and its host key"));
        assert!(!after_step(&screens, "Ann who").contains("host"));
    }
}

#[tokio::test(start_paused = true)]
async fn in_no_game_does_a_pupil_see_the_word_or_anothers_mistakes_or_get_a_fresh_board() {
    for game in ["hangman", "hello", "spell"] {
        let script = format!(
            "T class|T game {game}|Ann join CODE Ann|Bob join CODE Bob|Cy join CODE Cy|T set heron: Wades|3 seconds|\
             Ann /guess zebra|Ann /giveup|Cy /watch|Ann who|Ann practice|Ann review|Ann leave|Ann join CODE Ann|\
             Bob /leave|Bob join CODE Bob|1 seconds|Cy /who|T stop"
        );
        let screens = transcript(&Hall::start(|_| {}), &script).await;
        let (during, end) = screens.split_once(">>> T stop").unwrap();
        let during = during.replace("T set heron", "");
        assert!(!during.to_lowercase().replace(' ', "").contains("heron"), "{during}");
        for rejoin in ["Ann join CODE Ann", "Bob join CODE Bob"] {
            assert!(after_step(&screens, rejoin).contains("You will play in the next one"), "{screens}");
        }
        let (_, for_cy) = screens.split_once(">>> Cy /watch").unwrap();
        assert!(!for_cy.to_lowercase().contains("zebra"));
        let for_cy = end.split_once("pushed to Cy").unwrap().1;
        assert!(for_cy.contains("HERON") && !for_cy.contains("Ann") && !for_cy.contains("Bob"), "{for_cy}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_guess_for_the_last_round_costs_nothing_in_the_next() {
    let script = "T class|Ann join CODE Ann|T deal|3 seconds|T stop|T deal|Ann z|Ann stork|Ann guess heron|3 seconds|\
                  Ann /board";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    assert_eq!(screens.matches("You have no word to guess now").count(), 3);
    assert!(after_step(&screens, "Ann /board").contains("Guesses left: 8"));
}

#[tokio::test(start_paused = true)]
async fn settings_names_and_scores_outlast_everyone_leaving() {
    let script = "T class Miss|T game hello|T timer 30|Ann join CODE Ann|T lock|T deal|3 seconds|Ann guess otter|\
                  Ann quit|T quit|New join CODE New|A2 join CODE ANN|T2 join KEY|T2 deal|3 seconds|A2 guess otter";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    assert!(after_step(&screens, "New join CODE New").contains("locked"));
    assert!(
        after_step(&screens, "3 seconds").contains("Round 2 is on: 1 player, 30 seconds.\nHint: "),
        "{screens}"
    );
    let standings = after_step(&screens, "A2 guess otter").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(standings.contains("1 Ann solved 0 0 2 2 0"), "{standings}");
}

#[tokio::test(start_paused = true)]
async fn a_late_guess_that_spells_a_command_is_not_obeyed() {
    for (word, guess) in [("leave", "leave"), ("exit", "exit"), ("forest", "forget")] {
        let script =
            format!("T class|Ann save|Ann join CODE Ann|T set {word}|3 seconds|T stop|Ann {guess}|Ann stats");
        let screens = transcript(&Hall::start(|_| {}), &script).await;
        assert!(after_step(&screens, &format!("Ann {guess}")).contains("no word to guess"), "{screens}");
        assert!(after_step(&screens, "Ann stats").trim_end().ends_with("room>"), "{screens}");
    }
}

#[tokio::test(start_paused = true)]
async fn leaving_a_round_gives_no_review_of_its_word() {
    let script = "T class|Ann join CODE Ann|Bob join CODE Bob|T deal|3 seconds|Ann e|Ann /leave|Ann review";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    assert!(after_step(&screens, "Ann review").contains("Finish one first"), "{screens}");
}

#[tokio::test(start_paused = true)]
async fn a_ban_outlasts_the_lesson_and_leaves_the_results() {
    let script = "T class|Ann join CODE Ann|Ann practice|Ann otter|T ban ann|T handover Ann|T leave|\
                  Tab join CODE ANN|T join KEY|T report|T unban Ann|T leave|Ann join CODE Ann";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    assert!(after_step(&screens, "T ban ann").contains("keeping your name out"), "{screens}");
    assert!(after_step(&screens, "T handover Ann").contains("only in a room of friends"), "{screens}");
    assert!(after_step(&screens, "Tab join CODE ANN").contains("cannot rejoin"), "{screens}");
    assert!(after_step(&screens, "T report").contains("Ann"), "{screens}");
    assert!(after_step(&screens, "Ann join CODE Ann").contains("as Ann."), "{screens}");
}

#[tokio::test(start_paused = true)]
async fn an_offered_key_replaces_the_old_one_only_when_it_is_given_back_on_any_connection() {
    let hall = Hall::start(|_| {});
    let (mut first, mut second, mut friend) = (hall.player().await, hall.player().await, hall.player().await);
    let old = after("Host key: ", &first.say("class").await).to_owned();
    let new = after("type: /rekey ", &first.say("rekey new").await).to_owned();
    assert!(second.say_wrongly(&format!("join {new}")).await.contains("No room has"));
    assert!(second.say(&format!("join {old}")).await.ends_with("room> "));

    let of_a_closed_class = after("Host key: ", &friend.say("class").await).to_owned();
    friend.say("leave").await;
    let of_an_open_room = after("Host key: ", &friend.say("host").await).to_owned();
    for key in ["password12345678", "CCCCCCCCCCCCCCCC", &new[1..], &of_a_closed_class, &of_an_open_room] {
        assert!(second.say(&format!("rekey {key}")).await.contains("That cannot be the key"), "{key}");
    }
    for _ in 0..2 {
        assert_eq!(after("Host key: ", &second.say(&format!("rekey {}", new.to_lowercase())).await), new);
    }
    second.say("leave").await;
    assert!(second.say_wrongly(&format!("join {old}")).await.contains("No room has"));
    assert!(second.say(&format!("join {new}")).await.ends_with("room> "));
}

#[tokio::test(start_paused = true)]
async fn a_class_keeps_its_title_and_language_and_says_which_class_is_to_be_erased() {
    let script = "T class|T title Français  5e|T language fr_fr|T language French|T title|T leave|\
                  Ann join CODE Ann|Ann title Mine|Ann language de|Ann style json|Ann watch|T join KEY|T disband|\
                  Friend host|Friend title Mine";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    for (step, expected) in [
        ("T language French", "Give a language tag"),
        ("T title", "up to 40 characters"),
        ("Ann join CODE Ann", "This is Français 5e."),
        ("Ann title Mine", "Only the host"),
        ("Ann language de", "Only the host"),
        ("Ann watch", r#""title":"Français 5e","language":"fr-FR""#),
        ("T disband", "This erases Français 5e for good"),
        ("Friend title Mine", "only in a class"),
    ] {
        assert!(after_step(&screens, step).contains(expected), "{step}: {screens}");
    }
}
