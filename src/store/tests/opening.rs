//! Making, upgrading and refusing databases.

use std::fs;
use std::path::Path;
use std::sync::Barrier;

use sha2::{Digest, Sha256};
use sqlx::{Executor, query_scalar};

use super::support::{TestDatabase, key, new_player, new_players, wins};
use crate::records::Record;
use crate::store::backend::Location;
use crate::store::connections::Access;
use crate::store::schema::{LATEST, MIGRATIONS};
use crate::store::{Database, OpenError, Store, file};

on_both_engines!(
    instances_that_start_together_set_up_one_database,
    a_newer_schema_is_refused,
    reading_alone_makes_and_writes_nothing,
);

fn open_default(path: &Path) -> Result<Store, OpenError> {
    Store::at(Location::DefaultFile(Some(path.to_owned())), Access::ReadWrite)
}

/// SQLite's shared memory is left out: every reader writes in it, and it holds nothing that lasts.
fn assert_refused_untouched(test: &TestDatabase, cause: &str) {
    let lasting = || {
        let mut files = test.files();
        files.retain(|(path, _)| *path != file::beside(&test.path(), "-shm"));
        files
    };
    let before = lasting();
    let refusal = test.refusal();
    assert!(refusal.contains(cause) && refusal.contains(test.path().to_str().unwrap()), "{refusal}");
    assert_eq!(open_default(&test.path()).err().unwrap().to_string(), refusal);
    assert!(lasting() == before, "the files were changed");
}

async fn instances_that_start_together_set_up_one_database(test: TestDatabase) {
    let barrier = Barrier::new(4);
    let stores = std::thread::scope(|scope| {
        let start = || {
            barrier.wait();
            test.open()
        };
        [(); 4].map(|()| scope.spawn(start)).map(|thread| thread.join().unwrap())
    });
    let player = new_player(&stores[0], 1).await;
    for store in &stores {
        assert_eq!(wins(store, player).await, 0);
    }
}

async fn a_newer_schema_is_refused(test: TestDatabase) {
    test.open().close().await;
    test.execute("UPDATE wordhall_schema SET version = version + 1").await;
    let cause = format!("a newer Wordhall wrote it (schema {}, and this one knows {LATEST})", LATEST + 1);
    assert!(test.refusal().contains(&cause));
    if test.is_sqlite() {
        assert_refused_untouched(&test, &cause);
    }
}

async fn reading_alone_makes_and_writes_nothing(test: TestDatabase) {
    assert!(Store::open_to_read(test.database.clone()).is_err());
    assert_eq!(test.files(), []);
    assert!(Store::open_to_read(test.database.clone()).is_err());

    let writer = test.open();
    let player = new_player(&writer, 1).await;
    writer.close().await;
    let (before, reader) = (test.files(), Store::open_to_read(test.database.clone()).unwrap());
    assert_eq!(wins(&reader, player).await, 0);
    assert!(reader.forget_player(player).await.is_err());
    reader.close().await;
    assert!(test.files() == before);
}

/// Databases in use have had these already. To change the schema, add a migration.
#[test]
fn no_migration_is_ever_edited() {
    let fingerprint = |sql: &&str| u32::from_be_bytes(Sha256::digest(sql)[..4].try_into().unwrap());
    assert_eq!(
        MIGRATIONS.iter().map(fingerprint).collect::<Vec<_>>(),
        [
            0xbb58c30a, 0x2eddbee8, 0xab337459, 0x3343e279, 0x6a63098c, 0xed1b3e1e, 0x0b02a8cb, 0xefc997b5,
            0x909c6403
        ]
    );
}

#[tokio::test]
async fn a_file_that_is_no_database_is_refused() {
    for text in ["\n".to_owned(), "cat,a pet\n".to_owned(), "cat,a pet\n".repeat(1000)] {
        let test = TestDatabase::sqlite();
        fs::write(test.path(), text).unwrap();
        assert_refused_untouched(&test, "not a Wordhall database");
    }
    let test = TestDatabase::sqlite();
    fs::create_dir(test.path()).unwrap();
    assert!(test.refusal().contains("not a Wordhall database"));
}

#[tokio::test]
async fn another_programs_database_is_refused() {
    for sql in [
        "CREATE TABLE players (name TEXT)",
        "PRAGMA journal_mode = WAL; CREATE TABLE notes (note TEXT)",
        "PRAGMA application_id = 7",
    ] {
        let test = TestDatabase::sqlite();
        test.execute(sql).await;
        assert_refused_untouched(&test, "not a Wordhall database");
    }
}

#[tokio::test]
async fn the_log_that_another_program_left_in_a_crash_is_not_applied() {
    let (running, crashed) = (TestDatabase::sqlite(), TestDatabase::sqlite());
    let mut db = running.connect().await;
    db.execute("PRAGMA journal_mode = WAL; CREATE TABLE notes (note TEXT)").await.unwrap();
    for (path, bytes) in running.files() {
        fs::write(crashed.folder.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    assert_refused_untouched(&crashed, "not a Wordhall database");
}

#[tokio::test]
async fn a_damaged_file_is_refused() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    new_players(&store, 500).await;
    store.close().await;
    let whole = fs::read(test.path()).unwrap();
    let mut overwritten = whole.clone();
    overwritten[whole.len() - 4096..].fill(0x55);
    for damaged in [&whole[..whole.len() / 2], &overwritten] {
        fs::write(test.path(), damaged).unwrap();
        assert_refused_untouched(&test, "it is damaged");
    }
}

#[tokio::test]
async fn a_named_file_in_a_missing_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert!(Store::open(Database::Path(folder.path().join("missing/wordhall.db"))).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn a_file_is_in_wal_mode_and_is_whole_once_closed() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    wins(&store, new_player(&store, 1).await).await;
    store.close().await;
    assert_eq!(test.files().len(), 1);
    let mode: String =
        query_scalar("PRAGMA journal_mode").fetch_one(&mut test.connect().await).await.unwrap();
    assert_eq!(mode, "wal");
}

#[tokio::test]
async fn the_default_is_made_by_the_first_write_and_for_its_owner_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("share/wordhall/wordhall.db");
    let (store, other) = (open_default(&path).unwrap(), open_default(&path).unwrap());
    assert_eq!(other.load_player(key(1)).await, Ok(None));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);

    let player = new_player(&store, 1).await;
    assert!(store.is_lasting());
    assert_eq!(wins(&other, player).await, 0);
    #[cfg(unix)]
    for path in [&path, &file::beside(&path, "-wal"), &file::beside(&path, "-shm"), path.parent().unwrap()] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[tokio::test]
async fn two_instances_may_both_need_the_default_first() {
    for _ in 0..5 {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("wordhall/wordhall.db");
        let (one, other) = (open_default(&path).unwrap(), open_default(&path).unwrap());
        let commits =
            [one.create_player(key(1), Record::default()), other.create_player(key(2), Record::default())];
        assert_eq!(futures_util::future::join_all(commits).await, [Ok(()), Ok(())]);
        assert_eq!((wins(&one, key(2)).await, wins(&other, key(1)).await), (0, 0));
    }
}

#[tokio::test]
async fn a_default_that_cannot_be_made_gives_way_to_memory() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    for path in [Some(not_a_folder.path().join("wordhall/wordhall.db")), None] {
        let store = Store::at(Location::DefaultFile(path), Access::ReadWrite).unwrap();
        assert_eq!(wins(&store, new_player(&store, 1).await).await, 0);
        assert!(!store.is_lasting());
    }
}

#[test]
fn the_flag_names_a_file_a_url_or_none() {
    let parse = |text: &str| text.parse::<Database>().unwrap();
    assert_eq!(parse("none"), Database::None);
    assert_eq!(parse("./none"), Database::Path("./none".into()));
    let url = parse("postgresql://ann:p%40ss@db.example:5433/school?sslmode=require");
    assert_eq!(url.to_string(), "postgresql://ann@db.example:5433/school");
}

#[test]
fn no_error_shows_a_password() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for url in [
        format!("postgres://ann:sesame@{closed}/school"),
        format!("postgres://ann@{closed}/school?password=sesame"),
        format!("postgres://ann@{closed}/school?pasword=sesame"),
        format!("postgres://ann@{closed}/school&password=sesame"),
        format!("postgres://ann:sesame@{closed}/school?sslmode=sometimes"),
        format!("postgres://ann:open/sesame@{closed}/school"),
        format!("postgres://ann:1/sesame@{closed}/school"),
        format!("postgres://ann:1#sesame@{closed}/school"),
        format!("postgres://ann:open@sesame/@{closed}/school"),
        format!("postgres:/ann:sesame@{closed}/school"),
        format!("mysql://ann:sesame@{closed}/school"),
        "host=127.0.0.1 password=sesame".to_owned(),
    ] {
        let database: Database = url.parse().unwrap();
        let error = Store::open(database.clone()).err().unwrap();
        let shown = format!("{database} {database:?} {error} {error:?}");
        assert!(!shown.contains("sesame"), "{shown}");
    }
}
