//! Looking back on a game.

use super::square;
use crate::board::Shape;
use crate::computer::{ForcedWin, Mistake, Review, Value};
use crate::game::Game;

pub fn moves(game: &Game) -> String {
    let names: Vec<String> =
        game.moves().iter().map(|&at| square(game.board().shape(), at)).collect();
    if names.is_empty() { "Moves: none".into() } else { format!("Moves: {}", names.join(" ")) }
}

pub fn mistake(
    &Mistake { ply, mark, played, better, had, kept }: &Mistake,
    shape: Shape,
) -> String {
    let [played, better] = [played, better].map(|at| square(shape, at));
    let [had, kept] = [had, kept].map(|value| match value {
        Value::Win => "win",
        Value::Tie => "tie",
        Value::Loss => "loss",
    });
    let number = ply + 1;
    format!(
        "Mistake: {mark} played {played}, better was {better} (move {number}: a {had} became a {kept})"
    )
}

fn forced_win(&ForcedWin { ply, mark, after, first, instead }: &ForcedWin, shape: Shape) -> String {
    let when = after.map_or("At the start".into(), |at| {
        format!("After move {ply} ({} played {})", mark.other(), square(shape, at))
    });
    let instead = instead.map_or(String::new(), |at| format!(", but played {}", square(shape, at)));
    format!("{when}, {mark} had a forced win starting with {}{instead}.", square(shape, first))
}

/// A line for each mistake, then for each forced win, then one for the moves that are not judged.
pub fn findings(Review { mistakes, wins, unproven }: &Review, shape: Shape) -> Vec<String> {
    let mut lines: Vec<String> = mistakes.iter().map(|one| mistake(one, shape)).collect();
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
    // It comes last, or after a lost game it would read as praise.
    if mistakes.is_empty() {
        lines.push(
            if unproven.is_empty() { "No mistakes." } else { "No mistakes were proven." }.into(),
        );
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
        let at = |name| shape.parse_square(name);
        let first = at("g8").unwrap();
        let wins = vec![
            ForcedWin { ply: 0, mark: Mark::X, after: None, first, instead: at("a1") },
            ForcedWin { ply: 7, mark: Mark::O, after: at("b2"), first, instead: None },
        ];
        let review = Review { mistakes: vec![], wins, unproven: vec![0, 1, 2, 3, 4, 6] };
        let expected = [
            "At the start, X had a forced win starting with g8, but played a1.",
            "After move 7 (X played b2), O had a forced win starting with g8.",
            "Nothing could be proven about moves 1 to 5, 7.",
            "No mistakes were proven.",
        ];
        assert_eq!(findings(&review, shape), expected);
    }
}
