//! How one instance tells whether another is still running: by a lock that ends with its process.
//!
//! Beside an SQLite file, that is a lock on an empty file named after the instance's id. On PostgreSQL it is
//! an advisory lock on the id, which each of the instance's connections holds.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use sqlx::{AnyConnection, query, query_scalar};

use crate::store::file;
use crate::store::schema::Engine;
use crate::sync::lock;

/// This run of the program, as the other instances on its database know it.
pub struct Instance {
    /// It is drawn anew at each start, and is never 0, which stands for no holder.
    pub id: i64,
    /// Where the lock files are, if the database is a file.
    folder: Option<PathBuf>,
    locked_file: Mutex<Option<File>>,
}

impl Instance {
    pub fn new(database_file: Option<&Path>) -> Self {
        let folder = database_file.map(|path| file::beside(path, "-instances"));
        Self { id: rand::random_range(1..i64::MAX), folder, locked_file: Mutex::default() }
    }

    pub async fn lock_on_postgres(&self, db: &mut AnyConnection) -> sqlx::Result<()> {
        query("SELECT pg_advisory_lock_shared($1)").bind(self.id).execute(db).await?;
        Ok(())
    }

    /// Gives `true` the first time, when it also clears away the files of instances that have died.
    /// The caller must hold SQLite's write lock, so that no other instance has a file that is not locked yet.
    pub fn lock_file(&self) -> io::Result<bool> {
        let mut locked_file = lock(&self.locked_file);
        let (Some(folder), None) = (&self.folder, &*locked_file) else { return Ok(false) };
        file::create_folder(folder)?;
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if !is_locked(&path)? {
                // A file that stays does no harm.
                let _ = fs::remove_file(path);
            }
        }
        let own = File::create(folder.join(self.id.to_string()))?;
        own.lock()?;
        *locked_file = Some(own);
        Ok(true)
    }

    pub fn unlock_file(&self) {
        if let (Some(folder), Some(_own)) = (&self.folder, lock(&self.locked_file).take()) {
            let _ = fs::remove_file(folder.join(self.id.to_string()));
        }
    }

    /// Whether the other instance with this id holds its lock.
    pub async fn is_running(&self, db: &mut AnyConnection, id: i64) -> sqlx::Result<bool> {
        match (Engine::of(db), &self.folder) {
            (Engine::Sqlite, Some(folder)) => Ok(is_locked(&folder.join(id.to_string()))?),
            (Engine::Sqlite, None) => Ok(false),
            (Engine::Postgres, _) => {
                query_scalar("SELECT NOT pg_try_advisory_xact_lock($1)").bind(id).fetch_one(db).await
            }
        }
    }
}

fn is_locked(path: &Path) -> io::Result<bool> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        opened => opened?,
    };
    // Shared, so that two who look at once do not take each other for the owner.
    match file.try_lock_shared() {
        Ok(()) => Ok(false),
        Err(TryLockError::WouldBlock) => Ok(true),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
