//! A controller in the host's seat, against a bare session.

use super::*;
use crate::board::Board;
use crate::computer::Advice;
use crate::session::Session;
use crate::session::tests::{exchange, guest, host};

pub fn setup(opponent: Opponent) -> Setup {
    let (my_name, host) = ("Ada".into(), String::new());
    Setup { my_name, opponent, first_shape: Shape::CLASSIC, host, kept_arguments: Vec::new() }
}

/// Advises the first free square, the second time that it is asked.
#[derive(Default)]
struct SlowCoach(bool);

impl Coach for SlowCoach {
    fn hint(&mut self, board: &Board) -> Option<Advice> {
        let square =
            board.free_squares().next().filter(|_| std::mem::replace(&mut self.0, true))?;
        Some(Advice { square, proof: None })
    }

    fn stop(&mut self) {
        self.0 = false;
    }
}

struct Table {
    controller: Controller,
    host: Session,
    guest: Session,
}

impl Table {
    fn new(position: &str, opponent: Opponent) -> Self {
        let controller = Controller::new(setup(opponent), Box::<SlowCoach>::default());
        let mut table = Self { controller, host: host(position), guest: guest("Bob") };
        table.settle();
        table
    }

    fn settle(&mut self) -> &Snapshot {
        loop {
            for event in &exchange(&mut self.host, &mut self.guest)[0] {
                self.controller.handle_event(event, self.host.view(), Instant::now());
            }
            let Some(command) = self.controller.poll_command() else { break };
            self.host.handle_command(command);
        }
        self.controller.snapshot()
    }

    fn revision(&self) -> u64 {
        self.controller.snapshot().revision
    }

    fn act(&mut self, intent: Intent, seen: Seen) -> &Snapshot {
        self.controller.handle_intent(intent, seen);
        self.settle()
    }

    fn types(&mut self, intent: Intent) -> &Snapshot {
        self.act(intent, Seen::Typing(self.revision()))
    }

    fn bob(&mut self, command: Command) -> &Snapshot {
        self.guest.handle_command(command);
        self.settle()
    }
}

fn at(number: u8) -> Square {
    Shape::CLASSIC.parse_square(&number.to_string()).unwrap()
}

fn notice(state: &Snapshot) -> &str {
    state.notice.as_ref().map_or("", |entry| &entry.text)
}

#[test]
fn a_move_begun_early_is_played_if_it_was_typed_and_refused_if_it_was_aimed() {
    let mut table = Table::new("X../.../...", Opponent::Remote);
    let early = table.revision();
    table.bob(Command::Play(at(5)));
    assert!(notice(table.act(Intent::Play(at(9)), Seen::Pointing(early))).contains("game changed"));
    let state = table.act(Intent::Play(at(9)), Seen::Typing(early));
    assert_eq!((state.game().unwrap().last_move(), notice(state)), (Some(at(9)), ""));
}

#[test]
fn a_yes_answers_only_the_question_that_it_was_meant_for() {
    let mut table = Table::new("X../.../...", Opponent::Remote);
    let early = table.revision();
    table.types(Intent::Quit);
    table.bob(Command::Offer(table.guest.view().unwrap().game.new_game(None, None)));
    assert_eq!(notice(table.types(Intent::Help)), PLEASE_ANSWER);
    let state = table.act(Intent::Answer(false), Seen::Typing(early));
    assert_eq!(state.question().unwrap().text, "Accept?");
    assert!(
        notice(table.act(Intent::Answer(true), Seen::Typing(early))).contains("question changed")
    );
    assert!(table.types(Intent::Answer(true)).game().unwrap().board().is_empty());
}

#[test]
fn a_hint_lives_until_the_game_moves_on() {
    let mut table = Table::new(".../.../...", Opponent::Computer);
    assert_eq!(table.types(Intent::Hint).hint, Hint::Thinking);
    assert_eq!(table.settle().hint, Hint::Given(at(1)));
    assert_eq!(table.types(Intent::Play(at(5))).hint, Hint::None);
    assert!(notice(table.types(Intent::Hint)).contains("Not your turn"));
}
