//! Collects what a descriptor prints, and waits for things to appear in it.

use std::io::Read;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

#[derive(Default)]
pub struct Collected {
    pub raw: Vec<u8>,
    /// Without escapes and other controls, bar the newlines.
    pub text: Vec<u8>,
    pub ended: bool,
}

#[derive(Clone, Default)]
pub struct Output(Arc<(Mutex<Collected>, Condvar)>);

impl Output {
    pub fn of(mut source: impl Read + Send + 'static) -> Self {
        let output = Self::default();
        let shared = Arc::clone(&output.0);
        thread::spawn(move || {
            let (mut buffer, mut in_escape) = ([0; 1 << 16], false);
            // A closed pseudo-terminal reads as an error.
            while let Ok(count @ 1..) = source.read(&mut buffer) {
                let mut collected = shared.0.lock().unwrap();
                collected.raw.extend(&buffer[..count]);
                for &byte in &buffer[..count] {
                    match byte {
                        0x1b => in_escape = true,
                        _ if in_escape => in_escape = !byte.is_ascii_alphabetic(),
                        b'\r' | 0x07 => {}
                        _ => collected.text.push(byte),
                    }
                }
                shared.1.notify_all();
            }
            shared.0.lock().unwrap().ended = true;
            shared.1.notify_all();
        });
        output
    }

    /// Waits until `look` finds something. Gives `None` if the output ends first, or time runs out.
    pub fn wait<T>(&self, patience: Duration, look: impl Fn(&Collected) -> Option<T>) -> Option<T> {
        let (collected, changed) = &*self.0;
        let waiting = |collected: &mut Collected| !collected.ended && look(collected).is_none();
        look(&changed.wait_timeout_while(collected.lock().unwrap(), patience, waiting).unwrap().0)
    }

    pub fn raw(&self) -> Vec<u8> {
        self.0.0.lock().unwrap().raw.clone()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.0.0.lock().unwrap().text).into_owned()
    }
}
