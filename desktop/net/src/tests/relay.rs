//! A bad line between one guest and the host.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// What a line does to each datagram, each way.
#[derive(Clone, Copy, Default)]
pub struct Line {
    pub delay_ms: u32,
    /// Up to this much is added or taken off, which also reorders.
    pub jitter_ms: u32,
    pub lost_percent: u32,
    pub doubled_percent: u32,
}

impl Line {
    pub const GOOD: Self = Self { delay_ms: 0, jitter_ms: 0, lost_percent: 0, doubled_percent: 0 };
    pub const BAD: Self =
        Self { delay_ms: 75, jitter_ms: 25, lost_percent: 10, doubled_percent: 5 };
    pub const CUT: Self = Self { lost_percent: 100, ..Self::GOOD };
}

pub struct Relay {
    pub line: Line,
    /// The last datagram that it was given, and where that is going.
    pub last: Option<(SocketAddr, Vec<u8>)>,
    socket: UdpSocket,
    host: SocketAddr,
    guest: Option<SocketAddr>,
    on_the_way: Vec<(Instant, SocketAddr, Vec<u8>)>,
    random: TestRng,
}

pub fn loopback_socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

pub fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

impl Relay {
    pub fn new(host: SocketAddr, line: Line, seed: u8) -> Self {
        let (socket, random) = (loopback_socket(), seeded(seed));
        Self { line, last: None, socket, host, guest: None, on_the_way: Vec::new(), random }
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    /// Sends a datagram as if the other end had.
    pub fn inject(&self, to: SocketAddr, datagram: &[u8]) {
        self.socket.send_to(datagram, to).ok();
    }

    pub fn poll(&mut self, now: Instant) {
        let mut buffer = [0; 2048];
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let to = if from == self.host { self.guest } else { Some(self.host) };
            self.guest = self.guest.or(Some(from));
            let Some(to) = to else { continue };
            self.last = Some((to, buffer[..length].to_vec()));
            let Line { delay_ms, jitter_ms, lost_percent, doubled_percent } = self.line;
            let mut below = |limit: u32| self.random.next_u32() % limit;
            let copies = if below(100) < lost_percent {
                0
            } else {
                1 + u32::from(below(100) < doubled_percent)
            };
            for _ in 0..copies {
                let delay = delay_ms - jitter_ms + below(2 * jitter_ms + 1);
                let due = now + Duration::from_millis(delay.into());
                self.on_the_way.push((due, to, buffer[..length].to_vec()));
            }
        }
        for (_, to, datagram) in self.on_the_way.extract_if(.., |(due, ..)| *due <= now) {
            self.socket.send_to(&datagram, to).ok();
        }
    }
}
