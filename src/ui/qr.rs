//! A link as a QR code: its modules for a window, or rows of half blocks for a terminal.

use qrcodegen::{QrCode, QrCodeEcc};

use super::terminal::ink::Palette;

/// The margin that the standard asks for, in modules.
const QUIET_ZONE: i32 = 4;
/// The margin of a code that would otherwise crowd the join lines off a 24-row terminal.
const NARROW_QUIET_ZONE: i32 = 2;
/// Black on white from the 256-colour cube, which a terminal's theme leaves alone.
const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const RESET: &str = "\x1b[0m";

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
        let inked = |row| self.is_dark(column, row) == palette.has_colours();
        match (inked(2 * row), inked(2 * row + 1)) {
            (true, true) => "█",
            (true, false) => "▀",
            (false, true) => "▄",
            (false, false) => " ",
        }
    }

    pub fn half_blocks(&self, palette: Palette) -> String {
        let (start, end) = if palette.has_colours() { (BLACK_ON_WHITE, RESET) } else { ("", "") };
        let mut text = String::new();
        for row in 0..self.rows() {
            text += start;
            text.extend((0..self.side()).map(|column| self.cell(column, row, palette)));
            text.extend([end, "\n"]);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_links_leave_room_for_the_join_lines() {
        let rows = |link, room| {
            Qr::new(link).unwrap().within(room).half_blocks(Palette::Colour).lines().count()
        };
        assert_eq!(rows("http://192.168.100.200:65535/", 17), 17);
        assert_eq!(rows("http://192.168.100.200:65535/", 16), 15);
        assert_eq!(rows("http://[2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff]:65535/", 19), 19);
    }

    #[test]
    fn the_blocks_are_the_dark_modules_in_colour_and_the_light_ones_without() {
        let qr = Qr::new("http://10.0.0.7:4000/").unwrap();
        // The third line crosses the top of a finder pattern.
        let line = |palette| qr.half_blocks(palette).lines().nth(2).unwrap().to_owned();
        assert!(line(Palette::Colour).starts_with(&format!("{BLACK_ON_WHITE}    █▀▀▀▀▀█ ")));
        assert!(line(Palette::Basic).ends_with(&format!(" █▀▀▀▀▀█    {RESET}")));
        assert!(line(Palette::Monochrome).starts_with("████ ▄▄▄▄▄ █"));
    }
}
