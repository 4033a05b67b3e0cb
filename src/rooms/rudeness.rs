//! Tells a rude name from a real one.
//!
//! Most rude words are refused only as a whole word of the name, since real names hold them:
//! Cassandra, Dickens, Yoshito. A determined pupil will get past this, and the host has `kick`.

use super::name::as_latin;
use crate::words::{Letter, is_rude_word};

/// Rude words that are also first names.
const FIRST_NAMES: &str = "bimbo dick fanny hebe kike mick mong mongo nance nancy nelly sissy tit willy";

/// Rude words that are also surnames or parts of names, and so pass beside another word.
const SURNAMES: &str = "boche bum butt cock coon cumming dicks dyke goy griffe hooker horney hos \
                        hun jew kafir kraut mongol moron negro polack ponce poon pud putz raper sambo \
                        trull welsh";

/// What turns a word of either of those lists back into an insult.
const INSULTS: &str = "bag big dirty dumb eat face fat hairy hat head hole huge lick licker little lord my smelly \
                       suck sucker tiny ugly ur wad wipe your";

/// These are refused anywhere in a word, but for the real names that follow.
const ROOTS: &str = "arsehole asshole bastard bitch blowjob bullshit cocksuck cunt dildo faggot fuck hitler jizz \
                     nigga nigger phuck retard vagina wanker whore";
const NAMES_WITH_ROOTS: &str = "dildor scunthorpe";

pub fn is_rude(name: &str) -> bool {
    // Digits may stand for letters, as in sh1t, or for nothing, as in shit1.
    let readings = [name.chars().map(as_letter).collect(), name.replace(char::is_numeric, " ")];
    readings.iter().any(|reading: &String| {
        let words = words(reading);
        let is_one_of_several = words.len() > 1 && !words.iter().any(|word| is_listed(INSULTS, word));
        // Spaces may hide a word, as in Pen Is. A last initial does not, as in Ana L.
        let has_initial = matches!(&words[..], [first, last] if first.len() > 1 && last.len() == 1);
        words.iter().any(|word| has_root(word) || is_rude_as_name(word, is_one_of_several, words.len() == 1))
            || (!has_initial && is_rude_as_name(&words.concat(), false, true))
    })
}

fn is_rude_as_name(word: &str, may_be_surname: bool, is_alone: bool) -> bool {
    let may_be_name = (is_listed(FIRST_NAMES, word) && (is_alone || may_be_surname))
        || (is_listed(SURNAMES, word) && may_be_surname);
    let is_compound = INSULTS.split_whitespace().any(|insult| {
        [word.strip_prefix(insult), word.strip_suffix(insult)].into_iter().flatten().any(is_rude_word)
    });
    !may_be_name && (is_rude_word(word) || is_compound || is_stretched(word))
}

/// As in Shiiit. No name has three of a letter together.
fn is_stretched(word: &str) -> bool {
    let has_three = word.as_bytes().windows(3).any(|run| run[0] == run[1] && run[1] == run[2]);
    has_three && is_rude_word(&without_repeats(word))
}

fn has_root(word: &str) -> bool {
    let word =
        NAMES_WITH_ROOTS.split_whitespace().fold(word.to_owned(), |word, name| word.replace(name, " "));
    let squeezed = without_repeats(&word);
    ROOTS.split_whitespace().any(|root| word.contains(root) || squeezed.contains(root))
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

fn without_repeats(word: &str) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

fn as_letter(character: char) -> char {
    match character {
        '0' => 'o',
        '1' => 'i',
        '3' => 'e',
        '4' => 'a',
        '5' => 's',
        '7' => 't',
        '9' => 'g',
        other => other,
    }
}

/// Divided at spaces, hyphens and dots, and where a capital follows a small letter. Each is in plain Latin
/// letters as far as it can be.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let plain = |word: &str| -> String {
        word.to_uppercase().chars().map(as_latin).filter_map(Letter::new).map(Letter::lower).collect()
    };
    spaced.split([' ', '-', '.']).map(plain).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rude_names_are_caught_through_the_usual_disguises() {
        let names = "Shit|sh1t|Shit1|xXfuckXx|F u c k|BigAss|Mr Penis|Fück|B1tch|Hitler99|a-s-s|Poop|Wanker|\
                     Shithole|Dickface|asshat|bigcock|Big Butt|Jizz|Pedo|Nonce|Dirty Jew|Coon|ni99er|Fuuck|Shiiit|\
                     Fuсk|Puta|Merde|Pen Is|Suck My Dick|fUcK|Butthead|Cumming|Mr.Penis|S.H.I.T.";
        assert_eq!(names.split('|').filter(|name| !is_rude(name)).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn real_names_pass() {
        let names = "Cassandra|Dickens|Phuong|Phuc|Yoshito|Kshitij|Ishita|Hassan|Hancock|Van Dyke|Dick|Fanny|Nancy|\
                     Analise|Titus|Nazir|Sexton|Cummings|Pornchai|Nigel|Niger|Assia|Butler|Mrs Patel|Player69|Даша|\
                     Ana L|Anu S|Ewan Kerr|Phuc Kim|Salman Butt|Kim Bum|Hebe|Dildora|Del Negro|De Cock|Ana Morón|\
                     Dick Smith|Ana Ponce|Whitehead|Bigelow|Myra|Fatima|Mr Cumming|Mrs. Raper|Ana L.|Ms Kraut";
        assert_eq!(names.split('|').filter(|name| is_rude(name)).collect::<Vec<_>>(), [""; 0]);
    }
}
