//! Looking back on a game.

#[cfg(test)]
mod tests;

use super::square;
use crate::board::Shape;
use crate::computer::{Evidence, MissedWin, Mistake, Review, Value};
use crate::game::Game;

pub fn moves(game: &Game) -> String {
    let names: Vec<String> =
        game.moves().iter().map(|&at| square(game.board().shape(), at)).collect();
    if names.is_empty() { "Moves: none".into() } else { format!("Moves: {}", names.join(" ")) }
}

/// One line of a review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub text: String,
    /// If the line is about one position: how many moves had been played in it.
    pub ply: Option<usize>,
}

pub fn mistake(mistake: &Mistake, shape: Shape) -> String {
    let mark = mistake.mark;
    let played = square(shape, mistake.played);
    let better = square(shape, mistake.better);
    let number = mistake.ply + 1;
    let (label, effect) = match mistake.evidence {
        Evidence::Proven { had, kept } => {
            ("Mistake", format!("a {} became a {}", value(had), value(kept)))
        }
        Evidence::Likely => ("Likely mistake", "it let in a forced win".into()),
    };
    format!("{label}: {mark} played {played}, better was {better} (move {number}: {effect})")
}

const fn value(value: Value) -> &'static str {
    match value {
        Value::Win => "win",
        Value::Tie => "tie",
        Value::Loss => "loss",
    }
}

fn missed_win(win: &MissedWin, shape: Shape) -> String {
    let mark = win.mark;
    let winning = square(shape, win.winning);
    let played = square(shape, win.played);
    let number = win.ply + 1;
    format!(
        "At move {number}, {mark} had a forced win starting with {winning}, but played {played}."
    )
}

/// Names the moves in runs, as in `moves 1 to 5, 7`, or counts them if the runs are many.
fn unproven(plies: &[usize]) -> String {
    let runs = plies.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{} to {}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    });
    if runs.clone().count() > 4 {
        return format!("Nothing could be proven about {} of the moves.", plies.len());
    }
    let moves = if plies.len() == 1 { "move" } else { "moves" };
    format!("Nothing could be proven about {moves} {}.", runs.collect::<Vec<_>>().join(", "))
}

/// The mistakes and missed wins in order of play, then what holds for the whole game.
pub fn review_lines(review: &Review, shape: Shape) -> Vec<Finding> {
    let about = |ply, text| Finding { text, ply: Some(ply) };
    let general = |text| Finding { text, ply: None };
    let mistakes = review.mistakes.iter().map(|one| about(one.ply + 1, mistake(one, shape)));
    let wins = review.missed_wins.iter().map(|win| about(win.ply, missed_win(win, shape)));
    let mut lines: Vec<Finding> = mistakes.chain(wins).collect();
    lines.sort_by_key(|line| line.ply);
    if let Some(loser) = review.lost_from_start {
        lines.push(general(format!("{} could force a win from the start.", loser.other())));
    }
    if !review.unproven.is_empty() {
        lines.push(general(unproven(&review.unproven)));
    }
    // This comes last, or after a lost game it would read as praise.
    if review.mistakes.is_empty() {
        let text = if review.unproven.is_empty() { "No mistakes." } else { "No mistakes found." };
        lines.push(general(text.into()));
    }
    lines
}
