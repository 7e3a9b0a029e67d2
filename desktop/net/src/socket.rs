//! Addresses, and a UDP socket that carries packets and never waits.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use anyhow::{Result, anyhow, bail};

use crate::packet::{LARGEST, Packet, Token};

/// The most datagrams that are read at once, so that a flood cannot hold a frame up.
const BURST: usize = 1024;

/// Reads `ADDRESS:PORT`, where the address may be a machine's name.
pub fn resolve(text: &str) -> Result<SocketAddr> {
    let shown = text.escape_debug();
    match text.trim().to_socket_addrs() {
        // A name's IPv4 address is the one that both sides are most likely to have.
        Ok(all) => {
            all.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| anyhow!("`{shown}` has no address"))
        }
        Err(error) if error.kind() == ErrorKind::InvalidInput => {
            bail!("`{shown}` is not an address and a port\n  help: write it as 192.168.1.20:7420")
        }
        Err(error) => bail!("cannot find `{shown}`: {error}\n  help: check it, or give its number"),
    }
}

/// This machine's IPv4 addresses, with the likeliest for a local network first.
pub fn own_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut all = Vec::from_iter(interfaces.iter().filter_map(|it| match it.ip() {
        IpAddr::V4(address) => Some(address),
        IpAddr::V6(_) => None,
    }));
    all.sort_by_key(|it| (it.is_loopback(), !it.is_private(), it.octets()[0] != 192));
    all
}

pub struct Socket {
    socket: UdpSocket,
    is_connected: bool,
}

impl Socket {
    pub fn listen(address: SocketAddr) -> Result<Self> {
        Self::bind(address).map_err(|error| {
            let remedy = match error.kind() {
                ErrorKind::AddrInUse | ErrorKind::PermissionDenied => "choose another port",
                _ => "give an address of this machine's own",
            };
            anyhow!("cannot listen on {address}: {error}\n  help: {remedy}")
        })
    }

    /// One that hears nobody but this host, and only on the interface that leads to it.
    pub fn calling(host: SocketAddr) -> Result<Self> {
        if host.port() == 0 || host.ip().is_unspecified() {
            bail!("{host} is no machine's address\n  help: ask the host for its address and port");
        }
        let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            // Connecting narrows these to one address.
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let connect = |Self { socket, .. }| {
            socket.connect(host).map(|()| Self { socket, is_connected: true })
        };
        Self::bind((own, 0).into()).and_then(connect).map_err(|error| {
            anyhow!("cannot reach {host}: {error}\n  help: check the address and the network")
        })
    }

    fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, is_connected: false })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// A packet that cannot be sent is as good as lost, which every packet may be.
    pub fn send(&self, to: SocketAddr, token: Token, packet: &Packet) {
        let datagram = packet.seal(token);
        // macOS refuses an address on a socket that is connected.
        match self.is_connected {
            true => self.socket.send(&datagram).ok(),
            false => self.socket.send_to(&datagram, to).ok(),
        };
    }

    /// The sound packets that have come.
    pub fn receive(&self) -> Vec<(SocketAddr, Token, Packet)> {
        let (mut packets, mut buffer) = (Vec::new(), [0; LARGEST + 1]);
        for _ in 0..BURST {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) => {
                    let opened = Packet::open(&buffer[..length]);
                    packets.extend(opened.map(|(token, packet)| (from, token, packet)));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // These tell of one datagram: it was too large, or an earlier one found nobody.
                Err(_) => {}
            }
        }
        packets
    }
}
