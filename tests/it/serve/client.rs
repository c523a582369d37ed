//! A server of the test's own, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support;

const PATIENCE: Duration = Duration::from_secs(60);

/// A search that runs until it is stopped: a 6x6 board upside down.
pub fn endless() -> Value {
    json!({ "board": Vec::from_iter([0].into_iter().chain((1..36).rev())), "seconds": 300 })
}

pub struct Server {
    pub child: Child,
    pub address: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.json()["error"].as_str().unwrap().contains(cause), "{}", self.body);
    }
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = support::solve_optimal();
        command.args(["serve", "--port", "0"]).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).expect("the first line has the URL").to_owned();
        Self { child, address }
    }

    /// HTTP/1.0, so that the body comes unchunked and ends with the connection.
    pub fn send(&self, request: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut head = format!("{request} HTTP/1.0\r\nContent-Length: {}\r\n", body.len());
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            head += &format!("Host: {}\r\n", self.address);
        }
        head.extend(headers.iter().flat_map(|header| [header, "\r\n"]));
        let mut connection = TcpStream::connect(&self.address).unwrap();
        connection.set_read_timeout(Some(PATIENCE)).unwrap();
        connection.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        connection
    }

    pub fn call(&self, request: &str, headers: &[&str], body: &str) -> Response {
        receive(self.send(request, headers, body))
    }

    pub fn post(&self, endpoint: &str, body: &Value) -> Response {
        self.call(&format!("POST /api/{endpoint}"), &[], &body.to_string())
    }

    #[track_caller]
    pub fn ask(&self, endpoint: &str, body: &Value) -> Value {
        let response = self.post(endpoint, body);
        assert_eq!(response.status, 200, "{}", response.body);
        response.json()
    }

    /// The lines of a streamed reply. Dropping them closes the connection.
    pub fn stream(&self, endpoint: &str, body: &Value) -> impl Iterator<Item = Value> + use<> {
        let accept = ["Accept: application/x-ndjson"];
        let connection = self.send(&format!("POST /api/{endpoint}"), &accept, &body.to_string());
        let lines = BufReader::new(connection).lines().map(Result::unwrap);
        let body = lines.skip_while(|line| !line.is_empty()).skip(1);
        body.map(|line| serde_json::from_str(&line).unwrap())
    }

    #[track_caller]
    pub fn wait_for_load(&self, running: u64, waiting: u64) {
        const PAUSE: Duration = Duration::from_millis(20);
        for _ in 0..PATIENCE.as_millis() / PAUSE.as_millis() {
            let info = self.call("GET /api/info", &[], "").json();
            if info["running"] == running && info["waiting"] == waiting {
                return;
            }
            std::thread::sleep(PAUSE);
        }
        panic!("there were never {running} searches running and {waiting} waiting");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn receive(mut connection: TcpStream) -> Response {
    let mut text = String::new();
    connection.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    let status = head.split(' ').nth(1).unwrap().parse().unwrap();
    Response { status, head: head.to_owned(), body: body.to_owned() }
}
