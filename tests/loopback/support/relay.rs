//! Carries one connection after another to a host, and breaks them when told to.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use rustix::net::connect_unspec;

pub struct Relay {
    pub port: u16,
    calls: Arc<Mutex<Vec<Arc<Call>>>>,
}

struct Call {
    /// The guest's end, and the host's.
    ends: [TcpStream; 2],
    /// Bytes vanish, and so does the end of either stream.
    silent: AtomicBool,
}

impl Relay {
    /// `budget` tells for each call how many bytes to carry, from the guest and from the host, before
    /// the guest's connection is broken. The host's is left half open.
    pub fn with_cuts(host: u16, mut budget: impl FnMut() -> [usize; 2] + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { port: listener.local_addr().unwrap().port(), calls: Arc::default() };
        let calls = Arc::clone(&relay.calls);
        thread::spawn(move || {
            for guest in listener.incoming().map_while(Result::ok) {
                let Ok(host) = TcpStream::connect(("127.0.0.1", host)) else { continue };
                let call = Arc::new(Call { ends: [guest, host], silent: AtomicBool::new(false) });
                calls.lock().unwrap().push(Arc::clone(&call));
                for (from, bytes) in budget().into_iter().enumerate() {
                    let call = Arc::clone(&call);
                    thread::spawn(move || call.carry(from, bytes));
                }
            }
        });
        relay
    }

    pub fn to(host: u16) -> Self {
        Self::with_cuts(host, || [usize::MAX; 2])
    }

    pub fn go_silent(&self) {
        self.latest().silent.store(true, Ordering::SeqCst);
    }

    /// Resets the guest's connection, and the host's too if that is to notice.
    pub fn cut(&self, host_notices: bool) {
        self.latest().cut(host_notices);
    }

    fn latest(&self) -> Arc<Call> {
        Arc::clone(self.calls.lock().unwrap().last().unwrap())
    }
}

impl Call {
    fn carry(&self, from: usize, mut budget: usize) {
        let (mut source, mut sink, mut buffer) =
            (&self.ends[from], &self.ends[1 - from], [0; 4096]);
        let _ = sink.set_nodelay(true);
        while let Ok(count @ 1..) = source.read(&mut buffer) {
            if !self.silent.load(Ordering::SeqCst) {
                let _ = sink.write_all(&buffer[..count.min(budget)]);
                budget = budget.saturating_sub(count);
            }
            if budget == 0 {
                self.cut(false);
            }
        }
        if !self.silent.load(Ordering::SeqCst) {
            let _ = sink.shutdown(Shutdown::Write);
        }
    }

    fn cut(&self, host_notices: bool) {
        self.silent.store(true, Ordering::SeqCst);
        for end in &self.ends[..1 + usize::from(host_notices)] {
            // Unlike a close, this resets at once a socket that another thread is reading.
            let _ = connect_unspec(end);
        }
    }
}
