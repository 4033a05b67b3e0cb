//! The page's routes, a class's files and the metrics.

use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::browser::{Socket, request};
use crate::harness::{Client, Hall, after, log_text, pass, passing_time, settle};

#[tokio::test(start_paused = true)]
async fn the_page_is_served_under_a_strict_policy_and_a_join_link_tells_nothing() {
    let hall = Hall::start(|_| {});
    let get =
        async |path: &str, headers: &str| request(hall.page, &format!("GET {path}"), headers, b"").await;
    let page = get("/", "").await;
    assert!(
        page.status == 200
            && page.head.contains("text/html")
            && page.head.contains("content-security-policy: default-src 'none'; script-src 'self';")
    );
    let code = after("Room code: ", &hall.player().await.say("host").await).to_owned();
    for path in [format!("/j/{code}"), "/j/NOSUCH".to_owned()] {
        assert_eq!(get(&path, "").await.body, page.body);
    }
    assert_eq!(get("/", &format!("If-None-Match: {}\r\n", after("etag: ", &page.head))).await.status, 304);
    for (path, status) in
        [("/healthz", 200), ("/page/main.js", 200), ("/page/../mod.rs", 404), ("/metrics", 404), ("/ws", 426)]
    {
        assert_eq!(get(path, "").await.status, status, "{path}");
    }
}

/// The teacher, the code, and the header that authorises her.
pub async fn class(hall: &Hall) -> (Client, String, String) {
    let mut teacher = hall.player().await;
    let opened = teacher.say("class").await;
    (
        teacher,
        after("Room code: ", &opened).to_owned(),
        format!("Authorization: Bearer {}\r\n", after("Host key: ", &opened)),
    )
}

#[tokio::test(start_paused = true)]
async fn a_list_is_previewed_saved_played_and_put_back_and_the_results_are_exported() {
    let hall = Hall::start(|_| {});
    let (mut teacher, code, auth) = class(&hall).await;
    let list = "Unit,A,B\nHome,A long seat,sofa\n".as_bytes();
    let put = "PUT /class/words?columns=word%3DB,hint%3DA,topic%3DUnit";
    let preview = request(hall.page, &format!("{put}&preview=1"), &auth, list).await.json();
    assert_eq!(
        preview["entries"],
        json!([{ "word": "sofa", "hint": "A long seat", "topic": "Home", "also": [] }])
    );
    assert_eq!(preview["rows"], json!([["Unit", "A", "B"], ["Home", "A long seat", "sofa"]]));
    assert!(!teacher.say("topics").await.contains("Home"));
    assert_eq!(request(hall.page, put, &auth, list).await.status, 200);
    assert!(teacher.say("topics").await.contains("Home"));
    teacher.say("quit").await;

    let csv =
        request(hall.page, "GET /class/words", &auth, b"").await.body + "lamp,Gives light,Light,torch\n";
    let saved = request(hall.page, "PUT /class/words", &auth, csv.as_bytes()).await.json();
    assert_eq!(
        (&saved["entries"][0], &saved["entries"][1]["also"]),
        (&preview["entries"][0], &json!(["torch"]))
    );
    let mut pupil = hall.player().await;
    pupil.say(&format!("join {code} Zoë")).await;
    assert!(pupil.say("practice light").await.contains("Gives light"));
    pupil.say("lamp").await;
    let export = request(hall.page, "GET /class/results.csv", &auth, b"").await;
    assert!(
        export.body.starts_with("\u{feff}time,kind,")
            && export.body.contains(",practice,hangman,Light,lamp,Zoë,won,0,"),
        "{}",
        export.body
    );
    assert!(!log_text().contains("sofa") && !log_text().contains(after("Bearer ", &auth)));
}

#[tokio::test(start_paused = true)]
async fn a_list_in_json_is_saved_whole_or_not_at_all() {
    let hall = Hall::start(|_| {});
    let (_teacher, _, auth) = class(&hall).await;
    let put =
        async |body: &str| request(hall.page, "PUT /class/words?format=json", &auth, body.as_bytes()).await;
    let get = async |query: &str| request(hall.page, &format!("GET /class/words?{query}"), &auth, b"").await;
    assert_eq!(get("format=json").await.json(), json!({ "entries": [] }));

    let entries = json!([{ "word": "élève", "hint": "a;=b", "topic": "Week 1:", "also": ["pupil"] }]);
    assert_eq!(put(&json!({ "entries": entries }).to_string()).await.json()["entries"], entries);
    let flawed = put(r#"{"entries":[{"word":"hen"},{"word":"42"}]}"#).await;
    assert_eq!(
        (flawed.status, &flawed.json()["problems"]),
        (422, &json!([{ "entry": 1, "error": "the word has no letter to guess" }]))
    );
    assert_eq!([put(r#"{"entries":[]}"#).await.status, put("hen").await.status], [422, 400]);
    assert_eq!(get("format=json").await.json()["entries"], entries);

    let download = get("bom=1").await.body;
    assert_eq!(download, "\u{feff}word,hint,topic,also\r\nélève,\"a;\u{2060}=b\",Week 1:,pupil\r\n");
    assert_eq!(get("").await.body, download["\u{feff}".len()..]);
    let put_back = request(hall.page, "PUT /class/words", &auth, download.as_bytes()).await;
    assert_eq!(put_back.json()["entries"], entries);
}

#[tokio::test(start_paused = true)]
async fn a_download_that_is_larger_than_its_file_can_be_put_back() {
    let hall = Hall::start(|_| {});
    let (_teacher, _, auth) = class(&hall).await;
    // In Windows-1252, this dash takes one byte. In UTF-8 it takes three.
    let row = |number: usize| [format!("\nhen {number},A").as_bytes(), &[0x96; 199]].concat();
    let file = [b"word,hint".to_vec(), (0..4000).flat_map(row).collect()].concat();
    let saved = request(hall.page, "PUT /class/words", &auth, &file).await.json();
    for query in ["bom=1", "format=json"] {
        let download = request(hall.page, &format!("GET /class/words?{query}"), &auth, b"").await.bytes;
        assert!(download.len() > 2 << 20);
        let put_back = request(hall.page, &format!("PUT /class/words?{query}"), &auth, &download).await;
        assert!(put_back.json()["entries"] == saved["entries"], "{}", put_back.status);
    }
}

#[tokio::test(start_paused = true)]
async fn any_topic_can_be_listed_and_chosen_whatever_its_name_or_place() {
    let hall = Hall::start(|_| {});
    let (mut teacher, code, auth) = class(&hall).await;
    let days: String = (1..=148).map(|day| format!("day {day},Hint {day},Day {day}\n")).collect();
    let list = format!("word,hint,topic\n{days}rock,A stone,Hard\nevery,Each,all\n");
    assert_eq!(request(hall.page, "PUT /class/words", &auth, list.as_bytes()).await.status, 200);
    assert!(teacher.say("topics").await.contains("There are 50 more.\r\nFor the next, type: /topics 2"));
    let second = teacher.say("topics 2").await;
    assert!(
        second.contains("Topics: Day 101,") && second.contains("Hard,") && !second.contains("more."),
        "{second}"
    );

    let mut pupil = hall.player().await;
    pupil.say(&format!("join {code} Ada")).await;
    for (setting, request, hint) in [
        ("all", "", "Each"),
        ("hard", "", "A stone"),
        ("day 140", "hard \"\"", "Hint 140"),
        ("day 140", "hard", "A stone"),
    ] {
        teacher.pushes().await;
        teacher.say(&format!("topic {setting}")).await;
        pupil.pushes().await;
        let dealt = pupil.say(&format!("practice {request}")).await;
        assert!(dealt.contains(hint), "{setting}, {request}: {dealt}");
        pupil.say("/stop").await;
    }
    teacher.pushes().await;
    teacher.say("style json").await;
    for (line, topic) in [("report all", "\"all\""), ("report", "null"), ("topic \"\"", "null")] {
        let reply = teacher.say(line).await;
        assert!(reply.contains(&format!("\"topic\":{topic}")), "{line}: {reply}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_solver_says_that_it_cannot_help_with_a_classs_foreign_list() {
    let hall = Hall::start(|_| {});
    let (_teacher, code, bearer) = class(&hall).await;
    assert_eq!(request(hall.page, "PUT /class/words", &bearer, b"grenouille\noiseau\n").await.status, 200);
    let mut pupil = hall.player().await;
    pupil.say(&format!("join {code} Ada")).await;
    pupil.say("practice").await;
    let refusal = pupil.say("/best").await;
    assert!(refusal.contains("I only know my dictionary's words"), "{refusal}");
}

#[tokio::test(start_paused = true)]
async fn a_list_that_cannot_be_used_is_refused_with_its_rows_and_changes_nothing() {
    let hall = Hall::start(|_| {});
    let (_teacher, _, auth) = class(&hall).await;
    let word =
        |number: usize| number.to_string().bytes().map(|digit| char::from(digit + 49)).collect::<String>();
    let too_many: String = (10_000..15_001).map(|number| word(number) + "\n").collect();
    for (query, body, status, rows) in [
        ("", "", 422, 0),
        ("?columns=word%3DNope", "a,b\ncat,dog\n", 422, 2),
        ("?columns=nonsense", "cat\n", 400, 0),
        ("", &too_many, 413, 20),
        ("", &"cat\n".repeat(600_000), 413, 0),
    ] {
        let response = request(hall.page, &format!("PUT /class/words{query}"), &auth, body.as_bytes()).await;
        assert_eq!(
            (response.status, response.json()["rows"].as_array().unwrap().len()),
            (status, rows),
            "{}",
            response.body
        );
        assert!(response.json()["error"].is_string());
    }
    assert_eq!(request(hall.page, "GET /class/words", &auth, b"").await.body.trim(), "word,hint,topic,also");
}

#[tokio::test(start_paused = true)]
async fn only_the_host_key_opens_a_classs_files_and_wrong_ones_are_slow() {
    let hall = Hall::start(|_| {});
    let (_teacher, code, _) = class(&hall).await;
    for route in ["GET /class/words", "PUT /class/words", "GET /class/results.csv"] {
        assert_eq!(request(hall.page, route, "", b"").await.status, 401);
        let (before, auth) = (tokio::time::Instant::now(), format!("Authorization: Bearer {code}\r\n"));
        assert_eq!(passing_time(request(hall.page, route, &auth, b"")).await.status, 401);
        assert!(before.elapsed().as_millis() >= 250);
    }
}

#[tokio::test(start_paused = true)]
async fn slow_headers_and_bodies_time_out_within_30_seconds() {
    let hall = Hall::start(|_| {});
    let (_teacher, _, auth) = class(&hall).await;
    let mut clients = Vec::new();
    let body =
        format!("PUT /class/words HTTP/1.1\r\n{auth}Content-Length: 9\r\nExpect: 100-continue\r\n\r\n");
    for start in ["", "GET / HTTP/1.1\r\nHo", &body] {
        let mut client = Client(TcpStream::connect(hall.page).await.unwrap());
        client.send(start).await;
        clients.push(client);
    }
    clients[2].read_until(|bytes| bytes.ends_with(b"Continue\r\n\r\n")).await;
    pass(29_000).await;
    for mut client in clients {
        let rest = client.rest().await;
        assert!(rest.is_empty() || rest.contains(" 408 "), "{rest}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_request_is_answered_however_old_its_connection_is() {
    let hall = Hall::start(|_| {});
    let (_teacher, _, auth) = class(&hall).await;
    let mut client = Client(TcpStream::connect(hall.page).await.unwrap());
    for _ in 0..13 {
        client.send("GET /healthz HTTP/1.1\r\n\r\n").await;
        client.read_until(|bytes| bytes.ends_with(b"ok\n")).await;
        pass(9000).await;
    }
    let head = format!("{auth}Content-Length: 4\r\nExpect: 100-continue\r\nConnection: close\r\n");
    client.send(format!("PUT /class/words?preview=1 HTTP/1.1\r\n{head}\r\n")).await;
    client.read_until(|bytes| bytes.ends_with(b"Continue\r\n\r\n")).await;
    // The connection turns two minutes old while the file is on its way.
    pass(9000).await;
    client.send("hen\n").await;
    assert!(client.rest().await.starts_with("HTTP/1.1 200 "));
}

#[tokio::test(start_paused = true)]
async fn a_client_that_takes_no_responses_is_cut_off_after_two_minutes() {
    let hall = Hall::start(|config| config.rate_limit = 0);
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(1024).unwrap();
    let mut client = Client(socket.connect(hall.page).await.unwrap());
    client.send("GET /page/main.js HTTP/1.1\r\n\r\n".repeat(400)).await;
    for _ in 0..30 {
        pass(10_000).await;
    }
    let answered = client.rest().await.matches("HTTP/1.1 200 ").count();
    assert!(answered < 400, "{answered}");
}

/// The two tests that fill an address's allowance may run at once, and each holds both ends of its sockets.
fn allow_many_sockets() {
    let limit = rlimit::increase_nofile_limit(u64::MAX).unwrap();
    assert!(limit >= 10_000, "only {limit} files may be open");
}

#[tokio::test(start_paused = true)]
#[ignore = "needs 10,000 open files"]
async fn two_hundred_browsers_at_one_address_all_get_in_and_plain_http_is_still_bounded() {
    allow_many_sockets();
    let hall = Hall::start(|_| {});
    let (mut held, mut players) = (Vec::new(), Vec::new());
    for _ in 0..200 {
        for _ in 0..6 {
            held.push(TcpStream::connect(hall.page).await.unwrap());
        }
        players.push(Socket::player(hall.page).await);
    }
    while held.len() < 2048 {
        held.push(TcpStream::connect(hall.page).await.unwrap());
    }
    assert!(Client(TcpStream::connect(hall.page).await.unwrap()).rest().await.contains(" 503 "));
    assert_eq!(players[0].say("1").await["prompt"], "hangman");
    held[0].shutdown().await.unwrap();
    settle().await;
    assert_eq!(request(hall.page, "GET /healthz", "", b"").await.status, 200);
}

#[tokio::test(start_paused = true)]
#[ignore = "needs 10,000 open files"]
async fn behind_a_proxy_each_client_has_the_same_bound_on_its_requests() {
    allow_many_sockets();
    let hall = Hall::start(|config| config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()]);
    let mut held = Vec::new();
    // Wrong keys wait their turn, and the clock stands still. The first few may be answered.
    for _ in 0..2060 {
        let mut stream = TcpStream::connect(hall.page).await.unwrap();
        let head =
            "GET /class/words HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\nAuthorization: Bearer X\r\n\r\n";
        stream.write_all(head.as_bytes()).await.unwrap();
        held.push(stream);
    }
    assert!(Client(held.pop().unwrap()).rest().await.contains(" 503 "));
    assert_eq!(request(hall.page, "GET /healthz", "X-Forwarded-For: 192.0.2.2\r\n", b"").await.status, 200);
}

#[tokio::test(start_paused = true)]
async fn the_metrics_count_what_happened_and_name_nobody() {
    let hall = Hall::start(|config| (config.max_connections, config.rate_limit) = (3, 5));
    let (mut netcat, mut browser, mut dropped) =
        (hall.player().await, Socket::player(hall.page).await, hall.player().await);
    hall.connect().await.rest().await;
    let code = after("Room code: ", &netcat.say("host Zelda").await).to_owned();
    dropped.say_wrongly("join CCCCCC").await;
    dropped.say("hold").await;
    drop(dropped);
    for line in ["best _a_", "1", "otter", "score", "score"] {
        browser.say(line).await;
    }
    settle().await;
    let metrics = request(hall.metrics, "GET /metrics", "", b"").await.body;
    for line in [
        "connections{link=\"telnet\"} 1",
        "connections{link=\"websocket\"} 1",
        "rooms 1",
        "parked_visits 1",
        "games_total{game=\"hangman\",outcome=\"won\"} 1",
        "refused_total{reason=\"full\"} 1",
        "throttled_total 1",
        "wrong_codes_total 1",
        "search_wait_seconds_count 1",
        "store_failures_total 0",
        "dropped_log_lines_total 0",
    ] {
        assert!(metrics.contains(&format!("\nwordhall_{line}\n")), "{line} in {metrics}");
    }
    assert!([&code, "Zelda", "127.0.0.1"].iter().all(|private| !metrics.contains(private)));
}
