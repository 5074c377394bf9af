//! Streams, failing inputs, and inputs without end.

use std::io::{self, Read, Write};

use dlxs::formats::{Chunk, ReadOptions, Reader};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::formats::support::*;

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn stream(input: impl Read + Send + 'static) -> Contents {
    drain(Reader::new(input, &ReadOptions::new()))
}

/// The writer stays open, so a reader that waited for more would never return.
#[test]
fn a_complete_record_on_a_pipe_is_handed_out_at_once() {
    for (top, record) in [
        ("", format!("{A}\n")),
        ("2\n", format!("{A}\r\n")),
        ("# note\nid,puzzle\n", format!("1,{A}\n")),
        ("", format!("{{\"puzzle\":\"{A}\"}}\n")),
        ("", format!("{}\n", &A[1..])),
        ("", "1..4.4.1.1.34..2\n".to_owned()),
        ("", bare(A).concat()),
        ("", framed(A)),
    ] {
        let (input, mut output) = io::pipe().unwrap();
        let (mut reader, mut chunk) = (Reader::new(input, &ReadOptions::new()), Chunk::new());
        output.write_all(top.as_bytes()).unwrap();
        for _ in 0..3 {
            output.write_all(record.as_bytes()).unwrap();
            assert_eq!(reader.fill(&mut chunk, 100).unwrap(), 1, "{record}");
        }
    }
}

#[test]
fn decoders_cope_with_a_stream_that_gives_a_byte_at_a_time() {
    struct Trickle(io::Cursor<Vec<u8>>);
    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let text = format!("\u{feff}{A}\n{B}\n");
    let mut wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(stream(Trickle(io::Cursor::new(gzip(&wide)))).records, [A, B]);
    // Half a character at the end.
    wide.push(b'3');
    assert_eq!(stream(Trickle(io::Cursor::new(wide))).records, [A, B, BROKEN]);
}

#[test]
fn a_stored_input_gives_full_chunks() {
    let mut reader = Reader::from_bytes(format!("{A}\n").repeat(12_000), &ReadOptions::new());
    let mut chunk = Chunk::new();
    let counts = [(); 4].map(|()| reader.fill(&mut chunk, 5000).unwrap());
    assert_eq!(counts, [5000, 5000, 2000, 0]);
}

#[test]
fn records_come_before_the_error_that_follows_them() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is on fire"))
        }
    }
    for file in [
        format!("{A}\n{B}\n{C}"),
        format!("[\"{A}\",\"{B}\",\"{C}"),
        format!("{}\n{}", bare(A).concat(), bare(B).concat()),
    ] {
        let contents = stream(io::Cursor::new(file).chain(Failing));
        assert_eq!(contents.records, [A, B]);
        assert_eq!(contents.messages, ["the disk is on fire"]);
    }
}

#[test]
fn a_stream_that_breaks_off_has_not_ended() {
    struct Breaking(fn() -> io::Error);
    impl Read for Breaking {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(self.0())
        }
    }
    for breaking in [Breaking(|| io::ErrorKind::WouldBlock.into()), Breaking(|| panic!("a bug"))] {
        let contents = stream(io::Cursor::new(format!("{A}\n")).chain(breaking));
        assert_eq!((contents.records, contents.messages.len()), (vec![A.to_owned()], 1));
    }
}

#[test]
fn gzip_may_have_several_members_but_must_be_whole() {
    let packed = gzip(format!("{A}\n").as_bytes());
    check(packed.repeat(2), &[A, A], &[]);
    check([&packed[..], &[0; 9]].concat().repeat(2), &[A, A], &[]);
    check([&packed[..], b"\0and other things"].concat(), &[A], &["damaged"]);
    check(&packed[..packed.len() - 4], &[A], &["the gzip stream is truncated"]);
    check(&packed[..6], &[], &["the gzip stream is truncated"]);
}

#[test]
fn a_line_that_is_too_long_costs_no_other() {
    check(
        format!("{A}\n{}\r\n{B}\nx", "1".repeat(3 << 20)),
        &[A, BROKEN, B, BROKEN],
        &["2: too long", "4: "],
    );
}

#[test]
fn a_reader_can_be_stopped_while_it_skips_or_waits() {
    let (silent, _writer) = io::pipe().unwrap();
    let inputs: [Box<dyn Read + Send>; 2] = [Box::new(io::repeat(b'\n')), Box::new(silent)];
    for input in inputs {
        let monitor = dlxs::Monitor::expiring_after(std::time::Duration::from_millis(20));
        let stopped = Reader::new(input, &ReadOptions::new().monitor(monitor));
        assert_eq!(drain(stopped).messages, ["the run was cancelled"]);
    }
}

#[test]
fn endless_input_is_refused() {
    let last_message = |start: &'static str, byte| {
        stream(start.as_bytes().chain(io::repeat(byte))).messages.pop().unwrap()
    };
    assert!(last_message("", b'1').starts_with("line 1: too long"));
    assert!(last_message("\n[\"", b'1').starts_with("line 2: too long"));
    assert!(last_message("<opensudoku><", b'a').starts_with("line 1: too long"));
    assert!(last_message("", b'[').contains("nested more than 64 deep"));
    assert!(last_message("", 0).contains("binary"));
    check(*b"PK\x03\x04 and so on", &[], &["zip archive"]);
}

#[test]
fn a_json_array_on_one_line_may_be_longer_than_any_record() {
    let items = format!("\"{A}\",").repeat(14_000);
    for file in [
        format!("[{items}\"{B}\"]"),
        format!("{{\"n\":1,\"puzzles\":[{items}\"{B}\"],\"solutions\":[{items}1]}}"),
    ] {
        let contents = read(file);
        assert_eq!((contents.grids.len(), contents.records.last().unwrap().as_str()), (14_001, B));
        assert_eq!(contents.messages, [""; 0]);
    }
}
