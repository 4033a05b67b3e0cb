//! What is said of a query that cannot be read.

const MAX_QUOTED_CHARS: usize = 16;

/// A query that cannot be read. Its text names the term at fault and shows a good one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}. Try: {example}")]
pub struct QueryError {
    problem: String,
    example: &'static str,
}

impl QueryError {
    /// What is wrong, without the example.
    pub(crate) fn problem(&self) -> &str {
        &self.problem
    }

    pub(super) fn new(problem: &str, example: &'static str) -> Self {
        Self { problem: problem.to_owned(), example }
    }

    pub(super) fn in_term(term: &str, fault: &str, example: &'static str) -> Self {
        let quoted: String = term.chars().take(MAX_QUOTED_CHARS).collect();
        let cut = if quoted.len() < term.len() { "..." } else { "" };
        Self { problem: format!("\"{quoted}{cut}\" {fault}"), example }
    }
}
