//! Frames: a big-endian `u16` length, then a body of that many bytes.

use log::trace;

use super::FrameError;

/// The longest body. A Welcome with a whole 20x20 game takes about 1,400 bytes.
pub const MAX_FRAME: usize = 2048;

/// Appends a frame with this `body` to `out`.
pub fn write_frame(body: &[u8], out: &mut Vec<u8>) {
    trace!("frame out: {body:02x?}");
    out.extend((body.len() as u16).to_be_bytes());
    out.extend(body);
}

/// Finds the frames in a stream of bytes, however they were split or joined on the way.
///
/// Drained after each input, it holds less than one frame.
#[derive(Default)]
pub struct FrameReader {
    buffer: Vec<u8>,
}

impl FrameReader {
    pub fn handle_bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend(bytes);
    }

    pub const fn is_empty(&self) -> bool {
        self.buffer.is_empty()
    }

    /// The body of the next whole frame. A bad length is an error at once, before its body comes.
    pub fn poll_frame(&mut self) -> Result<Option<Vec<u8>>, FrameError> {
        let Some((&prefix, rest)) = self.buffer.split_first_chunk::<2>() else { return Ok(None) };
        let length = usize::from(u16::from_be_bytes(prefix));
        if !(1..=MAX_FRAME).contains(&length) {
            return Err(FrameError::Length(length));
        }
        let Some(body) = rest.get(..length).map(<[u8]>::to_vec) else { return Ok(None) };
        trace!("frame in: {body:02x?}");
        self.buffer.drain(..2 + length);
        Ok(Some(body))
    }
}
