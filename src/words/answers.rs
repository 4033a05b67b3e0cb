//! The answers that one entry stands for, and the answers that are nearly it.

use super::letter::letters;
use super::spelling::Spelling;

/// Brackets after this many are not optional, so that an entry has few forms.
const MAX_BRACKETS: usize = 3;

/// The most characters in all the forms of an entry, besides the one that is written. Brackets and slashes
/// multiply, and every guess is compared with every form.
const MAX_FORM_CHARS: usize = 200;

/// What follows the slash in `amigo/a`, `petit/e` or `Lehrer/in` is an ending, and not a word.
const ENDINGS: [&str; 8] = ["a", "as", "e", "es", "in", "ne", "o", "s"];

/// What English lists put before a noun or a verb. A guess may add one, or leave it off.
const ENGLISH_ARTICLES: [&str; 4] = ["the ", "a ", "an ", "to "];

/// The same in French, Spanish, German and Italian. A guess may leave one off, but may not give the wrong one.
const OTHER_ARTICLES: [&str; 18] = [
    "le ", "la ", "les ", "l'", "l’", "un ", "une ", "des ", "el ", "los ", "las ", "una ", "der ", "die ",
    "das ", "ein ", "eine ", "il ",
];

/// Commas divide synonyms only if each has at most this many words. Otherwise the entry is a sentence.
const MAX_WORDS_A_SYNONYM: usize = 2;

/// The longest article or pronoun that can share the rest of a phrase, as in `el/la estudiante`.
const MAX_ARTICLE: usize = 3;

/// A singular's ending, and its plural's. Most are English, and the last two are French.
const PLURALS: [(&str, &str); 16] = [
    ("", "s"),
    ("", "es"),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("us", "i"),
    ("um", "a"),
    ("is", "es"),
    ("man", "men"),
    ("ouse", "ice"),
    ("oot", "eet"),
    ("ooth", "eeth"),
    ("oose", "eese"),
    ("child", "children"),
    ("u", "ux"),
    ("al", "aux"),
];

/// Each way to say `word`, the plainest first and the word as it is written last.
pub(super) fn forms(word: &str) -> Vec<String> {
    let mut forms: Vec<String> = Vec::new();
    let texts = with_and_without_brackets(word, MAX_BRACKETS);
    for form in first_within(MAX_FORM_CHARS, texts.iter().flat_map(|text| alternatives(text))) {
        let form = form.split_whitespace().collect::<Vec<&str>>().join(" ");
        if letters(&form).next().is_some() && form != word && !forms.contains(&form) {
            forms.push(form);
        }
    }
    forms.push(word.to_owned());
    forms
}

/// The [`forms`] of `word`, and the shorter answers that show as well that the player knows it:
/// `cat` for `the cat`, and `big` for `big, large`.
pub(super) fn fair_answers(word: &str) -> Vec<String> {
    let mut answers = forms(word);
    let mut shorter: Vec<String> = Vec::new();
    for form in &answers {
        let parts: Vec<&str> = form.split([',', ';']).map(str::trim).collect();
        let is_short = |part: &&str| without_article(part).split(' ').count() <= MAX_WORDS_A_SYNONYM;
        let synonyms = if parts.iter().all(is_short) { parts } else { vec![form.as_str()] };
        for answer in synonyms.into_iter().flat_map(|synonym| [synonym, without_article(synonym)]) {
            if answer != form && letters(answer).next().is_some() {
                shorter.push(answer.to_owned());
            }
        }
    }
    shorter.dedup();
    answers.extend(first_within(MAX_FORM_CHARS, shorter.into_iter()));
    answers
}

fn without_article(text: &str) -> &str {
    let mut articles = ENGLISH_ARTICLES.iter().chain(&OTHER_ARTICLES);
    articles.find_map(|article| text.strip_prefix(article)).unwrap_or(text)
}

/// What follows "the", "a", "an" or "to", if `guess` starts with one. It is in lower case.
pub(super) fn after_english_article(guess: &str) -> Option<&str> {
    ENGLISH_ARTICLES.iter().find_map(|article| guess.strip_prefix(article))
}

/// As many of `texts` as have no more than `most_characters` between them.
pub(super) fn first_within(
    most_characters: usize,
    texts: impl Iterator<Item = String>,
) -> impl Iterator<Item = String> {
    let mut characters = 0;
    texts.take_while(move |text| {
        characters += text.chars().count();
        characters <= most_characters
    })
}

fn with_and_without_brackets(text: &str, most: usize) -> Vec<String> {
    let parts = text.split_once(['(', '[', '（']).and_then(|(before, rest)| {
        let (inside, after) = rest.split_once([')', ']', '）'])?;
        Some((before, inside, after))
    });
    let Some((before, inside, after)) = parts.filter(|_| most > 0) else { return vec![text.to_owned()] };
    let mut texts = Vec::new();
    for rest in with_and_without_brackets(after, most - 1) {
        texts.push(format!("{before}{rest}"));
        texts.push(format!("{before}{inside}{rest}"));
    }
    texts
}

/// The readings of a text with slashes.
fn alternatives(text: &str) -> Vec<String> {
    let parts: Vec<&str> = text.split('/').map(str::trim).collect();
    if let [stem, ending] = parts[..] {
        let bare = ending.trim_start_matches('-');
        // Units such as `km/s` have no vowel.
        let is_word =
            stem.chars().count() >= 3 || (stem.len() == 2 && stem.contains(['a', 'e', 'i', 'o', 'u']));
        if is_word && (ENDINGS.contains(&bare) || bare != ending) {
            let root = match bare {
                "a" | "as" => stem.strip_suffix('o').or(stem.strip_suffix("os")),
                "o" => stem.strip_suffix('a'),
                _ => None,
            };
            return vec![stem.to_owned(), format!("{}{bare}", root.unwrap_or(stem))];
        }
    }
    if let Some((articles, rest)) = text.split_once(' ')
        && articles.split('/').all(|article| (1..=MAX_ARTICLE).contains(&article.chars().count()))
        && !rest.contains('/')
    {
        return articles.split('/').map(|article| format!("{article} {rest}")).collect();
    }
    let mut choices: Vec<String> = Vec::new();
    for part in text.split('/') {
        match choices.last_mut() {
            // The slash of `km/h` is part of the word.
            Some(choice) if is_one_letter(part.trim_end()) => *choice = format!("{choice}/{part}"),
            _ => choices.push(part.to_owned()),
        }
    }
    choices
}

/// A Chinese character is a whole word, so only a letter of an alphabet with capitals counts.
fn is_one_letter(text: &str) -> bool {
    text.chars().count() == 1 && text.starts_with(char::is_lowercase)
}

/// Whether `guess` is the plural of one of `words`, or the singular.
pub(super) fn has_other_number(words: &[Spelling], guess: &str) -> bool {
    let guess = Spelling::new(&guess.to_lowercase());
    plurals(&guess).any(|plural| words.iter().any(|word| word.accepts(&plural)))
        || words.iter().flat_map(plurals).any(|plural| plural.accepts(&guess))
}

/// Whatever the plural of `word` might be. Most of these are not words, so nobody will guess them.
fn plurals(word: &Spelling) -> impl Iterator<Item = Spelling> {
    PLURALS.iter().filter_map(|(one, many)| word.with_ending(one, many))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slashes_give_a_choice_and_brackets_are_optional() {
        for (word, expected) in [
            ("ice cream", ""),
            ("sofa/couch", "sofa;couch;"),
            ("to go / to walk", "to go;to walk;"),
            ("ice cream/gelato", "ice cream;gelato;"),
            ("(to) knit", "knit;to knit;"),
            ("colo(u)r", "color;colour;"),
            ("(to) look [at]", "look;to look;look at;to look at;"),
            ("el/la estudiante", "el estudiante;la estudiante;"),
            ("(el/la) mar", "mar;el mar;la mar;"),
            ("amigo/a", "amigo;amiga;"),
            ("amiga/o", "amiga;amigo;"),
            ("un/e", "un;une;"),
            ("km/h", ""),
            ("km/s", ""),
            ("m/s", ""),
            ("kph/km/h", "kph;km/h;"),
            ("a/an", "a;an;"),
            ("me / i", "me;i;"),
            ("猫/貓", "猫;貓;"),
            ("lehrer/-in", "lehrer;lehrerin;"),
            ("(all)", "all;"),
            ("half (open", ""),
        ] {
            assert_eq!(forms(word).join(";"), format!("{expected}{word}"));
        }
    }

    #[test]
    fn an_entry_full_of_brackets_has_few_forms() {
        assert_eq!(forms("(a)(b)(c)(d)(e)").len(), 9);
        assert_eq!(forms("(to) look (at) something (carefully)").len(), 9);
        assert_eq!(forms("je/tu/il/elle/on/nous/vous/ils/elles").len(), 10);
        // Seven articles and three brackets would make 56.
        assert_eq!(forms("a/b/c/d/e/f/g (h)(i)(j)klmnopqrstuvwxyz").len(), 11);
    }

    #[test]
    fn singulars_and_plurals_are_near_each_other() {
        let is_other_number = |word, guess: &str| has_other_number(&[Spelling::new(word)], guess);
        for pair in
            ["sock socks", "box boxes", "fairy fairies", "leaf leaves", "tooth teeth", "cheval chevaux"]
        {
            let (one, many) = pair.split_once(' ').unwrap();
            assert!(is_other_number(one, &many.to_uppercase()) && is_other_number(many, one), "{pair}");
        }
        assert!(is_other_number("sœur", "soeurs") && is_other_number("élèves", "eleve"));
        assert!(!is_other_number("sock", "sack") && !is_other_number("sock", "sock"));
    }
}
