//! How a saved match is described: in `--saved`, on the start screen, and in a reminder.

use std::time::SystemTime;

use crate::game::Opponent;
use crate::store::Saved;

/// A line of `ttts --saved` for each match, with the columns lined up.
pub fn table(matches: &[Saved], now: SystemTime) -> String {
    let rows: Vec<[String; 5]> = matches
        .iter()
        .map(|it| [it.id.to_string(), age(it, now), opponent(it), board(it), score(it)])
        .collect();
    let width = |cell: &String| textwrap::core::display_width(cell);
    let widths: [usize; 5] =
        std::array::from_fn(|at| rows.iter().map(|row| width(&row[at])).max().unwrap_or(0));
    let mut table = String::new();
    for (row, saved) in rows.iter().zip(matches) {
        for (cell, widest) in row.iter().zip(widths) {
            table.extend([cell, " ".repeat(widest - width(cell) + 2).as_str()]);
        }
        table.extend([state(saved), "\n"]);
    }
    table
}

pub fn reminder(saved: &Saved, now: SystemTime) -> String {
    format!(
        "Unfinished match ({}, {}): ttts --resume {}",
        opponent(saved),
        age(saved, now),
        saved.id
    )
}

pub fn engine_not_kept(engine: &str) -> String {
    format!("The built-in computer plays now. For the engine, add: --engine {engine}")
}

/// Such as `5 minutes ago`.
pub fn age(saved: &Saved, now: SystemTime) -> String {
    let minutes = now.duration_since(saved.time).unwrap_or_default().as_secs() / 60;
    let units = [(365 * 24 * 60, "year"), (24 * 60, "day"), (60, "hour"), (1, "minute")];
    match units.into_iter().find(|&(length, _)| minutes >= length) {
        None => "just now".into(),
        Some((length, unit)) if minutes < 2 * length => format!("1 {unit} ago"),
        Some((length, unit)) => format!("{} {unit}s ago", minutes / length),
    }
}

/// `with Bo`, or at one keyboard `Ann with Bo`.
pub fn opponent(saved: &Saved) -> String {
    match saved.opponent {
        Opponent::Local => format!("{} with {}", saved.my_name, saved.their_name),
        Opponent::Remote | Opponent::Computer => format!("with {}", saved.their_name),
    }
}

/// `3x3`, or `4x4:3` where the line is not the usual one.
pub fn board(saved: &Saved) -> String {
    let shape = saved.record.start.shape();
    if shape.has_usual_line() {
        format!("{}x{}", shape.columns(), shape.rows())
    } else {
        shape.to_string()
    }
}

/// Wins, losses and ties, as `--score` takes them.
pub fn score(saved: &Saved) -> String {
    let score = saved.record.score;
    format!("score {}-{}-{}", score.host, score.guest, score.ties)
}

pub fn state(saved: &Saved) -> &'static str {
    if saved.is_under_way() { "game under way" } else { "between games" }
}
