//! Holds the docs to what the program says of itself.

#[test]
fn the_operating_page_lists_every_flag() {
    let help = std::process::Command::new(env!("CARGO_BIN_EXE_wordhall")).arg("--help").output().unwrap();
    let help = String::from_utf8(help.stdout).unwrap();
    let flags: Vec<&str> =
        help.lines().filter_map(|line| line.trim().split_once(" <")).map(|(flag, _)| flag).collect();
    assert!(flags.contains(&"--listen"));
    for flag in flags.into_iter().filter(|flag| flag.starts_with("--")) {
        assert!(include_str!("../docs/operating.md").contains(&format!("| `{flag} ")), "{flag}");
    }
}
