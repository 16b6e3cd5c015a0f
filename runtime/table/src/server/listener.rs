//! The server's socket, and its limits on connections.

use std::cmp::Reverse;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::task::JoinHandle;

/// With the WebSockets, that is within the 256 open files that some systems allow a process.
const MAX_CONNECTIONS: usize = 128;
/// How long a connection can be idle, or take over a request's headers.
const HEADER_TIME: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 32 << 10;

/// A port that is being listened on.
pub struct Listener(TcpListener);

impl Listener {
    /// Port 0 takes any that is free.
    ///
    /// # Errors
    ///
    /// When the port cannot be had.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        TcpListener::bind(address).map(Self)
    }

    /// # Errors
    ///
    /// When the system cannot tell.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// The table's address for this computer, and for others. They differ where it listens on every network.
    pub(super) fn urls(&self) -> io::Result<[String; 2]> {
        let address = self.address()?;
        let mut ips = [address.ip(); 2];
        if address.ip().is_unspecified() {
            let own = if address.is_ipv4() { IpAddr::from(Ipv4Addr::LOCALHOST) } else { Ipv6Addr::LOCALHOST.into() };
            let reachable = if_addrs::get_if_addrs()?.into_iter().filter(|it| {
                it.is_oper_up() && !it.is_loopback() && !it.is_link_local() && it.ip().is_ipv4() == address.is_ipv4()
            });
            ips = [own, reachable.map(|it| it.ip()).next().unwrap_or(own)];
        }
        Ok(ips.map(|ip| format!("http://{}/", SocketAddr::new(ip, address.port()))))
    }

    pub(super) async fn serve(self, router: Router) -> io::Result<()> {
        self.0.set_nonblocking(true)?;
        let mut listener = tokio::net::TcpListener::from_std(self.0)?;
        let mut open: Vec<(IpAddr, JoinHandle<()>)> = Vec::new();
        loop {
            let (stream, peer) = axum::serve::Listener::accept(&mut listener).await;
            open.retain(|(_, task)| !task.is_finished());
            if open.len() >= MAX_CONNECTIONS {
                let (_, task) = open.remove(to_close(&open));
                task.abort();
                _ = task.await;
            }
            open.push((peer.ip(), tokio::spawn(answer(stream, router.clone()))));
        }
    }
}

/// The oldest connection of the address that has the most, so that whoever hoards connections loses their own.
fn to_close<T>(open: &[(IpAddr, T)]) -> usize {
    let held = |position: usize| open.iter().filter(|it| it.0 == open[position].0).count();
    (0..open.len()).min_by_key(|&position| Reverse(held(position))).unwrap_or_default()
}

/// A connection that fails concerns nobody else.
async fn answer(stream: TcpStream, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(MAX_HEADER_BYTES);
    _ = stream.set_nodelay(true);
    _ = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).with_upgrades().await;
}
