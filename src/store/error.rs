//! What can go wrong. No text here holds a password, or anything that a player typed.

use std::io;

/// Why a call did not succeed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// Slow, full, locked or gone. The log has the cause.
    #[error("the database failed, or did not answer in time")]
    Unavailable,
    #[error("there is no such record or class")]
    NotFound,
    #[error("another class has that code or key")]
    CodeInUse,
    #[error("the player's daily has been played further elsewhere")]
    Overtaken,
    #[error("there are too many classes")]
    TooManyClasses,
    /// The one error after which a withdrawable write may still happen: the database was told to commit it and
    /// has not answered. The store goes on until it knows, and makes the write again if it has to.
    #[error("the database has not yet confirmed the change")]
    Unconfirmed,
    #[error("the room is open on another instance")]
    Elsewhere(Option<String>),
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open the database {name}: {cause}")]
pub struct OpenError {
    pub(super) name: String,
    pub(super) cause: Fault,
}

/// Why the database cannot be used, in the operator's terms.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    BadUrl(&'static str),
    #[error("nothing has been kept there")]
    Empty,
    #[error("it is not a Wordhall database; name another with --database")]
    NotOurs,
    #[error("it is damaged; restore a backup, or name another with --database")]
    Damaged,
    #[error("a newer Wordhall wrote it (schema {found}, and this one knows {known}); upgrade Wordhall")]
    Newer { found: i64, known: i64 },
    #[error("an older Wordhall wrote it; start the server on it once to upgrade it")]
    Older,
    #[error("its file was removed or replaced; put it back, or restart the server")]
    Gone,
    #[error("it is not answering in time")]
    Slow,
    #[error("more writes are waiting than the queue holds")]
    Backlog,
    #[error(
        "its encoding is {0}, which cannot hold every name; make one with: createdb -E UTF8 -T template0 -l C NAME"
    )]
    NotUtf8(String),
    #[error("{}{}", .0, remedy(.0))]
    Connect(sqlx::Error),
    #[error("{}{}", .0, remedy(.0))]
    Sql(#[from] sqlx::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// What to do about the errors that operators commonly meet when they first set PostgreSQL up.
fn remedy(error: &sqlx::Error) -> &'static str {
    const INSUFFICIENT_PRIVILEGE: &str = "42501";
    let (text, code) = (error.to_string(), error.as_database_error().and_then(|error| error.code()));
    if code.as_deref() == Some(INSUFFICIENT_PRIVILEGE) {
        "; have an administrator make this user the database's owner, with: ALTER DATABASE NAME OWNER TO USER"
    } else if text.contains("extra_float_digits") {
        "; in pgbouncer.ini, set: ignore_startup_parameters = extra_float_digits"
    } else if text.contains("invalid peer certificate") {
        "; use a host name that is in the server's certificate, and give its authority's as sslrootcert=FILE in the URL"
    } else {
        ""
    }
}

pub(super) const SQLITE_BUSY: u8 = 5;
pub(super) const SQLITE_CORRUPT: u8 = 11;
pub(super) const SQLITE_NOTADB: u8 = 26;

impl Fault {
    /// Whether the database is only locked or out of reach, so that the same write may succeed later.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Gone | Self::Slow | Self::Connect(_) => true,
            Self::Sql(sqlx::Error::Io(_) | sqlx::Error::Tls(_)) => true,
            Self::Sql(sqlx::Error::Database(error)) => match self.sqlite_code() {
                Some(code) => code == SQLITE_BUSY,
                None => {
                    // A lost connection, a deadlock, a lock timeout, a shutdown, and a standby or idle session.
                    let state = error.code().unwrap_or_default();
                    ["08", "40", "55P03", "57P", "25"].iter().any(|class| state.starts_with(class))
                }
            },
            _ => false,
        }
    }

    /// SQLite's primary result code, which is the low byte of its extended one.
    pub fn sqlite_code(&self) -> Option<u8> {
        let (Self::Sql(error) | Self::Connect(error)) = self else { return None };
        let error = error.as_database_error()?;
        error.try_downcast_ref::<sqlx::sqlite::SqliteError>()?;
        Some(error.code()?.parse::<u32>().ok()?.to_le_bytes()[0])
    }
}
