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
    assert_eq!(written(&parse("word,hint\nset,Put\nset,Group\nset,Harden\nset,Ready").unwrap().0), "set|Put");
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
    assert_eq!(table.preview()[1].cells, ["bee", "ant", "fly"]);
    let sheet = &table.sheets[0];
    assert!(Layout::settle(sheet, None).is_err());
    let layout = Layout::settle(sheet, Some(&"word=3".parse().unwrap())).unwrap();
    let mut entries = Entries::new(10);
    entries.read(sheet, &layout, "zoo", &mut Warnings::default()).unwrap();
    assert_eq!(written(&entries.into_secrets()), "elk||zoo / fly||zoo");
}
