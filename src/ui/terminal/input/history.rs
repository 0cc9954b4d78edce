//! The lines entered so far, for Up and Down.

const MOST_LINES: usize = 100;

#[derive(Default)]
pub struct History {
    lines: Vec<String>,
    /// While lines are being recalled: a copy of them all, and last the line that was being typed.
    /// Edits go into the copy, so that they survive Up and Down but never change the record.
    drafts: Vec<String>,
    /// Which draft is in the editor.
    at: usize,
}

impl History {
    pub fn add(&mut self, line: &str) {
        self.drafts.clear();
        if !line.trim().is_empty() && self.lines.last().is_none_or(|last| last != line) {
            if self.lines.len() == MOST_LINES {
                self.lines.remove(0);
            }
            self.lines.push(line.into());
        }
    }

    /// Keeps `current` as a draft, and returns the line `step` places later, if there is one.
    pub fn recall(&mut self, current: &str, step: isize) -> Option<&str> {
        if self.drafts.is_empty() {
            self.drafts.clone_from(&self.lines);
            self.drafts.push(String::new());
            self.at = self.lines.len();
        }
        self.drafts[self.at] = current.into();
        self.at = self.at.checked_add_signed(step).filter(|&to| to < self.drafts.len())?;
        Some(&self.drafts[self.at])
    }
}
