//! Several instances as one service. Leases run on the database's clock, so these tests take real time.

use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::browser::{Socket, block, request};
use crate::cluster::{Cluster, connect_from, visitor_from};
use crate::harness::after;
use crate::running::{Owned, PATIENCE, Running, ask, hear, read_past, say};

const ELSEWHERE: &str = "open elsewhere";
const TAKEOVER_TIME: Duration = Duration::from_secs(15);

/// The last headers of a request for a WebSocket.
const HANDSHAKE: &str = "Host: words.example.org\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// Gives the code and the host key.
fn open(host: &mut TcpStream, command: &str) -> (String, String) {
    let opened = ask(host, command, "Host key: ");
    (after("Room code: ", &opened).to_owned(), after("Host key: ", &opened).to_owned())
}

/// Asks until the room is no longer elsewhere.
fn join_when_free(player: &mut TcpStream, line: &str) {
    let started = Instant::now();
    while say(player, &format!("{line}\n")).contains(ELSEWHERE) {
        assert!(started.elapsed() < TAKEOVER_TIME, "it is still elsewhere");
        std::thread::sleep(Duration::from_millis(100));
    }
}

async fn pushed(socket: &mut Socket, code: &str) -> Value {
    loop {
        let object = tokio::time::timeout(PATIENCE, socket.next()).await.unwrap();
        if object["blocks"].as_array().unwrap().iter().any(|block| block["code"] == code) {
            return object;
        }
    }
}

/// The player and result in each row of the export.
async fn results(cluster: &Cluster, instance: usize, key: &str) -> Vec<String> {
    let line = format!("GET /class/results.csv?{}", cluster.query(instance));
    let response = request(cluster.page, &line, &format!("Authorization: Bearer {key}\r\n"), b"").await;
    assert_eq!(response.status, 200);
    let rows = response.body.lines().skip(1);
    rows.map(|row| row.split(',').skip(5).take(2).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn two_instances_on_one_file_do_not_both_open_a_class() {
    for advertise in [&[][..], &["--advertise", "one.example.org:4001"]] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hall.db");
        let database = ["--database", path.to_str().unwrap()];
        let (one, other) = (Running::start(&[&database, advertise].concat()), Running::start(&database));
        let (mut teacher, mut pupil) = (one.visitor(), other.visitor());
        let (code, key) = open(&mut teacher, "class");
        for typed in [&code, &key] {
            let reply = ask(&mut pupil, &format!("join {typed} Ann"), "> ");
            assert!(reply.contains(ELSEWHERE) && reply.ends_with("menu> "), "{reply}");
            assert_eq!(reply.contains("nc one.example.org 4001"), !advertise.is_empty());
        }
        drop(one);
        assert!(say(&mut pupil, &format!("join {code} Ann\n")).ends_with("room> "));
    }
}

#[tokio::test]
#[ignore = "needs haproxy and PostgreSQL"]
async fn players_who_arrive_at_both_instances_finish_one_round_together() {
    let cluster = Cluster::start().await;
    for (owner, other, command) in [(0, 1, "host Teacher"), (1, 0, "class Teacher")] {
        let mut host = cluster.visitor(owner);
        let (code, _) = open(&mut host, command);

        let refusal = ask(&mut cluster.visitor(other), &format!("join {code} Ann"), ELSEWHERE);
        let mut ann = visitor_from(10, after("\nnc ", &refusal).replace(' ', ":").parse().unwrap());
        ask(&mut ann, &format!("join {code} Ann"), "room> ");

        let refusal = cluster.browser(other).await.say(&format!("join {code} Bob")).await;
        assert_eq!(block(&refusal, "elsewhere")["address"], cluster.advertised[owner].to_string());
        let mut bob = cluster.browser(owner).await;
        block(&bob.say(&format!("join {code} Bob")).await, "room_joined");

        ask(&mut host, "deal", "room> ");
        hear(&mut ann, "hangman> ");
        pushed(&mut bob, "round_started").await;
        assert_eq!(block(&bob.say("otter").await, "outcome")["result"], "won");
        ask(&mut ann, "otter", "You won");
        let ended = pushed(&mut bob, "round_ended").await;
        let rows = block(&ended, "standings")["rows"].as_array().unwrap();
        assert_eq!((&rows[0]["player"], &rows[0]["status"]), (&"Bob".into(), &"solved".into()));
        let standings = hear(&mut host, "Standings");
        assert!(standings.split_once("Standings").unwrap().1.contains("Ann"), "{standings}");
    }
}

#[tokio::test]
#[ignore = "needs haproxy and PostgreSQL"]
async fn two_instances_asked_for_a_sleeping_class_at_once_open_it_once() {
    let cluster = Cluster::start().await;
    let mut teacher = cluster.visitor(0);
    let mut codes = Vec::new();
    for _ in 0..20 {
        codes.push(open(&mut teacher, "class").0);
        ask(&mut teacher, "leave", "menu> ");
    }
    // Writes keep their order, so once this one is in, every lease has been given up.
    ask(&mut teacher, "save", "Player key: ");

    for code in codes {
        let mut pupils = [0, 1].map(|instance| cluster.visitor(instance));
        for (pupil, name) in pupils.iter_mut().zip(["Ann", "Bob"]) {
            pupil.write_all(format!("join {code} {name}\n").as_bytes()).unwrap();
        }
        let replies = pupils.each_mut().map(|pupil| say(pupil, ""));
        let owner = replies.iter().position(|reply| reply.ends_with("room> ")).expect("nobody got in");
        let address = cluster.advertised[owner];
        let nc_line = format!("nc {} {}", address.ip(), address.port());
        assert!(replies[1 - owner].contains(&nc_line), "{replies:?}");
    }
}

#[tokio::test]
#[ignore = "needs haproxy and PostgreSQL"]
async fn when_its_owner_is_killed_a_class_opens_on_the_other_with_every_result() {
    let mut cluster = Cluster::start().await;
    let mut teacher = cluster.visitor(0);
    let (code, key) = open(&mut teacher, "class");
    let mut pupils = [(); 3].map(|()| cluster.visitor(0));
    for (pupil, name) in pupils.iter_mut().zip(["Ann", "Bob", "Cy"]) {
        ask(pupil, &format!("join {code} {name}"), "room> ");
        ask(pupil, "practice", "hangman> ");
        ask(pupil, "otter", "You won");
    }
    cluster.instances[0].process.0.kill().unwrap();
    cluster.instances[0].exit_code();
    let killed = Instant::now();

    // The dead instance's port and name lead to the other, even before a health check has failed.
    let (mut teacher, mut ann) = (cluster.visitor(0), cluster.browser(0).await);
    join_when_free(&mut teacher, &format!("join {key}"));
    assert!(killed.elapsed() < TAKEOVER_TIME);
    block(&ann.say(&format!("join {code} Ann")).await, "room_joined");
    assert!(ask(&mut teacher, "report", "otter").contains("Cy"));
    assert_eq!(results(&cluster, 0, &key).await, ["Ann won", "Bob won", "Cy won"]);
    for host in 10..20 {
        visitor_from(host, cluster.text);
    }
}

#[tokio::test]
#[ignore = "needs haproxy and PostgreSQL"]
async fn an_owner_that_has_lost_its_lease_stops_serving_the_class() {
    let cluster = Cluster::start().await;
    let (mut teacher, mut ann) = (cluster.visitor(0), cluster.visitor(0));
    let (code, key) = open(&mut teacher, "class");
    ask(&mut ann, &format!("join {code} Ann"), "room> ");
    ask(&mut ann, "practice", "hangman> ");
    let mut latecomer = cluster.visitor(0);

    cluster.instances[0].signal(&["STOP"]);
    let mut bob = cluster.visitor(1);
    join_when_free(&mut bob, &format!("join {code} Bob"));
    ask(&mut bob, "practice", "hangman> ");
    ask(&mut bob, "otter", "You won");
    // These lines are waiting for the old owner when it wakes.
    ann.write_all(b"otter\n").unwrap();
    latecomer.write_all(format!("join {code} Cy\n").as_bytes()).unwrap();
    cluster.instances[0].signal(&["CONT"]);

    for member in [&mut teacher, &mut ann] {
        let heard = hear(member, "can no longer hold the room");
        assert!(heard.ends_with("menu> ") && !heard.contains("You won"), "{heard}");
    }
    let reply = say(&mut latecomer, "");
    assert!(reply.contains(&format!(" {}", cluster.advertised[1].port())), "{reply}");
    assert_eq!(results(&cluster, 1, &key).await, ["Bob won"]);
}

#[tokio::test]
#[ignore = "needs haproxy and PostgreSQL"]
async fn a_list_is_taken_only_by_the_instance_that_has_the_class() {
    let cluster = Cluster::start().await;
    let mut teacher = cluster.visitor(1);
    let bearer = format!("Authorization: Bearer {}\r\n", open(&mut teacher, "class").1);
    let put = async |instance| {
        let line = format!("PUT /class/words?{}&columns=words", cluster.query(instance));
        request(cluster.page, &line, &bearer, b"heron").await
    };
    let refusal = put(0).await;
    assert_eq!(refusal.status, 409);
    assert_eq!(refusal.json()["address"], cluster.advertised[1].to_string());
    assert_eq!(put(1).await.status, 200);
    ask(&mut teacher, "start", "hangman> ");
    ask(&mut teacher, "heron", "You won");
}

#[tokio::test]
#[ignore = "needs haproxy and PostgreSQL"]
async fn records_work_anywhere_and_a_player_who_drops_comes_back_to_their_game() {
    let cluster = Cluster::start().await;
    for host in 10..20 {
        let mut player = visitor_from(host, cluster.text);
        let resume = format!("resume {}", after("Player key: ", &ask(&mut player, "save", "Player key: ")));
        for line in ["1", "otter", "yes", "t"] {
            ask(&mut player, line, "> ");
        }
        drop(player);
        assert!(ask(&mut visitor_from(host, cluster.text), &resume, "> ").contains("_ T T _ _"));
        for instance in [0, 1] {
            let mut browser = cluster.browser(instance).await;
            block(&browser.say(&resume).await, "resumed");
            assert_eq!(block(&browser.say("/stats").await, "stats")["wins"], 1);
        }
    }
}

#[tokio::test]
#[ignore = "needs haproxy and PostgreSQL"]
async fn the_logs_have_each_players_own_address_and_no_health_check_or_password() {
    let mut cluster = Cluster::start().await;
    for host in 10..40 {
        ask(&mut visitor_from(host, cluster.text), "save", "Player key: ");
    }
    let url = std::env::var("TEST_POSTGRES_URL").unwrap();
    let password = url.split([':', '@']).nth(2).unwrap();
    let mut connections = 0;
    for instance in [0, 1] {
        let mut browser = connect_from(40, cluster.page);
        let query = cluster.query(instance);
        write!(browser, "GET /ws?{query} HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n{HANDSHAKE}").unwrap();
        read_past(&mut browser, "welcome");
        drop(browser);

        let log = cluster.instances[instance].stop_and_read_log();
        assert!(log.contains("peer=127.0.0.40:0}: connected") && log.contains("link=\"telnet\""), "{log}");
        for unwanted in ["peer=127.0.0.1:", "192.0.2.1", "refused", password] {
            assert!(!log.contains(unwanted), "{log}");
        }
        connections += log.matches(": connected").count();
    }
    assert_eq!(connections, 32);
}

#[tokio::test]
#[ignore = "needs haproxy, PostgreSQL and netcat-openbsd"]
async fn a_script_gets_every_reply_and_netcat_exits_at_the_next_enter() {
    let cluster = Cluster::start().await;
    let mut script = cluster.visitor(0);
    script.write_all(format!("{}quit\n", "help\n".repeat(200)).as_bytes()).unwrap();
    script.shutdown(Shutdown::Write).unwrap();

    let (host, port) = (cluster.text.ip().to_string(), cluster.text.port().to_string());
    let mut command = Command::new("timeout");
    command.args([&PATIENCE.as_secs().to_string(), "nc.openbsd", &host, &port]);
    let mut nc = Owned(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let (mut keyboard, mut screen) = (nc.0.stdin.take().unwrap(), nc.0.stdout.take().unwrap());
    writeln!(keyboard, "quit").unwrap();
    read_past(&mut screen, "Goodbye!");
    // Longer than HAProxy's `timeout client-fin`, which must not cut off the script either.
    std::thread::sleep(Duration::from_secs(3));
    let _ = writeln!(keyboard);
    assert_ne!(nc.0.wait().unwrap().code(), Some(124), "nc did not exit");
    let replies = std::io::read_to_string(script).unwrap();
    assert_eq!((replies.matches("\nmenu> ").count(), replies.contains("Goodbye!")), (200, true));
}
