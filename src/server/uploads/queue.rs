//! The queue of uploads, which limits how many are held in memory and how many are being read.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout, timeout_at};

use super::child::read_in_child;
use super::error::UploadError;
use super::reading::{self, Choices, Process, Reading};
use crate::limits::PerAddress;

/// The memory for all the files that are arriving or waiting, and the replies that are being sent.
const MAX_HELD_BYTES: usize = 32 << 20;

/// This much of each upload is not counted there, so that a list of ordinary size gets in even when large
/// ones hold all the memory. It is no more than the buffers of the upload's own connection.
const UNCOUNTED_BYTES: usize = 32 << 10;

/// An upload takes at least this much of its address's allowance, which limits how many the address has.
const MIN_CHARGED_BYTES: usize = 1 << 20;

/// Reader processes at once. An address gets only one, so a single address cannot keep others waiting.
const MAX_CHILDREN: usize = 2;

/// How long an upload may wait in all. This outlasts the CPU time of a reader that is ahead of it.
const MAX_WAIT: Duration = Duration::from_millis(1500);

/// How long waiting and reading may take together. The time in which the file arrives does not count.
const MAX_TIME: Duration = Duration::from_millis(2500);

pub struct Uploads {
    /// The program that reads a file. With `None`, a blocking thread does.
    program: Option<PathBuf>,
    memory: Arc<Semaphore>,
    readers: Arc<Semaphore>,
}

/// The memory reserved for one upload. Keep it until the reply has been sent.
pub struct UploadPermit {
    address: Arc<PerAddress>,
    memory_of_address: OwnedSemaphorePermit,
    shared_memory: OwnedSemaphorePermit,
    waited: Duration,
}

/// The right to run a reader: the address's permit, and the server's.
type ReaderPermits = (OwnedSemaphorePermit, OwnedSemaphorePermit);

impl Uploads {
    pub fn new(program: Option<PathBuf>) -> Self {
        // A thread has no limit on its memory, so there is only ever one.
        let readers = if program.is_some() { MAX_CHILDREN } else { 1 };
        Self {
            program,
            memory: Arc::new(Semaphore::new(MAX_HELD_BYTES)),
            readers: Arc::new(Semaphore::new(readers)),
        }
    }

    /// Waits until there is room to receive a file of `size` bytes from `address`. Cancel safe.
    pub async fn admit(&self, address: &Arc<PerAddress>, size: usize) -> Result<UploadPermit, UploadError> {
        let started = Instant::now();
        let wait = async {
            UploadPermit {
                address: Arc::clone(address),
                memory_of_address: acquire(address.upload_memory(), charge_to_address(size)).await,
                shared_memory: acquire(&self.memory, charge_to_server(size)).await,
                waited: started.elapsed(),
            }
        };
        timeout(MAX_WAIT, wait).await.or(Err(UploadError::Busy))
    }

    /// Reads the file when its turn comes. Dropping this future gives up the turn, or kills the reader.
    pub async fn read(
        &self,
        permit: &mut UploadPermit,
        file: Vec<u8>,
        choices: Choices,
    ) -> Result<Reading, UploadError> {
        let deadline = Instant::now() + MAX_TIME.saturating_sub(permit.waited);
        let turn = self.wait_for_turn(permit).await?;
        let read = async {
            if let Some(program) = &self.program {
                let _turn = turn;
                return read_in_child(program, file, &choices).await;
            }
            // A thread cannot be stopped, so it keeps the turn even if nobody waits for it any more.
            let thread = tokio::task::spawn_blocking(move || {
                let _turn = turn;
                reading::read(&file, &choices, Process::Server)
            });
            thread.await.or(Err(UploadError::Unreadable))
        };
        let reading = timeout_at(deadline, read).await.or(Err(UploadError::TooComplex))??;
        // The reply takes the file's place in memory. It may be far larger, if the file was compressed.
        permit.resize(reading.json.len())?;
        Ok(reading)
    }

    /// An upload queues within its address first. So an address has one place in the shared queue, and
    /// addresses take turns.
    async fn wait_for_turn(&self, permit: &UploadPermit) -> Result<ReaderPermits, UploadError> {
        let of_address = permit.address.upload_reader();
        let wait = async { (acquire(of_address, 1).await, acquire(&self.readers, 1).await) };
        timeout(MAX_WAIT.saturating_sub(permit.waited), wait).await.or(Err(UploadError::Busy))
    }
}

impl UploadPermit {
    fn resize(&mut self, size: usize) -> Result<(), UploadError> {
        resize(&mut self.memory_of_address, charge_to_address(size))?;
        resize(&mut self.shared_memory, charge_to_server(size))
    }
}

fn charge_to_address(size: usize) -> usize {
    size.max(MIN_CHARGED_BYTES)
}

fn charge_to_server(size: usize) -> usize {
    size.saturating_sub(UNCOUNTED_BYTES)
}

async fn acquire(semaphore: &Arc<Semaphore>, count: usize) -> OwnedSemaphorePermit {
    let count = count.try_into().unwrap_or(u32::MAX);
    Arc::clone(semaphore).acquire_many_owned(count).await.expect("the semaphore is never closed")
}

/// Makes `permit` hold `count` permits, without waiting.
fn resize(permit: &mut OwnedSemaphorePermit, count: usize) -> Result<(), UploadError> {
    let held = permit.num_permits();
    if count <= held {
        drop(permit.split(held - count));
    } else {
        let more = (count - held).try_into().unwrap_or(u32::MAX);
        permit.merge(Arc::clone(permit.semaphore()).try_acquire_many_owned(more).or(Err(UploadError::Busy))?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::limits::Addresses;

    const LARGE: usize = reading::MAX_FILE_BYTES;

    fn addresses() -> Vec<Arc<PerAddress>> {
        let addresses = Arc::new(Addresses::new(9, 0));
        (0..20).map(|host| addresses.get([192, 0, 2, host].into())).collect()
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_that_has_its_fill_is_soon_refused_and_others_are_not() {
        for (size, at_once) in [(1, 10), (LARGE, 5)] {
            let (uploads, addresses) = (Uploads::new(None), addresses());
            let mut held = Vec::new();
            for _ in 0..at_once {
                held.push(uploads.admit(&addresses[0], size).await.unwrap());
            }
            let started = Instant::now();
            assert!(matches!(uploads.admit(&addresses[0], size).await, Err(UploadError::Busy)));
            assert_eq!(started.elapsed(), MAX_WAIT);
            assert!(uploads.admit(&addresses[1], size).await.is_ok());
            held.pop();
            assert!(uploads.admit(&addresses[0], size).await.is_ok());
        }
    }

    #[tokio::test(start_paused = true)]
    async fn when_large_files_hold_all_the_memory_a_small_one_is_still_read() {
        let (uploads, addresses) = (Uploads::new(None), addresses());
        let mut held = Vec::new();
        for address in &addresses[..16] {
            held.push(uploads.admit(address, LARGE).await.unwrap());
        }
        let mut large = Box::pin(uploads.admit(&addresses[16], LARGE));
        assert!((&mut large).now_or_never().is_none());

        let mut small = uploads.admit(&addresses[17], 4).await.unwrap();
        let reading = uploads.read(&mut small, b"hen\n".to_vec(), Choices::default()).await.unwrap();
        assert_eq!(reading.entries().unwrap()[0].word(), "hen");
        assert!(matches!(large.await, Err(UploadError::Busy)));
        drop((held, small));
        assert_eq!(uploads.memory.available_permits(), MAX_HELD_BYTES);
    }

    #[tokio::test(start_paused = true)]
    async fn a_reply_holds_memory_in_place_of_its_file() {
        let (uploads, addresses) = (Uploads::new(None), addresses());
        let mut permit = uploads.admit(&addresses[0], LARGE).await.unwrap();
        for size in [1 << 19, 8 << 20] {
            permit.resize(size).unwrap();
            assert_eq!(MAX_HELD_BYTES - uploads.memory.available_permits(), size - UNCOUNTED_BYTES);
        }
        let mut second = uploads.admit(&addresses[0], 1).await.unwrap();
        assert!(matches!(second.resize(8 << 20), Err(UploadError::Busy)));
    }

    #[tokio::test(start_paused = true)]
    async fn addresses_take_turns_at_reading() {
        let (uploads, addresses) = (Uploads::new(None), addresses());
        let eager = uploads.admit(&addresses[0], 1).await.unwrap();
        let other = uploads.admit(&addresses[1], 1).await.unwrap();
        let first = uploads.wait_for_turn(&eager).await.unwrap();
        let mut second = Box::pin(uploads.wait_for_turn(&eager));
        let mut others_first = Box::pin(uploads.wait_for_turn(&other));
        assert!((&mut second).now_or_never().is_none() && (&mut others_first).now_or_never().is_none());

        drop(first);
        assert!((&mut second).now_or_never().is_none());
        drop(others_first.await.unwrap());
        assert!(second.await.is_ok());
    }
}
