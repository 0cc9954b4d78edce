//! A link as a QR code: its modules for a window, or rows of half blocks for a terminal.

use qrcodegen::{QrCode, QrCodeEcc};

/// The margin that the standard asks for, in modules.
const QUIET_ZONE: i32 = 4;
/// The margin of a code that would otherwise crowd the join lines off a 24-row terminal.
const NARROW_QUIET_ZONE: i32 = 2;
/// The side of the code for any IPv4 link.
const USUAL_SIDE: i32 = 25;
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
        let margin = if code.size() <= USUAL_SIDE { QUIET_ZONE } else { NARROW_QUIET_ZONE };
        Some(Self { code, margin })
    }

    /// The width and the height, in modules.
    pub fn side(&self) -> usize {
        (self.code.size() + 2 * self.margin) as usize
    }

    pub fn is_dark(&self, column: usize, row: usize) -> bool {
        self.code.get_module(column as i32 - self.margin, row as i32 - self.margin)
    }

    /// Lines of [`Qr::side`] cells, each cell two modules high. Without `colour` the blocks are
    /// the light modules, which is right for the usual dark terminal.
    pub fn half_blocks(&self, colour: bool) -> String {
        let (start, end) = if colour { (BLACK_ON_WHITE, RESET) } else { ("", "") };
        let inked = |column, row| self.is_dark(column, row) == colour;
        let mut text = String::new();
        for row in (0..self.side()).step_by(2) {
            text += start;
            for column in 0..self.side() {
                text.push(match (inked(column, row), inked(column, row + 1)) {
                    (true, true) => '█',
                    (true, false) => '▀',
                    (false, true) => '▄',
                    (false, false) => ' ',
                });
            }
            text += end;
            text.push('\n');
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_links_leave_room_for_the_join_lines() {
        let rows = |link| Qr::new(link).unwrap().half_blocks(true).lines().count();
        assert_eq!(rows("http://192.168.100.200:65535/"), 17);
        assert_eq!(rows("http://[2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff]:65535/"), 19);
    }

    #[test]
    fn the_blocks_are_the_dark_modules_in_colour_and_the_light_ones_without() {
        let qr = Qr::new("http://10.0.0.7:4000/").unwrap();
        // The third line crosses the top of a finder pattern.
        let line = |colour| qr.half_blocks(colour).lines().nth(2).unwrap().to_owned();
        assert!(line(true).starts_with(&format!("{BLACK_ON_WHITE}    █▀▀▀▀▀█ ")));
        assert!(line(true).ends_with(&format!(" █▀▀▀▀▀█    {RESET}")));
        assert!(line(false).starts_with("████ ▄▄▄▄▄ █"));
    }
}
