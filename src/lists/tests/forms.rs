//! Pipes, Markdown, headings and Anki.

use super::{assert_reads, assert_warns, read_with, separator};
use crate::lists::warning::Reason;

#[test]
fn a_pipe_or_a_run_of_punctuation_separates() {
    for separator in ["|", " | ", "///", " => ", "::", " = ", " → "] {
        assert_reads(
            &format!("hen{separator}Lays, clucks\nowl{separator}Wise"),
            "hen|Lays, clucks / owl|Wise",
        );
    }
    assert_reads("| hen | Lays eggs |\n| owl | Very wise |", "hen|Lays eggs / owl|Very wise");
    assert_warns("hen\na|b\nowl", "hen / a|b / owl", &[(2, Reason::SeparatorInWord)]);
}

#[test]
fn a_stated_separator_is_never_overruled() {
    assert_eq!(
        read_with("hen, red/Lays - often\nowl/Wise", &separator("/")),
        "hen, red|Lays - often / owl|Wise"
    );
    assert_eq!(
        read_with("hen Lays brown eggs\nowl Hoots at night", &separator("space")),
        "hen|Lays brown eggs / owl|Hoots at night"
    );
    assert_reads("#separator:Tab\nwell, well\nyes - no", "well, well / yes - no");
    for (name, mark) in
        [("Pipe", "|"), ("colon", ":"), ("Space", " "), ("Semicolon", ";"), (";", ";"), ("\t", "\t")]
    {
        assert_reads(&format!("#separator:{name}\nhen,red{mark}Lays"), "hen,red|Lays");
    }
}

#[test]
fn markdown_tables_are_read_under_their_headings() {
    let table = |row| format!("| Word | Meaning |\n|:--|--:|\n| {row} |\n");
    let text = format!(
        "# Farm\n\n## Birds\n{}\nLearn these, please\n\n## Signs\n{}",
        table("**hen** | Lays"),
        table("or | a \\| b")
    );
    assert_warns(&text, "hen|Lays|Birds / or|a | b|Signs", &[(8, Reason::Prose)]);
    assert_reads("Animal | Noise\n--- | ---\nhen | Cluck", "hen|Cluck");
    assert_warns(
        &(table("hen | Lays") + "\n| Meaning | Word |\n|-|-|\n"),
        "hen|Lays",
        &[(5, Reason::OtherHeader(1))],
    );
}

#[test]
fn a_tables_borders_cost_it_no_row() {
    let [header, hen, owl] = ["| word | hint |", "| hen | Lays<br>eggs |", "| owl | Hoots |"];
    let rule = "|---|---|";
    for lines in [
        vec![rule, header, rule, hen, owl, rule],
        vec![header, rule, hen, rule, owl],
        vec![header, rule, hen, owl, "| - | - |", "| | |"],
        vec![header, rule, hen, header, rule, owl],
    ] {
        assert_reads(&lines.join("\n"), "hen|Lays eggs / owl|Hoots");
    }
}

#[test]
fn a_second_table_needs_no_gap_above_it() {
    let text = "| word | hint |\n|-|-|\n| hen | Lays |\n| Animal | Noise |\n|-|-|\n| cow | Moos |";
    assert_warns(text, "hen|Lays / cow|Moos", &[(4, Reason::OtherHeader(1))]);
}

#[test]
fn headings_are_the_topics_of_the_rows_below() {
    for form in ["Week N:", "## Week N", "# Week N", "[Week N]", "Week N", "**Week N**"] {
        let [one, two] = ["1", "2"].map(|number| form.replace('N', number));
        assert_reads(
            &format!("{one}\nhen\nowl\n\n{two}\nhen\nelk"),
            "hen||Week 1 / owl||Week 1 / hen||Week 2 / elk||Week 2",
        );
    }
    assert_reads("Birds:\nhen: Lays\nowl:\n\nDeer:\nelk: Big", "hen|Lays|Birds / owl||Birds / elk|Big|Deer");
    assert_reads("Unit 1: Birds\nhen\nUnit 2: Deer\nelk", "hen||Unit 1: Birds / elk||Unit 2: Deer");
    assert_reads(
        "word,hint,topic\nWeek 1\nhen,Lays,birds\nWeek 2\nelk,Big,",
        "hen|Lays|birds / elk|Big|Week 2",
    );
    assert_reads("# Birds\n- hen\n\n# Deer\n- elk", "hen||Birds / elk||Deer");
}

#[test]
fn an_only_heading_or_one_above_all_others_is_a_title() {
    assert_reads("## Birds\nhen\nowl", "hen / owl");
    assert_warns("[BIRDS]\nhen\nowl", "hen / owl", &[(1, Reason::Title)]);
    assert_reads("# Autumn\nbee\n## Birds\nhen\n## Deer\nelk", "bee / hen||Birds / elk||Deer");
    assert_reads("Autumn:\nBirds:\nhen\nDeer:\nelk", "hen||Birds / elk||Deer");
    assert_warns("Autumn term\nBirds:\nhen\nDeer:\nelk", "hen||Birds / elk||Deer", &[(1, Reason::Title)]);
}

#[test]
fn comments_and_words_with_numbers_are_no_headings() {
    assert_reads("# mine\n1. hen\n# tricky\n2. owl", "hen / owl");
    assert_reads("# Birds\nhen\n\n# Deer\nelk\n\nyak", "hen / elk / yak");
    assert_reads("apollo 11\nmoon\napollo 13\nlevel 2\nowl", "apollo 11 / moon / apollo 13 / level 2 / owl");
    assert_warns("Week 4:\nhen\nlevel 2\nowl", "hen / level 2 / owl", &[(1, Reason::Title)]);
    assert_reads("level 1\nlevel 2\nlevel 3", "level 1 / level 2 / level 3");
}

#[test]
fn prose_around_marked_items_is_no_entry() {
    let text = "Birds\n1. hen\n2. owl\nsea lion\n\nLearn these, and test each other.\n\n3. elk\n4. yak";
    assert_warns(text, "hen / owl / sea lion / elk / yak", &[(1, Reason::Prose), (6, Reason::Prose)]);
}

#[test]
fn emphasis_is_no_part_of_a_word() {
    assert_reads("- **hen** - Lays\n- *owl*: Wise\n- **elk:** Big", "hen|Lays / owl|Wise / elk|Big");
}

#[test]
fn quotes_make_a_hash_part_of_the_word() {
    assert_reads("\"#tag\",Trends\n#hen,Lays\n\"# a note, no more\"\nowl,Wise", "#tag|Trends / owl|Wise");
}

#[test]
fn anki_exports_leave_what_was_typed_on_the_cards() {
    assert_reads(
        "#html:true\ncaf&eacute;[sound:a.mp3]\tIt&#39;s<div class=\"x\">hot</div><style>b{}</style>",
        "café|It's hot",
    );
    assert_reads("perro[sound:a.mp3]\tdog<br>hound", "perro|dog hound");
    assert_reads("#html:false\nbold\t<b> &amp;", "bold|<b> &amp;");
    assert_reads(
        "#separator:tab\nhen\t\"hen<hr id=answer>Lays\"\nowl\t\"owl\n\nWise\"\nelk\telk horn",
        "hen|Lays / owl|Wise / elk|elk horn",
    );
    assert_reads("#separator:tab\ngato\tcat\tpets\nperro\tdog\tpets", "gato|cat|pets / perro|dog|pets");
}

#[test]
fn html_goes_from_an_export_and_stays_in_text_that_was_typed() {
    let html = [(1, Reason::Html)];
    assert_warns(
        "<b>hen</b>\tLays<br>eggs &amp; clucks\nless\t1 < 2",
        "hen|Lays eggs & clucks / less|1 < 2",
        &html,
    );
    assert_warns("hen,<i>Lays</i>\nbreak,<br>", "hen|Lays / break|<br>", &html);
    assert_reads("<br> - Breaks\n</b> - Ends bold", "<br>|Breaks / </b>|Ends bold");
    assert_reads("bold,Is <b>heavy</b>\nhen,Lays", "bold|Is <b>heavy</b> / hen|Lays");
    assert_reads("word\thint\nbold\t<b>B</b>\nitalic\t<i>I</i>", "bold|<b>B</b> / italic|<i>I</i>");
}

#[test]
fn only_a_tag_is_taken_for_one() {
    assert_warns("less\t3 < 5 is <b>true</b>", "less|3 < 5 is true", &[(1, Reason::Html)]);
    assert_reads("#html:true\nless\t3 < 5 and 7 > 2", "less|3 < 5 and 7 > 2");
    assert_reads("logo\tThe sign of a <brand> or <firm>", "logo|The sign of a <brand> or <firm>");
}

#[test]
fn every_cell_of_a_formatted_list_is_read_as_html() {
    assert_warns(
        "hen\t<b>Lays</b>\nowl\tHoots &amp; flies\nwater\tH<sub>2</sub>O",
        "hen|Lays / owl|Hoots & flies / water|H2O",
        &[(1, Reason::Html)],
    );
}

#[test]
fn ankis_own_columns_are_where_it_says() {
    assert_reads("#guid column:1\n#deck column:3\nx9\then\tFarm\tLays", "hen|Lays");
    assert_reads("#tags column:1\nbirds\then\tLays", "hen|Lays|birds");
    assert_reads("#tags column:4\nhen\tLays\tfarm\tnoun", "hen|Lays|farm");
    assert_reads("#separator:comma\n#columns:Meaning,Word\nLays,hen", "hen|Lays");
    assert_reads("#separator:tab\n#columns:Recto\tVerso\nhen\tLays", "hen|Lays");
}

#[test]
fn the_name_of_a_weeks_list_is_no_word() {
    for title in ["Week 4 spellings", "Spellings week 4", "Year 4 Spellings - Week 3", "Spelling list 2"] {
        assert_warns(&format!("{title}\ncat\ndog\nhen"), "cat / dog / hen", &[(1, Reason::Title)]);
    }
    assert_reads("Week 4 spellings\ncat\n\nWeek 5:\nhen", "cat||Week 4 spellings / hen||Week 5");
    assert_reads("spelling\nday one of spelling\nten words", "spelling / day one of spelling / ten words");
}
