//! Writes JSON, on one line.

use std::fmt::{Display, Write};

#[derive(Default)]
pub struct Object {
    members: String,
}

impl Object {
    /// `value` prints as JSON already: a number, a boolean, a [`list`] or another object.
    pub fn value(&mut self, name: &str, value: &dyn Display) -> &mut Self {
        let comma = if self.members.is_empty() { "" } else { "," };
        // Writing to a string cannot fail.
        let _ = write!(self.members, "{comma}\"{name}\":{value}");
        self
    }

    pub fn text(&mut self, name: &str, text: &str) -> &mut Self {
        self.value(name, &string(text))
    }

    pub fn end(&self) -> String {
        format!("{{{}}}", self.members)
    }
}

pub fn list(values: &mut dyn Iterator<Item = String>) -> String {
    format!("[{}]", values.collect::<Vec<_>>().join(","))
}

pub fn string(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            ..' ' => quoted += &format!("\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted.push('"');
    quoted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_can_end_its_string_or_its_line() {
        let texts = list(&mut ["\"\\", "\r\n世"].into_iter().map(string));
        let json = Object::default().value("a", &1).text("b", "").value("c", &texts).end();
        assert_eq!(json, r#"{"a":1,"b":"","c":["\"\\","\u000d\u000a世"]}"#);
    }
}
