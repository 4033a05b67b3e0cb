//! What a teacher learns from a class's results.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Hardest first: by the share of tries won with no miss, and then by the share won at all.
    pub words: Vec<WordRow>,
    /// How many easier words were tried, but left out to keep the report short.
    pub words_left_out: usize,
    /// Every pupil, those who most need help first. Any who have tried nothing come last.
    pub pupils: Vec<PupilRow>,
}

/// A try is one pupil's game on one word, if they guessed at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tries {
    pub tries: u32,
    /// Won with no miss.
    pub first_try: u32,
    pub solved: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordRow {
    pub word: String,
    pub tries: Tries,
    /// The commonest few, each with the number of times that it was given.
    pub wrong_answers: Vec<(String, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PupilRow {
    pub name: String,
    pub tries: Tries,
    /// The few words on which this pupil went wrong most.
    pub hard_words: Vec<String>,
}
