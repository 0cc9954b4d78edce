use std::collections::HashSet;

use super::*;

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

/// Plays out every game, counting those won by X, won by O and tied.
fn walk(board: &Board, seen: &mut HashSet<Board>, games: &mut [u32; 3]) {
    seen.insert(board.clone());
    match board.outcome() {
        Some(Outcome::Win(mark)) => games[mark as usize] += 1,
        Some(Outcome::Tie) => games[2] += 1,
        None => {
            for square in board.free_squares() {
                let mut next = board.clone();
                next.play(square).unwrap();
                walk(&next, seen, games);
            }
        }
    }
}

#[test]
fn the_game_tree_has_the_published_counts_and_only_its_positions_are_possible() {
    let (mut reached, mut games) = (HashSet::new(), [0; 3]);
    walk(&Board::new(Shape::CLASSIC), &mut reached, &mut games);
    assert_eq!(reached.len(), 5_478);
    assert_eq!(reached.iter().filter(|board| board.outcome().is_some()).count(), 958);
    assert_eq!(games, [131_184, 77_904, 46_080]);

    let accepted: HashSet<Board> = (0..19_683)
        .filter_map(|filling| {
            let cell =
                |place| [None, Some(Mark::X), Some(Mark::O)][filling / 3_usize.pow(place) % 3];
            Board::from_cells(Shape::CLASSIC, (0..9).map(cell).collect()).ok()
        })
        .collect();
    assert_eq!(accepted, reached);
}

/// Tries a line from every square in every direction, sharing no code with the rules.
fn naive_winning_squares(board: &Board) -> HashSet<Square> {
    let mut found = HashSet::new();
    for start in board.shape().squares().filter(|&start| board.mark_at(start).is_some()) {
        for (across, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let line = (0..i32::from(board.shape().line())).map(|step| Square {
                column: (i32::from(start.column) + across * step) as u8,
                row: (i32::from(start.row) + down * step) as u8,
            });
            if line.clone().all(|square| board.mark_at(square) == board.mark_at(start)) {
                found.extend(line);
            }
        }
    }
    found
}

#[test]
fn wins_match_a_naive_scan_on_random_boards() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (columns, rows) = (rng.u8(3..=20), rng.u8(3..=20));
        let shape = Shape::new(columns, rows, rng.u8(3..=columns.max(rows).min(8))).unwrap();
        let mut board = Board::new(shape);
        let mut squares: Vec<_> = shape.squares().collect();
        rng.shuffle(&mut squares);
        while board.outcome().is_none() {
            let mover = board.turn();
            board.play(squares.pop().unwrap()).unwrap();
            let naive = naive_winning_squares(&board);
            assert_eq!(board.outcome() == Some(Outcome::Win(mover)), !naive.is_empty(), "{board}");
            assert_eq!(board.winning_squares().collect::<HashSet<_>>(), naive, "{board}");
        }
        assert_eq!(Board::parse_with(shape, &board.to_string()), Ok(board));
    }
}

#[test]
fn an_illegal_move_changes_nothing() {
    let at = |column, row| Square { column, row };
    for (position, square, reason) in [
        ("X../.../...", at(0, 0), IllegalMove::Taken(Mark::X)),
        ("X../.../...", at(3, 0), IllegalMove::OffBoard),
        ("X../.../...", at(255, 255), IllegalMove::OffBoard),
        ("XXX/OO./...", at(2, 1), IllegalMove::GameOver),
    ] {
        let mut board: Board = position.parse().unwrap();
        assert_eq!(board.play(square), Err(reason));
        assert_eq!(board.to_string(), position);
    }
}

#[test]
fn shapes_are_read_with_the_usual_line() {
    for (text, full) in [
        ("4", "4x4:4"),
        ("7X6", "7x6:5"),
        ("7x6:4", "7x6:4"),
        ("19x3", "19x3:3"),
        ("3x9:9", "3x9:9"),
    ] {
        assert_eq!(shape(text).to_string(), full);
    }
    for (texts, error) in [
        (&["", "big", "4x", "+4", "4x4:", "4x4x4"][..], ShapeError::Syntax),
        (&["2", "21x3", "259", "99999999999999999999999"], ShapeError::Side),
        (&["4x4:5", "4x4:2"], ShapeError::Line),
    ] {
        for text in texts {
            assert_eq!(text.parse::<Shape>(), Err(error), "{text}");
        }
    }
}

#[test]
fn squares_go_by_number_or_by_letter_on_every_board() {
    for shape in [Shape::CLASSIC, shape("7x6"), shape("20")] {
        for (index, square) in shape.squares().enumerate() {
            let name = shape.name_of(square).unwrap();
            assert_eq!(shape.parse_square(&name.to_uppercase()), Some(square));
            assert_eq!(shape.parse_square(&(index + 1).to_string()), Some(square));
        }
    }
    assert_eq!(shape("7x6").name_of(Square { column: 6, row: 1 }).unwrap(), "g2");
    for text in ["", "0", "10", "-1", "+1", "a0", "a4", "d1", "a", "a257", "é1", "1a", "b 2"] {
        assert_eq!(Shape::CLASSIC.parse_square(text), None, "{text}");
    }
}

#[test]
fn positions_forgive_spelling_and_refuse_with_the_reason() {
    assert_eq!(" x-o/_x_/... ".parse::<Board>().unwrap().to_string(), "X.O/.X./...");
    for (text, error) in [
        ("X0./.../...", PositionError::Character('0')),
        ("X../../...", PositionError::Ragged),
        (".........", PositionError::Size(ShapeError::Side)),
        ("XX./.../...", PositionError::Counts { x: 2, o: 0 }),
        ("O../.../...", PositionError::Counts { x: 0, o: 1 }),
        ("XXX/OOO/...", PositionError::TwoWinners),
        ("XXX/OO./O..", PositionError::PlayAfterWin(Mark::X)),
        ("OOO/XX./X.X", PositionError::PlayAfterWin(Mark::O)),
        ("XXX.XXX/OO.O.OO/.......", PositionError::SeparateLines(Mark::X)),
        ("XXXXXX./OO.O.OO/.......", PositionError::SeparateLines(Mark::X)),
    ] {
        assert_eq!(text.parse::<Board>(), Err(error), "{text}");
    }
    let joined_in_the_middle: Board = "XXXXX../OO.OO../.......".parse().unwrap();
    assert_eq!(joined_in_the_middle.outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(
        Board::parse_with(shape("4"), ".../.../..."),
        Err(PositionError::Mismatch(shape("4")))
    );
}
