//! Smart Game Format, FF\[4\]. X is Black, and `aa` is the top left square.
//!
//! The main line takes the first variation at every fork, so it is all that comes before the first
//! `)`. Reading it needs no tree, and so no recursion that a long file could overflow.

use std::fmt::Write;
use std::iter;

use super::Record;
use super::error::{ReadError, excerpt};
use super::loaded::{LoadedGame, Playback, named_shape};
use crate::board::{Board, Mark, Outcome, Shape, Square};

/// A private property, since SGF has none for how many marks in a line win.
const LINE: &str = "XL";
const MOVES_PER_ROW: usize = 12;
/// A name is compared once for each of its values, so an endless one would take quadratic time.
const LONGEST_NAME: usize = 64;

/// Writes the record's game. `names` are X's and O's.
pub fn to_sgf(record: &Record, names: [&str; 2]) -> String {
    let Record { start, moves, conceded, .. } = record.clone();
    let game = LoadedGame { start, moves, conceded, has_more_moves: false };
    let shape = game.start.shape();
    let size = match (shape.columns(), shape.rows()) {
        (columns, rows) if columns == rows => columns.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    let [black, white] = names.map(|name| name.replace('\\', r"\\").replace(']', r"\]"));
    let mut text = format!(
        "(;FF[4]GM[4]CA[UTF-8]AP[ttt:{}]SZ[{size}]{LINE}[{}]\nPB[{black}]PW[{white}]",
        env!("CARGO_PKG_VERSION"),
        shape.line(),
    );
    // Writing to a string cannot fail.
    let _ = match game.outcome() {
        Some(Outcome::Win(mark)) if conceded => write!(text, "RE[{}+R]", colour(mark)),
        Some(Outcome::Win(mark)) => write!(text, "RE[{}+]", colour(mark)),
        Some(Outcome::Tie) => write!(text, "RE[0]"),
        None => Ok(()),
    };
    for mark in [Mark::X, Mark::O] {
        let marked = shape.squares().filter(|&square| game.start.mark_at(square) == Some(mark));
        let points: String = marked.map(point).collect();
        if !points.is_empty() {
            text += &format!("\nA{}{points}", colour(mark));
        }
    }
    if !game.start.is_empty() {
        text += &format!("\nPL[{}]", colour(game.start.turn()));
    }
    let mut mark = game.start.turn();
    for row in game.moves.chunks(MOVES_PER_ROW) {
        text.push('\n');
        for &square in row {
            text += &format!(";{}{}", colour(mark), point(square));
            mark = mark.other();
        }
    }
    text + ")\n"
}

const fn colour(mark: Mark) -> char {
    match mark {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}

fn point(Square { column, row }: Square) -> String {
    format!("[{}{}]", Shape::column_letter(column), Shape::column_letter(row))
}

/// The text from the first game's opening `(;`, if there is one. SGF allows anything before that.
pub(super) fn find_tree(text: &str) -> Option<&str> {
    let mut after_brackets = text.match_indices('(').map(|(at, _)| text[at + 1..].trim_start());
    after_brackets.find(|rest| rest.starts_with(';'))
}

pub(super) fn read(tree: &str, wanted: Option<Shape>) -> Result<LoadedGame, ReadError> {
    main_line(tree).try_for_each(|property| property.map(drop))?;
    let properties = || main_line(tree).flatten();
    let value_of = |name| properties().find(|found| found.is(name)).map(|found| found.value);

    let line = value_of(LINE);
    let shape = match value_of("SZ") {
        Some(size) => named_shape(&size.replace(':', "x"), line, wanted)?,
        None => wanted.unwrap_or(Shape::GOMOKU),
    };
    let setup = properties().take_while(|property| property.mover().is_none());
    let mut playback = Playback::new(starting_position(shape, setup)?)?;
    for property in properties().skip_while(|property| property.mover().is_none()) {
        if let Some(mark) = property.mover() {
            let written = format!("{}[{}]", colour(mark), excerpt(property.value));
            playback.play(&written, square(property.value), Some(mark))?;
        } else if property.setup().is_some() {
            return Err(ReadError::SetupAfterMove(playback.count()));
        }
    }
    // Only our own files keep a concession. Another program's game is left open, to be played on.
    let resigned = match value_of("RE") {
        Some("B+R") if line.is_some() => Some(Mark::O),
        Some("W+R") if line.is_some() => Some(Mark::X),
        _ => None,
    };
    Ok(playback.finish(resigned))
}

fn starting_position<'a>(
    shape: Shape,
    properties: impl Iterator<Item = Property<'a>>,
) -> Result<Board, ReadError> {
    let mut cells = vec![None; shape.area()];
    for property in properties {
        let Some(cell) = property.setup() else { continue };
        // `aa:cc` is a rectangle.
        let Property { value, .. } = property;
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let corner = |text| square(text).filter(|&corner| shape.index_of(corner).is_some());
        let corners = corner(first).zip(corner(last));
        let (first, last) = corners.ok_or_else(|| ReadError::SetupOffBoard(excerpt(value)))?;
        for row in first.row..=last.row {
            let squares = (first.column..=last.column).map(|column| Square { column, row });
            for index in squares.filter_map(|square| shape.index_of(square)) {
                cells[index] = cell;
            }
        }
    }
    Ok(Board::from_cells(shape, cells)?)
}

fn square(point: &str) -> Option<Square> {
    match *point.as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Some(Square { column: column - b'a', row: row - b'a' })
        }
        _ => None,
    }
}

/// One value of a property. `AB[aa][bb]` gives two.
#[derive(Clone, Copy)]
struct Property<'a> {
    name: &'a str,
    /// With its escapes, which no value that is read here has.
    value: &'a str,
}

impl Property<'_> {
    /// Old files pad names with small letters, as in `AddBlack` for `AB`.
    fn is(self, name: &str) -> bool {
        self.name.bytes().filter(u8::is_ascii_uppercase).eq(name.bytes())
    }

    /// Who moves, if this is a move.
    fn mover(self) -> Option<Mark> {
        let moves = [("B", Mark::X), ("W", Mark::O)];
        moves.into_iter().find_map(|(name, mark)| self.is(name).then_some(mark))
    }

    /// What is put on the square, if this sets up a position.
    fn setup(self) -> Option<Option<Mark>> {
        let setups = [("AB", Some(Mark::X)), ("AW", Some(Mark::O)), ("AE", None)];
        setups.into_iter().find_map(|(name, cell)| self.is(name).then_some(cell))
    }
}

/// The properties of the main line. After an error it must not be advanced again.
fn main_line(mut rest: &str) -> impl Iterator<Item = Result<Property<'_>, ReadError>> {
    let mut name = "";
    iter::from_fn(move || {
        rest = rest.trim_start();
        if !rest.starts_with('[') {
            rest =
                rest.trim_start_matches(|next: char| next.is_whitespace() || "(;".contains(next));
            if rest.starts_with(')') {
                return None;
            }
            let after_name = rest.trim_start_matches(|next: char| next.is_ascii_alphabetic());
            name = &rest[..rest.len() - after_name.len()];
            let after_name = after_name.trim_start();
            if after_name.is_empty() {
                return Some(Err(ReadError::SgfCutShort));
            }
            let is_name = name.len() <= LONGEST_NAME && name.contains(char::is_uppercase);
            if !is_name || !after_name.starts_with('[') {
                return Some(Err(ReadError::SgfSyntax(excerpt(rest))));
            }
            rest = after_name;
        }
        let Some(end) = closing_bracket(rest) else { return Some(Err(ReadError::SgfCutShort)) };
        let value = rest[1..end].trim();
        rest = &rest[end + 1..];
        Some(Ok(Property { name, value }))
    })
}

/// Where the first `]` is that no backslash escapes.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}
