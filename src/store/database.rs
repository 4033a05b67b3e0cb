//! The value of `--database`.

use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use sqlx::any::AnyConnectOptions;
use sqlx::postgres::PgConnectOptions;

use super::error::Fault;

/// sqlx ignores any other, and logs its value, which may be a password under a misspelt name.
const PARAMETERS: [&str; 12] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];

/// Where records and classes are kept. Neither `Debug` nor `Display` shows a password.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Database {
    /// `wordhall.db` in `$STATE_DIRECTORY`, else in the user's data folder. It is made when first needed.
    #[default]
    Default,
    /// An SQLite file, which is made if it is missing.
    Path(PathBuf),
    /// A `postgres://` URL.
    Url(String),
    /// In memory, until the server stops.
    None,
}

/// Never fails, since an argument parser quotes what it refuses. A bad URL is refused when it is opened.
impl FromStr for Database {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        // A mistyped URL must not become a file that is named after its password.
        let lower = text.to_ascii_lowercase();
        let is_url = ["://", "postgres:", "postgresql:", "password="].iter().any(|sign| lower.contains(sign));
        Ok(match lower.as_str() {
            "none" => Self::None,
            _ if is_url => Self::Url(text.to_owned()),
            _ => Self::Path(text.into()),
        })
    }
}

impl fmt::Display for Database {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Default => formatter.write_str("default"),
            Self::Path(path) => path.display().fmt(formatter),
            Self::Url(url) => match parse_url(url) {
                Ok(options) => formatter.write_str(&without_password(&options)),
                Err(_) => formatter.write_str("URL"),
            },
            Self::None => formatter.write_str("none"),
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Database").field(&self.to_string()).finish()
    }
}

pub(super) fn parse_url(text: &str) -> Result<AnyConnectOptions, Fault> {
    const MALFORMED: &str = "write it as postgres://USER:PASSWORD@HOST:PORT/NAME, with any @ / ? # or % in \
        the password percent-encoded";
    const UNKNOWN: &str = "it has an unknown parameter; the known ones are sslmode, sslrootcert, sslcert, \
        sslkey, host, hostaddr, port, dbname, user, password, application_name and options";

    let Ok(options) = AnyConnectOptions::from_str(text) else { return Err(Fault::BadUrl(MALFORMED)) };
    let url = &options.database_url;
    // A bare / ? or # ends the password early, and its parts would be shown as the host and the name.
    let late_parts = [url.path(), url.query().unwrap_or_default(), url.fragment().unwrap_or_default()];
    let has_stray_password = late_parts.iter().any(|part| part.contains('@'))
        || url.path().contains('=')
        || url.host_str().is_some_and(|host| host.contains('='));
    if !["postgres", "postgresql"].contains(&url.scheme()) || !url.has_authority() || has_stray_password {
        return Err(Fault::BadUrl(MALFORMED));
    }
    if url.query_pairs().any(|(name, _)| !PARAMETERS.contains(&name.as_ref())) {
        return Err(Fault::BadUrl(UNKNOWN));
    }
    Ok(options)
}

/// The host and port, or the socket's folder, that sqlx will connect to. They may come from the URL's parameters or
/// from `PGHOST`, so the URL's own host is not enough.
pub(super) fn host(options: &AnyConnectOptions) -> Option<String> {
    let options = PgConnectOptions::try_from(options).ok()?;
    Some(match options.get_socket() {
        Some(folder) => folder.display().to_string(),
        None => format!("{}:{}", options.get_host(), options.get_port()),
    })
}

/// Without its parameters too, since one of them can be the password.
pub(super) fn without_password(options: &AnyConnectOptions) -> String {
    let mut url = options.database_url.clone();
    // This fails only for a URL with no host, which has no place for a password.
    let _ = url.set_password(None);
    url.set_query(None);
    url.set_fragment(None);
    url.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_host_is_the_one_that_is_connected_to() {
        for (url, expected) in [
            ("postgres://ann:hunter2@db.example:6432/hall", "db.example:6432"),
            ("postgres:///hall?host=db.example&port=5433&password=hunter2", "db.example:5433"),
            ("postgres:///hall?host=/run/postgresql", "/run/postgresql"),
        ] {
            assert_eq!(host(&parse_url(url).unwrap()).as_deref(), Some(expected));
        }
    }
}
