//! Ada's window at its smallest, with ways to click, type and look. The other player is Bob.

use std::cell::{RefCell, RefMut};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use eframe::egui::{self, Key, Modifiers, OutputCommand, ViewportCommand, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

use super::launcher::{FakeLauncher, Match, guest};
use crate::game::{Game, Opponent};
use crate::net::target::Target;
use crate::session::{Command, Event, LinkError};
use crate::ui::config::{Config, Hosting, Role};
use crate::ui::window::display::SMALLEST_SIZE;
use crate::ui::window::settings::tests::scratch;
use crate::ui::window::{App, theme};

pub const EMPTY: &str = ".../.../...";
pub const LARGER: &str = "...../...../...../...../.....";
pub const WON_IN_ONE: &str = "XX./OO./...";
/// The time between two frames, in seconds.
const FRAME: f32 = 0.02;
/// The harness puts so much around the window.
const MARGIN: f32 = 8.0;

pub struct Rig {
    pub window: Harness<'static, Option<App<'static>>>,
    pub launcher: Rc<RefCell<FakeLauncher>>,
    /// What the window has asked of the desktop.
    pub copied: Vec<String>,
    pub asked: Vec<ViewportCommand>,
    pub settings_path: PathBuf,
    pub folder: TempDir,
}

/// The options of a program that is run by the user `Ada`.
pub fn options(role: Role, position: &str) -> Config {
    let mut options = Config { login_name: "Ada".into(), ..Config::new(role) };
    options.opening.game.start = position.parse().unwrap();
    options
}

impl Rig {
    pub fn new(options: Config, launcher: FakeLauncher) -> Self {
        let frame = |ui: &mut egui::Ui, app: &mut Option<App<'_>>| {
            if let Some(app) = app {
                app.update_desktop(ui.ctx());
                app.show(ui);
            }
        };
        let mut window = Harness::builder()
            .with_size(egui::Vec2::from(SMALLEST_SIZE) + egui::Vec2::splat(2.0 * MARGIN))
            .with_step_dt(FRAME)
            .with_max_steps(200)
            .with_context_setup(theme::install)
            .allow_missing_glyphs()
            .build_ui_state(frame, None);
        let launcher = Rc::new(RefCell::new(launcher));
        let (folder, settings_path, file) = scratch();
        *window.state_mut() = Some(App::new(Rc::clone(&launcher), file, options, &window.ctx));
        let mut rig =
            Self { window, launcher, copied: Vec::new(), asked: Vec::new(), settings_path, folder };
        rig.settle();
        rig
    }

    pub fn at_start() -> Self {
        Self::at_start_with(FakeLauncher::default())
    }

    pub fn at_start_with(launcher: FakeLauncher) -> Self {
        Self::new(options(Role::Join(Target::default()), EMPTY), launcher)
    }

    pub fn waiting(position: &str) -> Self {
        Self::new(options(Role::Host(Hosting::default()), position), FakeLauncher::default())
    }

    pub fn playing(position: &str) -> Self {
        let mut rig = Self::waiting(position);
        rig.joined_by("Bob");
        rig
    }

    pub fn solo(position: &str) -> Self {
        Self::new(options(Role::Solo, position), FakeLauncher::default())
    }

    pub fn local(position: &str) -> Self {
        let names = Some(["Ada".into(), "Bo".into()]);
        Self::new(options(Role::Local { names }, position), FakeLauncher::default())
    }

    pub fn current(&self) -> RefMut<'_, Match> {
        RefMut::map(self.launcher.borrow_mut(), |launcher| launcher.current.as_mut().unwrap())
    }

    pub fn last_config(&self) -> Config {
        self.launcher.borrow().configs.last().unwrap().clone()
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
            if let Some(current) = &mut self.launcher.borrow_mut().current {
                current.turn();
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
            self.current().poll.poll(&mut events, Some(Duration::from_secs(30))).unwrap();
            assert!(!events.is_empty(), "{words:?} never came");
        }
        self
    }

    /// The topmost one, if a dialog repeats a label.
    #[track_caller]
    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.window.get_all_by_label(label).last().unwrap()
    }

    /// It pauses first, so as not to make a double click.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.pause(0.7);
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

    pub fn stroke(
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

    pub fn joined_by(&mut self, name: &str) -> &mut Self {
        self.current().bob = Some(guest(name, Opponent::Remote));
        self.current().is_linked = true;
        self.settle()
    }

    pub fn link_breaks(&mut self, error: LinkError) -> &mut Self {
        self.current().is_linked = false;
        self.current().mine.handle_disconnect(error, Instant::now());
        self.settle()
    }

    pub fn bob(&mut self, command: Command) -> &mut Self {
        self.current().bob.as_mut().unwrap().handle_command(command, Instant::now());
        self.settle()
    }

    pub fn bob_has_read(&self, line: &str) -> bool {
        let is_line = |event: &Event| matches!(event, Event::Chat { text, .. } if text == line);
        self.current().bobs_events.iter().any(is_line)
    }

    pub fn bob_plays(&mut self, square: &str) -> &mut Self {
        self.bob(Command::Play(self.game().board().shape().parse_square(square).unwrap()))
    }

    /// The game as Bob has it, if he is there.
    pub fn game(&self) -> Game {
        let current = self.current();
        current.bob.as_ref().unwrap_or(&current.mine).view().unwrap().game.clone()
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

    pub fn button_labels(&self) -> Vec<String> {
        let buttons = self.window.query_all_by_role(egui::Role::Button);
        buttons.map(|button| button.accesskit_node().label().unwrap_or_default()).collect()
    }

    /// What a screen reader is to speak as it changes.
    pub fn announcements(&self) -> Vec<String> {
        let live = self.window.query_all_by(|node| node.live() == egui::accesskit::Live::Polite);
        live.filter_map(|node| node.accesskit_node().label()).collect()
    }

    pub fn is_enabled(&self, label: &str) -> bool {
        !self.node(label).accesskit_node().is_disabled()
    }

    #[track_caller]
    pub fn board_is(&mut self, position: &str) -> &mut Self {
        assert_eq!(self.game().board().to_string(), position);
        self
    }

    pub fn has_closed(&self) -> bool {
        self.asked.contains(&ViewportCommand::Close)
    }
}
