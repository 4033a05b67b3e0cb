//! Setting PostgreSQL up: passwords, rights, encodings, TLS and a pooler.

use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::str::FromStr;

use sqlx::any::AnyConnectOptions;

use super::support::{TestDatabase, new_class, new_player, result, until};
use crate::records::ClassChange;
use crate::store::schema::migrate;
use crate::store::{Database, RoomId, Store};

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_refuses_a_wrong_password_without_showing_it() {
    let mut test = TestDatabase::postgres().await;
    test.database = Database::Url(format!("{}?password=sesame", test.url()));
    let refusal = test.refusal();
    assert!(refusal.contains("password authentication failed") && !refusal.contains("sesame"), "{refusal}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_is_shared_with_other_programs_unless_a_table_clashes() {
    let test = TestDatabase::postgres().await;
    test.execute("CREATE TABLE notes (note TEXT); CREATE TABLE players (name TEXT)").await;
    assert!(test.refusal().contains("\"players\" already exists"));
    assert_eq!(test.rows("pg_tables WHERE schemaname = 'public'").await, 2);
    test.execute("DROP TABLE players").await;
    new_player(&test.open(), 1).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_is_reached_over_tls_and_its_certificate_is_checked() {
    let test = TestDatabase::postgres().await;
    let open = |parameters: &str| Store::open(Database::Url(format!("{}?{parameters}", test.url())));
    let authority = std::env::var("TEST_POSTGRES_CA").unwrap();
    let verified = format!("sslmode=verify-full&sslrootcert={authority}");

    let store = open(&format!("{verified}&application_name=verified")).unwrap();
    new_player(&store, 1).await;
    let encrypted =
        "pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE ssl AND application_name = 'verified'";
    assert!(test.rows(encrypted).await > 0);

    // The certificate is for 127.0.0.1 alone, and from an authority that the system does not know.
    for parameters in ["sslmode=verify-full".to_owned(), format!("{verified}&host=localhost")] {
        let refusal = open(&parameters).err().unwrap().to_string();
        assert!(refusal.contains("certificate") && refusal.contains("sslrootcert=FILE"), "{refusal}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_that_is_not_utf_8_is_refused_unless_it_is_in_use_already() {
    let test = TestDatabase::postgres_with("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0").await;
    assert!(test.refusal().contains("its encoding is LATIN1"));
    migrate(&mut test.connect().await).await.unwrap();
    new_player(&test.open(), 1).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_user_who_may_not_make_tables_is_told_a_remedy_that_works() {
    let test = TestDatabase::postgres().await;
    let user = format!("user_{}", rand::random::<u32>());
    test.execute(format!("CREATE USER {user} PASSWORD 'sesame'")).await;
    let open = || Store::open(Database::Url(format!("{}?user={user}&password=sesame", test.url())));
    let refusal = open().err().unwrap().to_string();
    let (_, remedy) = refusal.split_once("with: ").expect(&refusal);
    test.execute(remedy.replace("NAME", test.url().rsplit('/').next().unwrap()).replace("USER", &user)).await;
    new_player(&open().unwrap(), 1).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn pgbouncer_works_with_the_setting_that_its_refusal_names() {
    let test = TestDatabase::postgres().await;
    let server = AnyConnectOptions::from_str(&test.url()).unwrap().database_url;
    let open_through_pooler = async |setting: &str| {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let ini = format!(
            "[databases]\npooled = host=127.0.0.1 port={} dbname={} user={} password={}\n[pgbouncer]\n\
            listen_addr = 127.0.0.1\nlisten_port = {}\nunix_socket_dir =\nauth_type = any\n{setting}\n",
            server.port().unwrap(),
            &server.path()[1..],
            server.username(),
            server.password().unwrap(),
            address.port()
        );
        let path = test.folder.path().join("pgbouncer.ini");
        std::fs::write(&path, ini).unwrap();
        let mut command = tokio::process::Command::new("pgbouncer");
        // PgBouncer refuses to run as root.
        if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
            command.arg("--user=postgres");
        }
        let pooler = command.arg(path).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
        until(async || tokio::net::TcpStream::connect(address).await.is_ok()).await;
        (Store::open(Database::Url(format!("postgres://wordhall@{address}/pooled"))), pooler)
    };
    let refusal = open_through_pooler("").await.0.err().unwrap().to_string();
    let (store, _pooler) = open_through_pooler(refusal.split_once("set: ").expect(&refusal).1).await;
    let store = store.unwrap();
    let id = new_class(&store, 1, &[]).await;
    let _lease = store.claim(RoomId::Class(id), Some("one.example:4000")).await.unwrap();
    assert!(store.change_class(id, ClassChange::Result(result(1, "Łukasz", "cat"))).await);
    assert_eq!(store.report(id, None).await.unwrap().pupils[0].name, "Łukasz");
}
