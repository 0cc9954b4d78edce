//! Tries every order in which two real machines can act and hear each other.

use std::collections::{HashSet, VecDeque};

use super::*;

/// Actions that the two players may take between them, in any order.
const ACTIONS: u8 = 6;

/// Both machines. Each one's outbox is its in-order channel to the other.
type Ends = [Game; 2];

/// Hands the receiver an action. The real rule is [`Game::handle_action`].
type Delivery = fn(&mut Game, Action) -> Result<(), IllegalAction>;

/// Each state that a player can bring about by one action.
fn choices(game: &Game) -> Vec<Game> {
    let mut accepted = Vec::new();
    let mut attempt = |action: &dyn Fn(&mut Game) -> Result<(), IllegalAction>| {
        let mut next = game.clone();
        match action(&mut next) {
            Ok(()) => accepted.push(next),
            Err(illegal) => assert_eq!(&next, game, "{illegal:?} changed the game"),
        }
    };
    for square in game.board.free_squares().take(2) {
        attempt(&|game| game.play(square));
    }
    attempt(&Game::concede);
    attempt(&|game| game.answer(true));
    attempt(&|game| game.answer(false));
    attempt(&|game| game.offer(Offer::Takeback));
    for x in [Seat::Host, Seat::Guest] {
        attempt(&|game| game.offer(game.new_game(None, Some(x))));
    }
    accepted
}

fn check_at_rest([host, guest]: &Ends) -> Result<(), String> {
    if *host != (Game { me: Seat::Host, ..guest.clone() }) {
        return Err(format!("the ends disagree: {host:?} {guest:?}"));
    }
    if [host, guest].iter().all(|game| matches!(game.prompt(), Prompt::Wait(_))) {
        return Err(format!("both ends wait: {host:?}"));
    }
    Ok(())
}

/// Counts the states reached, or describes the first one that is wrong.
fn explore(position: &str, deliver: Delivery) -> Result<usize, String> {
    let start =
        [Seat::Host, Seat::Guest].map(|me| Game::begun(me, Seat::Host, position.parse().unwrap()));
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(start, ACTIONS)]);
    while let Some((mut ends, left)) = queue.pop_front() {
        ends.iter_mut().for_each(|game| game.changes.clear());
        if !seen.insert((ends.clone(), left)) {
            continue;
        }
        if ends.iter().all(|game| game.outbox.is_empty()) {
            check_at_rest(&ends)?;
        }
        for end in 0..2 {
            let mut next = ends.clone();
            if let Some(action) = next[end].poll_action() {
                deliver(&mut next[1 - end], action)
                    .map_err(|illegal| format!("an honest {action:?} was taken for {illegal:?}"))?;
                queue.push_back((next, left));
            }
            for game in if left > 0 { choices(&ends[end]) } else { Vec::new() } {
                let mut next = ends.clone();
                next[end] = game;
                queue.push_back((next, left - 1));
            }
        }
    }
    Ok(seen.len())
}

#[test]
fn the_ends_agree_and_someone_can_act_whenever_the_channels_are_empty() {
    // An opening, a position with wins at hand, and one that runs into the automatic last move.
    for position in [".../.../...", "XX./OO./...", "XOX/XO./O.."] {
        let states = explore(position, Game::handle_action).unwrap();
        println!("{position}: {states} states");
        assert!(states > 10_000, "only {states} states from {position}");
    }
}

#[test]
fn ignoring_the_step_of_an_offer_is_noticed() {
    let ignore_the_step: Delivery = |game, action| match action {
        Action::Offer { offer, .. } => {
            // Excusing illegal actions leaves it to the check of agreement to notice.
            game.handle_action(Action::Offer { step: game.step, offer }).or(Ok(()))
        }
        other => game.handle_action(other),
    };
    let found = explore(".../.../...", ignore_the_step).unwrap_err();
    assert!(found.starts_with("the ends disagree"), "{found}");
}
