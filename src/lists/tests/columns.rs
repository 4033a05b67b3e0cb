//! Headers, chosen columns, and the refusals that ask for them.

use super::{assert_asks, assert_reads, assert_warns, columns, parse, read_with, separator, written};
use crate::lists::entries::Entries;
use crate::lists::layout::Layout;
use crate::lists::table::Table;
use crate::lists::warning::Reason;
use crate::lists::warning::Warnings;
use crate::lists::{Cause, Options, read_bytes};

#[test]
fn languages_and_usual_labels_make_a_header() {
    for header in ["French,English", "FRANÇAIS,anglais", "Spelling,Sentence", "Front,Back", "French,Meaning"]
    {
        assert_reads(&format!("{header}\nchat,cat"), "chat|cat");
    }
    assert_reads("id,Unit,French,IPA,English\n7,Pets,chat,ʃa,cat", "chat|cat|Pets");
    assert_reads("English,Word\ncat,chat", "chat|cat");
    assert_reads("French,English,Hint\nchat,cat,Purrs", "chat|Purrs");
    assert_reads("French - English - Week\nchat - cat - 1", "chat|cat|1");
    assert_reads("German;English\nHund, der;dog\nKatze, die;cat", "hund, der|dog / katze, die|cat");
    assert_warns("Pets, term 2\n\nFrench,English\nchat,cat", "chat|cat", &[(1, Reason::AboveHeader)]);
}

#[test]
fn an_entry_that_looks_like_a_label_is_still_an_entry() {
    assert_reads("english,anglais\nmaths,maths", "english|anglais / maths|maths");
    assert_reads("Dutch,Flemish tongue\nWelsh,Celtic tongue", "dutch|Flemish tongue / welsh|Celtic tongue");
    assert_reads("1\tpolish\n2\tlever", "polish / lever");
    assert_reads("1) english - anglais\n2) cat - chat", "english|anglais / cat|chat");
    assert_warns("Spelling, week 4\n\n1,ant\n2,bee\n3,elk", "ant / bee / elk", &[(1, Reason::Title)]);
    assert_reads("a,b\n\nc,d\n\nfront,back\n\ne,f", "a|b / c|d / front|back / e|f");
    assert_reads("week,semaine\nback,dos", "week|semaine / back|dos");
    assert_reads("big,small\nfront,back\nup,down", "big|small / front|back / up|down");
    assert_reads(
        "chad,Hot\nbelgium,Dutch, French\nperu,High",
        "chad|Hot / belgium|Dutch, French / peru|High",
    );
}

#[test]
fn columns_under_topics_are_their_words() {
    assert_reads(
        "Easy,Medium,Hard\ncat,otter,lynx\ndog,,",
        "cat||Easy / otter||Medium / lynx||Hard / dog||Easy",
    );
    assert_reads("Week 1\tWeek 2\ncat\totter", "cat||Week 1 / otter||Week 2");
    assert_eq!(read_with("Zoo\n,Birds,Fish\n1,hen,cod", &columns("topics")), "hen||Birds / cod||Fish");
    assert_eq!(read_with("hen,owl,elk\nbee,ant", &columns("words")), "hen / owl / elk / bee / ant");
}

#[test]
fn a_doubt_is_refused_with_the_columns_that_settle_it() {
    assert_asks(
        "Term,Word,Clue\nspring,hen,Lays\nspring,owl,Wise",
        "word=Word,hint=Clue",
        "hen|Lays / owl|Wise",
    );
    assert_asks("Question,Answer\nWhat lays eggs?,hen", "word=Answer,hint=Question", "hen|What lays eggs?");
    assert_asks("Quechua,English\nallqu,dog\nmisi,cat", "word=Quechua,hint=English", "allqu|dog / misi|cat");
    assert_asks(
        "Lays brown eggs\then\nHoots at night\towl",
        "word=2,hint=1",
        "hen|Lays brown eggs / owl|Hoots at night",
    );
    assert_asks("gato,cat,pets\nperro,dog,pets", "word=1,hint=2,topic=3", "gato|cat|pets / perro|dog|pets");
    assert_asks(
        "hen,noun,Lays brown eggs\nrun,verb,Go very fast",
        "word=1,hint=3",
        "hen|Lays brown eggs / run|Go very fast",
    );
    assert!(parse("Birds,Fish,Trees\nhen,cod,oak\nsea eagle,eel,ash\nowl,sea bass,elm").is_err());
    assert!(parse("sentence,phrase\nhen,poule").unwrap_err().is_about_layout());
    assert_asks("1066,Hastings\n1815,Waterloo", "word=2", "hastings / waterloo");
}

#[test]
fn a_reading_that_makes_no_sense_is_refused() {
    assert_asks(
        "Pets,cat\nPets,dog\nPets,rat\nPets,pig",
        "word=2,topic=1",
        "cat||Pets / dog||Pets / rat||Pets / pig||Pets",
    );
    assert_asks("hen ~ Lays\nowl ~ Wise", " ~ ", "hen|Lays / owl|Wise");
    assert_asks("hen    Lays eggs\nheron  Wades", "  ", "hen|Lays eggs / heron|Wades");
    assert_asks("hen=Lays\nowl=Wise", "=", "hen|Lays / owl|Wise");
    let essay = "Birds\n".to_owned() + &"A line of an essay which runs on far past any word\n".repeat(3);
    assert!(matches!(parse(&essay).unwrap_err().cause, Cause::MostRowsSkipped));
    for (text, options) in
        [("word,hint\nhen;Lays", Options::default()), ("hen,Lays\nowl,Wise", separator(";"))]
    {
        assert!(matches!(read_bytes(text.as_bytes(), &options).unwrap_err().cause, Cause::SeparatorInWords));
    }
}

#[test]
fn assorted_slips_and_many_senses_are_no_nonsense() {
    assert_eq!(written(&parse("hen\n42\nhen\nh\x07en\nHEN").unwrap().0), "hen");
    let senses = parse("word,hint\nset,Put\nset,Group\nset,Harden\nset,Ready").unwrap();
    assert_eq!(written(&senses.0), "set|Put; Group; Harden; Ready");
}

#[test]
fn a_word_that_is_listed_twice_has_both_meanings() {
    let merged = [(2, Reason::Merged(1))];
    assert_warns("a bench : un banc\na bench : un établi", "a bench|un banc; un établi", &merged);
    assert_warns("hen -\nhen - Lays", "hen|Lays", &merged);
    assert_warns(
        "word,hint,topic,also\nbat,Flies,a,\nbat,Hits,b,club\nbat,Swings,B,Club; stick\nbat,hits,b,\nbat,,b,",
        "bat|Flies|a / bat|Hits; Swings|b|club;stick",
        &[(4, Reason::Merged(3)), (5, Reason::Repeats(3)), (6, Reason::Repeats(3))],
    );
    let long = "x".repeat(198);
    assert_warns(&format!("hen,{long}\nhen,Lays"), &format!("hen|{long}"), &[(2, Reason::NoRoomForMeaning)]);
}

#[test]
fn the_meaning_is_advised_as_the_hint_and_not_the_example() {
    let entries = "wolke|cloud / gehen|to go on foot / der hund|dog";
    for (row, advice) in [
        ("N\tWORD\tCLASS\tMEANING\tEXAMPLE", "word=2,hint=4"),
        ("WORD\tEXAMPLE\tMEANING\tTRANSLATED", "word=1,hint=3"),
        ("WORD\t/SOUND/\tMEANING\tEXAMPLE", "word=1,hint=3"),
        ("B1.N\tWORD\tMEANING\tEXAMPLE", "word=2,hint=3"),
    ] {
        let names = ["N\t", "WORD", "CLASS", "SOUND", "MEANING", "EXAMPLE", "TRANSLATED"];
        let lines = [
            ["1\t", "Wolke", "noun", "volke", "cloud", "Die <b>Wolke</b> ist dunkel.", "The cloud is dark."],
            [
                "2\t",
                "gehen",
                "verb",
                "geen",
                "to go on foot",
                "Wir gehen heim.",
                "We go home on foot today, at last.",
            ],
            ["3\t", "der Hund", "noun", "hunt", "<i>dog</i>", "Mein Hund bellt laut.", "My dog barks."],
        ];
        let fill = |cells: [&str; 7]| {
            names.iter().zip(cells).fold(row.to_owned(), |line, (name, cell)| line.replace(name, cell))
        };
        assert_asks(&lines.map(fill).join("\n"), advice, entries);
    }
    assert_asks(
        "1,trend,n. 趋势,The trend is up.,B1\n2,spot,v. 发现,We spot a bird.,B2",
        "word=2,hint=3",
        "trend|n. 趋势 / spot|v. 发现",
    );
    // With no meaning in the list, the example is the best hint that there is.
    assert_asks(
        "1,rain,noun,The rain fell all day.\n2,run,verb,We run to school.",
        "word=2,hint=4",
        "rain|The rain fell all day. / run|We run to school.",
    );
}

#[test]
fn a_header_with_an_unknown_name_is_no_entry_in_silence() {
    for header in ["Vocabulary,Info", "vocab,info", "Key words,What it means"] {
        let list = format!("{header}\nharbour,Where ships shelter");
        assert_warns(&list, "harbour|Where ships shelter", &[(1, Reason::MaybeEntry)]);
    }
    let entry = "Secret,Hidden\nquay,Where ships tie up";
    assert_eq!(read_with(entry, &columns("word=1,hint=2")), "secret|Hidden / quay|Where ships tie up");
    assert_reads(&format!("word,hint\n{entry}"), "secret|Hidden / quay|Where ships tie up");
    assert_warns("Spellings\nharbour\nquay", "harbour / quay", &[(1, Reason::Title)]);
    let maybe = [(1, Reason::MaybeTitle)];
    assert_warns("Animal,Noise\nhen,Cluck\ncow,Moo", "animal|Noise / hen|Cluck / cow|Moo", &maybe);
    assert_warns("secret,Hidden\nquay,Where ships tie up", "secret|Hidden / quay|Where ships tie up", &maybe);
    assert_reads("Hen,Cluck\nCow,Moo", "hen|Cluck / cow|Moo");
}

#[test]
fn a_name_makes_its_row_the_header_and_a_number_does_not() {
    let text = "Kitchen\nThing,Job,Drawer\nladle,Serves soup,top";
    assert_eq!(read_with(text, &columns("hint=JOB,word=thing,topic=3")), "ladle|Serves soup|top");
    assert_eq!(read_with("Wise,owl,x,y\nLays,hen,x,y", &columns("word=2,hint=1")), "owl|Wise / hen|Lays");
    assert_eq!(read_with("French,English\nchat,cat", &columns("word=2,hint=1")), "cat|chat");
    assert_eq!(read_with("birds - hen - Lays", &columns("word=2,hint=3,topic=1")), "hen|Lays|birds");
    assert_eq!(read_with("Words\nhen", &columns("word=1")), "hen");
    for (choice, field) in [("word=Thing,hint=Use", "hint"), ("word=4", "word")] {
        let refusal = read_bytes(text.as_bytes(), &columns(choice)).unwrap_err();
        assert!(matches!(refusal.cause, Cause::NoSuchColumn(missing) if missing == field));
    }
}

#[test]
fn other_answers_come_from_a_column_headed_also() {
    assert_reads(
        "word,hint,also\nsofa,Seat,Couch; settee/divan, daybed\nhen,Lays,",
        "sofa|Seat||couch;settee;divan;daybed / hen|Lays",
    );
    assert_eq!(read_with("sofa\tcouch", &columns("word=1,also=2")), "sofa|||couch");
    assert_reads("sofa/couch\n(to) knit", "sofa/couch / (to) knit");
}

#[test]
fn a_word_is_kept_once_for_each_topic() {
    let text = "word,topic\nhen,Birds\nhen,Farm\nhen,BIRDS\nhen,farm\nhen,";
    let repeats = [(4, Reason::Repeats(2)), (5, Reason::Repeats(3)), (6, Reason::Repeats(2))];
    assert_warns(text, "hen||Birds / hen||Farm", &repeats);
}

#[test]
fn the_first_twenty_rows_come_with_a_list_and_with_a_refusal() {
    let text: String = (1..=30).map(|number| format!("hen {number},Lays\n")).collect();
    let limited = Options { max_entries: 29, ..Options::default() };
    let refusal = read_bytes(text.as_bytes(), &limited).unwrap_err();
    assert!(matches!(refusal.cause, Cause::TooManyEntries(29)));
    let (_, report) = read_bytes(text.as_bytes(), &Options { max_entries: 30, ..limited }).unwrap();
    assert_eq!(report.rows, refusal.rows);
    assert_eq!(
        (report.rows.len(), &report.rows[19].cells),
        (20, &vec!["hen 20".to_owned(), "Lays".to_owned()])
    );

    let small = Options { max_bytes: text.len() - 1, ..Options::default() };
    assert!(matches!(read_bytes(text.as_bytes(), &small).unwrap_err().cause, Cause::TooLarge(_)));
}

#[test]
fn each_stage_can_be_used_alone() {
    let table = Table::read(b"hen,owl,elk\nbee,ant,fly", &Options::default()).unwrap();
    assert_eq!(table.sheets[0].preview()[1].cells, ["bee", "ant", "fly"]);
    let sheet = &table.sheets[0];
    assert!(Layout::settle(sheet, None).is_err());
    let layout = Layout::settle(sheet, Some(&"word=3".parse().unwrap())).unwrap();
    let mut entries = Entries::new(10);
    entries.read(sheet, &layout, "zoo", &mut Warnings::default()).unwrap();
    assert_eq!(written(&entries.into_secrets()), "elk||zoo / fly||zoo");
}
