//! How many of a terminal's cells text takes, and wrapping by that measure.

use std::borrow::Cow;

use textwrap::{Options, WordSplitter};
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
pub fn bytes_that_fit<'a>(clusters: impl Iterator<Item = &'a str>, mut room: usize) -> usize {
    let fit = clusters.map_while(|cluster| {
        room = room.checked_sub(cells(cluster))?;
        Some(cluster.len())
    });
    fit.sum()
}

/// Breaks `text` into lines of at most `room` cells, at spaces where there are any.
pub fn wrap(text: &str, room: usize) -> Vec<Cow<'_, str>> {
    // `textwrap` counts an emoji such as ❤️ as one cell, so leave room for the second.
    let uncounted = cells(text).saturating_sub(textwrap::core::display_width(text));
    let options = Options::new(room - uncounted.min(room / 2));
    textwrap::wrap(text, options.word_splitter(WordSplitter::NoHyphenation))
}
