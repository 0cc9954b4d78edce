//! Victory by continuous fours (VCF). Every reply is forced, so even a long one is cheap to find.

use super::score::win_in;
use crate::computer::budget::{Budget, OutOfBudget};
use crate::computer::position::Side::{Mover, Opponent};
use crate::computer::position::{Index, Position, Threat};

/// How many fours may lead up to the fork.
const LONGEST: usize = 8;

/// The score of such a win for the mover, if one is found. Neither side may have a win in one.
pub fn win_by_fours(
    position: &mut Position,
    budget: &mut Budget<'_>,
) -> Result<Option<i32>, OutOfBudget> {
    extend(position, budget, None, LONGEST)
}

/// Tries each four that the `last` one could have prepared, and that prepares another.
fn extend(
    position: &mut Position,
    budget: &mut Budget<'_>,
    last: Option<Index>,
    left: usize,
) -> Result<Option<i32>, OutOfBudget> {
    if position.count(Mover, Threat::Fork) > 0 {
        return Ok(Some(win_in(position, 3)));
    }
    let candidates = position.count(Mover, Threat::FourAndClosedThree)
        + position.count(Mover, Threat::FourThree);
    if left == 0 || candidates == 0 {
        return Ok(None);
    }
    let mut start = 0;
    let mut win = None;
    while win.is_none()
        && let Some(four) = position.find(Mover, Threat::FourAndClosedThree, start)
    {
        start = four + 1;
        if last.is_some_and(|last| !position.are_in_reach(last, four)) {
            continue;
        }
        budget.spend()?;
        position.play(four);
        // A block that makes a four of its own ends the run.
        if let Some(block) = position.find(Opponent, Threat::Win, 0)
            && position.threat(Mover, block) < Threat::Four
        {
            position.play(block);
            win = extend(position, budget, Some(four), left - 1)?;
            position.take_back();
        }
        position.take_back();
    }
    Ok(win)
}
