//! How many of a terminal's cells text takes.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The most cells that `text` may take. Terminals differ on joined emoji, and too few would wrap.
pub fn cells(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    let widest =
        |cluster: &str| cluster.width().max(cluster.chars().filter_map(|part| part.width()).sum());
    text.graphemes(true).map(widest).sum()
}

/// How many bytes of `clusters` fit into `room` cells.
pub fn fitting<'a>(clusters: impl Iterator<Item = &'a str>, mut room: usize) -> usize {
    let fit = clusters.map_while(|cluster| {
        room = room.checked_sub(cells(cluster))?;
        Some(cluster.len())
    });
    fit.sum()
}

/// Breaks `text` into lines of at most `room` cells, at spaces where there are any.
pub fn wrap(mut text: &str, room: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    while cells(text) > room {
        let first = text.graphemes(true).next().map_or(0, str::len);
        let fit = fitting(text.graphemes(true), room).max(first);
        let space = if text[fit..].starts_with(' ') { Some(fit) } else { text[..fit].rfind(' ') };
        let (line, rest) = text.split_at(space.filter(|&space| space > 0).unwrap_or(fit));
        lines.push(line);
        text = rest.trim_start_matches(' ');
    }
    if !text.is_empty() || lines.is_empty() {
        lines.push(text);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_never_within_a_character() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("a bcdefgh", 4), ["a", "bcde", "fgh"]);
        assert_eq!(wrap("世界👍🏽e\u{301}", 5), ["世界", "👍🏽e\u{301}"]);
        assert_eq!(wrap("世界", 0), ["世", "界"]);
        assert_eq!(wrap("", 9), [""]);
    }
}
