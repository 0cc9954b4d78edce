//! Ada's window at its smallest, and the hands that work it. The other player is Bob.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use eframe::egui::{self, Key, Modifiers, OutputCommand, ViewportCommand, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};

use super::backstage::{Backstage, Stage, guest};
use crate::game::Game;
use crate::game::Opponent;
use crate::session::Command;
use crate::ui::window::display::SMALLEST_SIZE;
use crate::ui::window::settings::tests::{scratch, usual};
use crate::ui::window::{App, Kind, Plan, theme};

pub const EMPTY: &str = ".../.../...";
pub const LARGER: &str = "...../...../...../...../.....";
pub const WON_IN_ONE: &str = "XX./OO./...";
/// The time between two frames, which makes a brisk typist of the tests.
const FRAME: f32 = 0.02;
/// The harness puts so much around the window.
const MARGIN: f32 = 8.0;

pub struct Rig {
    pub window: Harness<'static, App<'static>>,
    pub back: Rc<RefCell<Backstage>>,
    /// What the window has asked of the desktop.
    pub copied: Vec<String>,
    pub asked: Vec<ViewportCommand>,
    pub settings_path: std::path::PathBuf,
    _folder: tempfile::TempDir,
}

impl Rig {
    pub fn at_start() -> Self {
        let back = Rc::new(RefCell::new(Backstage {
            plans: Vec::new(),
            position: EMPTY,
            opponent: Opponent::Remote,
            obstacle: None,
            stalled: false,
            password: "",
            nearby: Arc::new(Mutex::new(Ok(Vec::new()))),
            stage: None,
        }));
        let frame = |ui: &mut egui::Ui, app: &mut App<'_>| {
            app.attend(ui.ctx());
            app.show(ui);
        };
        let (_folder, settings_path, file) = scratch();
        let window = Harness::builder()
            .with_size(egui::Vec2::from(SMALLEST_SIZE) + egui::Vec2::splat(2.0 * MARGIN))
            .with_step_dt(FRAME)
            .with_max_steps(200)
            .with_context_setup(theme::install)
            .allow_missing_glyphs()
            .build_ui_state(frame, App::new(Rc::clone(&back), file, usual()));
        let mut rig =
            Self { window, back, copied: Vec::new(), asked: Vec::new(), settings_path, _folder };
        rig.settle();
        rig
    }

    /// As if the options had described the match.
    pub fn given(position: &'static str, opponent: Opponent) -> Self {
        let mut rig = Self::at_start();
        rig.back.borrow_mut().position = position;
        rig.back.borrow_mut().opponent = opponent;
        let context = rig.window.ctx.clone();
        rig.window.state_mut().play(Plan::new(Kind::Given, ""), &context);
        rig.settle();
        rig
    }

    pub fn playing(position: &'static str) -> Self {
        let mut rig = Self::given(position, Opponent::Remote);
        rig.bob_joins();
        rig
    }

    pub fn stage(&self) -> RefMut<'_, Stage> {
        RefMut::map(self.back.borrow_mut(), |back| back.stage.as_mut().unwrap())
    }

    pub fn last_plan(&self) -> Plan {
        self.back.borrow().plans.last().unwrap().clone()
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.window.step();
            let output = self.window.output();
            for command in &output.platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.copied.push(text.clone());
                }
            }
            self.asked.extend(output.viewport_output[&ViewportId::ROOT].commands.clone());
            if let Some(stage) = &mut self.back.borrow_mut().stage {
                stage.relay();
            }
        }
        self
    }

    pub fn settle(&mut self) -> &mut Self {
        self.frames(4)
    }

    pub fn pause(&mut self, seconds: f64) -> &mut Self {
        self.window.input_mut().time = Some(self.window.ctx.input(|input| input.time) + seconds);
        self.settle()
    }

    /// Waits for the coach's thread.
    pub fn until(&mut self, words: &str) -> &mut Self {
        while !self.settle().has(words) {
            let mut events = mio::Events::with_capacity(1);
            self.stage().poll.poll(&mut events, Some(Duration::from_secs(30))).unwrap();
            assert!(!events.is_empty(), "{words:?} never came");
        }
        self
    }

    /// The topmost one, if a dialog repeats a label.
    #[track_caller]
    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.window.get_all_by_label(label).last().unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.pause(0.5);
        let place = self.node(label).rect();
        assert!(self.window.ctx.content_rect().contains_rect(place), "{label} is at {place}");
        self.node(label).click();
        self.settle()
    }

    /// Types key by key, as a keyboard reports it.
    pub fn type_in(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            let key = match letter {
                '\n' => Some(Key::Enter),
                _ => Key::from_name(&letter.to_string()),
            };
            let text = (letter != '\n').then(|| egui::Event::Text(letter.into()));
            self.stroke(key, Modifiers::NONE, text).frames(2);
        }
        self.settle()
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.stroke(None, Modifiers::NONE, Some(egui::Event::Paste(text.into()))).settle()
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.stroke(Some(key), Modifiers::NONE, None).settle()
    }

    pub fn ctrl(&mut self, key: Key) -> &mut Self {
        self.stroke(Some(key), Modifiers::CTRL | Modifiers::COMMAND, None).settle()
    }

    fn stroke(
        &mut self,
        key: Option<Key>,
        modifiers: Modifiers,
        text: Option<egui::Event>,
    ) -> &mut Self {
        let event = |pressed| {
            Some(egui::Event::Key {
                key: key?,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            })
        };
        self.window
            .input_mut()
            .events
            .extend([event(true), text, event(false)].into_iter().flatten());
        self
    }

    pub fn bob_joins(&mut self) -> &mut Self {
        self.stage().bob = Some(guest(Opponent::Remote));
        self.settle()
    }

    pub fn bob(&mut self, command: Command) -> &mut Self {
        self.stage().bob.as_mut().unwrap().handle_command(command, std::time::Instant::now());
        self.settle()
    }

    pub fn bob_plays(&mut self, square: &str) -> &mut Self {
        self.bob(Command::Play(self.game().board().shape().parse_square(square).unwrap()))
    }

    /// The game as Bob has it, if he is there.
    pub fn game(&self) -> Game {
        let stage = self.stage();
        stage.bob.as_ref().unwrap_or(&stage.mine).view().unwrap().game.clone()
    }

    pub fn has(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.has(words), "no {words:?} in {:?}", self.labels());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, words: &str) -> &mut Self {
        assert!(!self.has(words), "{words:?} in {:?}", self.labels());
        self
    }

    fn labels(&self) -> Vec<String> {
        let nodes = self.window.root().children_recursive();
        nodes.filter_map(|node| node.accesskit_node().label().or(node.value())).collect()
    }

    pub fn is_enabled(&self, label: &str) -> bool {
        !self.node(label).accesskit_node().is_disabled()
    }

    #[track_caller]
    pub fn board_is(&mut self, position: &str) -> &mut Self {
        assert_eq!(self.game().board().to_string(), position);
        self
    }

    /// A `y` may be waiting for the rest of its word.
    pub fn has_closed(&mut self) -> bool {
        self.pause(0.5);
        self.asked.contains(&ViewportCommand::Close)
    }
}
