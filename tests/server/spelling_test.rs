//! A spelling test, from the teacher's screen and the pupils'.

use insta::assert_snapshot;

use crate::harness::Hall;
use crate::script::{after_step, transcript};

/// The words of week 1 are alike in length and hint, so that their order does not show in a transcript.
const WORDS: &str = "word,hint,topic\notter,It lives by water,Week 1\nheron,It lives by water,Week 1\n\
                     snipe,It lives by water,Week 1\n(to) knit,,Week 2";

#[tokio::test(start_paused = true)]
async fn a_test_on_friday() {
    let script = "T class Mrs Patel|T test|Ann join CODE Ann|Bob join CODE Bob|T next|Ann practice week 2|\
                  T test week 1|Ann help|Ann /help|Ann /hint|Ann /find|T who|Bob quit|T help|T deal|T next 1|T next 1|\
                  Cy join CODE Cy|Ann WORD2|Ann |Ann /answer 1 WORD1|Ann /answer 3 soon|Ann /board|Bob WORD2|\
                  Bob drops|T drops|T join KEY|T next|Bob join CODE Bob|Bob WORD3|Cy snype|T next 3|T next 3|\
                  Ann WORD3|Ann /answer 3 WORD3|T results";
    assert_snapshot!(transcript(&Hall::with_words(WORDS, |_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn a_test_in_json_and_speech() {
    let script = "T class|T style json|Ann join CODE Ann|Ann style spoken|Bob join CODE Bob|Bob style json|\
                  T test week 2|Ann nit|Ann /board|Bob to knit|T stop";
    let screens = transcript(&Hall::with_words(WORDS, |_| {}), script).await;
    assert_snapshot!(screens[screens.find(">>> T test").unwrap()..]);
}

#[tokio::test(start_paused = true)]
async fn corrections_wait_for_a_pupil_who_missed_the_end_and_go_to_nobody_else() {
    let script = "T class|Ann join CODE Ann|Bob join CODE Bob|Cy join CODE Cy|Cy save|T test week 2|Ann nit|\
                  Bob knit|Cy knitt|Ann drops|Cy drops|T stop|Bob leave|Ann join CODE Ann|Cy resume MINE|\
                  Nosy join CODE Bob|T drops|T join KEY";
    let screens = transcript(&Hall::with_words(WORDS, |_| {}), script).await;
    for (step, answer) in [("Ann join CODE Ann", " nit "), ("Cy resume MINE", " knitt ")] {
        let reply = after_step(&screens, step);
        assert!(reply.matches("You got 0 of 1").count() == 1 && reply.contains(answer), "{reply}");
    }
    assert!(!after_step(&screens, "Nosy join CODE Bob").contains("knit"));
    assert!(after_step(&screens, "T join KEY").contains("Marks"));
}

#[tokio::test(start_paused = true)]
async fn a_listener_is_sent_the_word_alone_and_in_practice_but_never_in_a_round() {
    let script = "Ann style json|Ann listen|Ann spell week 2|Ann /listen off|Ann /listen|T class|T game spell|\
                  T language en-GB|Ann /join CODE Ann|Ann practice week 2|Ann /hint|Ann /save|Ann drops|\
                  Ann resume MINE|Ann /stop|Ann listen|T deal week 2|3 seconds|Ann /listen|Ann /board|T stop";
    let screens = transcript(&Hall::with_words(WORDS, |_| {}), script).await;
    let says = |step: &str, language: &str| {
        let reply = after_step(&screens, step);
        reply.contains(&format!(r#""word":"knit","language":"{language}""#)) && !reply.contains("shuffled")
    };
    assert!(
        says("Ann spell week 2", "en") && says("Ann practice week 2", "en-GB") && says("Ann /hint", "en-GB")
    );
    for step in ["Ann /listen off", "Ann resume MINE", "3 seconds", "Ann /board"] {
        let reply = after_step(&screens, step);
        assert!(reply.contains("shuffled") && !reply.contains("knit"), "{reply}");
    }
    assert!(!after_step(&screens, "Ann /listen").contains("knit"));
}

#[tokio::test(start_paused = true)]
async fn a_listener_keeps_the_hint_and_gets_no_free_try_for_an_anagram() {
    let hall = Hall::with_words("word,hint,topic\nquite,,bare\nnecessary,Sleep is necessary.,hinted", |_| {});
    let screens = transcript(&hall, "Ann listen|Ann spell bare|Ann quiet|Ann /spell hinted").await;
    assert!(after_step(&screens, "Ann quiet").contains("2 tries left"), "{screens}");
    assert!(screens.contains("Hint: Sleep is ___.\nThe word to spell: necessary\n"), "{screens}");
}
