use super::*;
use crate::board::Mark;

fn lines(review: &Review) -> Vec<(Option<usize>, String)> {
    let lines = review_lines(review, "15".parse().unwrap());
    lines.into_iter().map(|line| (line.ply, line.text)).collect()
}

#[test]
fn a_review_says_what_is_proven_what_is_likely_and_what_is_neither() {
    let shape: Shape = "15".parse().unwrap();
    let played = shape.parse_square("a1").unwrap();
    let better = shape.parse_square("f9").unwrap();
    let mistake = |ply, evidence| Mistake { ply, mark: Mark::X, played, better, evidence };
    let proven = Evidence::Proven { had: Value::Win, kept: Value::Loss };
    let review = Review {
        mistakes: vec![mistake(6, Evidence::Likely), mistake(10, proven)],
        missed_wins: vec![MissedWin { ply: 7, mark: Mark::O, played, winning: better }],
        unproven: vec![0, 1, 2, 3, 4, 7],
        lost_from_start: None,
    };
    let expected = [
        (Some(7), "Likely mistake: X played a1, better was f9 (move 7: it let in a forced win)"),
        (Some(7), "At move 8, O had a forced win starting with f9, but played a1."),
        (Some(11), "Mistake: X played a1, better was f9 (move 11: a win became a loss)"),
        (None, "Nothing could be proven about moves 1 to 5, 8."),
    ];
    assert_eq!(lines(&review), expected.map(|(ply, text)| (ply, text.into())));
}

#[test]
fn a_loss_with_no_mistake_is_explained() {
    let review = Review { lost_from_start: Some(Mark::O), ..Review::default() };
    let expected = ["X could force a win from the start.", "No mistakes."];
    assert_eq!(lines(&review), expected.map(|text| (None, text.into())));
}
