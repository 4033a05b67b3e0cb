//! The writer for bots: one object a reply. `docs/protocol.md` is its specification.

use serde_json::{Map, Value, json};

use super::blocks::{Block, Board, Guess, Table};
use super::notice::{Notice, Tone};
use crate::words::Letter;

pub fn object(prompt: Option<&str>, is_push: bool, blocks: &[Block]) -> String {
    let mut object = json!({ "prompt": prompt, "push": is_push });
    object["blocks"] = blocks.iter().map(block).collect();
    object.to_string()
}

fn block(block: &Block) -> Value {
    match block {
        Block::Notice(notice) => notice_object(notice),
        Block::Board(board) => board_object(board),
        Block::Outcome { outcome, word } => {
            json!({ "type": "outcome", "result": outcome.name(), "word": word })
        }
        Block::Words(page) => {
            json!({ "type": "words", "words": page.words, "total": page.total, "remaining": page.remaining })
        }
        Block::Phrases(phrases) => json!({ "type": "phrases", "phrases": phrases }),
        Block::Table(table) => {
            json!({ "type": "table", "code": table.code.name(), "title": table.title, "rows": rows(table) })
        }
        Block::Csv(table) => {
            let table = &table.build();
            json!({ "type": "csv", "code": table.code.name(), "text": table.csv(), "rows": rows(table) })
        }
    }
}

fn notice_object(notice: &Notice) -> Value {
    let is_refusal = notice.tone == Tone::Refusal;
    let mut object =
        json!({ "type": "notice", "code": notice.code.name(), "text": notice.text, "refused": is_refusal });
    for (name, value) in &notice.fields {
        object[name] = value.clone();
    }
    object
}

fn board_object(board: &Board) -> Value {
    let missed: Vec<String> = board.missed.iter().map(Guess::to_string).collect();
    let unused: Option<String> =
        board.unused.map(|unused| unused.indices().map(|index| Letter::from_index(index).upper()).collect());
    json!({
        "type": "board",
        "word": board.word,
        "missed": missed,
        "guesses_left": board.guesses_left,
        "unused": unused,
        "guess": board.guess.as_ref().map(Guess::to_string),
        "hit": board.guess.as_ref().map(|_| !board.is_miss()),
    })
}

fn rows(table: &Table) -> Vec<Map<String, Value>> {
    let names = || table.columns.iter().map(|&column| column.to_owned());
    table.rows.iter().map(|row| names().zip(row.iter().cloned()).collect()).collect()
}
