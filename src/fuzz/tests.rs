/// Runs `target` on inputs made of `pieces` and stray bytes, which get further than noise.
fn run(target: fn(&[u8]), pieces: &[&[u8]]) {
    run_times(1500, target, pieces);
}

fn run_times(times: usize, target: fn(&[u8]), pieces: &[&[u8]]) {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..times {
        let mut input = vec![rng.u8(..)];
        for _ in 0..rng.usize(..40) {
            match rng.u8(..12) {
                0 => input.extend([rng.u8(..), rng.u8(..10), rng.u8(..10)]),
                _ => input.extend(*rng.choice(pieces).unwrap()),
            }
        }
        target(&input[rng.usize(..2)..]);
    }
}

#[test]
fn no_bytes_upset_the_decoder() {
    run(
        super::decoder,
        &[b"\x11\0\0\0\0\0", b"\x03\x03\x03\0", b"\0\0\0", b"\x15", b"\x17\0\x01\xff", b"\x01"],
    );
}

#[test]
fn no_bytes_upset_the_handshake() {
    run_times(
        40,
        super::handshake,
        &[b"\0\0\0", b"\0\0\0", b"\0\0\0", b"\x01\x20\x01", b"\x02\x05\0", b"\x03\0\x02\x07\x02"],
    );
}

#[test]
fn no_bytes_upset_the_session() {
    run(
        super::session,
        &[
            b"\0\0\0", b"\0\x01\x01", b"\0\x02\0", b"\x02\x01\0", b"\x03\0\0", b"\x04\0\0", b"\x05\0\0",
            b"\x06\0\0", b"\x07\xff\0", b"\x08\0\0", b"\x08\x01\0", b"\x09\0\0", b"\x09\x01\0",
            b"\x0a\x13\x02\x01\0",
            b"\x0a\x16\x01\x01",
            b"\x0a\x15\x05\0\0\0\x01\x02",
            b"\x0a\x17\x05\0\x03\x1b[H",
            b"\x0a\x12\x08\0\0\0\0\0\0\0\0",
            b"\x0a\x18\x04\0\0\0\x01",
            b"\x0a\x10\x21\0\x02\n\x07\0AAAAAAAAAAAAAAAA\0\0\0\x01\0\0\0\0\0\0\0\0",
            b"\x0a\x11\x28\0\0\0\x01\x01AAAAA\x03\x03\x03\0\0\0\0\0\0\0\0\0\0\0\x01\x01\x01\0\0\0\0\x01\0\0\0\0\0\0\0\0",
        ],
    );
}

#[test]
fn no_bytes_upset_the_command_parser_or_the_input_row() {
    let pieces = [
        "\n",
        "5",
        "b2",
        "say ",
        "new ",
        "4x",
        "me",
        "q\n",
        "n\n",
        "世界",
        "e\u{301}",
        "👩‍🚀",
        "🇧",
        "\u{202e}",
        "\x1b[D",
        "\x1b[C",
        "\x1b[3~",
        "\x1b",
        "\x7f",
        "\x17",
        "\x01",
        "\x05",
        "\x19",
        "\x14",
        "\x10",
        "\x0c",
        "\x1bb",
        "\x1bd",
        "\x1b[A",
        "\x1b[5~",
        "\x1b[200~",
        "\x1b[201~",
        "\x1b[<0;8;4M",
        "\x1b[M",
        "tui\n",
        "h\n",
    ];
    run_times(400, super::keyboard, &pieces.map(str::as_bytes));
}
