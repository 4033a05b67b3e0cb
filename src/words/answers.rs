//! The answers that one entry stands for, and the answers that are nearly it.

use super::letter::letters;
use super::spelling::Spelling;

/// Brackets after this many are not optional, so that an entry has few forms.
const MAX_BRACKETS: usize = 3;

/// The most characters in all the forms of an entry, besides the one that is written. Brackets and slashes
/// multiply, and every guess is compared with every form.
const MAX_FORM_CHARS: usize = 200;

/// What follows the slash in `amigo/a`, `petit/e` or `Lehrer/in` is an ending, and not a word.
const ENDINGS: [&str; 7] = ["a", "as", "e", "es", "in", "ne", "s"];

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
        if stem.chars().count() >= 3 && (ENDINGS.contains(&bare) || bare != ending) {
            let root = stem.strip_suffix('o').or(stem.strip_suffix("os")).filter(|_| bare.starts_with('a'));
            return vec![stem.to_owned(), format!("{}{bare}", root.unwrap_or(stem))];
        }
    }
    if let Some((articles, rest)) = text.split_once(' ')
        && articles.split('/').all(|article| (1..=MAX_ARTICLE).contains(&article.chars().count()))
        && !rest.contains('/')
    {
        return articles.split('/').map(|article| format!("{article} {rest}")).collect();
    }
    parts.into_iter().map(str::to_owned).collect()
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
