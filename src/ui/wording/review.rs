//! Looking back on a game.

use super::square;
use crate::board::Shape;
use crate::computer::{ForcedWin, Mistake, Review};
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

fn forced_win(&ForcedWin { ply, mark, first, instead }: &ForcedWin, shape: Shape) -> String {
    let (number, first) = (ply + 1, square(shape, first));
    let instead = instead.map_or(String::new(), |at| format!(", but played {}", square(shape, at)));
    format!("At move {number}, {mark} had a forced win starting with {first}{instead}.")
}

/// A line for each mistake, then for each forced win, then one for the moves that are not judged.
pub fn findings(Review { mistakes, wins, unproven }: &Review, shape: Shape) -> Vec<String> {
    let mut lines: Vec<String> = mistakes.iter().map(|one| mistake(one, shape)).collect();
    if lines.is_empty() {
        lines.push(
            if unproven.is_empty() { "No mistakes." } else { "No mistakes were proven." }.into(),
        );
    }
    lines.extend(wins.iter().map(|win| forced_win(win, shape)));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Mark;

    #[test]
    fn findings_say_what_is_proven_and_what_is_not() {
        let shape: Shape = "15".parse().unwrap();
        let first = shape.parse_square("g8").unwrap();
        let wins = vec![
            ForcedWin { ply: 4, mark: Mark::X, first, instead: shape.parse_square("a1") },
            ForcedWin { ply: 7, mark: Mark::O, first, instead: None },
        ];
        let review = Review { mistakes: vec![], wins, unproven: vec![0, 1, 2, 3, 4, 6] };
        let expected = [
            "No mistakes were proven.",
            "At move 5, X had a forced win starting with g8, but played a1.",
            "At move 8, O had a forced win starting with g8.",
            "Nothing could be proven about moves 1 to 5, 7.",
        ];
        assert_eq!(findings(&review, shape), expected);
    }
}
