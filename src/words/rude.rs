//! The words that a class should not be shown, whether in a name or by chance in shuffled letters.

use std::collections::HashSet;
use std::sync::LazyLock;

/// Every slur and obscenity that the dictionary leaves out.
const EXCLUDED: &str = include_str!("../../data/excluded.txt");

/// These are rude too, though the dictionary has them or they are not English.
const ALSO_RUDE: &str = "anal anus arschloch bellend bollock bum butt cabron connard cum dumbass fck fuk fuq hitler \
                         idiot jizz kkk knob kurwa merde mierda moron nazi nonce paedo paki pedo penis poo poop \
                         puta putain rape rapist salope scheisse sex sexy stupid testicle tranny vagina wtf";

/// The dictionary's words that have an innocent use, but that we never offer unasked.
const SENSITIVE: &str = include_str!("../../data/sensitive.txt");

/// A name may hold these, but children would laugh at them in a shuffle.
const ALSO_SENSITIVE: &str =
    "aids arsch bite caca chier con cul dik fick fuc hiv hoe nob pis pute sht sperm std wee";

/// Shorter words are in too many shuffles to avoid, and nobody sees them there.
const MIN_HELD_LETTERS: usize = 3;

/// A longer rude word starts with a shorter one, or is too long to turn up by chance.
const MAX_HELD_LETTERS: usize = 10;

static RUDE: LazyLock<HashSet<&str>> =
    LazyLock::new(|| [EXCLUDED, ALSO_RUDE].into_iter().flat_map(str::split_whitespace).collect());

static UNFIT: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    [EXCLUDED, ALSO_RUDE, SENSITIVE, ALSO_SENSITIVE].into_iter().flat_map(str::split_whitespace).collect()
});

/// Whether `word`, in lower case and without accents, is a slur or an obscenity.
pub fn is_rude_word(word: &str) -> bool {
    RUDE.contains(word)
}

/// Whether `letters`, in lower case and without accents, spell or hold a word that is rude or only sensitive.
pub(super) fn holds_unfit_word(letters: &str) -> bool {
    let holds_one_of_length = |length: usize| {
        let mut runs = (0..letters.len()).filter_map(|start| letters.get(start..start + length));
        runs.any(|run| UNFIT.contains(run))
    };
    UNFIT.contains(letters) || (MIN_HELD_LETTERS..=MAX_HELD_LETTERS).any(holds_one_of_length)
}
