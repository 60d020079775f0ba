//! Serves a built page to a browser on this computer. It answers from memory, so no address can
//! reach any other file, and it listens on the loopback interface alone.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::files::Files;

/// The most of a request that is read. Cookies from other servers on `localhost` can be large.
const MOST_REQUEST_BYTES: u64 = 256 << 10;
/// Browsers open spare connections that they may never use.
const IDLE_LIMIT: Duration = Duration::from_secs(30);

/// A port that has been opened for serving.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Opens a port. For 0, the system chooses a free one.
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => "another program is using it".into(),
                _ => error.to_string(),
            };
            anyhow!("cannot serve on port {port}: {cause}. Name another with --serve PORT")
        })?;
        let port = listener.local_addr()?.port();
        Ok(Self { listener, port })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://localhost:{}/", self.port)
    }

    /// Answers requests until the program is ended.
    pub fn serve(&self, files: &Files) {
        thread::scope(|scope| {
            for connection in self.listener.incoming().flatten() {
                // A browser that hangs up early has only spoiled its own request.
                scope.spawn(move || _ = answer(connection, files));
            }
        });
    }
}

fn answer(mut connection: TcpStream, files: &Files) -> io::Result<()> {
    connection.set_read_timeout(Some(IDLE_LIMIT))?;
    let mut lines = BufReader::new((&connection).take(MOST_REQUEST_BYTES)).split(b'\n');
    let request = lines.next().transpose()?.unwrap_or_default();
    // Closing a connection with headers unread would reset it before the browser has the reply.
    while lines
        .next()
        .transpose()?
        .is_some_and(|header| !header.trim_ascii().is_empty())
    {}
    connection.write_all(&response(&String::from_utf8_lossy(&request), files))
}

fn response(request: &str, files: &Files) -> Vec<u8> {
    let mut words = request.split(' ');
    let (method, address) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
    let name = match address
        .split('?')
        .next()
        .unwrap_or("")
        .trim_start_matches('/')
    {
        "" => "index.html",
        name => name,
    };
    let (status, kind, body): (_, _, &[u8]) = match (method, files.get(name)) {
        ("GET" | "HEAD", Some(body)) => ("200 OK", media_type(name), body),
        ("GET" | "HEAD", None) => ("404 Not Found", "text/plain", b"There is no such file.\n"),
        _ => (
            "501 Not Implemented",
            "text/plain",
            b"Only GET and HEAD are served.\n",
        ),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: no-cache\r\nConnection: close\r\n\r\n",
        body.len()
    );
    [head.as_bytes(), if method == "HEAD" { &[] } else { body }].concat()
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::tests::files;

    #[test]
    fn only_the_pages_files_are_served() {
        let files = files(&[("index.html", "page"), ("input/touch.js", "script")]);
        for (request, status, ending) in [
            ("GET / HTTP/1.1", "200", "\r\n\r\npage"),
            ("GET /?from=chat HTTP/1.1", "200", "\r\n\r\npage"),
            ("GET /input/touch.js?1f HTTP/1.1", "200", "\r\n\r\nscript"),
            ("HEAD / HTTP/1.1", "200", "\r\n\r\n"),
            ("GET /../Cargo.toml HTTP/1.1", "404", "no such file.\n"),
            ("POST / HTTP/1.1", "501", "served.\n"),
            ("", "501", "served.\n"),
        ] {
            let reply = String::from_utf8(response(request, &files)).unwrap();
            assert!(
                reply[9..].starts_with(status) && reply.ends_with(ending),
                "{reply}"
            );
        }
    }

    #[test]
    fn a_port_in_use_is_named_with_the_cure() {
        let first = Server::bind(0).unwrap();
        assert!(first.listener.local_addr().unwrap().ip().is_loopback());
        let error = Server::bind(first.port).unwrap_err().to_string();
        assert!(
            error.ends_with("using it. Name another with --serve PORT"),
            "{error}"
        );
    }
}
