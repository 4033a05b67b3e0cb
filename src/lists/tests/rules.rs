//! Separators, quotes, titles and warnings.

use super::{assert_reads, assert_warns, parse};
use crate::lists::error::Cause;
use crate::lists::sheet::SAMPLE_ROWS;
use crate::lists::warning::{Reason, Warning};
use crate::words::{Flaw, Secret};

#[test]
fn the_separator_that_comes_first_wins() {
    let entries = "elk|Big, shy; see: moose - or not / yo-yo|Up, down";
    for separator in ["\t", " - ", " – ", "—", " -- ", ": ", ":"] {
        assert_reads(
            &format!("elk{separator}Big, shy; see: moose - or not\nyo-yo{separator}Up, down"),
            entries,
        );
    }
    assert_reads("elk- Big\nyo-yo- Up", "elk|Big / yo-yo|Up");
    assert_reads("elk,Big - shy\nhen,Note: lays", "elk|Big - shy / hen|Note: lays");
}

#[test]
fn dashes_and_colons_may_be_mixed_or_left_hanging() {
    assert_reads("elk - Big\nhen: Lays\nowl - Wise\nbee -", "elk|Big / hen|Lays / owl|Wise / bee");
    assert_reads("elk: Big\nhen:\n9:30 train: Late", "elk|Big / hen / 9:30 train|Late");
}

#[test]
fn a_dash_list_survives_a_spreadsheet() {
    assert_reads("\"elk - Big, shy\"\nhen - Lays", "elk|Big, shy / hen|Lays");
    assert_reads("elk - Big,,\nhen - Lays,,", "elk|Big / hen|Lays");
}

#[test]
fn a_header_names_the_columns() {
    assert_reads("Notes;Categories;Meanings ;TERM\nx;birds;Lays, clucks;hen", "hen|Lays, clucks|birds");
    assert_reads("#,Word,Clue\n1,hen,Lays\n2,owl,Wise", "hen|Lays / owl|Wise");
    assert_reads("Word - Hint - Topic\nhen - Lays - birds", "hen|Lays|birds");
    assert_reads("word,hint\nhen,Lays, clucks", "hen|Lays, clucks");
    assert_reads("word\nwell, well\nhen\nterm", "well, well / hen / term");
}

#[test]
fn two_files_that_were_joined_have_one_header() {
    for header in ["word,hint", "\"word\",\"hint\"", "term,definition"] {
        let text = format!("\u{feff}word,hint\nhen,Lays\n\u{feff}{header}\nowl,Hoots");
        assert_warns(&text, "hen|Lays / owl|Hoots", &[(3, Reason::Repeats(1))]);
    }
    assert_reads("\u{feff}hen,Lays\n\u{feff}\"elk, red\",Big", "hen|Lays / elk, red|Big");
}

#[test]
fn a_doubtful_header_is_reported() {
    assert_warns("Word,Example\nhen,A hen lays", "hen", &[(1, Reason::NoHintColumn)]);
    assert_warns("word,clue,meaning\nhen,Lays,Bird", "hen|Lays", &[(1, Reason::RepeatedColumn)]);
    assert_warns(
        "term,Part of a year\nhen,Lays",
        "term|Part of a year / hen|Lays",
        &[(1, Reason::MaybeTitle)],
    );
    assert_warns("word,hint\nhen,Lays\nWord,Hint", "hen|Lays", &[(3, Reason::Repeats(1))]);
}

#[test]
fn only_a_title_goes_unreported_above_a_header() {
    assert_reads("Farm words\n\nword,hint\nhen,Lays", "hen|Lays");
    assert_warns("owl - Wise\nword - hint\nhen - Lays", "hen|Lays", &[(1, Reason::AboveHeader)]);
    assert_warns("owl,Wise\nword,hint\nhen,Lays", "hen|Lays", &[(1, Reason::AboveHeader)]);
}

#[test]
fn comments_and_declarations_are_passed_over() {
    assert_reads("sep=;\n# \"Farm\n;;\nhen, red;Lays\n", "hen, red|Lays");
    assert_reads("```\nhen\n# more\nowl\nelk\n```", "hen / owl / elk");
    let anki =
        "#separator:tab\n#html:true\n#deck column:1\nFarm\t<b>hen</b>\tLays&nbsp;eggs<br>&amp; clucks\tbirds";
    assert_reads(anki, "hen|Lays eggs & clucks|birds");
}

#[test]
fn a_terminals_colour_codes_are_no_part_of_the_list() {
    assert_reads("hen,\x1b[32mLays\x1b[0m eggs", "hen|Lays eggs");
    assert_reads("hen;\x1b[1;32mLays\x1b[0m\n\x1b[01;31m\x1b[Kowl\x1b[m;Wise", "hen|Lays / owl|Wise");
}

#[test]
fn a_title_ends_in_a_colon_or_stands_apart() {
    for title in ["Week 4:\n", "Week 4\n\n", "Spelling, week 4\n\n", "Week 4: birds\n\n"] {
        assert_warns(&format!("{title}hen\nowl"), "hen / owl", &[(1, Reason::Title)]);
        assert_warns(&format!("{title}hen - Lays\nowl - Wise"), "hen|Lays / owl|Wise", &[(1, Reason::Title)]);
    }
    assert_warns("hen\nWeek 5:\nowl", "hen / owl", &[(2, Reason::Title)]);
    assert_reads("elk\n\nhen\n\nowl", "elk / hen / owl");
    assert_reads("1. elk\n\n2. hen\n3. owl", "elk / hen / owl");
    assert_reads("elk,Big\n\nhen,Lays\nowl,Wise", "elk|Big / hen|Lays / owl|Wise");
}

#[test]
fn a_first_row_unlike_the_others_is_kept_and_reported() {
    assert_warns("Birds\nhen,Lays\nowl,Wise", "birds / hen|Lays / owl|Wise", &[(1, Reason::MaybeTitle)]);
}

#[test]
fn empty_and_numbering_columns_are_ignored() {
    for text in
        [",1,hen,Lays,,\n,2,owl,Wise,,", "1.\then - Lays\n2.\towl - Wise", "-\then\tLays\n-\towl\tWise"]
    {
        assert_reads(text, "hen|Lays / owl|Wise");
    }
    assert!(matches!(parse("1066,Hastings\n1815,Waterloo").unwrap_err().cause, Cause::NoEntries));
}

#[test]
fn a_lone_row_of_words_is_that_many_words() {
    assert_reads("hen, word, elk.", "hen / word / elk");
    assert_reads("hen;sea lion;elk;owl", "hen / sea lion / elk / owl");
    assert_warns("Week 4\n\nhen, owl, elk", "hen / owl / elk", &[(1, Reason::Title)]);
    assert_reads("hen,Lays brown eggs,birds", "hen|Lays brown eggs|birds");
}

#[test]
fn a_third_cell_is_a_topic_only_if_every_hint_has_one() {
    assert_reads(
        "hen,Lays eggs,birds\nelk,Very big,deer\nowl",
        "hen|Lays eggs|birds / elk|Very big|deer / owl",
    );
    assert_reads("hen,Lays eggs,birds\nelk,Very big,", "hen|Lays eggs|birds / elk|Very big");
    assert_reads("hen,Lays eggs, clucks\nelk,Very big", "hen|Lays eggs, clucks / elk|Very big");
    assert_reads("hen;Lays eggs; clucks\nelk;Very big", "hen|Lays eggs; clucks / elk|Very big");
    assert_reads("hen\tLays eggs\tbirds\nelk\tVery big", "hen|Lays eggs|birds / elk|Very big");
}

#[test]
fn columns_that_read_two_ways_are_refused() {
    for text in [
        "hen,owl,elk\nbee,ant,fly",
        "hen, owl, elk,\nbee, ant, fly,\nyak, emu",
        "hen\towl\telk",
        "hen,Lays brown eggs,birds,easy\nelk,Has big antlers,deer,hard",
    ] {
        assert!(matches!(parse(text).unwrap_err().cause, Cause::Ambiguous(1)), "{text}");
    }
}

#[test]
fn a_likely_reading_is_taken_and_reported() {
    assert_warns("hen\nwell, well\nowl", "hen / well, well / owl", &[(2, Reason::ReadAsPhrase)]);
    assert_warns("hen\nelk,Big\nowl", "hen / elk|Big / owl", &[(2, Reason::MaybePhrase)]);
    assert_warns(
        "hen,owl,elk\nbee,sea lion,fly",
        "hen|owl|elk / bee|sea lion|fly",
        &[(1, Reason::MaybeWords)],
    );
    assert_warns("to be able\tpouvoir", "to be able|pouvoir", &[(1, Reason::MaybeReordered)]);
    assert_warns("hen, owl, sea lion", "hen|owl|sea lion", &[(1, Reason::MaybeWords)]);
    assert_warns("hen,Lays brown eggs, clucks", "hen|Lays brown eggs|clucks", &[(1, Reason::MaybeLongHint)]);
    assert_warns("word,hint\nowl,Wise\nhen;Lays", "owl|Wise / hen;lays", &[(3, Reason::SeparatorInWord)]);
}

#[test]
fn cells_past_the_header_are_reported() {
    assert_warns("word,hint,topic\nhen,Lays, clucks,birds", "hen|Lays|clucks", &[(2, Reason::ExtraCells)]);
    assert_warns("hint,word\nLays, clucks,hen\nWise,owl", "owl|Wise", &[(2, Reason::UnclearWord)]);
}

#[test]
fn quotes_count_only_around_a_whole_cell() {
    assert_reads("hen, \"Says \"\"cluck\"\", often\" , birds", "hen|Says \"cluck\", often|birds");
    assert_reads(
        "hen\t\"Cluck\" is its call\nowl\tIs 12\" tall",
        "hen|\"Cluck\" is its call / owl|Is 12\" tall",
    );
    assert_reads("\"hen\" - Lays", "hen|Lays");
}

#[test]
fn stray_quotes_swallow_nothing_unnoticed() {
    assert_warns(
        "hen,\"Lays\nowl,\"Wise\"\nelk,Big",
        "hen|\"Lays / owl|Wise / elk|Big",
        &[(1, Reason::OpenQuote)],
    );
    assert_warns(
        "hen,\"Lays\nowl,Wise\"\nelk,Big",
        "hen|Lays owl,Wise / elk|Big",
        &[(1, Reason::LongQuote(2))],
    );
}

#[test]
fn lines_are_counted_as_an_editor_counts_them() {
    let text = "\r\n# Farm\rhen,\"Lays\r\neggs\"\r\n\r\n\r\nHEN,Again\n42,Number\nowl,W\u{fffd}se";
    let warnings = [(7, Reason::Merged(3)), (8, Reason::Unplayable(Flaw::NoLetter)), (9, Reason::Damaged)];
    assert_warns(text, "hen|Lays eggs; Again / owl|W\u{fffd}se", &warnings);
}

#[test]
fn rows_past_the_sample_are_read_alike() {
    let text: String = (0..=SAMPLE_ROWS).map(|number| format!("{number}. hen {number} - Lays\n")).collect();
    let secrets = parse(&text).unwrap().0;
    assert_eq!(secrets[SAMPLE_ROWS], Secret::new(&format!("hen {SAMPLE_ROWS}"), "Lays", "").unwrap());
}

#[test]
fn warnings_are_bounded_but_all_counted() {
    let (_, list) = parse(&"hen\n".repeat(1_501)).unwrap();
    assert_eq!((list.warnings.len(), list.skipped), (1_001, 1_500));
    assert_eq!(list.warnings[1_000], Warning::new(1_002, Reason::More(500)));
}
