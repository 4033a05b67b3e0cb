//! The writes that have not been committed yet, in the order of their calls.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, oneshot};

use super::error::{Fault, StoreError};
use super::writer::Write;
use crate::sync::lock;

/// Writes that may wait for the database. Any more are refused at once.
pub const MAX_QUEUED: usize = 20_000;

/// What became of a write. If the sender is dropped instead, the write was not made.
pub type Verdict = Result<(), StoreError>;

/// A write, with its number in the queue.
pub type Numbered = (u64, Arc<Write>);

pub struct WriteQueue {
    state: Mutex<State>,
    added: Notify,
    removed: Notify,
}

struct State {
    jobs: BTreeMap<u64, Job>,
    last_number: u64,
    is_open: bool,
    /// How many writes were left when it closed.
    dropped: usize,
}

struct Job {
    write: Arc<Write>,
    verdict: oneshot::Sender<Verdict>,
    /// Its statements have run, and it is about to be committed, so it can no longer be withdrawn.
    is_sealed: bool,
}

impl WriteQueue {
    /// A queue that is not open drops every write.
    pub fn new(is_open: bool) -> Self {
        let state = Mutex::new(State { jobs: BTreeMap::new(), last_number: 0, is_open, dropped: 0 });
        Self { state, added: Notify::new(), removed: Notify::new() }
    }

    /// Returns the write's number.
    pub fn push(&self, write: Write, verdict: oneshot::Sender<Verdict>) -> Result<u64, Fault> {
        let mut state = lock(&self.state);
        if state.jobs.len() >= MAX_QUEUED {
            return Err(Fault::Backlog);
        }
        state.last_number += 1;
        let number = state.last_number;
        if state.is_open {
            state.jobs.insert(number, Job { write: Arc::new(write), verdict, is_sealed: false });
            self.added.notify_one();
        }
        Ok(number)
    }

    /// Takes a write back, unless it is being committed.
    pub fn withdraw(&self, number: u64) {
        let mut state = lock(&self.state);
        if state.jobs.get(&number).is_some_and(|job| !job.is_sealed) {
            state.jobs.remove(&number);
            self.removed.notify_waiters();
        }
    }

    /// The oldest writes. They stay in the queue until they are settled.
    pub fn oldest(&self, count: usize) -> Vec<Numbered> {
        let state = lock(&self.state);
        state.jobs.iter().take(count).map(|(&number, job)| (number, Arc::clone(&job.write))).collect()
    }

    /// Stops these writes from being withdrawn. Returns how many of them had not been withdrawn already.
    pub fn seal(&self, writes: &[Numbered]) -> usize {
        let (jobs, mut sealed) = (&mut lock(&self.state).jobs, 0);
        for (number, _) in writes {
            if let Some(job) = jobs.get_mut(number) {
                job.is_sealed = true;
                sealed += 1;
            }
        }
        sealed
    }

    /// Takes a write out of the queue, and tells its caller, who need not be waiting.
    pub fn settle(&self, number: u64, verdict: Verdict) {
        if let Some(job) = lock(&self.state).jobs.remove(&number) {
            let _ = job.verdict.send(verdict);
        }
        self.removed.notify_waiters();
    }

    /// Drops every write that is left, and any that comes later.
    pub fn close(&self) {
        let mut state = lock(&self.state);
        state.is_open = false;
        state.dropped += std::mem::take(&mut state.jobs).len();
        self.removed.notify_waiters();
    }

    /// The writer waits for this when the queue is empty. Cancel safe.
    pub async fn wait_for_write(&self) {
        self.added.notified().await;
    }

    /// How many writes are waiting, or were when it closed.
    pub fn unwritten(&self) -> usize {
        let state = lock(&self.state);
        state.jobs.len() + state.dropped
    }

    pub fn last_number(&self) -> u64 {
        lock(&self.state).last_number
    }

    /// Waits until no write is left whose number is `number` or lower. Cancel safe.
    pub async fn wait_until_settled(&self, number: u64) {
        loop {
            let removal = self.removed.notified();
            if lock(&self.state).jobs.range(..=number).next().is_none() {
                return;
            }
            removal.await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise a stream of withdrawals could roll back every transaction, and nothing would ever be written.
    #[test]
    fn one_withdrawal_seals_the_rest_of_its_batch() {
        let queue = WriteQueue::new(true);
        let [first, second, third] =
            [(); 3].map(|()| queue.push(Write::Purge, oneshot::channel().0).unwrap());
        let batch = queue.oldest(3);
        queue.withdraw(second);
        assert_eq!(queue.seal(&batch), 2);
        queue.withdraw(third);
        assert_eq!(queue.oldest(3).iter().map(|(number, _)| *number).collect::<Vec<_>>(), [first, third]);
    }
}
