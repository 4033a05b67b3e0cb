//! Where the database is, and when it is made.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use sqlx::any::AnyConnectOptions;
use tokio::sync::OnceCell;
use tracing::{info, warn};

use super::connections::{Access, Connections};
use super::database::{self, Database};
use super::error::{Fault, OpenError};
use super::file;
use super::health::Health;

pub enum Location {
    Memory,
    /// `None` for a user with no home. If it cannot be made, memory is used.
    DefaultFile(Option<PathBuf>),
    File(PathBuf),
    Postgres(AnyConnectOptions),
}

impl Location {
    pub fn of(database: &Database) -> Result<Self, OpenError> {
        Ok(match database {
            Database::Default => Self::DefaultFile(file::default_path()),
            Database::Path(path) => Self::File(path.clone()),
            Database::Url(url) => match database::parse_url(url) {
                Ok(options) => Self::Postgres(options),
                Err(cause) => return Err(OpenError { name: database.to_string(), cause }),
            },
            Database::None => Self::Memory,
        })
    }

    /// Whether there may be something to read there. One that the operator named is taken to exist.
    pub fn exists(&self) -> bool {
        match self {
            Self::Memory | Self::DefaultFile(None) => false,
            Self::DefaultFile(Some(path)) => path.metadata().is_ok_and(|metadata| metadata.len() > 0),
            Self::File(_) | Self::Postgres(_) => true,
        }
    }

    /// Logs the `database` event. A file is named by its full path, since the log does not show the working folder.
    pub fn log(&self) {
        match self {
            Self::Memory | Self::DefaultFile(None) => info!(engine = "memory", "database"),
            Self::DefaultFile(Some(path)) | Self::File(path) => {
                let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
                info!(engine = "sqlite", path = path.display().to_string(), "database");
            }
            Self::Postgres(options) => info!(engine = "postgres", host = database::host(options), "database"),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => formatter.write_str("none"),
            Self::DefaultFile(None) => formatter.write_str("in the data folder"),
            Self::DefaultFile(Some(path)) | Self::File(path) => path.display().fmt(formatter),
            Self::Postgres(options) => formatter.write_str(&database::without_password(options)),
        }
    }
}

pub struct Backend {
    location: Location,
    access: Access,
    connections: OnceCell<Connections>,
    is_lasting: AtomicBool,
    pub health: Health,
}

impl Backend {
    pub fn new(location: Location, access: Access) -> Self {
        let is_lasting = !matches!(location, Location::Memory | Location::DefaultFile(None));
        let (connections, health) = Default::default();
        Self { location, access, connections, is_lasting: is_lasting.into(), health }
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    pub fn is_lasting(&self) -> bool {
        self.is_lasting.load(Ordering::Relaxed)
    }

    pub fn is_read_only(&self) -> bool {
        self.access == Access::ReadOnly
    }

    pub fn is_postgres(&self) -> bool {
        matches!(self.location, Location::Postgres(_))
    }

    /// Opens the database now if there should be one, so that a bad one stops the program at its start.
    pub async fn check_at_start(&self) -> Result<(), Fault> {
        if self.is_read_only() || self.location.exists() {
            self.made().await?;
        }
        Ok(())
    }

    /// The database, if this process has opened it.
    pub fn opened(&self) -> Option<&Connections> {
        self.connections.get()
    }

    /// The database, if anyone has made it. A wrong key or code is no reason to make one.
    pub async fn existing(&self) -> Result<Option<&Connections>, Fault> {
        if self.opened().is_none() && !self.location.exists() {
            return Ok(None);
        }
        Ok(Some(self.made().await?))
    }

    /// The database, made now if need be.
    pub async fn made(&self) -> Result<&Connections, Fault> {
        self.connections.get_or_try_init(|| self.open()).await
    }

    async fn open(&self) -> Result<Connections, Fault> {
        match &self.location {
            Location::Postgres(options) => Connections::to_postgres(options.clone(), self.access).await,
            _ if self.is_read_only() && !self.location.exists() => Err(Fault::Empty),
            Location::Memory => Connections::in_memory().await,
            Location::File(path) | Location::DefaultFile(Some(path)) if self.is_read_only() => {
                Connections::to_file(path, self.access).await
            }
            Location::File(path) => {
                file::create(path)?;
                Connections::to_file(path, self.access).await
            }
            Location::DefaultFile(path) => match create_default(path.as_deref()) {
                Ok(path) => Connections::to_file(path, self.access).await,
                Err(error) => {
                    warn!(
                        path = self.location.to_string(),
                        cause = error.to_string(),
                        "cannot make the database, so records and classes last until the server stops"
                    );
                    self.is_lasting.store(false, Ordering::Relaxed);
                    Connections::in_memory().await
                }
            },
        }
    }
}

fn create_default(path: Option<&Path>) -> io::Result<&Path> {
    let path = path.ok_or_else(|| io::Error::other("this user has no home folder"))?;
    if let Some(folder) = path.parent() {
        file::create_folder(folder)?;
    }
    file::create(path)?;
    Ok(path)
}
