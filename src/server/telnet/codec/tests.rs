use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// Feeds `chunks` as separate reads, and checks after each that no buffer has grown.
fn decode<'a>(chunks: impl Iterator<Item = &'a [u8]>, then_close: bool) -> Vec<Item> {
    let (mut codec, mut buffer, mut items) = (LineCodec::default(), BytesMut::new(), Vec::new());
    for chunk in chunks {
        buffer.extend_from_slice(chunk);
        items.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
        assert!(
            buffer.is_empty() && buffer.capacity() <= 2 * LARGE_READ && codec.editor.capacity() <= MAX_LINE
        );
    }
    if then_close {
        items.extend(std::iter::from_fn(|| codec.decode_eof(&mut buffer).unwrap()));
    }
    items
}

fn items(bytes: &[u8]) -> Vec<Item> {
    decode([bytes].into_iter(), false).into_iter().filter(|item| *item != Item::Noise).collect()
}

fn line(text: &str) -> Item {
    Item::Input(Input::Line(text.to_owned()))
}

#[test]
fn what_real_clients_send_is_read_rightly() {
    for row in include_str!("client-bytes.tsv").lines().skip(1) {
        let [_, action, sent, reading, answer] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let bytes: Vec<u8> =
            (0..sent.len()).step_by(2).map(|at| u8::from_str_radix(&sent[at..at + 2], 16).unwrap()).collect();
        for size in [1, bytes.len()] {
            let (mut read, mut answered) = (Vec::new(), String::new());
            for item in decode(bytes.chunks(size), action.contains("FIN")) {
                match item {
                    Item::Input(input) => read.push(format!("{input:?}").replace('"', "'")),
                    Item::Negotiation(bytes) => answered.extend(bytes.map(|byte| format!("{byte:02x}"))),
                    Item::Noise => {}
                    other => read.push(format!("{other:?}")),
                }
            }
            assert_eq!(read.join(", "), reading.replace("none", ""), "{row}");
            assert_eq!(answered, answer.replace("none", ""), "{row}");
        }
    }
}

#[test]
fn each_kind_of_line_end_ends_one_line() {
    assert_eq!(items(b"a\nb\r\nc\r\0d\r\r\n\n"), ["a", "b", "c", "d", "", ""].map(line));
}

#[test]
fn a_line_may_have_512_bytes_and_no_more() {
    let full = "x".repeat(512);
    assert_eq!(
        items(format!("{full}\n{full}x\x08\nok\n").as_bytes()),
        [line(&full), Item::Input(Input::TooLong), line("ok")]
    );
}

#[test]
fn an_endless_line_counts_toward_the_rate_limit() {
    assert_eq!(decode(vec![b'x'; 4 * BYTES_A_NOISE].chunks(4096), false), [const { Item::Noise }; 4]);
}

#[test]
fn erasing_takes_a_whole_character_or_the_line() {
    assert_eq!(items("a🙂\x7fé\x08b\n".as_bytes()), [line("ab")]);
    assert_eq!(
        items(b"a\xa9\x08\n\x08\x08b\nxx\x15c\nxx\xff\xf8dy\xff\xf7\n"),
        ["a", "b", "c", "d"].map(line)
    );
}

#[test]
fn a_line_end_always_ends_an_escape_sequence() {
    // F1 and F5 on the Linux console.
    assert_eq!(items(b"\x1b[[Ax\x1b[[E\n"), [line("x")]);
    assert_eq!(items(b"a\x1b[1;\nb\x1bO\rc\x1b\n"), ["a", "b", "c"].map(line));
}

#[test]
fn refusals_get_no_answer_and_subnegotiations_are_skipped() {
    assert_eq!(items(b"a\xff\xfe\x01\xff\xfc\x01\xff\xfa\x18x\n\xff\xff\xf0y\xff\xf0b\n"), [line("ab")]);
    assert_eq!(items(&[&b"\xff\xfa"[..], &[0; 4096], b"\xff\xf0\n"].concat()), [line("")]);
    assert_eq!(items(&[&b"\xff\xfa"[..], &[0; 4100]].concat()), [Item::Overrun]);
}

#[test]
fn ctrl_d_ends_the_input_only_on_an_empty_line() {
    assert_eq!(items(b"a\x04b\n\x04c\n"), [line("ab"), Item::Eof]);
}

/// Mostly the bytes that mean something, with the occasional long run.
fn traffic() -> impl Strategy<Value = Vec<u8>> {
    let special =
        prop::sample::select(&b"\r\n\0\x03\x08\x15\x1b[Oa\xc3\xa9\xff\xff\xff\xf0\xf4\xfa\xfb\xfd"[..]);
    let piece = prop_oneof![
        30 => special.prop_map(|byte| vec![byte]),
        10 => any::<u8>().prop_map(|byte| vec![byte]),
        1 => (400..5000_usize).prop_map(|length| vec![b'x'; length]),
    ];
    prop::collection::vec(piece, 0..100).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_split_of_any_bytes_gives_the_same_items(
        bytes in traffic(),
        sizes in prop::collection::vec(1..40_usize, 1..8),
    ) {
        let (mut rest, mut sizes) = (&bytes[..], sizes.iter().cycle());
        let chunks = std::iter::from_fn(|| {
            let size = rest.len().min(*sizes.next()?);
            rest.split_off(..size).filter(|chunk| !chunk.is_empty())
        });
        let split = decode(chunks, true);
        prop_assert_eq!(split.iter().filter(|item| **item == Item::Eof).count(), 1);
        prop_assert_eq!(split, decode([&bytes[..]].into_iter(), true));
    }
}
