//! The daily's effects: keeping a saved player's step, and reading how the others did.

use std::time::Duration;

use tokio::time::timeout;

use super::Visit;
use crate::limits::Need;
use crate::records::Day;
use crate::server::link::Link;
use crate::session::{Answer, DailyStep, DailyVerdict};
use crate::store::StoreError;

/// The end of a game does not wait long for a comparison, which it can do without.
const SCORES_DEADLINE: Duration = Duration::from_millis(500);

impl<L: Link> Visit<L> {
    pub(super) async fn daily_scores(&mut self, day: Day) -> Answer {
        let store = self.shared.store.clone();
        let read = async {
            let _turn = self.wait_for_turn(Need::Store).await;
            store.daily_scores(day).await
        };
        let scores = timeout(SCORES_DEADLINE, read).await.ok().and_then(Result::ok);
        Answer::DailyScores(day, Box::new(scores.unwrap_or_default()))
    }

    pub(super) async fn keep_daily(&mut self, step: Box<DailyStep>) -> Answer {
        let (store, mut verdict) = (&self.shared.store, DailyVerdict::Late);
        if let Some(key) = self.key_hash() {
            match store.record_daily(key, step.daily_try.clone()).await {
                Ok(()) => verdict = DailyVerdict::Kept,
                Err(StoreError::Overtaken) => {
                    if let Ok(Some(record)) = store.load_player(key).await {
                        verdict = DailyVerdict::Overtaken(Box::new(record));
                    }
                }
                Err(_) => {}
            }
        }
        Answer::DailyKept(Box::new((*step, verdict)))
    }
}
