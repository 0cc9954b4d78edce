//! The names, the score and whose turn it is.

use eframe::egui::{
    Align, Label, Layout, Rect, RichText, Role, Sense, Stroke, Ui, UiBuilder, Vec2, WidgetInfo,
    vec2,
};

use crate::board::Mark;
use crate::game::Opponent;
use crate::session::View;
use crate::ui::controller::Snapshot;
use crate::ui::marks::Marks;
use crate::ui::window::art;
use crate::ui::window::theme::Colours;

/// The width of the score, between the two players.
const MIDDLE: f32 = 150.0;

pub fn scoreboard(ui: &mut Ui, view: &View, state: &Snapshot, marks: &Marks) {
    let game = &view.game;
    let me = game.me();
    let is_under_way = state.summary.is_none() && game.verdict().is_none();
    let all = ui.available_rect_before_wrap();
    let side = vec2((all.width() - MIDDLE) / 2.0, all.height());
    let mut within =
        |place: Rect, layout: Layout| ui.new_child(UiBuilder::new().max_rect(place).layout(layout));

    let my_name = match view.my_name.as_str() {
        name if game.opponent() == Opponent::Local => name.into(),
        "" => "You".into(),
        name => format!("{name} (you)"),
    };
    let left = within(Rect::from_min_size(all.min, side), Layout::left_to_right(Align::Center));
    let right =
        within(Rect::from_min_size(all.max - side, side), Layout::right_to_left(Align::Center));
    for (mut ui, name, seat) in [(left, &my_name, me), (right, &view.their_name, me.other())] {
        player(&mut ui, name, game.mark_of(seat), marks, is_under_way && game.turn() == seat);
    }

    let mut middle = within(all.shrink2(vec2(side.x, 0.0)), Layout::top_down(Align::Center));
    middle.spacing_mut().item_spacing.y = 0.0;
    let score = game.score();
    let wins = format!("{} : {}", score.wins(me), score.wins(me.other()));
    middle.label(RichText::new(wins).size(24.0));
    let games = format!("Game {}, ties {}", game.number(), score.ties);
    middle.label(RichText::new(games).small().weak());
}

/// A mark and a name, underlined while it is that player's move.
fn player(ui: &mut Ui, name: &str, mark: Mark, marks: &Marks, to_move: bool) {
    let colours = Colours::of(ui);
    let (tile, picture) = ui.allocate_exact_size(Vec2::splat(34.0), Sense::hover());
    picture.widget_info(|| WidgetInfo::labeled(Role::Image, true, mark));
    art::mark(ui.painter(), tile, mark, marks, colours.mark(mark));
    let label = ui.add(Label::new(RichText::new(name).size(17.0)).truncate());
    if to_move {
        let both = tile.union(label.rect);
        ui.painter().hline(
            both.x_range(),
            both.bottom() + 2.0,
            Stroke::new(3.0, colours.mark(mark)),
        );
    }
}
