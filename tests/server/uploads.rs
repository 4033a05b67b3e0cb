//! The limits on reading an upload, in a reader process and without one.

use std::net::SocketAddr;

use crate::browser::{Response, request};
use crate::harness::{Hall, logged};
use crate::http::class;
use crate::workbooks::Workbook;

async fn upload(page: SocketAddr, auth: &str, file: &[u8]) -> Response {
    request(page, "PUT /class/words", auth, file).await
}

fn assert_too_complex(response: &Response) {
    assert_eq!(response.status, 413, "{}", response.body);
    assert!(response.body.contains("too much time or memory"), "{}", response.body);
}

#[tokio::test(start_paused = true)]
async fn without_a_reader_styles_are_left_out_and_a_costly_workbook_is_refused() {
    let hall = Hall::start(|_| {});
    let (_teacher, _, auth) = class(&hall).await;
    for workbook in
        [Workbook::ordinary(), Workbook::with_long_font_name(), Workbook::with_long_number_format()]
    {
        let entry = upload(hall.page, &auth, &workbook.bytes()).await.json()["entries"][0].take();
        assert_eq!((&entry["word"], &entry["hint"]), (&"hen".into(), &"45000".into()));
    }
    assert_too_complex(
        &upload(hall.page, &auth, &Workbook::with_one_sheet_named_100_times(2_000_000).bytes()).await,
    );
    let large =
        upload(hall.page, &auth, &Workbook { picture: 3 << 20, ..Workbook::ordinary() }.bytes()).await;
    assert!(large.status == 413 && large.body.contains("unpacked, over 2 MiB"), "{}", large.body);
}

#[tokio::test(start_paused = true)]
async fn a_missing_reader_is_the_servers_fault_and_is_logged() {
    let folder = tempfile::tempdir().unwrap();
    let hall = Hall::start(|config| config.upload_reader = Some(folder.path().join("missing")));
    let (_teacher, _, auth) = class(&hall).await;
    assert_eq!(upload(hall.page, &auth, b"hen\n").await.status, 503);
    assert_eq!(logged("refused", "/fields/reason"), ["upload_reader_failed"]);
}

#[cfg(unix)]
mod with_the_binary {
    use std::process::{Command, Stdio};

    use super::*;
    use crate::harness::after;
    use crate::running::{Owned, Running, WORDHALL, ask};

    /// Returns the server, its page's address, and the header that authorises a class's teacher.
    fn serve_a_class(command: &mut Command) -> (Running, SocketAddr, String) {
        let mut server = Running::through(command.env_remove("RUST_LOG"), &["--web", "127.0.0.1:0"]);
        let opened = ask(&mut server.visitor(), "class", "Host key: ");
        let page = server.page_address();
        (server, page, format!("Authorization: Bearer {}\r\n", after("Host key: ", &opened)))
    }

    #[tokio::test]
    async fn costly_workbooks_are_refused_and_a_large_one_is_then_read_with_its_styles() {
        let (mut server, page, auth) = serve_a_class(&mut Command::new(WORDHALL));
        for workbook in [
            Workbook::with_long_font_name(),
            Workbook::with_long_number_format(),
            Workbook::with_one_sheet_named_100_times(8_000_000),
        ] {
            assert_too_complex(&upload(page, &auth, &workbook.bytes()).await);
        }
        let large = Workbook { picture: 3 << 20, ..Workbook::ordinary() };
        assert_eq!(upload(page, &auth, &large.bytes()).await.json()["entries"][0]["hint"], "2023-03-15");
        assert!(request(page, "GET /class/words", &auth, b"").await.body.contains("hen,2023-03-15"));
        assert_eq!(server.stop_and_read_log().matches("upload_too_complex").count(), 3);
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn uploads_are_still_read_after_an_upgrade_has_replaced_the_program() {
        let folder = tempfile::tempdir_in(std::path::Path::new(WORDHALL).parent().unwrap()).unwrap();
        let program = folder.path().join("wordhall");
        std::fs::hard_link(WORDHALL, &program).unwrap();
        let (_server, page, auth) = serve_a_class(&mut Command::new(&program));
        std::fs::remove_file(&program).unwrap();
        std::fs::write(&program, "another version").unwrap();
        assert_eq!(upload(page, &auth, b"hen\n").await.status, 200);
    }

    #[test]
    fn a_reader_that_nobody_stops_ends_itself() {
        let mut reader =
            Owned(Command::new(WORDHALL).arg("read-upload").stdin(Stdio::piped()).spawn().unwrap());
        let _never_closed = reader.0.stdin.take();
        assert_eq!(reader.0.wait().unwrap().code(), Some(3));
    }
}

#[cfg(unix)]
mod with_a_reader_that_hangs {
    use std::path::Path;
    use std::process::Command;

    use tempfile::TempDir;
    use tokio::io::AsyncReadExt;
    use tokio::net::unix::pipe;
    use tokio::task::JoinHandle;

    use super::*;
    use crate::harness::pass;

    /// A reader that hangs, with the named pipe `alive` open, if a file `hang` is beside it.
    const READER: &str = r#"#!/bin/sh
        cd "${0%/*}"
        [ -e hang ] || exec ./wordhall "$@"
        exec 3> alive
        echo >&3
        exec sleep 600"#;

    fn start() -> (Hall, TempDir) {
        let folder = tempfile::tempdir().unwrap();
        // Another process writes the script. Linux would refuse to run it if a thread of this one
        // forked while it was open.
        let install = r#"echo "$0" > reader && chmod +x reader && mkfifo alive && ln -s "$1" wordhall"#;
        let mut shell = Command::new("sh");
        shell.args(["-c", install, READER, crate::running::WORDHALL]).current_dir(&folder);
        assert!(shell.status().unwrap().success());
        (Hall::start(|config| config.upload_reader = Some(folder.path().join("reader"))), folder)
    }

    /// Returns once the reader hangs, with the request and a pipe that ends when the reader does.
    async fn hang(hall: &Hall, folder: &Path, auth: String) -> (JoinHandle<Response>, pipe::Receiver) {
        std::fs::write(folder.join("hang"), "").unwrap();
        let mut alive = pipe::OpenOptions::new().open_receiver(folder.join("alive")).unwrap();
        let page = hall.page;
        let response = tokio::spawn(async move { upload(page, &auth, b"owl\n").await });
        alive.read_u8().await.unwrap();
        (response, alive)
    }

    #[tokio::test(start_paused = true)]
    async fn a_class_opens_meanwhile_and_the_reader_is_killed_within_three_seconds() {
        let (hall, folder) = start();
        let (mut teacher, code, auth) = class(&hall).await;
        assert_eq!(upload(hall.page, &auth, b"hen: Lays eggs\n").await.status, 200);
        teacher.say("quit").await;
        // The empty room closes, so that joining has to load the list again.
        pass(3_600_000).await;

        let (response, mut alive) = hang(&hall, folder.path(), auth).await;
        let mut pupil = hall.player().await;
        pupil.say(&format!("join {code} Ada")).await;
        assert!(pupil.say("practice").await.contains("Lays eggs"));
        assert_eq!(logged("entered room", "/fields/room"), [1, 2]);
        assert!(!response.is_finished());

        pass(2999).await;
        assert_too_complex(&response.await.unwrap());
        assert_eq!(alive.read(&mut [0]).await.unwrap(), 0);
    }

    #[tokio::test(start_paused = true)]
    async fn the_reader_is_killed_at_once_when_its_client_goes_away() {
        let (hall, folder) = start();
        let (_teacher, _, auth) = class(&hall).await;
        let (response, mut alive) = hang(&hall, folder.path(), auth).await;
        let before = tokio::time::Instant::now();
        response.abort();
        assert_eq!(alive.read(&mut [0]).await.unwrap(), 0);
        assert!(before.elapsed().is_zero());
    }
}
