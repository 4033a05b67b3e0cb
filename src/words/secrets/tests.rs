use super::request::LEVELS;
use super::*;
use crate::finder::Finder;
use crate::library::Library;

fn list(rows: &[(&str, &str)]) -> Secrets {
    Secrets::new(rows.iter().map(|(word, topic)| Secret::new(word, "", topic).unwrap()).collect())
}

fn selected(secrets: &Secrets, request: &str) -> Vec<String> {
    let pool = Library::embedded().pool(secrets, secrets.select(request).unwrap());
    pool.iter().map(|&index| secrets.get(index).word().to_owned()).collect()
}

#[test]
fn the_embedded_list_is_whole_and_varied() {
    let secrets = Secrets::embedded();
    assert_eq!(secrets.len(), include_str!("../../../data/secrets.tsv").lines().count() - 1);
    assert!(secrets.len() >= 1500 && secrets.topic_count() >= 15);
    let words: HashSet<_> = secrets.entries.iter().map(|secret| secret.word()).collect();
    let hints: HashSet<_> = secrets.entries.iter().map(|secret| secret.hint()).collect();
    assert_eq!((words.len(), hints.len()), (secrets.len(), secrets.len()));
    assert!(["cat", "dog", "five", "dark", "cloudy"].iter().all(|word| words.contains(word)));
    assert!(words.iter().filter(|word| word.len() >= 5).count() * 4 > words.len() * 3);
}

#[test]
fn every_embedded_secret_is_a_word_with_a_fair_hint() {
    let finder = Finder::embedded();
    for secret in &Secrets::embedded().entries {
        let (word, hint) = (secret.word(), secret.hint().to_lowercase());
        let anagrams = finder.find(&format!("anagram {word}")).unwrap();
        assert!(anagrams.contains(&word), "{word} is not in the dictionary");
        assert!(hint.is_ascii() && (10..=64).contains(&hint.len()), "{word}: {hint}");
        let stem = ["ing", "ed", "er", "es", "s", "y", "e"]
            .iter()
            .find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() >= 5));
        assert!(!hint.contains(stem.unwrap_or(word)), "{word}: {hint}");
        // Scripts watch for these.
        assert!(["won", "lost", "already", "> "].iter().all(|text| !hint.contains(text)), "{hint}");
    }
}

#[test]
fn levels_and_topics_combine_in_either_order() {
    let secrets =
        list(&[("jazz", "Café life"), ("elephant", "café LIFE"), ("cough", "Café life"), ("x", "")]);
    assert_eq!(selected(&secrets, "cafe life").len(), 3);
    assert_eq!(selected(&secrets, "EASY cafe life"), ["elephant"]);
    assert_eq!(selected(&secrets, "cafe life hard"), ["jazz"]);
    assert_eq!(
        secrets.select("hard cafe lief"),
        Err(UnknownTopic { suggestion: Some("Café life".into()), nearest_length: None })
    );
}

#[test]
fn a_list_of_one_has_every_level() {
    for level in LEVELS {
        assert_eq!(selected(&list(&[("cat", "")]), level), ["cat"]);
    }
}

#[test]
fn the_days_use_up_the_list_in_an_order_that_never_changes() {
    let week = |secrets: Secrets| -> Vec<String> {
        (20_000..20_006).map(|day| secrets.get(secrets.of_day(day)).word().to_owned()).collect()
    };
    let mut rows = [("cat", ""), ("dog", ""), ("five", ""), ("dark", ""), ("cloudy", "")];
    let expected = ["five", "dog", "dark", "cat", "cloudy", "five"];
    assert_eq!(week(list(&rows)), expected);
    rows.reverse();
    assert_eq!(week(list(&rows)), expected);
}

#[test]
fn a_topic_may_be_typed_loosely_if_only_one_fits() {
    let secrets = list(&[
        ("cat", "animals"),
        ("gnome", "Week 1"),
        ("thumb", "Week 15"),
        ("oslo", "Cities"),
        ("bun", "food"),
        ("tea", "a-b"),
        ("jam", "a b"),
    ]);
    for (request, word) in
        [("animal", "cat"), ("week1", "gnome"), ("hard WEEK-1", "gnome"), ("city", "oslo"), ("foods", "bun")]
    {
        assert_eq!(selected(&secrets, request), [word], "{request}");
    }
    assert_eq!(selected(&secrets, "week 1 5"), ["gnome"]);
    assert_eq!(selected(&secrets, "a b"), ["jam"]);
    for request in ["ab", "week", "week 2", "?"] {
        assert!(secrets.select(request).is_err(), "{request}");
    }
    assert_eq!(secrets.topic_name(secrets.select("easy week1").unwrap()), Some("Week 1"));
    assert_eq!(secrets.topic_name(secrets.select("easy").unwrap()), None);
}

#[test]
fn a_number_is_a_length_unless_it_is_a_topic() {
    let secrets = list(&[("otter", "zoo"), ("yo-yos", ""), ("cat", "zoo"), ("elephant", "3")]);
    assert_eq!(selected(&secrets, "5").len(), 2);
    for request in ["zoo 5", "5 zoo", "easy 5 zoo", "5 zoo hard", "zoo medium 5"] {
        assert_eq!(selected(&secrets, request), ["otter"], "{request}");
    }
    assert_eq!(selected(&secrets, "3"), ["elephant"]);
    assert_eq!(selected(&secrets, "zoo 3"), ["cat"]);
    for (request, nearest) in [("7", 8), ("zoo 8", 5), ("0", 3), ("99999999999999999999999", 8)] {
        assert_eq!(secrets.select(request).unwrap_err().nearest_length, Some(nearest));
    }
}

#[test]
fn quotes_tell_a_level_from_a_topic_of_that_name() {
    let secrets = list(&[
        ("cat", "Hard"),
        ("jazz", "music"),
        ("elephant", "music"),
        ("rock", "hard music"),
        ("ox", "all"),
    ]);
    assert_eq!(selected(&secrets, "hard"), ["cat"]);
    assert_eq!(selected(&secrets, "hard music"), ["rock"]);
    assert_eq!(selected(&secrets, "hard \"music\""), ["jazz"]);
    assert_eq!(selected(&secrets, "easy \"hard\" 3"), ["cat"]);
    assert_eq!(secrets.select("hard \"\""), list(&[("cat", "")]).select("hard"));
    assert_eq!(
        Ok(secrets.with_usual_topic(secrets.select("hard \"\"").unwrap(), "music")),
        secrets.select("hard \"music\"")
    );
    assert!(secrets.means_every_topic("\"\"") && !secrets.means_every_topic("All"));
    assert!(list(&[("cat", "pets")]).means_every_topic("All"));
    assert_eq!(selected(&list(&[("cat", "\"Pets\""), ("ox", "farm")]), "\"pets\""), ["cat"]);
}

#[test]
fn a_word_under_two_topics_is_in_both_and_in_the_whole_list_once() {
    let secrets = list(&[("separate", "week 1"), ("rhythm", "week 1"), ("separate", "week 2")]);
    assert_eq!(selected(&secrets, ""), ["separate", "rhythm"]);
    assert_eq!(selected(&secrets, "week 2"), ["separate"]);
    assert_eq!((secrets.len(), secrets.without_hint()), (2, 2));
    assert_eq!(secrets.of_day(0), secrets.of_day(2));
    assert_ne!(secrets.get(secrets.of_day(0)).word(), secrets.get(secrets.of_day(1)).word());
}

#[test]
fn a_selection_outlives_its_list() {
    let old = list(&[("cat", "pets"), ("oak", "trees"), ("rowan", "trees")]);
    let selection = old.select("trees 5").unwrap();
    let dealt = |new: Secrets| -> Vec<String> {
        let pool = Library::embedded().pool(&new, selection);
        pool.iter().map(|&index| new.get(index).word().to_owned()).collect()
    };
    assert_eq!(dealt(list(&[("birch", "Trees"), ("elm", "Trees"), ("horse", "pets")])), ["birch"]);
    assert_eq!(dealt(list(&[("dog", "")])), ["dog"]);
}

#[test]
fn the_alphabet_has_each_letter_once_in_order() {
    let secrets = list(&[("кот", ""), ("Café 2", ""), ("face", "")]);
    assert_eq!(secrets.alphabet().iter().map(|letter| letter.lower()).collect::<String>(), "acefкот");
}
