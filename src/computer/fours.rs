//! Wins by a run of fours. Every reply is forced, so even a long one is cheap to find.

use super::budget::{Budget, Spent};
use super::field::Field;
use super::field::Who::{Mover, Opponent};
use super::lanes::Index;
use super::rating::Threat;
use super::score::win_in;

/// How many fours may lead up to the fork.
const LONGEST: usize = 8;

/// The score of such a win for the mover, if one is found. Neither side may have a win in one.
pub fn win_by_fours(field: &mut Field, budget: &mut Budget<'_>) -> Result<Option<i32>, Spent> {
    extend(field, budget, None, LONGEST)
}

/// Tries each four that the `last` one could have prepared, and that prepares another.
fn extend(
    field: &mut Field,
    budget: &mut Budget<'_>,
    last: Option<Index>,
    left: usize,
) -> Result<Option<i32>, Spent> {
    if field.count(Mover, Threat::Fork) > 0 {
        return Ok(Some(win_in(field, 3)));
    }
    if left == 0 || field.count(Mover, Threat::Chain) == 0 {
        return Ok(None);
    }
    let (mut start, mut win) = (0, None);
    while win.is_none()
        && let Some(four) = field.find(Mover, Threat::Chain, start)
    {
        start = four + 1;
        if last.is_some_and(|last| !field.lanes().are_in_reach(last, four)) {
            continue;
        }
        budget.spend()?;
        field.play(four);
        // A block that makes a four of its own ends the run.
        if let Some(block) = field.find(Opponent, Threat::Win, 0)
            && field.threat(Mover, block) == Threat::None
        {
            field.play(block);
            win = extend(field, budget, Some(four), left - 1)?;
            field.take_back();
        }
        field.take_back();
    }
    Ok(win)
}
