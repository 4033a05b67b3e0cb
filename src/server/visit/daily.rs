//! The effect of a saved player's step in the daily.

use super::Visit;
use crate::server::link::Link;
use crate::session::{Answer, DailyStep, DailyVerdict};
use crate::store::StoreError;

impl<L: Link> Visit<L> {
    pub(super) async fn keep_daily(&mut self, step: Box<DailyStep>) -> Answer {
        let (store, mut verdict) = (&self.shared.store, DailyVerdict::Late);
        if let Some(key) = self.key.as_ref().map(|key| key.lock.key()) {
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
