//! A controller in the host's seat, against a bare session.

use super::*;
use crate::board::{Board, Mark, Shape, Square};
use crate::computer::{Advice, Evidence, Mistake, Review, Value};
use crate::game::Opponent;
use crate::session::tests::{exchange, guest, host};
use crate::session::{Profile, Session};

pub fn setup(opponent: Opponent) -> Setup {
    Setup { opponent, first_shape: Shape::CLASSIC, host: String::new() }
}

/// Advises the first free square, the second time that it is asked.
#[derive(Default)]
struct SlowCoach(bool);

impl Coach for SlowCoach {
    fn hint(&mut self, board: &Board) -> Option<Advice> {
        let square = board.free_squares().next()?;
        std::mem::replace(&mut self.0, true).then_some(Advice { square, proof: None })
    }

    fn abandon_hint(&mut self) {
        self.0 = false;
    }

    /// Finds fault with the second move, the second time that it is asked.
    fn review(&mut self, _: &Board, moves: &[Square]) -> Progress {
        if !std::mem::replace(&mut self.0, true) {
            return Progress::Working(1);
        }
        let evidence = Evidence::Proven { had: Value::Tie, kept: Value::Loss };
        let mistake = Mistake { ply: 1, mark: Mark::O, played: moves[1], better: at(5), evidence };
        Progress::Done(Review {
            mistakes: vec![mistake],
            unproven: vec![0, 2, 3, 4],
            ..Review::default()
        })
    }

    fn abandon_review(&mut self) {}
}

pub struct Table {
    controller: Controller,
    host: Session,
    pub guest: Session,
}

impl Table {
    pub fn new(position: &str, opponent: Opponent) -> Self {
        let controller = Controller::new(setup(opponent), Box::<SlowCoach>::default());
        let bob = Profile { name: "Bob".into(), is_bot: opponent == Opponent::Computer };
        let guest = Session::guest(bob, Opponent::Remote, Instant::now());
        let mut table = Self { controller, host: host(position), guest };
        table.run();
        table
    }

    pub fn run(&mut self) -> &Snapshot {
        loop {
            for event in &exchange(&mut self.host, &mut self.guest)[0] {
                self.controller.handle_event(event, self.host.view(), Instant::now());
            }
            let Some(command) = self.controller.poll_command() else { break };
            self.host.handle_command(command, Instant::now());
        }
        self.controller.snapshot()
    }

    pub fn revision(&self) -> u64 {
        self.controller.snapshot().revision
    }

    pub fn act(&mut self, intent: Intent, stamp: Stamp) -> &Snapshot {
        self.controller.handle_intent(intent, stamp);
        self.run()
    }

    fn types(&mut self, intent: Intent) -> &Snapshot {
        self.act(intent, typed(self.revision()))
    }

    fn bob(&mut self, command: Command) -> &Snapshot {
        self.guest.handle_command(command, Instant::now());
        self.run()
    }
}

fn typed(revision: u64) -> Stamp {
    Stamp { revision, source: Source::Typed }
}

fn clicked(revision: u64) -> Stamp {
    Stamp { revision, source: Source::Pointer }
}

fn at(number: u8) -> Square {
    Shape::CLASSIC.parse_square(&number.to_string()).unwrap()
}

fn notice(state: &Snapshot) -> &str {
    state.notice.as_ref().map_or("", |entry| &entry.text)
}

#[test]
fn a_move_meant_for_an_earlier_board_is_refused() {
    let mut table = Table::new("X../.../...", Opponent::Remote);
    let early = table.revision();
    table.bob(Command::Play(at(5)));
    assert!(notice(table.act(Intent::Play(at(9)), clicked(early))).contains("game changed"));
    let state = table.types(Intent::Play(at(9)));
    assert_eq!((state.game().unwrap().last_move(), notice(state)), (Some(at(9)), ""));
}

#[test]
fn a_yes_answers_only_the_question_that_it_was_meant_for() {
    let mut table = Table::new("X../.../...", Opponent::Remote);
    let early = table.revision();
    table.types(Intent::Quit);
    table.bob(Command::Offer(table.guest.view().unwrap().game.new_game(None, None)));
    assert_eq!(notice(table.types(Intent::Help)), Refusal::AnswerDue.to_string());
    let state = table.types(Intent::Answer(false));
    assert_eq!(state.question().unwrap().text, "Accept?");
    assert!(notice(table.act(Intent::Answer(true), typed(early))).contains("question changed"));
    assert!(table.types(Intent::Answer(true)).game().unwrap().board().is_empty());
}

#[test]
fn a_hint_lives_until_the_game_moves_on() {
    let mut table = Table::new(".../.../...", Opponent::Computer);
    assert_eq!(table.types(Intent::Hint).hint, Hint::Thinking);
    assert_eq!(table.run().hint, Hint::Given(at(1)));
    assert_eq!(notice(table.types(Intent::Step((1, 0)))), "Hint: 1");
    assert_eq!(table.types(Intent::Play(at(5))).hint, Hint::None);
    assert!(notice(table.types(Intent::Hint)).contains("Not your turn"));
}

#[test]
fn a_click_drops_a_game_against_the_computer_only_after_a_yes() {
    let mut table = Table::new(".../.../...", Opponent::Computer);
    table.types(Intent::Play(at(5)));
    for yes in [false, true] {
        let click = clicked(table.revision());
        let state = table.act(Intent::NewGame { shape: None, me_first: None }, click);
        assert_eq!(state.question().unwrap().text, "Really start afresh?");
        assert_eq!(table.types(Intent::Answer(yes)).game().unwrap().my_offer().is_some(), yes);
    }
}

/// Ada has won with 1, 2, 3.
fn after_a_game() -> Table {
    let mut table = Table::new(".../.../...", Opponent::Remote);
    for (ada, bob) in [(1, 4), (2, 5)] {
        table.types(Intent::Play(at(ada)));
        table.bob(Command::Play(at(bob)));
    }
    assert!(notice(table.types(Intent::Review)).contains("only after the game"));
    table.types(Intent::Play(at(3)));
    table
}

#[test]
fn a_review_opens_on_the_first_mistake_is_stepped_through_and_ends_with_the_next_game() {
    let mut table = after_a_game();
    assert_eq!(
        table.types(Intent::Review).review,
        Some(ReviewState::Working { judged: 1, moves: 5 })
    );
    let state = table.run();
    let told: Vec<_> = state
        .log
        .iter()
        .filter(|entry| entry.kind == Topic::Review)
        .map(|entry| &entry.text)
        .collect();
    let unproven = "Nothing could be proven about moves 1, 3 to 5.";
    let mistake = "Mistake: O played 4, better was 5 (move 2: a tie became a loss)";
    assert_eq!(told, ["Moves: 1 4 2 5 3", mistake, unproven]);
    for (ply, board, mistake) in [
        (2, "X../O../...", true),
        (0, ".../.../...", false),
        (3, "XX./O../...", false),
        (9, "XXX/OO./...", false),
    ] {
        let shown = table.types(Intent::Seek(Seek::Ply(ply))).position().unwrap();
        assert_eq!((shown.board.to_string().as_str(), shown.mistake.is_some()), (board, mistake));
    }
    table.types(Intent::Answer(true));
    assert_eq!(table.bob(Command::Answer(true)).review, None);
}

#[test]
fn a_review_can_be_abandoned() {
    let mut table = after_a_game();
    assert!(table.types(Intent::Review).is_busy());
    table.types(Intent::Cancel);
    assert_eq!(table.run().review, None);
}

#[test]
fn on_another_board_the_chosen_square_goes_back_to_the_centre() {
    let mut table = Table::new(".../.../...", Opponent::Remote);
    table.types(Intent::Choose(at(1)));
    table.types(Intent::NewGame { shape: "15".parse().ok(), me_first: None });
    assert_eq!(table.bob(Command::Answer(true)).chosen, Some(Square { column: 7, row: 7 }));
}

#[test]
fn a_new_guest_is_not_shown_as_the_author_of_the_last_ones_chat() {
    let mut table = Table::new(".../.../...", Opponent::Remote);
    let has_chat = |state: &Snapshot| state.log.iter().any(|entry| entry.kind == Topic::TheirChat);
    assert!(has_chat(table.bob(Command::Say("hello".into()))));
    table.host = host(".../.../...");
    table.guest = guest("Cy");
    assert!(!has_chat(table.run()));
}

#[test]
fn a_paced_reply_is_shown_only_once_its_delay_is_over() {
    let mut table = Table::new(".../.../...", Opponent::Computer);
    table.controller.set_paced(true);
    let before = Instant::now();
    table.types(Intent::Play(at(5)));
    assert_eq!(table.bob(Command::Play(at(1))).shown_moves(), [at(5)]);
    assert!(notice(table.types(Intent::Play(at(9)))).contains("Not your turn"));

    let due = table.controller.deadline().unwrap();
    assert!(due >= before + pacing::REPLY_DELAY);
    table.controller.handle_timeout(due);
    assert_eq!(table.run().shown_moves(), [at(5), at(1)]);
}
