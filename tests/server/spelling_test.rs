//! A spelling test, from the teacher's screen and the pupils'.

use insta::assert_snapshot;

use crate::harness::Hall;
use crate::script::{after_step, transcript};

const WORDS: &str = "word,hint,topic\nnecessary,Sleep is necessary.,Week 1\nhelp,,Week 1\nélève,A pupil,Week 1\n\
                     (to) knit,,Week 2";

#[tokio::test(start_paused = true)]
async fn a_test_on_friday() {
    let script = "T class Mrs Patel|T test|Ann join CODE Ann|Bob join CODE Bob|T next|Ann practice week 2|\
                  T test week 1|Ann help|Ann /help|Ann /hint|Ann /find|T who|Bob quit|T help|T next 1|T next 1|\
                  Cy join CODE Cy|Ann necesary|Ann |Ann /answer 1 Help|Ann /answer 3 quit|Ann /board|Bob necessary|\
                  Bob drops|T drops|T join KEY|T next|Bob join CODE Bob|Bob élève|Cy eleve|T next 3|T next 3|\
                  Ann élève|Ann /answer 3 help|T results";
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
