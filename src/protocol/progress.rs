//! The table `progress` for people. Its thousands of rows can be read only topic by topic.

use std::collections::HashMap;

use serde::Serialize;

use super::grid::Grid;
use super::table::ProgressRow;

/// The rows of one topic.
pub struct TopicProgress<'a> {
    pub topic: Option<&'a str>,
    pub words: usize,
    pub started: Vec<&'a ProgressRow>,
    /// The names of the pupils who have tried none of its words.
    pub not_started: Vec<&'a str>,
}

/// A pupil's line under a topic.
#[derive(Default, Serialize)]
struct Line<'a> {
    player: &'a str,
    solved: u32,
    test: Option<String>,
    last: Option<&'a str>,
}

/// The topics come in the order of the list.
pub fn by_topic(rows: &[ProgressRow]) -> Vec<TopicProgress<'_>> {
    let (mut topics, mut index_of_topic) = (Vec::new(), HashMap::new());
    for row in rows {
        let topic = row.topic.as_deref();
        let index = *index_of_topic.entry(topic).or_insert_with(|| {
            topics.push(TopicProgress {
                topic,
                words: row.words,
                started: Vec::new(),
                not_started: Vec::new(),
            });
            topics.len() - 1
        });
        if row.last.is_some() {
            topics[index].started.push(row);
        } else {
            topics[index].not_started.push(&row.player);
        }
    }
    topics
}

impl TopicProgress<'_> {
    /// Of the pupils who have started.
    pub fn grid(&self) -> Grid {
        let lines = self.started.iter().map(|row| Line {
            player: &row.player,
            solved: row.solved,
            test: row.mark.zip(row.out_of).map(|(mark, out_of)| format!("{mark}/{out_of}")),
            last: row.last.as_deref(),
        });
        Grid::of(&lines.collect::<Vec<Line<'_>>>())
    }
}
