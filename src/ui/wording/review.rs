//! Looking back on a game.

use super::square;
use crate::board::Shape;
use crate::computer::{Mistake, Review};
use crate::game::Game;

pub fn moves(game: &Game) -> String {
    let names: Vec<String> =
        game.moves().iter().map(|&at| square(game.board().shape(), at)).collect();
    if names.is_empty() { "Moves: none".into() } else { format!("Moves: {}", names.join(" ")) }
}

pub fn mistake(&Mistake { mark, played, better, .. }: &Mistake, shape: Shape) -> String {
    format!(
        "Mistake: {mark} played {}, better was {}",
        square(shape, played),
        square(shape, better)
    )
}

/// A line for each mistake, and one for the moves about which nothing is proven.
pub fn findings(Review { mistakes, unproven }: &Review, shape: Shape) -> Vec<String> {
    let mut lines: Vec<String> = mistakes.iter().map(|one| mistake(one, shape)).collect();
    if lines.is_empty() {
        lines.push(
            if unproven.is_empty() { "No mistakes." } else { "No mistakes were proven." }.into(),
        );
    }
    let runs = unproven.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{} to {}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    });
    let runs = runs.collect::<Vec<String>>().join(", ");
    match unproven.len() {
        0 => {}
        1 => lines.push(format!("Nothing could be proven about move {runs}.")),
        _ => lines.push(format!("Nothing could be proven about moves {runs}.")),
    }
    lines
}
