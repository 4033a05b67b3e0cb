//! The store's own threads, which start with its first call and end with its last handle.
//!
//! One thread runs the [`Writer`]. Reads and chores are tasks on a second, so no thread that serves players
//! ever decodes a row.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;

use futures::future::BoxFuture;
use sqlx::AnyConnection;
use tokio::runtime::{self, Handle};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::backend::Backend;
use super::connections::{Lane, limited};
use super::error::{Fault, StoreError};
use super::pending::{Answer, DEADLINE, Pending};
use super::schema::Engine;
use super::writer::{Job, Write, Writer};
use crate::sync::lock;

/// Writes that may wait for the database. Any more are refused at once.
pub const MAX_QUEUED: usize = 20_000;

/// Work that goes on for as long as the threads do.
pub type Chore = fn(Weak<Worker>) -> BoxFuture<'static, ()>;

pub struct Worker {
    backend: Arc<Backend>,
    chore: Chore,
    closing: CancellationToken,
    threads: OnceLock<Threads>,
    /// Held while the threads are started, which can fail and be tried again.
    starting: Mutex<()>,
}

struct Threads {
    runtime: Handle,
    queue: Mutex<Queue>,
    /// How many jobs the writer has finished with. It is closed once the database is.
    settled: watch::Receiver<u64>,
}

struct Queue {
    sender: mpsc::Sender<Job>,
    sent: u64,
}

struct WriteOnDrop {
    worker: Arc<Worker>,
    write: Option<Write>,
}

impl WriteOnDrop {
    fn disarm(mut self) {
        self.write = None;
    }
}

impl Drop for WriteOnDrop {
    fn drop(&mut self) {
        if let Some(write) = self.write.take() {
            drop(self.worker.write(write));
        }
    }
}

impl Worker {
    pub fn new(backend: Backend, chore: Chore) -> Arc<Self> {
        let (closing, threads, starting) = Default::default();
        Arc::new(Self { backend: Arc::new(backend), chore, closing, threads, starting })
    }

    pub fn backend(&self) -> &Arc<Backend> {
        &self.backend
    }

    /// Blocks until the database is open. It may be called inside another runtime.
    pub fn open_now(self: &Arc<Self>) -> Result<(), Fault> {
        let (sender, receiver) = std::sync::mpsc::channel();
        let backend = Arc::clone(&self.backend);
        self.threads()?.runtime.spawn(async move { sender.send(backend.made().await.map(drop)) });
        receiver.recv().map_err(io::Error::other)?
    }

    pub fn write(self: &Arc<Self>, write: Write) -> Pending<()> {
        let (answer, pending) = Pending::channel();
        if let Err(fault) = self.enqueue(Job { write, answer }) {
            self.backend.health.write_failed(&fault);
        }
        pending
    }

    /// For a write that does harm unless its caller hears of it. If the future gives up, or is dropped before
    /// its answer, `undo` is queued, and must do nothing if the write did nothing.
    pub fn write_or_undo(self: &Arc<Self>, write: Write, undo: Write) -> Pending<()> {
        let written = self.write(write.only_if_awaited());
        let guard = WriteOnDrop { worker: Arc::clone(self), write: Some(undo.idempotent()) };
        Pending::new(async move {
            let result = written.await;
            if result != Err(StoreError::Unavailable) {
                guard.disarm();
            }
            result
        })
    }

    fn enqueue(self: &Arc<Self>, job: Job) -> Result<(), Fault> {
        if self.backend.is_read_only() || self.closing.is_cancelled() {
            return Ok(());
        }
        let mut queue = lock(&self.threads()?.queue);
        let sent = queue.sender.try_send(job);
        queue.sent += u64::from(sent.is_ok());
        // A refused job is dropped outside the lock, since what it holds may call the store.
        drop(queue);
        if matches!(sent, Err(TrySendError::Full(_))) { Err(Fault::Backlog) } else { Ok(()) }
    }

    /// Runs `query` once every write queued so far is settled. With no database yet, it gives the default.
    pub fn read<T: Default + Send + Sync + 'static>(
        self: &Arc<Self>,
        lane: Lane,
        query: impl for<'a> FnOnce(&'a mut AnyConnection) -> BoxFuture<'a, sqlx::Result<T>> + Send + 'static,
    ) -> Pending<T> {
        let (answer, pending) = Pending::channel();
        match self.threads() {
            Ok(threads) => {
                let (sent, settled) = (lock(&threads.queue).sent, threads.settled.clone());
                let worker = Arc::clone(self);
                threads.runtime.spawn(async move {
                    if let Err(fault) = worker.answer_read(settled, sent, lane, query, answer).await {
                        worker.backend.health.read_failed(&fault);
                    }
                });
            }
            Err(error) => self.backend.health.read_failed(&error.into()),
        }
        pending
    }

    /// A read waits only for as long as its caller does, so reads cannot pile up. Once begun, it is finished.
    async fn answer_read<T: Default>(
        &self,
        mut settled: watch::Receiver<u64>,
        sent: u64,
        lane: Lane,
        query: impl for<'a> FnOnce(&'a mut AnyConnection) -> BoxFuture<'a, sqlx::Result<T>>,
        mut answer: Answer<T>,
    ) -> Result<(), Fault> {
        tokio::select! {
            _ = settled.wait_for(|&count| count >= sent) => {}
            () = answer.closed() => return Ok(()),
        }
        let Some(connections) = self.backend.existing().await? else {
            let _ = answer.send(Ok(T::default()));
            return Ok(());
        };
        let mut connection = tokio::select! {
            connection = connections.lock(lane) => connection,
            () = answer.closed() => return Ok(()),
        };
        if self.closing.is_cancelled() {
            return Ok(());
        }
        let db = connection.ready().await?;
        let value = limited(Engine::of(db), query(db)).await?;
        self.backend.health.read_succeeded();
        let _ = answer.send(Ok(value));
        Ok(())
    }

    /// Runs `task` on the store's threads, which must have been started by some call.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        if let Some(threads) = self.threads.get() {
            threads.runtime.spawn(task);
        }
    }

    pub async fn close(&self) {
        self.closing.cancel();
        if let Some(threads) = self.threads.get() {
            let _ = timeout(DEADLINE, threads.settled.clone().wait_for(|_| false)).await;
        }
    }

    fn threads(self: &Arc<Self>) -> io::Result<&Threads> {
        if let Some(threads) = self.threads.get() {
            return Ok(threads);
        }
        let _starting = lock(&self.starting);
        if let Some(threads) = self.threads.get() {
            return Ok(threads);
        }
        let threads = self.start()?;
        threads.runtime.spawn((self.chore)(Arc::downgrade(self)));
        Ok(self.threads.get_or_init(|| threads))
    }

    fn start(&self) -> io::Result<Threads> {
        let (sender, queue) = mpsc::channel(MAX_QUEUED);
        let (settled_sender, settled) = watch::channel(0);
        let (started, starting) = std::sync::mpsc::channel();
        let (backend, closing) = (Arc::clone(&self.backend), self.closing.clone());
        // The runtime is made and dropped on this thread, since the caller's may be inside another.
        thread::Builder::new().name("store-writer".into()).spawn(move || {
            let mut builder = runtime::Builder::new_multi_thread();
            let runtime = match builder.worker_threads(1).thread_name("store").enable_all().build() {
                Ok(runtime) => runtime,
                Err(error) => return drop(started.send(Err(error))),
            };
            let _ = started.send(Ok(runtime.handle().clone()));
            runtime.block_on(async {
                Writer::new(&backend).run(queue, &settled_sender, &closing).await;
                if let Some(connections) = backend.opened() {
                    connections.close().await;
                }
            });
            drop(settled_sender);
        })?;
        let runtime = starting.recv().map_err(io::Error::other)??;
        Ok(Threads { runtime, queue: Mutex::new(Queue { sender, sent: 0 }), settled })
    }
}
