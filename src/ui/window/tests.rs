//! Works each control of the real window, with no display, against a real session in memory.

use std::time::{Duration, Instant};

use eframe::egui::{self, Key, OutputCommand, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::bridge::Bridge;
use super::*;
use crate::board::Board;
use crate::computer::{Level, Strength};
use crate::game::Prompt;
use crate::player::{Frontend, Player};
use crate::proto::{Offer, Password, Seat};
use crate::session::tests::{events, exchange};
use crate::session::{Command, Ending, Event, LinkError, Session};
use crate::ui::controller::tests::setup;
use crate::ui::controller::{Controller, Opponent, Setup, ThreadedCoach};
use crate::ui::wording::Invitation;

const EMPTY: &str = ".../.../...";
const LARGER: &str = "...../...../...../...../.....";

/// Ada's window as the host, with the reactor's work done by hand, and Bob's session.
struct Table {
    window: Harness<'static, Option<App>>,
    player: Bridge,
    host: Session,
    guest: Option<Session>,
    bobs_events: Vec<Event>,
    poll: mio::Poll,
    /// What the window has asked of the desktop.
    copied: Vec<OutputCommand>,
    asked: Vec<ViewportCommand>,
}

impl Table {
    fn waiting(position: &str, solo: bool) -> Self {
        let board: Board = position.parse().unwrap();
        let frame = |ui: &mut egui::Ui, app: &mut Option<App>| {
            if let Some(app) = app {
                app.watch_for_closing(ui.ctx());
                app.show(ui);
            }
        };
        let mut window = Harness::builder()
            .with_size(SMALLEST_SIZE)
            .allow_missing_glyphs()
            .build_ui_state(frame, None);
        theme::install(&window.ctx);

        let (poll, waker) = crate::sys::new_poll().unwrap();
        let strength = Strength { level: Level::Hard, think: Duration::from_secs(60), seed: 0 };
        let opponent = if solo { Opponent::Computer } else { Opponent::Remote };
        let kept_arguments = vec!["--gui".into()];
        let setup = Setup { first_shape: board.shape(), kept_arguments, ..setup(opponent) };
        let controller = Controller::new(setup, Box::new(ThreadedCoach::new(strength, &waker)));
        let (remote, player) = bridge(&window.ctx, waker, controller);
        let invitation = Some(Invitation {
            hosting: "Hosting on attic, port 4000".into(),
            join: "tttc -m attic 4000".into(),
            alternatives: Vec::new(),
            needs_password: false,
            link: None,
        });
        *window.state_mut() = Some(App::new(remote, Default::default(), invitation));
        let host = crate::session::tests::host(position);
        let mut table = Self {
            window,
            player,
            host,
            guest: None,
            bobs_events: Vec::new(),
            poll,
            copied: Vec::new(),
            asked: Vec::new(),
        };
        table.settle();
        table
    }

    fn joined(mut self) -> Self {
        self.guest = Some(Session::guest("Bob".into(), Password::default(), Instant::now()));
        self.settle();
        self
    }

    fn playing(position: &str) -> Self {
        Self::waiting(position, false).joined()
    }

    /// The reactor's part, with no frame drawn.
    fn relay(&mut self) {
        loop {
            for event in match &mut self.guest {
                Some(guest) => {
                    let [hosts, guests] = exchange(&mut self.host, guest);
                    self.bobs_events.extend(guests);
                    hosts
                }
                None => events(&mut self.host),
            } {
                self.player.handle_event(&event, self.host.view(), Instant::now());
            }
            let Some(command) = self.player.poll_command() else { break };
            self.host.handle_command(command);
        }
        self.player.draw(&mut Vec::new());
    }

    fn settle(&mut self) -> &mut Self {
        for _ in 0..4 {
            self.window.step();
            let output = self.window.output();
            self.copied.extend(output.platform_output.commands.clone());
            self.asked.extend(output.viewport_output[&ViewportId::ROOT].commands.clone());
            self.relay();
        }
        self
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.window.get_by_label(label).click();
        self.settle()
    }

    fn type_in(&mut self, text: &str) -> &mut Self {
        self.window.event(egui::Event::Text(text.into()));
        self.settle()
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.window.key_press(key);
        self.settle()
    }

    fn bob(&mut self, command: Command) -> &mut Self {
        self.guest.as_mut().unwrap().handle_command(command);
        self.settle()
    }

    fn move_of_bob(&self, square: &str) -> Command {
        Command::Play(self.bobs_game().board().shape().parse_square(square).unwrap())
    }

    fn bob_plays(&mut self, square: &str) -> &mut Self {
        self.bob(self.move_of_bob(square))
    }

    fn bobs_game(&self) -> &crate::game::Game {
        &self.guest.as_ref().unwrap().view().unwrap().game
    }

    fn has(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.has(words), "no {words:?} in {:#?}", self.window.root());
        self
    }

    #[track_caller]
    fn board_is(&mut self, position: &str) -> &mut Self {
        assert_eq!(self.bobs_game().board().to_string(), position);
        self
    }

    fn has_closed(&self) -> bool {
        self.asked.contains(&ViewportCommand::Close)
    }
}

#[test]
fn before_the_game_it_shows_how_to_join_and_dots() {
    let mut table = Table::waiting(EMPTY, false);
    table.shows("Hosting on attic, port 4000").click("Copy");
    assert_eq!(table.copied, [OutputCommand::CopyText("tttc -m attic 4000".into())]);
    assert!(table.window.get_by_label("Undo").accesskit_node().is_disabled());
    for _ in 0..2 {
        table.player.handle_timeout(table.player.deadline().unwrap());
    }
    table.settle().shows("Waiting for a player to join..");
}

#[test]
fn a_click_plays_or_says_why_not() {
    let mut table = Table::playing(EMPTY);
    table.shows("Ada (you)").shows("Bob").shows("Your move").click("Square 5: free");
    table
        .shows("Waiting for the other player's turn")
        .click("Square 1: free")
        .shows("Not your turn");
    table.bob_plays("1").click("Square 1: O").shows("already taken").board_is("O../.X./...");
}

#[test]
fn a_click_on_a_board_that_has_since_changed_is_not_played() {
    let mut table = Table::playing(EMPTY);
    let corner = table.type_in("5").window.get_by_label("Square 9: free").rect().center();
    table.window.hover_at(corner);
    table.window.drag_at(corner);
    table.window.step();
    table
        .guest
        .as_mut()
        .unwrap()
        .handle_command(Command::Play(crate::board::Square { column: 0, row: 0 }));
    table.relay();
    table.window.step();
    table.window.drop_at(corner);
    table.settle().shows("The game changed").board_is("O../.X./...");
}

#[test]
fn playing_again_is_asked_beside_the_final_board() {
    let mut table = Table::playing("XX./OO./...");
    table
        .type_in("3")
        .shows("You win!")
        .shows("1 : 0")
        .bob(Command::Answer(true))
        .shows("Bob is ready");
    let (question, board) =
        (table.window.get_by_label("Play again?"), table.window.get_by_label("Square 3: X"));
    assert!(question.rect().left() > board.rect().right());
    table.click("Yes").shows("Game 2: you are O").board_is(EMPTY);
    table.bob(Command::Concede).shows("Bob conceded").type_in("n");
    assert!(table.has_closed());
}

#[test]
fn arrows_and_enter_play_on_any_board_and_digits_only_on_the_classic_one() {
    let mut table = Table::playing(LARGER);
    table.type_in("1").board_is(LARGER);
    for key in
        [Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::Enter]
    {
        table.press(key);
    }
    table
        .shows("Square d2: X")
        .press(Key::ArrowLeft)
        .bob_plays("a1")
        .press(Key::Enter)
        .shows("Square c2: X");
}

#[test]
fn help_opens_and_closes() {
    let mut table = Table::playing(LARGER);
    assert!(!table.click("Help").shows("5 in a line").click("Back to the game").has("How to play"));
    for key in ["h", "?"] {
        assert!(!table.type_in(key).shows("How to play").press(Key::Escape).has("How to play"));
    }
}

#[test]
fn conceding_always_asks_first() {
    Table::playing(EMPTY).click("Concede").click("Yes").shows("You conceded");
    let mut table = Table::playing(LARGER);
    assert!(!table.type_in("c").shows("Really concede?").click("No").has("conceded"));
    table.click("Concede").type_in("y").shows("You conceded");
}

#[test]
fn clear_offers_the_chosen_board_and_starter() {
    let mut table = Table::playing(EMPTY);
    table.click("Clear").click("Any board").type_in("junk").shows("a board is written");
    assert!(table.window.get_by_label("Offer").accesskit_node().is_disabled());
    table.click("7x6:4").click("Bob starts").click("Offer").shows("Waiting for an answer");
    let offer = Offer::NewGame { shape: "7x6:4".parse().unwrap(), x: Seat::Guest };
    assert_eq!(table.bobs_game().prompt(), Prompt::Accept(offer));
    table.bob(Command::Answer(true)).shows("Square g6: free");
}

#[test]
fn undo_is_offered_declined_and_accepted() {
    let mut table = Table::playing(EMPTY);
    table.type_in("5").click("Undo").bob(Command::Answer(false)).shows("Bob declined");
    table.bob_plays("1").bob(Command::Offer(Offer::Takeback)).shows("their move at 1").click("No");
    table
        .board_is("O../.X./...")
        .bob(Command::Offer(Offer::Takeback))
        .type_in("y")
        .board_is(".../.X./...");
}

#[test]
fn there_is_a_hint_only_when_solo() {
    assert!(!Table::playing(EMPTY).has("Hint"));
    let mut table = Table::waiting("XX./OO./...", true).joined();
    table.click("Hint");
    while !table.has("Hint: 3 (wins in 1)") {
        let mut events = mio::Events::with_capacity(1);
        table.poll.poll(&mut events, Some(Duration::from_secs(30))).unwrap();
        assert!(!events.is_empty(), "no hint came");
        table.settle();
    }
}

#[test]
fn the_chat_box_takes_the_keys_only_while_it_has_the_focus() {
    let mut table = Table::playing(EMPTY);
    table.click("Chat").type_in("5").type_in("q").press(Key::Enter).board_is(EMPTY);
    let said = Event::Chat { by: Seat::Host, text: "5q".into(), cut: false };
    assert!(table.bobs_events.contains(&said));
    table.type_in(&"x".repeat(241)).press(Key::Enter).shows("too long");
    assert_eq!(table.window.get_by_label("Chat").value().unwrap().len(), 241);
    table
        .bob(Command::Say("Olá".into()))
        .shows("Olá")
        .press(Key::Escape)
        .type_in("5")
        .board_is(".../.X./...");
}

#[test]
fn quit_and_the_close_button_ask_first_and_then_say_goodbye() {
    let mut table = Table::playing(EMPTY);
    table.click("Quit").shows("Really quit?").type_in("n").type_in("q").click("No");
    let viewport = table.window.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    table.settle().shows("Really quit?");
    assert!(table.asked.contains(&ViewportCommand::CancelClose) && !table.has_closed());

    table.bob(Command::Offer(table.bobs_game().new_game(None, None))).type_in("y");
    assert_eq!(table.guest.as_ref().unwrap().ending(), Some(&Ending::PeerLeft));
    assert!(table.has_closed());
}

#[test]
fn the_end_of_the_match_is_shown_until_it_is_dismissed() {
    for (fault, words) in [
        (LinkError::Closed, "Bob has left."),
        (LinkError::Lost("timed out".into()), "Connection lost"),
    ] {
        let mut table = Table::playing("X../.../...");
        table.host.handle_disconnect(fault, Instant::now());
        table.settle().shows(words).click("Copy");
        let command = "ttts --position X../.../... --first me --gui";
        assert_eq!(table.shows(command).copied, [OutputCommand::CopyText(command.into())]);
        assert!(!table.has_closed());
        assert!(table.click("Close").has_closed());
    }
}

#[test]
fn the_rest_of_a_sentence_does_not_dismiss_the_window() {
    let mut table = Table::playing(EMPTY);
    table
        .click("Chat")
        .type_in("be ")
        .bob(Command::Leave)
        .type_in("q")
        .press(Key::Enter)
        .press(Key::Escape);
    assert!(!table.shows("Bob has left.").has_closed());
    assert!(table.type_in("q").has_closed());
}

#[test]
fn the_theme_can_be_changed_and_an_idle_window_asks_for_no_repaint() {
    let mut table = Table::playing(EMPTY);
    table.click("Light").shows("Dark").click("Chat").window.run();
    assert_eq!(table.window.ctx.theme(), egui::Theme::Light);
    assert_eq!(
        table.window.output().viewport_output[&ViewportId::ROOT].repaint_delay,
        Duration::MAX
    );
}
