//! The other end, in raw bytes. It is written from `docs/protocol.md` and shares no code with the
//! programs.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use super::{PATIENCE, Program, tttc};

pub const LEAVING: [u8; 2] = [0x07, 0];
pub const VIOLATION: [u8; 2] = [0x07, 5];

pub struct Mock(pub TcpStream);

pub fn frame(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u16).to_be_bytes(), body].concat()
}

/// A string carries its length just as a frame does.
pub fn string(text: impl AsRef<[u8]>) -> Vec<u8> {
    frame(text.as_ref())
}

pub fn hello(versions: [u8; 2], name: &str, password: &str) -> Vec<u8> {
    [b"\x01TTT!".to_vec(), versions.into(), string(name), string(password)].concat()
}

pub fn chat(text: impl AsRef<[u8]>) -> Vec<u8> {
    [vec![0x08], string(text)].concat()
}

impl Mock {
    fn new(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(stream)
    }

    pub fn connect(port: u16) -> Self {
        Self::new(TcpStream::connect(("127.0.0.1", port)).unwrap())
    }

    /// Takes the seat at `host`.
    pub fn join(host: &mut Program) -> Self {
        let mut mock = Self::connect(host.port);
        assert_eq!(mock.send(&hello([1, 1], "mock", "")).receive()[0], 0x02);
        host.expect("Game 1");
        mock
    }

    /// Starts a `tttc`, and takes its call.
    pub fn called_by(args: &str) -> (Self, Program) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let guest = tttc(&listener.local_addr().unwrap().to_string()).args(args).start();
        (Self::accept(&listener), guest)
    }

    pub fn accept(listener: &TcpListener) -> Self {
        Self::new(listener.accept().unwrap().0)
    }

    pub fn write(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.write_all(bytes).unwrap();
        self
    }

    pub fn send(&mut self, body: &[u8]) -> &mut Self {
        self.write(&frame(body))
    }

    /// The type and fields of the next frame.
    pub fn receive(&mut self) -> Vec<u8> {
        let mut length = [0; 2];
        self.0.read_exact(&mut length).unwrap();
        let mut body = vec![0; u16::from_be_bytes(length).into()];
        self.0.read_exact(&mut body).unwrap();
        body
    }

    /// Waits for the other end to close or reset the connection, having sent nothing more.
    #[track_caller]
    pub fn expect_dropped(&mut self) {
        let end = self.0.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
    }
}
