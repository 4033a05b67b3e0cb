//! What a teacher is told of her class's tries: the report, everyone's progress, and one pupil's words.

use std::ops::ControlFlow;
use std::sync::Arc;

use sqlx::query_as;

use super::calls::Pending;
use super::connections::Purpose;
use super::error::StoreError;
use super::tries::Page;
use super::{Store, tries};
use crate::records::{ClassId, Gradebook, HardWords, Report, Tally};
use crate::words::Secrets;

impl Store {
    /// Covers rounds, practice and tests, on one topic in any case, or on all. Cancel safe.
    pub async fn report(&self, class: ClassId, topic: Option<&str>) -> Result<Report, StoreError> {
        let add = |tally: &mut Tally, page: &Page| {
            page.tries().for_each(|one| tally.add(one));
            if tally.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let tally = self.fold_tries(class, topic, Tally::default(), add).await?;
        // A large tally is slow to sort, so that too is done on the store's thread.
        self.with_pupils(class, move |pupils| tally.into_report(pupils)).await
    }

    /// How far each pupil has got with each topic of `list`. Cancel safe.
    pub async fn gradebook(&self, class: ClassId, list: Arc<Secrets>) -> Result<Gradebook, StoreError> {
        let empty = self.with_pupils(class, move |pupils| Gradebook::new(list, pupils)).await?;
        let add = |gradebook: &mut Gradebook, page: &Page| {
            page.tries().for_each(|one| gradebook.add(one));
            ControlFlow::Continue(())
        };
        self.fold_tries(class, None, empty, add).await
    }

    /// The words that the pupil with this key has tried.
    pub fn pupil_words(&self, class: ClassId, pupil: &str) -> Pending<HardWords> {
        let pupil = pupil.to_owned();
        self.core.read(Purpose::Reports, move |db| {
            Box::pin(async move {
                let mut tally = Tally::default();
                tries::of_pupil(db, class, &pupil).await?.tries().for_each(|one| tally.add(one));
                Ok(tally.into_pupil_words())
            })
        })
    }

    /// Calls `make` on the store's thread, with the key and the name of each of the class's pupils.
    async fn with_pupils<T: Send + Sync + 'static>(
        &self,
        class: ClassId,
        make: impl FnOnce(Vec<(String, String)>) -> T + Send + 'static,
    ) -> Result<T, StoreError> {
        let select = query_as("SELECT pupil, name FROM pupils WHERE class_id = $1").bind(class.0);
        let made = self.core.read(Purpose::Reports, move |db| {
            Box::pin(async move { Ok(Some(make(select.fetch_all(db).await?))) })
        });
        made.await?.ok_or(StoreError::NotFound)
    }
}
