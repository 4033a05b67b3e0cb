//! What a query means, and what is said of one that means nothing.

use proptest::prelude::*;

use super::{EMBEDDED, finder_of};
use crate::finder::parsed::{Subject, Tip};
use crate::testing::seeded;

fn subject(query: &str) -> Subject {
    EMBEDDED.parse_find(query).unwrap_or_else(|error| panic!("{query}: {error}")).subject
}

#[test]
fn spellings_of_one_query_agree() {
    for (one, other) in [
        ("5", "5 letters"),
        ("4+", "4+ letters"),
        ("5 letters at", "letters T, a,a 5"),
        ("5 letters not e", "not e 5"),
        ("5 letters pattern pp", "pattern P P 5"),
        ("5 letters only abc", "only a b c 5"),
        ("5 letters un*", "un** 5"),
        ("7 letters from retain?", "from retain? 7"),
        ("6 letters anagram li?te?", "anagram li?te? 6"),
        ("5 letters crane=-gy--", "crane=-gy-- 5"),
        (".a…", "?a???"),
        ("t_e _est… not rln", "t_e _est… called rstlne"),
        ("_app_ not et", "_ A P P _ not e t"),
        ("_app_ not et", "_app_ not paet"),
        ("_app_", "pattern _ a p p _"),
        ("?app?", ".app."),
        ("pattern a?e", "*a.e*"),
        ("[abc]?[^x]", "[a-c].[!x]"),
        ("from retain?", "from R E T A I N _"),
        ("caf_ not é", "CÀF_ not e"),
        ("_a_/_o_", "_ A _ / _ O _"),
        ("t_e _est called rstlne", "T_E _EST not rln"),
        ("t_e _est called rstlnecdma", "t_e/_est called R S T L N E cdm not a"),
        ("_app_ called e", "_ A P P _ called e"),
    ] {
        assert_eq!(subject(one), subject(other), "{one} and {other}");
    }
}

#[test]
fn a_keyword_that_stands_where_letters_do_is_letters() {
    for (one, other) in [
        ("5 letters not", "5 letters ton"),
        ("5 letters from", "5 letters form"),
        ("5 letters only a", "5 letters noyla"),
        ("5 letters from fo???", "5 letters form fo???"),
        ("_app_ not called", "_app_ not cled"),
        ("not anagram", "not angrm"),
        ("pattern called not x", "pattern c a l l e d not x"),
    ] {
        assert_eq!(subject(one), subject(other), "{one} and {other}");
    }
}

#[test]
fn an_anagram_may_be_of_several_words_up_to_the_next_term() {
    assert_eq!(EMBEDDED.find("anagram Dirty Room").unwrap(), ["dormitory"]);
    for (one, other) in [
        ("anagram a café bar ?", "anagram acafebar?"),
        ("anagram dirty room not e", "not e anagram dirtyroom"),
        ("anagram dirty room d????????", "d???????? anagram dirtyroom"),
        ("anagram dirty room 9", "9 anagram dirtyroom"),
        ("anagram listen from silent", "from silent anagram listen"),
    ] {
        assert_eq!(subject(one), subject(other), "{one} and {other}");
    }
    assert!(matches!(subject("anagram s_lver called e"), Subject::Phrase(_)));
}

#[test]
fn boards_side_by_side_are_a_phrase_unless_one_word_could_fit_them_all() {
    for phrase in
        ["t_e _est", "_a_ _o_", "t_e _n_", "the _est", "_ ____ ___", "___ & ___", "?a? ?o?", "_-___ ___"]
    {
        assert!(matches!(subject(phrase), Subject::Phrase(_)), "{phrase}");
    }
    for word in ["_a_ __t", "q?? ??q"] {
        let query = EMBEDDED.parse_find(word).unwrap();
        assert!(matches!(query.subject, Subject::Word(_)) && query.tip == Some(Tip::Called), "{word}");
    }
    assert!(matches!(subject("_ A P P _"), Subject::Word(_)));
    assert!(matches!(subject("_a_/&/_o_!"), Subject::Slashed(_)));
}

#[test]
fn only_a_repeated_letter_brings_the_anagram_tip() {
    let tip = |query| EMBEDDED.parse_find(query).unwrap().tip;
    assert_eq!(tip("6 letters banana"), Some(Tip::Anagram("banana".to_owned())));
    assert_eq!(tip("6 letters listen"), None);
}

#[test]
fn a_bad_query_names_its_fault_and_shows_a_good_one() {
    for (query, expected) in [
        ("5 cat", "\"cat\" is not a length or a board. Try: find 5 letters at"),
        ("black cat", "\"black\" is not a length or a board. Try: find 5 letters at"),
        ("0", "\"0\" is too short for a word. Try: find 5 letters at"),
        ("7-5", "\"7-5\" needs the shorter length first. Try: 5-7"),
        ("letters", "\"letters\" needs some letters after it. Try: letters at"),
        ("anagram", "\"anagram\" needs some letters after it. Try: anagram listen"),
        ("not a1", "\"a1\" may hold only the letters A to Z. Try: not et"),
        ("pattern кот", "\"кот\" may hold only the letters A to Z. Try: pattern pp"),
        ("_a1_", "\"_a1_\" may hold only A to Z and blanks. Try: _app_ or ?app?"),
        ("a[bc", "\"a[bc\" needs letters between [ and ]. Try: [^c]r[aeiou]??"),
        ("a*/b_", "\"a*/b_\" has a *, so it must be one word. Try: un*able"),
        ("_a_/_o_ 5", "\"/\" makes a phrase, which takes only not. Try: _a_/_o_ not e"),
        ("t_e called", "\"called\" needs some letters after it. Try: called rstlne"),
        ("called rst", "\"called\" needs a board before it. Try: T_E _EST called rstlne"),
        ("t_e called rst 5", "\"called\" takes only not after its letters. Try: T_E _EST called rstlne"),
        ("5 left 3", "\"left\" only goes with best. Try: best _app_ left 3"),
        (
            "pattern a pattern b pattern c pattern d pattern e pattern f pattern g pattern h pattern i",
            "A query may have up to 8 patterns, racks and slots with a *. Try: pattern pp",
        ),
        ("", "There is nothing to look for. Try: find 5 letters at"),
    ] {
        assert_eq!(EMBEDDED.parse_find(query).unwrap_err().to_string(), expected);
    }
}

#[test]
fn the_work_of_a_query_is_bounded() {
    let is_read = |query: String| EMBEDDED.parse_find(&query).is_ok();
    assert!(is_read("__ ".repeat(16) + "called e") && !is_read("__ ".repeat(17) + "called e"));
    assert!(is_read("__/".repeat(20)) && !is_read("__/".repeat(21)));
    for term in ["pattern a ", "a*b ", "from ab "] {
        assert!(is_read(term.repeat(8)) && !is_read(term.repeat(9)), "{term}");
    }
}

#[test]
fn best_counts_the_guesses_left() {
    let left = |query| EMBEDDED.parse_best(query).map(|position| position.guesses_left).ok();
    assert_eq!(left("_app_"), Some(8));
    assert_eq!(left("_app_ not ete"), Some(6));
    assert_eq!(left("_app_ called apet"), Some(6));
    assert_eq!(left("_app_ not bcdefghijk"), Some(1));
    assert_eq!(left("_app_ called et left 3"), Some(3));
    assert_eq!(left("5 only abc"), Some(8));
    assert_eq!(left("pattern ?app?"), Some(8));
    assert_eq!(left("_app_ left 0"), None);
    assert_eq!(left("letters at"), None);
    assert_eq!(left("un*able"), None);
}

fn term() -> impl Strategy<Value = String> {
    prop_oneof![
        "letters|pattern|not|left|called|anagram|from|only",
        "[0-9]{1,25}|[0-9][-+][0-9]?",
        r"[_?./a-c,é'&*\[\]^-]{1,6}",
        "[_ab']{1,4}",
        r"\PC{1,30}",
    ]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_results_or_one_short_line(terms in prop::collection::vec(term(), 0..7)) {
        let text = terms.join(" ");
        let finder = finder_of("a ab abc cab baa");
        for error in [finder.solve(&text).err(), finder.best(&text).err()].into_iter().flatten() {
            prop_assert!(error.to_string().chars().count() <= 80, "{error}");
        }
    }
}
