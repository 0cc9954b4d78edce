//! Two machines play each other in memory.

mod interleavings;

use std::iter;

use super::*;
use Seat::{Guest, Host};

impl Game {
    /// What a host that is X keeps for its first guest.
    pub fn new_unbegun(position: &str) -> Self {
        Self::new(Opponent::Remote, Host, Host, position.parse().unwrap(), Score::default())
    }

    /// Game 1 of a match on the network, begun.
    pub fn begun(me: Seat, x: Seat, board: Board) -> Self {
        let mut game = Self::new(Opponent::Remote, me, x, board, Score::default());
        game.begin();
        game
    }
}

struct Pair {
    host: Game,
    guest: Game,
}

fn square(number: u8) -> Square {
    Shape::CLASSIC.parse_square(&number.to_string()).unwrap()
}

fn changes(game: &mut Game) -> Vec<Change> {
    iter::from_fn(|| game.poll_change()).collect()
}

impl Pair {
    fn from(position: &str) -> Self {
        let game = |me| Game::begun(me, Host, position.parse().unwrap());
        Self { host: game(Host), guest: game(Guest) }
    }

    fn after(moves: &[u8]) -> Self {
        let mut pair = Self::from(".../.../...");
        pair.play(moves);
        changes(&mut pair.host);
        changes(&mut pair.guest);
        pair
    }

    fn deliver(&mut self) {
        while !(self.host.outbox.is_empty() && self.guest.outbox.is_empty()) {
            while let Some(action) = self.host.poll_action() {
                self.guest.handle_action(action).unwrap();
            }
            while let Some(action) = self.guest.poll_action() {
                self.host.handle_action(action).unwrap();
            }
        }
        assert_eq!(self.host.board, self.guest.board);
    }

    fn play(&mut self, moves: &[u8]) {
        for &number in moves {
            let mover = if self.host.turn() == Host { &mut self.host } else { &mut self.guest };
            mover.play(square(number)).unwrap();
            self.deliver();
        }
    }

    /// Both say yes at the same moment.
    fn play_again(&mut self) {
        for game in [&mut self.host, &mut self.guest] {
            assert_eq!(game.prompt(), Prompt::PlayAgain);
            game.offer(game.new_game(None, None)).unwrap();
        }
        self.deliver();
    }
}

#[test]
fn the_loser_starts_and_after_a_tie_whoever_was_o() {
    let mut pair = Pair::after(&[1, 4, 2, 5, 3]);
    pair.play_again();
    assert_eq!((pair.host.number(), pair.host.x), (2, Guest));
    pair.play(&[1, 2, 3, 5, 4, 6, 8, 7]);
    pair.play_again();
    assert_eq!((pair.guest.number(), pair.guest.x), (3, Host));
    pair.host.concede().unwrap();
    pair.deliver();
    pair.play_again();
    assert_eq!(pair.host.x, Host);
    assert_eq!(pair.guest.score, Score::new(1, 1, 1));
    assert!(!changes(&mut pair.host).contains(&Change::Lapsed));
    assert!(!changes(&mut pair.guest).contains(&Change::Lapsed));
}

#[test]
fn the_last_square_is_played_by_both_ends_and_not_sent() {
    let mut pair = Pair::after(&[1, 2, 3, 4, 5, 7, 8]);
    pair.guest.play(square(6)).unwrap();
    assert_eq!(pair.guest.outbox, [Action::Move(square(6))]);
    pair.deliver();
    assert_eq!(pair.host.verdict(), Some(Verdict { winner: Some(Host), conceded: false }));
    assert_eq!(Pair::from("XOX/XOO/OX.").guest.score().ties, 1);
}

#[test]
fn a_takeback_undoes_the_askers_move_and_any_reply() {
    for (moves, left) in [(&[5, 1, 9][..], "O../.X./..."), (&[5, 1], ".../.../...")] {
        let mut pair = Pair::after(moves);
        pair.host.offer(Offer::Takeback).unwrap();
        pair.deliver();
        assert_eq!(pair.guest.prompt(), Prompt::Accept(Offer::Takeback));
        pair.guest.answer(true).unwrap();
        pair.deliver();
        assert_eq!(pair.host.board.to_string(), left);
        assert_eq!(pair.host.prompt(), Prompt::Move);
    }
}

#[test]
fn a_takeback_stops_at_the_starting_position_and_at_the_end() {
    let mut pair = Pair::from("XO./.../...");
    pair.play(&[5]);
    assert_eq!(pair.guest.offer(Offer::Takeback), Err(IllegalAction::NothingToTakeBack));
    assert_eq!(
        Pair::after(&[1, 4, 2, 5, 3]).guest.offer(Offer::Takeback),
        Err(IllegalAction::Final)
    );
}

#[test]
fn an_offer_lapses_when_it_crosses_a_move_and_is_declined_by_one_that_saw_it() {
    for (seen, report) in [(false, Change::Lapsed), (true, Change::Declined)] {
        let mut pair = Pair::after(&[5]);
        pair.host.offer(Offer::Takeback).unwrap();
        if seen {
            pair.deliver();
        }
        pair.play(&[1]);
        assert_eq!(changes(&mut pair.host)[0], report);
        assert_eq!(pair.host.prompt(), Prompt::Move);
        assert_eq!(pair.guest.prompt(), Prompt::Wait(Wait::Turn));
    }
}

#[test]
fn an_abandoned_game_does_not_count() {
    let mut pair = Pair::after(&[5]);
    pair.guest.offer(pair.guest.new_game(Some("4".parse().unwrap()), Some(Guest))).unwrap();
    pair.deliver();
    pair.host.answer(true).unwrap();
    pair.deliver();
    assert_eq!((pair.host.number(), pair.host.board.free_count()), (1, 16));
    assert_eq!(pair.guest.prompt(), Prompt::Move);
}

#[test]
fn offers_survive_the_step_wrapping_around() {
    let mut pair = Pair::after(&[5]);
    pair.host.step = u32::MAX;
    pair.guest.step = u32::MAX;
    pair.host.offer(Offer::Takeback).unwrap();
    pair.play(&[1]);
    assert_eq!((pair.guest.step, pair.guest.offer), (0, None));
}

#[test]
fn a_foul_from_the_other_end_changes_nothing() {
    let off_board = Square { column: 3, row: 0 };
    let takeback = |step| Action::Offer { step, offer: Offer::Takeback };
    for (moves, action, illegal) in [
        (&[][..], Action::Move(square(1)), IllegalAction::OutOfTurn),
        (&[], Action::Concede, IllegalAction::OutOfTurn),
        (
            &[5],
            Action::Move(square(5)),
            IllegalAction::Move(square(5), IllegalMove::Taken(Mark::X)),
        ),
        (&[5], Action::Move(off_board), IllegalAction::Move(off_board, IllegalMove::OffBoard)),
        (&[5], Action::Answer(true), IllegalAction::NothingToAnswer),
        (&[5], takeback(1), IllegalAction::NothingToTakeBack),
        (&[5, 1], takeback(3), IllegalAction::StepAhead),
        (&[1, 4, 2, 5, 3], Action::Move(square(6)), IllegalAction::GameOver),
    ] {
        let before = Pair::after(moves).host;
        let mut game = before.clone();
        assert_eq!(game.handle_action(action), Err(illegal));
        assert_eq!(game, before);
    }
}
