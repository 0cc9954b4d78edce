//! Tells what happens in the game, as lines of the transcript.

use super::ink::{Ink, Palette};
use super::picture::Picture;
use super::screen::Screen;
use crate::board::{Board, Square};
use crate::game::Change;
use crate::marks::Marks;
use crate::player::Size;
use crate::session::{Ending, View};
use crate::wording;

pub struct Narrator {
    pub screen: Screen,
    pub size: Size,
    palette: Palette,
    marks: Marks,
    /// The options that the command to continue a game keeps.
    kept_options: String,
}

impl Narrator {
    pub const fn new(palette: Palette, marks: Marks, size: Size, kept_options: String) -> Self {
        Self { screen: Screen::new(palette), size, palette, marks, kept_options }
    }

    pub(super) fn change(&mut self, change: &Change, view: &View) {
        let game = &view.game;
        match change {
            Change::Started(board) => {
                self.screen.block("\n");
                self.screen.line(Ink::Strong, &wording::game_start(view));
                self.board(board, None);
            }
            Change::Moved { mark, square, automatic, board } => {
                self.screen.block("\n");
                if *automatic {
                    self.screen.line(Ink::Faint, "Only one square is left.");
                }
                self.screen.line(Ink::Mark(*mark), &wording::played(*mark, board.shape(), *square));
                self.board(board, Some(*square));
            }
            Change::TakenBack => {
                self.screen.block("\n");
                self.screen.line(Ink::Normal, wording::taken_back(game));
                self.board(game.board(), game.last_move());
            }
            Change::Finished(verdict) => {
                if let Some(concession) = wording::concession(*verdict, view) {
                    self.screen.line(Ink::Normal, &concession);
                }
                let ink = if verdict.winner == Some(game.me()) { Ink::Good } else { Ink::Strong };
                self.screen.line(ink, wording::verdict(*verdict, game));
                self.screen.line(Ink::Normal, &wording::score(view));
            }
            Change::RematchWanted => self.screen.line(Ink::Faint, &wording::rematch_wanted(view)),
            Change::Declined => self.screen.line(Ink::Warning, &wording::declined(view)),
            Change::Lapsed => self.screen.line(Ink::Warning, wording::LAPSED),
        }
    }

    pub(super) fn board_and_score(&mut self, view: &View) {
        self.board(view.game.board(), view.game.last_move());
        self.screen.line(Ink::Normal, &wording::score(view));
    }

    pub(super) fn chat(&mut self, text: &str, cut: bool, view: &View) {
        self.screen.line(Ink::Chat, &format!("{} says: {text}", view.their_name));
        if cut {
            self.screen.line(Ink::Warning, &wording::chat_cut());
        }
    }

    /// A failure is not told here but on stderr, once the terminal is restored.
    pub(super) fn ending(&mut self, ending: &Ending, view: Option<&View>) {
        self.screen.close_line();
        match (ending, view) {
            (Ending::PeerLeft, Some(view)) => {
                self.screen.line(Ink::Strong, &wording::peer_left(view))
            }
            (Ending::Left, _) => self.screen.line(Ink::Normal, wording::GOODBYE),
            _ => {}
        }
        let game = view.map(|view| &view.game);
        if let Some(command) =
            game.and_then(|game| wording::continue_command(game, &self.kept_options))
        {
            self.screen.line(Ink::Normal, &format!("{} {command}", wording::CONTINUE_WITH));
        }
    }

    fn board(&mut self, board: &Board, last_move: Option<Square>) {
        let picture = Picture { board, last_move, marks: &self.marks, palette: self.palette };
        self.screen.block(&picture.draw(self.size));
    }
}
