//! Databases that last for one test, and samples to put in them.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant, SystemTime};

use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, AssertSqlSafe, ConnectOptions, Connection, Executor, query_scalar};
use tempfile::TempDir;

use crate::protocol::Outcome;
use crate::records::{
    Change, ClassChange, ClassId, ClassResult, ClassSettings, KeyHash, Pupil, Record, ResultKind,
};
use crate::store::{Database, NewClass, Store, expiry, file};
use crate::words::scramble;

pub const WIN: Change = Change::Finished { outcome: Outcome::Won, misses: Some(1), has_guessed: true };

pub struct TestDatabase {
    pub database: Database,
    pub folder: TempDir,
}

impl TestDatabase {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { database: Database::Path(folder.path().join("a 100% odd? #name.db")), folder }
    }

    /// A new database in the cluster that `.ci/with-postgres` runs.
    pub async fn postgres() -> Self {
        Self::postgres_with("").await
    }

    pub async fn postgres_with(options: &str) -> Self {
        let url = std::env::var("TEST_POSTGRES_URL").expect("run this under .ci/with-postgres");
        let name = format!("test_{}", rand::random::<u64>());
        connect(&url)
            .await
            .execute(AssertSqlSafe(format!("CREATE DATABASE {name} {options}")))
            .await
            .unwrap();
        let mut url = AnyConnectOptions::from_str(&url).unwrap().database_url;
        url.set_path(&name);
        Self { database: Database::Url(url.into()), folder: tempfile::tempdir().unwrap() }
    }

    pub fn open(&self) -> Store {
        Store::open(self.database.clone()).unwrap()
    }

    pub fn refusal(&self) -> String {
        Store::open(self.database.clone()).err().expect("it was opened").to_string()
    }

    pub fn is_sqlite(&self) -> bool {
        matches!(self.database, Database::Path(_))
    }

    pub fn path(&self) -> PathBuf {
        let Database::Path(path) = &self.database else { panic!("it is not a file") };
        path.clone()
    }

    pub fn url(&self) -> String {
        match &self.database {
            Database::Url(url) => url.clone(),
            _ => file::url(&self.path(), "rwc"),
        }
    }

    /// A connection such as another program would make.
    pub async fn connect(&self) -> AnyConnection {
        connect(&self.url()).await
    }

    pub async fn execute(&self, sql: impl Into<String>) {
        let mut db = self.connect().await;
        db.execute(AssertSqlSafe(sql.into())).await.unwrap();
        db.close().await.unwrap();
    }

    pub async fn rows(&self, table: &str) -> i64 {
        let mut db = self.connect().await;
        let sql = AssertSqlSafe(format!("SELECT count(*) FROM {table}"));
        let rows = query_scalar(sql).fetch_one(&mut db).await.unwrap();
        db.close().await.unwrap();
        rows
    }

    /// Holds up every write to `table` until the connection is closed.
    pub async fn lock(&self, table: &str) -> AnyConnection {
        let mut db = self.connect().await;
        let sql = match self.is_sqlite() {
            true => "BEGIN IMMEDIATE".to_owned(),
            false => format!("BEGIN; LOCK TABLE {table} IN EXCLUSIVE MODE"),
        };
        db.execute(AssertSqlSafe(sql)).await.unwrap();
        db
    }

    /// Runs the present test again, in a process that is there to be killed. See [`victims_store`].
    pub fn start_victim(&self) -> Child {
        let database = if self.is_sqlite() { self.database.to_string() } else { self.url() };
        Command::new(std::env::current_exe().unwrap())
            .args([std::thread::current().name().unwrap(), "--exact", "--include-ignored", "--nocapture"])
            .env("TEST_VICTIM_DATABASE", database)
            .env("TMPDIR", self.folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Each file in the folder, with its bytes.
    pub fn files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> =
            paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect();
        files.sort();
        files
    }

    pub fn holds(&self, needle: &[u8]) -> bool {
        self.files().iter().any(|(_, bytes)| bytes.windows(needle.len()).any(|window| window == needle))
    }
}

/// In a process from [`TestDatabase::start_victim`], a store on the database of the test that started it.
pub fn victims_store() -> Option<Store> {
    let database = std::env::var("TEST_VICTIM_DATABASE").ok()?;
    Some(Store::open(database.parse().unwrap()).unwrap())
}

async fn connect(url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnectOptions::from_str(url).unwrap().connect().await.unwrap()
}

pub fn key(number: u32) -> KeyHash {
    KeyHash::of(&format!("KEY{number}"))
}

pub async fn new_player(store: &Store, number: u32) -> KeyHash {
    store.create_player(key(number), Record::default()).await.unwrap();
    key(number)
}

pub async fn new_players(store: &Store, count: u32) {
    for created in futures_util::future::join_all(
        (0..count).map(|number| store.create_player(key(number), Record::default())),
    )
    .await
    {
        created.unwrap();
    }
}

pub async fn wins(store: &Store, key: KeyHash) -> u32 {
    store.load_player(key).await.unwrap().unwrap().wins
}

pub async fn expire_after(store: &Store, days: u64) {
    expiry::expire(&store.core, SystemTime::now() + Duration::from_secs(days * 86_400)).await.unwrap();
}

/// Waits for something that the store's threads will bring about in real time.
pub async fn until(mut condition: impl AsyncFnMut() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(60);
    while !condition().await {
        assert!(Instant::now() < give_up, "it never happened");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// Waits for every queued write, however slow the machine is.
pub async fn settle(store: &Store) {
    until(async || store.load_player(KeyHash::of("nobody")).await.is_ok()).await;
}

/// Begins a statement that may select from `series`, whose `n` runs from 1 to `last`.
pub fn series(last: i64) -> String {
    format!("WITH RECURSIVE series (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < {last})")
}

pub fn settings() -> ClassSettings {
    ClassSettings { owner: "Mrs Patel".into(), game: "hangman".into(), ..ClassSettings::default() }
}

pub fn pupil(name: &str) -> Pupil {
    Pupil { key: name.to_uppercase(), name: name.into(), score: 0, points: 0 }
}

pub fn class(code: &str, key_number: u32) -> NewClass {
    NewClass { code: code.into(), key: key(key_number), settings: settings(), made_before: 0 }
}

/// Its code is `CODE` and its key `KEY`, each followed by `number`.
pub async fn new_class(store: &Store, number: u32, names: &[&str]) -> ClassId {
    let id = store.create_class(class(&format!("CODE{number}"), number)).await.unwrap();
    for name in names {
        assert!(store.change_class(id, ClassChange::Pupil(pupil(name))).await);
    }
    id
}

/// A round won with no miss, `number` seconds into 2026.
pub fn result(number: u32, name: &str, word: &str) -> ClassResult {
    ClassResult {
        id: scramble(u64::from(number) + 1).cast_signed(),
        time: SystemTime::UNIX_EPOCH + Duration::from_secs(1_767_225_600 + u64::from(number)),
        kind: ResultKind::Round,
        game: "spell".into(),
        topic: "Pets".into(),
        word: word.into(),
        pupil: pupil(name),
        outcome: Outcome::Won,
        misses: 0,
        seconds: 9,
        has_guessed: true,
        wrong_answers: Vec::new(),
    }
}

pub async fn add(store: &Store, id: ClassId, results: impl IntoIterator<Item = ClassResult>) {
    for result in results {
        store.change_class(id, ClassChange::Result(result));
    }
    settle(store).await;
}

pub async fn exported(store: &Store, id: ClassId) -> String {
    let (mut export, mut csv) = (store.export(id), String::new());
    while let Some(page) = export.next_page().await.unwrap() {
        csv += &page;
    }
    csv
}
