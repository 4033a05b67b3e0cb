//! Flags and subcommands. The doc comments here are the text of `--help`.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use ipnet::IpNet;

use super::QUERY_TERMS;
use super::check::CheckArguments;
use super::output::Failure;
use super::word_list::{ListArguments, explain};
use crate::library::{Library, read_list};
use crate::lists::ListError;
use crate::screen::Style;
use crate::server::{Config, Listen};
use crate::services::store::Database;

const EXAMPLES: &str = "\
Examples:
  wordhall                          Serve, then play with: nc localhost 4000
  wordhall --listen 0.0.0.0:4000    Let other machines connect
  wordhall --words spelling.csv     Serve your own words
  wordhall check spelling.csv       See how that list is read
  wordhall play                     Play here, with no server
  wordhall find '?a??i??'           Fill a crossword slot
  wordhall best _app_ not et        Choose the next hangman letter";

/// Hangman, Hello Word and a word finder, for anyone with netcat or telnet.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: ServeArguments,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run the server (the default)
    Serve(ServeArguments),
    /// Play in this terminal, with no server
    Play(GameArguments),
    /// Print the words that fit a query, commonest first
    #[command(after_help = QUERY_TERMS)]
    Find(LookupArguments),
    /// Print the best next letter for a hangman board
    #[command(after_help = QUERY_TERMS)]
    Best(LookupArguments),
    /// Show how a word list is read
    Check(CheckArguments),
    /// Print a class's results as CSV; reads its host key on stdin
    Export(DatabaseArgument),
}

#[derive(Debug, Args)]
pub struct DatabaseArgument {
    /// Where records and classes are kept: a file, a postgres:// URL, or none
    /// [default: wordhall.db in your data folder]
    #[arg(long, value_name = "PATH", env = "WORDHALL_DATABASE", hide_env_values = true)]
    database: Option<Database>,
}

impl DatabaseArgument {
    pub fn database(&self) -> Database {
        self.database.clone().unwrap_or_default()
    }
}

#[derive(Debug, Args)]
pub struct LookupArguments {
    /// The terms, such as: _app_ not et
    #[arg(required = true)]
    pub query: Vec<String>,
    #[command(flatten)]
    pub dictionary: DictionaryArgument,
}

#[derive(Debug, Args)]
pub struct DictionaryArgument {
    /// The words that find, best and evil know, one a line [default: built in]
    #[arg(long, value_name = "FILE", env = "WORDHALL_DICTIONARY")]
    dictionary: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct GameArguments {
    #[command(flatten)]
    pub list: ListArguments,
    #[command(flatten)]
    dictionary: DictionaryArgument,
    /// Deal the same words on every run [default: random]
    #[arg(long, value_name = "N", env = "WORDHALL_SEED")]
    pub seed: Option<u64>,
    /// The style to start in: plain, color, spoken or json
    #[arg(long, env = "WORDHALL_STYLE")]
    pub style: Option<Style>,
}

#[derive(Debug, Args)]
pub struct ServeArguments {
    /// An address and port, or a port on both loopbacks; repeatable
    #[arg(long, value_name = "ADDR", env = "WORDHALL_LISTEN", value_delimiter = ',', default_value = "4000")]
    #[arg(value_parser = |text: &str| text.trim().parse::<Listen>())]
    pub listen: Vec<Listen>,
    #[command(flatten)]
    pub game: GameArguments,
    #[command(flatten)]
    pub database: DatabaseArgument,
    /// Connections at once; 0 for no limit
    #[arg(long, value_name = "N", env = "WORDHALL_MAX_CONNECTIONS")]
    #[arg(default_value_t = Config::default().max_connections)]
    max_connections: usize,
    /// Connections at once from one address or IPv6 /64; 0 for no limit
    #[arg(long, value_name = "N", env = "WORDHALL_MAX_PER_ADDRESS")]
    #[arg(default_value_t = Config::default().max_per_address)]
    max_per_address: usize,
    /// Time allowed without a whole line; 0 for no limit
    #[arg(long, value_name = "SECONDS", env = "WORDHALL_IDLE_TIMEOUT")]
    #[arg(default_value_t = Config::default().idle_timeout.as_secs())]
    idle_timeout: u64,
    /// Lines a second from one connection, beyond which input waits; 0 for no limit
    #[arg(long, value_name = "N", env = "WORDHALL_RATE_LIMIT", default_value_t = Config::default().rate_limit)]
    rate_limit: u32,
    /// An address or CIDR range that must send a PROXY header; repeatable
    #[arg(long, value_name = "ADDR", env = "WORDHALL_TRUSTED_PROXY", value_delimiter = ',')]
    #[arg(value_parser = address_range)]
    trusted_proxy: Vec<IpNet>,
    /// How to log on stderr; RUST_LOG filters it
    #[arg(long, value_name = "FORMAT", env = "WORDHALL_LOG_FORMAT", default_value = "text")]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl DictionaryArgument {
    pub fn library(&self, warn: impl Fn(&str)) -> Result<Library, ListError> {
        match &self.dictionary {
            Some(path) => Library::embedded().with_dictionary(path, warn),
            None => Ok(Library::embedded()),
        }
    }
}

impl GameArguments {
    pub fn library(&self, warn: impl Fn(&str)) -> Result<Library, Failure> {
        let library = self.dictionary.library(&warn)?;
        if self.list.words.is_empty() {
            return Ok(library);
        }
        let secrets =
            read_list(&self.list.words, &self.list.options(), warn).map_err(|error| explain(&error))?;
        Ok(library.with_secrets(secrets))
    }
}

impl ServeArguments {
    pub fn config(&self) -> Config {
        Config {
            seed: self.game.seed,
            style: self.game.style.unwrap_or_default(),
            max_connections: self.max_connections,
            max_per_address: self.max_per_address,
            idle_timeout: Duration::from_secs(self.idle_timeout),
            rate_limit: self.rate_limit,
            trusted_proxies: self.trusted_proxy.clone(),
        }
    }
}

fn address_range(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = |_| text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    text.parse().or_else(single).map_err(|_| "give an IP address or a CIDR range, such as 10.0.0.0/8")
}
