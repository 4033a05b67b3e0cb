//! `wordhall export`: prints a class's results as CSV.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

use super::{Failure, complain, unless_closed};
use crate::store::{Database, FoundClass, Store};

/// Far more than a key file, and little enough to hold if stdin is something else by mistake.
const MAX_INPUT_BYTES: u64 = 4096;

/// What comes before the key in the file that the page downloads, and in the reply to `class`.
const KEY_LABEL: &str = "Host key:";

/// The key is read from stdin, since an argument would show in the list of processes and the shell's history.
pub fn run(database: Database) -> Result<ExitCode, Failure> {
    let store = Store::open_to_read(database)?;
    if io::stdin().is_terminal() {
        complain("type the class's host key, and press Enter");
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    runtime.block_on(async {
        let exported = export(&store, io::stdin().lock(), io::stdout().lock()).await;
        store.close().await;
        exported.map(|()| ExitCode::SUCCESS)
    })
}

async fn export(store: &Store, input: impl BufRead, mut output: impl Write) -> Result<(), Failure> {
    let key = read_key(input).map_err(|error| format!("cannot read the key: {error}"))?;
    if key.is_empty() {
        return Err("give the class's host key, or its key file, on standard input".into());
    }
    // A class's code is known to its pupils, so it is no better than a wrong key.
    let Some(FoundClass { id, is_host: true }) = store.find_class(&key).await? else {
        return Err("no class has that host key; check the key, and --database".into());
    };
    let mut export = store.export(id);
    while let Some(page) = export.next_page().await? {
        if let Err(error) = output.write_all(page.as_bytes()).and_then(|()| output.flush()) {
            return unless_closed(Err(error))
                .map_err(|error| format!("cannot write the results: {error}").into());
        }
    }
    Ok(())
}

/// The key is either the first line or follows [`KEY_LABEL`]. Reading stops there, so that someone who types a key
/// need not end their input.
fn read_key(input: impl BufRead) -> io::Result<String> {
    for (number, line) in input.take(MAX_INPUT_BYTES).split(b'\n').enumerate() {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        // Notepad and PowerShell may put a byte order mark first.
        let line = line.trim_start_matches('\u{feff}').trim();
        if let Some(key) = line.strip_prefix(KEY_LABEL) {
            return Ok(key.trim().to_owned());
        }
        // A key file begins with a sentence.
        if number == 0 && !line.contains(' ') {
            return Ok(line.to_owned());
        }
    }
    Ok(String::new())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::{ClassSettings, KeyHash};
    use crate::store::NewClass;

    #[tokio::test]
    async fn only_the_host_key_gives_the_results() {
        let store = Store::open(Database::None).unwrap();
        let (key, settings) = (KeyHash::of("KEY"), ClassSettings::default());
        store.create_class(NewClass { code: "CODE".into(), key, settings, made_before: 0 }).await.unwrap();
        let run = async |input: &[u8]| {
            let mut output = Vec::new();
            let result = export(&store, input, &mut output).await;
            (String::from_utf8(output).unwrap(), result.is_ok())
        };
        let header = "time,kind,game,topic,word,player,result,misses,seconds,wrong_answers\n";
        let key_file = "Wordhall class of Mrs Patel\n\nHost key: KEY\n\nKeep both from your pupils.\n";
        let from_notepad = format!("\u{feff}{}", key_file.replace('\n', "\r\n"));
        for input in ["KEY", "key\r\nmore", "\u{feff}KEY\n", "Host key: KEY", key_file, &from_notepad] {
            assert_eq!(run(input.as_bytes()).await, (header.to_owned(), true));
        }
        for input in [&b""[..], b"\n", b"CODE\n", b"OTHER\n", b"\xff\n", b"Some notes\nKEY\n"] {
            assert_eq!(run(input).await, (String::new(), false));
        }
    }

    #[test]
    fn a_missing_database_is_not_made() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("wordhall.db");
        assert!(run(Database::Path(path.clone())).is_err() && !path.exists());
        assert!(run(Database::None).is_err());
    }
}
