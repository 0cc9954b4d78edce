//! Keeps text from elsewhere from acting on a terminal or a log.

/// Whether showing `character` can do nothing but show it.
///
/// `char::is_control` is not enough: it passes the line and paragraph separators, which forge
/// lines, and the bidi controls, which reorder them.
pub fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(
            character,
            '\u{061c}'
                | '\u{200e}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2066}'..='\u{206f}'
                | '\u{feff}'
                | '\u{fff9}'..='\u{fffb}'
        )
}

/// The first `limit` characters of `text`, with a stand-in for each that is not printable.
pub fn printable(text: &str, limit: usize) -> String {
    let shown = text.chars().take(limit).map(|character| match character {
        '\t' => ' ',
        _ if is_printable(character) => character,
        _ => char::REPLACEMENT_CHARACTER,
    });
    shown.collect()
}
