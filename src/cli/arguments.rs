//! Flags and subcommands. The doc comments here are the text of `--help`.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ContextValue;
use clap::{Args, Parser, Subcommand, ValueEnum};
use ipnet::IpNet;

use super::QUERY_TERMS;
use super::check::CheckArguments;
use super::output::Failure;
use super::word_list::{ListArguments, explain};
use crate::library::{Library, read_list};
use crate::lists::ListError;
use crate::protocol::Style;
use crate::server::{Config, Listen, PublicUrl, READER_SUBCOMMAND};
use crate::store::Database;

const TEXT_PORT: u16 = 4000;
const PAGE_PORT: u16 = 4080;

const EXAMPLES: &str = "\
Examples:
  wordhall                          Serve: nc localhost 4000, or http://localhost:4080
  wordhall classroom                Serve a class from this computer
  wordhall --listen 0.0.0.0:4000    Let other machines connect with nc
  wordhall --web 0.0.0.0:4080       Let other machines use the page
  wordhall --words spelling.csv     Serve your own words
  wordhall check spelling.csv       See how that list is read
  wordhall play                     Play here, with no server
  wordhall find '?a??i??'           Fill a crossword slot
  wordhall best _app_ not et        Choose the next hangman letter";

/// Hangman, Hello Word and a word finder, for anyone with netcat, telnet or a browser.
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
    /// Serve the page to a class on this computer's network, and open it in your browser
    #[command(mut_arg("listen", |flag| flag.help("Where pupils with nc or telnet connect [default: nowhere]")))]
    #[command(mut_arg("web", |flag| flag.help("Where the page is served [default: 0.0.0.0:4080]")))]
    #[command(mut_arg("no_public", |flag| flag.hide(true)))]
    Classroom(ServeArguments),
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
    /// Print a class's results as CSV; reads its host key or key file on stdin
    Export(DatabaseArgument),
    /// Print the notices of Wordhall, its word lists and the code that it uses
    #[command(alias = "licenses")]
    Licences,
    /// Read one uploaded list for the server that started this process
    #[command(name = READER_SUBCOMMAND, hide = true)]
    ReadUpload,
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
    /// The words that find, best and evil know, one a line, as WORD or WORD;SCORE [default: built in]
    #[arg(long, value_name = "FILE", env = "WORDHALL_DICTIONARY")]
    dictionary: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct GameArguments {
    #[command(flatten)]
    pub list: ListArguments,
    #[command(flatten)]
    dictionary: DictionaryArgument,
    /// The wheel's phrases, as a word list whose topics are the categories [default: built in]
    #[arg(long, value_name = "FILE", env = "WORDHALL_PUZZLES")]
    puzzles: Option<PathBuf>,
    /// Deal the same words on every run [default: random]
    #[arg(long, value_name = "N", env = "WORDHALL_SEED")]
    pub seed: Option<u64>,
    /// The style to start in: plain, color, spoken or json
    #[arg(long, env = "WORDHALL_STYLE")]
    pub style: Option<Style>,
}

#[derive(Debug, Args)]
pub struct ServeArguments {
    /// An address and port, or a port on both loopbacks; repeatable [default: 4000]
    #[arg(long, value_name = "ADDR", env = "WORDHALL_LISTEN", value_delimiter = ',', value_parser = address)]
    listen: Vec<Listen>,
    /// The same for the page, or none [default: 4080, unless --listen is given]
    #[arg(long, value_name = "ADDR", env = "WORDHALL_WEB", value_delimiter = ',', value_parser = address_or_none)]
    web: Vec<Web>,
    /// What join links start with [default: an address that the page is on]
    #[arg(long, value_name = "URL", env = "WORDHALL_PUBLIC_URL")]
    public_url: Option<PublicUrl>,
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
    /// Turn off public tables, at which strangers play together
    #[arg(long, env = "WORDHALL_NO_PUBLIC", value_parser = clap::builder::BoolishValueParser::new())]
    no_public: bool,
    /// An address or CIDR range that must send a PROXY header; repeatable
    #[arg(long, value_name = "ADDR", env = "WORDHALL_TRUSTED_PROXY", value_delimiter = ',')]
    #[arg(value_parser = address_range)]
    trusted_proxy: Vec<IpNet>,
    /// This instance's own public address, when several share a database
    #[arg(long, value_name = "HOST:PORT", env = "WORDHALL_ADVERTISE", value_parser = host_and_port)]
    advertise: Option<String>,
    /// Where to serve /metrics for Prometheus [default: nowhere]
    #[arg(long, value_name = "ADDR", env = "WORDHALL_METRICS", value_delimiter = ',', value_parser = address)]
    pub metrics: Vec<Listen>,
    /// How to log on stderr; RUST_LOG filters it
    #[arg(long, value_name = "FORMAT", env = "WORDHALL_LOG_FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    #[arg(skip)]
    is_classroom: bool,
}

/// One value of `--web`.
#[derive(Clone, Copy, Debug)]
struct Web(Option<Listen>);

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
        let mut library = self.dictionary.library(&warn)?;
        if let Some(path) = &self.puzzles {
            library = library.with_puzzles(path, &warn)?;
        }
        if self.list.words.is_empty() {
            return Ok(library);
        }
        let secrets =
            read_list(&self.list.words, &self.list.options(), warn).map_err(|error| explain(&error))?;
        Ok(library.with_secrets(secrets))
    }
}

impl ServeArguments {
    /// The same flags with a classroom's defaults: the page on every network, no text port and no public tables.
    pub fn for_classroom(mut self) -> Self {
        if self.web.is_empty() {
            self.web.push(Web(Some(Listen::Address((Ipv4Addr::UNSPECIFIED, PAGE_PORT).into()))));
        }
        Self { no_public: true, is_classroom: true, ..self }
    }

    pub fn listen(&self) -> Vec<Listen> {
        if self.listen.is_empty() && !self.is_classroom {
            vec![Listen::Port(TEXT_PORT)]
        } else {
            self.listen.clone()
        }
    }

    /// With neither flag. Whoever chose an address for the games has not asked for a second port.
    pub fn has_default_page(&self) -> bool {
        self.listen.is_empty() && self.web.is_empty()
    }

    pub fn web(&self) -> Vec<Listen> {
        if self.has_default_page() {
            vec![Listen::Port(PAGE_PORT)]
        } else {
            self.web.iter().filter_map(|web| web.0).collect()
        }
    }

    pub fn config(&self) -> Config {
        Config {
            seed: self.game.seed,
            style: self.game.style.unwrap_or_default(),
            max_connections: self.max_connections,
            max_per_address: self.max_per_address,
            idle_timeout: Duration::from_secs(self.idle_timeout),
            rate_limit: self.rate_limit,
            public_tables: !self.no_public,
            trusted_proxies: self.trusted_proxy.clone(),
            public_url: self.public_url.clone(),
            advertise: self.advertise.clone(),
            upload_reader: own_program(),
        }
    }
}

/// A path that runs this program again. Linux has one that still leads to the running version after an
/// upgrade has replaced or deleted its file.
fn own_program() -> Option<PathBuf> {
    let running = PathBuf::from("/proc/self/exe");
    // Elsewhere that path is nothing special. Under Wine it is Wine itself.
    if cfg!(target_os = "linux") && running.exists() { Some(running) } else { std::env::current_exe().ok() }
}

/// A usage error quotes what it refuses, which may be a database URL that has lost its flag.
pub fn hide_passwords(mut error: clap::Error) -> clap::Error {
    let quoted: Vec<_> = error.context().map(|(kind, value)| (kind, value.to_string())).collect();
    for (kind, text) in quoted {
        let is_url = matches!(text.parse(), Ok(Database::Url(_)));
        if is_url && (text.contains('@') || text.contains("password=")) {
            error.insert(kind, ContextValue::String("<a URL with a password>".to_owned()));
        }
    }
    error
}

fn address(text: &str) -> Result<Listen, &'static str> {
    text.trim().parse()
}

fn address_or_none(text: &str) -> Result<Web, &'static str> {
    Ok(Web(if text.trim() == "none" { None } else { Some(address(text)?) }))
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    let is_host = |host: &str| {
        (1..=253).contains(&host.len())
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte))
    };
    match text.trim().rsplit_once(':') {
        Some((host, port)) if is_host(host) && port.parse::<u16>().is_ok() => Ok(text.trim().to_owned()),
        _ => Err("give the host and port that players would type, such as one.example.org:4001"),
    }
}

fn address_range(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = |_| text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    text.parse().or_else(single).map_err(|_| "give an IP address or a CIDR range, such as 10.0.0.0/8")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(flags: &str) -> ServeArguments {
        Arguments::try_parse_from(["wordhall"].into_iter().chain(flags.split_whitespace())).unwrap().serve
    }

    #[test]
    fn the_page_is_on_4080_only_with_neither_flag() {
        let expectations: [(&str, u16, &[u16]); 6] = [
            ("", 4000, &[4080]),
            ("--listen 4000", 4000, &[]),
            ("--web none", 4000, &[]),
            ("--web 4080", 4000, &[4080]),
            ("--listen 1 --web 2 --web 3", 1, &[2, 3]),
            ("--listen 1 --web none", 1, &[]),
        ];
        for (flags, text_port, page_ports) in expectations {
            let arguments = parse(flags);
            assert_eq!(arguments.listen(), [Listen::Port(text_port)], "{flags}");
            assert_eq!(arguments.web(), page_ports.iter().copied().map(Listen::Port).collect::<Vec<_>>());
            // Only a port that nobody asked for may be busy.
            assert_eq!(arguments.has_default_page(), flags.is_empty(), "{flags}");
        }
    }

    #[test]
    fn a_classroom_has_the_page_on_every_network_and_nothing_else_unless_asked() {
        let plain = parse("").for_classroom();
        assert_eq!((plain.listen(), plain.web()), (vec![], vec!["0.0.0.0:4080".parse().unwrap()]));
        assert!(!plain.config().public_tables && !plain.has_default_page());
        let chosen = parse("--listen 1 --web 2").for_classroom();
        assert_eq!((chosen.listen(), chosen.web()), (vec![Listen::Port(1)], vec![Listen::Port(2)]));
    }

    #[test]
    fn only_a_host_and_port_can_be_advertised() {
        for text in ["one.example.org:4001", "192.0.2.1:23", "[2001:db8::1]:4001"] {
            assert_eq!(host_and_port(text).as_deref(), Ok(text));
        }
        for text in ["4001", ":4001", "one", "one:70000", "one; two:4001", "http://one:4001"] {
            assert!(host_and_port(text).is_err(), "{text}");
        }
    }
}
