//! A link as a QR code: its modules for a window, or rows of half blocks for a terminal.

use anstyle::{Ansi256Color, Color, Style};
use qrcodegen::{QrCode, QrCodeEcc};

use super::terminal::Palette;

/// The margin that the standard asks for, in modules.
const QUIET_ZONE: i32 = 4;
/// The margin of a code that would otherwise crowd the join lines off a 24-row terminal.
const NARROW_QUIET_ZONE: i32 = 2;
/// Black on white from the 256-colour cube, which a terminal's theme leaves alone.
const BLACK_ON_WHITE: Style = Style::new()
    .fg_color(Some(Color::Ansi256(Ansi256Color(16))))
    .bg_color(Some(Color::Ansi256(Ansi256Color(231))));

/// A square of modules, its light margin included.
pub struct Qr {
    code: QrCode,
    margin: i32,
}

impl Qr {
    /// `None` if the text is too long for any code.
    pub fn new(link: &str) -> Option<Self> {
        let code = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low).ok()?;
        Some(Self { code, margin: QUIET_ZONE })
    }

    /// The width and the height, in modules.
    pub fn side(&self) -> usize {
        (self.code.size() + 2 * self.margin) as usize
    }

    pub fn is_dark(&self, column: usize, row: usize) -> bool {
        self.code.get_module(column as i32 - self.margin, row as i32 - self.margin)
    }

    /// The same code, with a narrower margin if it would take more than `rows` of a terminal.
    pub fn within(self, rows: usize) -> Self {
        if self.rows() > rows { Self { margin: NARROW_QUIET_ZONE, ..self } } else { self }
    }

    /// The height in a terminal, whose cells are two modules high.
    pub fn rows(&self) -> usize {
        self.side().div_ceil(2)
    }

    /// One cell in a terminal. With colours it is to be drawn black on white. Without, the blocks
    /// are the light modules, which is right for the usual dark terminal.
    pub fn cell(&self, column: usize, row: usize, palette: Palette) -> &'static str {
        let is_block = |row| self.is_dark(column, row) == (palette == Palette::Colour);
        match (is_block(2 * row), is_block(2 * row + 1)) {
            (true, true) => "█",
            (true, false) => "▀",
            (false, true) => "▄",
            (false, false) => " ",
        }
    }

    pub fn half_blocks(&self, palette: Palette) -> String {
        let style = if palette == Palette::Colour { BLACK_ON_WHITE } else { Style::new() };
        let line = |row: usize| {
            let cells: String =
                (0..self.side()).map(|column| self.cell(column, row, palette)).collect();
            format!("{style}{cells}{style:#}\n")
        };
        (0..self.rows()).map(line).collect()
    }
}
