//! The name, colours, type and spacing of the window, in light and in dark.

use std::time::Duration;

use eframe::egui::style::ScrollStyle;
use eframe::egui::{
    Color32, Context, CornerRadius, FontId, Frame, Stroke, TextStyle, Theme, ThemePreference, Ui,
    vec2,
};
use mundy::{Interest, Preferences, Subscription};

use crate::board::Mark;

pub const TITLE: &str = "Tic-tac-toe";
/// How long the first frame waits for the desktop's theme, so as not to flash the other one.
const PORTAL_PATIENCE: Duration = Duration::from_millis(150);

pub struct Colours {
    pub ground: Color32,
    pub surface: Color32,
    pub tile: Color32,
    pub raised: Color32,
    pub rule: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub warning: Color32,
    /// A win, a hint, or the square that would have been better.
    pub good: Color32,
    marks: [Color32; 2],
}

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub const DARK: Colours = Colours {
    ground: hex(0x15_18_20),
    surface: hex(0x1e_22_2d),
    tile: hex(0x24_29_36),
    raised: hex(0x2b_31_40),
    rule: hex(0x3d_45_58),
    text: hex(0xe8_ea_f0),
    faint: hex(0x96_9e_b2),
    accent: hex(0x9d_b1_ff),
    warning: hex(0xf2_c1_66),
    good: hex(0x7d_dc_8c),
    marks: [hex(0xff_86_70), hex(0x55_cf_d9)],
};

const LIGHT: Colours = Colours {
    ground: hex(0xeb_e7_de),
    surface: hex(0xf9_f7_f2),
    tile: hex(0xff_ff_ff),
    raised: hex(0xe1_dc_d0),
    rule: hex(0xcb_c5_b7),
    text: hex(0x22_26_30),
    faint: hex(0x63_68_74),
    accent: hex(0x3c_52_c4),
    warning: hex(0x8f_54_00),
    good: hex(0x1d_7a_35),
    marks: [hex(0xcf_42_2b), hex(0x0b_7c_8c)],
};

impl Colours {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub const fn mark(&self, mark: Mark) -> Color32 {
        self.marks[mark as usize]
    }

    pub fn card(&self) -> Frame {
        Frame::new()
            .fill(self.surface)
            .stroke(Stroke::new(1.0, self.rule))
            .corner_radius(10)
            .inner_margin(14)
    }
}

/// Keeps "Like the desktop" true to the settings portal, until the subscription is dropped.
///
/// winit reports no theme on Linux, so the portal's goes in egui's fallback. "No preference" is
/// light: it is what GNOME reports for its light look.
pub fn follow_desktop(context: &Context) -> Subscription {
    let context = context.clone();
    let apply = move |desktop: Preferences| {
        let theme = Theme::from_dark_mode(desktop.color_scheme.is_dark());
        context.options_mut(|options| options.fallback_theme = theme);
        context.request_repaint();
    };
    apply(Preferences::once_blocking(Interest::ColorScheme, PORTAL_PATIENCE).unwrap_or_default());
    Preferences::subscribe(Interest::ColorScheme, apply)
}

/// Always names light or dark, which egui passes on to the window's frame. Left to itself, winit's
/// frame is dark under X11, and under Wayland misses a change of the desktop's theme.
pub fn apply(context: &Context, choice: ThemePreference) {
    let (current, desktop) = context.options(|it| (it.theme_preference, it.fallback_theme));
    let wanted = if choice == ThemePreference::System { desktop.into() } else { choice };
    if wanted != current {
        context.set_theme(wanted);
        context.request_repaint();
    }
}

pub fn install(context: &Context) {
    for (theme, colours) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        context.style_mut_of(theme, |style| {
            for (kind, size) in [
                (TextStyle::Small, 12.0),
                (TextStyle::Body, 14.5),
                (TextStyle::Button, 14.5),
                (TextStyle::Heading, 20.0),
            ] {
                style.text_styles.insert(kind, FontId::proportional(size));
            }
            style.spacing.item_spacing = vec2(8.0, 8.0);
            style.spacing.button_padding = vec2(12.0, 6.0);
            style.spacing.icon_width = 20.0;
            style.spacing.icon_width_inner = 12.0;
            // The default bar shows only under the pointer, so what overflows would seem cut off.
            style.spacing.scroll = ScrollStyle { foreground_color: true, ..ScrollStyle::thin() };
            style.interaction.selectable_labels = false;

            let visuals = &mut style.visuals;
            visuals.panel_fill = colours.surface;
            visuals.extreme_bg_color = colours.ground;
            visuals.weak_text_color = Some(colours.faint);
            visuals.selection.bg_fill = colours.accent.gamma_multiply(0.3);
            visuals.selection.stroke = Stroke::new(1.5, colours.accent);
            // A blinking cursor would repaint the window for ever.
            visuals.text_cursor.blink = false;
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.bg_stroke = Stroke::new(1.0, colours.raised);
            for (widget, fill) in [
                (&mut widgets.noninteractive, colours.surface),
                (&mut widgets.inactive, colours.raised),
                (&mut widgets.hovered, colours.rule),
                (&mut widgets.active, colours.rule),
            ] {
                widget.bg_fill = fill;
                widget.weak_bg_fill = fill;
                widget.fg_stroke.color = colours.text;
                widget.corner_radius = CornerRadius::same(7);
            }
            // The button that has the keyboard's focus is drawn as an active one.
            widgets.active.bg_stroke = Stroke::new(2.0, colours.accent);
        });
    }
}
