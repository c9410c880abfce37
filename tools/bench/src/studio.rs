//! The real `cardpress watch` in a process of its own, asked as its page asks it.

use crate::{Result, command};
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Studio {
    pub watch: Child,
    address: String,
}

impl Studio {
    /// Waits until the project's game is built.
    pub fn start(project: &Path) -> Result<Self> {
        let mut command = Command::new(command::build()?);
        command.arg("-C").arg(project).args(["watch", "--port", "0"]);
        let watch = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut studio = Self { watch, address: String::new() };
        let output = studio.watch.stdout.take().ok_or("no output")?;
        let mut lines = BufReader::new(output).lines().map_while(|line| line.ok());
        let first = lines.next().ok_or("`watch` stopped")?;
        studio.address = first.trim_start_matches("studio: http://").trim_end_matches('/').into();
        lines.find(|line| line.contains(": built ")).ok_or("`watch` stopped")?;
        std::thread::spawn(move || lines.count());
        Ok(studio)
    }

    /// `request` is a method and a path. It gives the body of the reply.
    pub fn send(&self, request: &str, body: &str) -> Result<Vec<u8>> {
        let (mut stream, mut reply) = (TcpStream::connect(&self.address)?, Vec::new());
        let (host, length) = (&self.address, body.len());
        let head = format!("Host: {host}\r\nContent-Length: {length}\r\nConnection: close");
        stream.write_all(format!("{request} HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes())?;
        stream.read_to_end(&mut reply)?;
        match reply.windows(4).position(|window| window == b"\r\n\r\n") {
            Some(end) if reply.starts_with(b"HTTP/1.1 200") => Ok(reply.split_off(end + 4)),
            _ => Err(String::from_utf8_lossy(&reply).into()),
        }
    }

    pub fn json(&self, request: &str, body: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&self.send(request, body)?)?)
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = (self.watch.kill(), self.watch.wait());
    }
}
