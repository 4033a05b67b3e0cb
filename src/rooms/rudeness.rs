//! Tells a rude name from a real one.
//!
//! Most rude words are refused only as a whole word of the name, since real names hold them:
//! Cassandra, Dickens, Yoshito. A determined pupil will get past this, and the host has `kick`.

use crate::words::Letter;

/// Every slur and obscenity that the dictionary leaves out.
const EXCLUDED: &str = include_str!("../../data/excluded.txt");

/// Excluded words that are also people's names.
const REAL_NAMES: &str = "bimbo coon dick dicks dyke fanny goy hos hooker jew kike mick mong mongo mongol nance nancy \
                          nelly poon pud sissy tit welsh willy";

/// Rude as a name, though the dictionary has them.
const ALSO_RUDE: &str = "anal anus bollock bum butt butthead butthole cum dumbass fuk fuq hitler idiot kkk moron nazi \
                         penis poo poop rape rapist sex sexy stupid testicle vagina wtf";

/// No real name holds these, so they are refused anywhere.
const ROOTS: &str = "arsehole asshole bastard bitch blowjob bullshit cocksuck cunt dickhead dildo faggot fuck hitler \
                     nigga nigger phuck retard shitface shithead vagina wanker whore";

pub fn is_rude(name: &str) -> bool {
    let is_listed = |list: &str, word: &str| list.split_whitespace().any(|listed| listed == word);
    let is_rude_word = |word: &str| {
        (is_listed(EXCLUDED, word) || is_listed(ALSO_RUDE, word)) && !is_listed(REAL_NAMES, word)
    };
    // Digits may stand for letters, as in sh1t, or for nothing, as in shit1.
    let wholes = [plain(name.chars().map(as_letter)), plain(name.chars())];
    let has_root = |whole: &String| ROOTS.split_whitespace().any(|root| whole.contains(root));
    wholes.iter().any(|whole| is_rude_word(whole) || has_root(whole))
        || words(name).iter().any(|word| is_rude_word(word))
}

/// The letters alone, in lower case and without accents.
fn plain(characters: impl Iterator<Item = char>) -> String {
    characters.filter_map(Letter::new).map(Letter::lower).collect()
}

fn as_letter(character: char) -> char {
    match character {
        '0' => 'o',
        '1' => 'i',
        '3' => 'e',
        '4' => 'a',
        '5' => 's',
        '7' => 't',
        other => other,
    }
}

/// Divided at spaces, hyphens and digits, and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let is_gap = |character: char| matches!(character, ' ' | '-') || character.is_numeric();
    spaced.split(is_gap).map(|word| plain(word.chars())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rude_names_are_caught_through_the_usual_disguises() {
        let names = "Shit|sh1t|Shit1|xXfuckXx|F u c k|BigAss|Mr Penis|Fück|B1tch|Hitler99|a-s-s|Poop|Wanker";
        assert_eq!(names.split('|').filter(|name| !is_rude(name)).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn real_names_pass() {
        let names = "Cassandra|Dickens|Phuong|Phuc|Yoshito|Kshitij|Ishita|Hassan|Hancock|Van Dyke|Dick|Fanny|Nancy|\
                     Analise|Titus|Nazir|Sexton|Cummings|Pornchai|Nigel|Niger|Assia|Butler|Mrs Patel|Player69|Даша";
        assert_eq!(names.split('|').filter(|name| is_rude(name)).collect::<Vec<_>>(), [""; 0]);
    }
}
