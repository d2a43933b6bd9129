//! An editor with one file open, talking to a real server over stdio.

use std::io::{BufReader, BufWriter};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::sources::Position;
use crate::Result;

/// Between the keys of a fast typist. Whatever a server does meanwhile is not timed.
const PAUSE: Duration = Duration::from_millis(60);
/// Longer than retablo waits, once the typing stops, before it begins its slower checks.
const REST: Duration = Duration::from_millis(350);

pub struct Editor {
    server: Child,
    to_server: BufWriter<ChildStdin>,
    from_server: BufReader<ChildStdout>,
    uri: String,
    version: u32,
    requests: i32,
    typos: usize,
}

impl Editor {
    /// Returns when the file's first diagnostics have come.
    pub fn open(mut command: Command, file: &Path, language: &str) -> Result<Self> {
        let folder = file.parent().ok_or("the file has no folder")?;
        command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().map_err(|error| {
            format!(
                "`{}` did not start ({error}); `pip install ruff ty` gets the peers",
                command.get_program().display()
            )
        })?;
        let to_server = BufWriter::new(server.stdin.take().expect("it is piped"));
        let from_server = BufReader::new(server.stdout.take().expect("it is piped"));
        let uri = format!("file://{}", file.display());
        let mut editor = Self { server, to_server, from_server, uri, version: 1, requests: 0, typos: 0 };
        let capabilities = json!({"textDocument": {"publishDiagnostics": {"versionSupport": true}}});
        let folders = json!([{"uri": format!("file://{}", folder.display()), "name": "benchmark"}]);
        editor.request("initialize", json!({"capabilities": capabilities, "workspaceFolders": folders}))?;
        editor.notify("initialized", json!({}))?;
        let text = fs::read_to_string(file)?;
        let document = json!({"uri": editor.uri, "languageId": language, "version": 1, "text": text});
        editor.notify("textDocument/didOpen", json!({"textDocument": document}))?;
        if let Some(error) = editor.diagnostics()?.iter().find(|diagnostic| diagnostic["severity"] == 1) {
            return Err(format!("{} has an error: {}", file.display(), error["message"]).into());
        }
        Ok(editor)
    }

    pub fn process(&self) -> u32 {
        self.server.id()
    }

    /// Waits until the server has nothing left to do, so that none of its work is charged to a peer.
    pub fn rest(&self) {
        let ticks = || {
            let stat = fs::read_to_string(format!("/proc/{}/stat", self.process())).ok()?;
            let user_and_system = stat.rsplit(')').next()?.split_whitespace().skip(11).take(2);
            user_and_system.map(|ticks| ticks.parse::<u64>().ok()).sum::<Option<u64>>()
        };
        thread::sleep(REST);
        let mut last = None;
        while std::mem::replace(&mut last, ticks()) != last {
            thread::sleep(PAUSE);
        }
    }

    /// A keystroke in the midst of typing, which meets whatever work the one before it began.
    pub fn keystroke(&mut self, at: Position) -> Result<Duration> {
        self.slip(at)?;
        self.slip(at)
    }

    /// From a typo to the diagnostics that flag it; then it is undone. No typo comes twice, so no answer is remembered.
    pub fn slip(&mut self, at: Position) -> Result<Duration> {
        self.typos += 1;
        let typo: String = [self.typos / 26, self.typos].map(|n| char::from(b'a' + (n % 26) as u8)).iter().collect();
        let typo = format!("q{typo}");
        thread::sleep(PAUSE);
        let start = Instant::now();
        self.replace(at, 0, &typo)?;
        let diagnostics = self.diagnostics()?;
        let time = start.elapsed();
        if !diagnostics.iter().any(|diagnostic| diagnostic["range"]["start"]["line"] == at.line) {
            return Err(format!("the typo on line {} of {} was not flagged", at.line + 1, self.uri).into());
        }
        thread::sleep(PAUSE);
        self.replace(at, typo.len(), "")?;
        self.diagnostics()?;
        Ok(time)
    }

    /// A request about the word that ends at a place.
    pub fn ask(&mut self, method: &str, at: Position) -> Result<Duration> {
        let position = json!({"line": at.line, "character": at.character - 1});
        let start = Instant::now();
        let answer = self.request(method, json!({"textDocument": {"uri": self.uri}, "position": position}))?;
        let time = start.elapsed();
        if answer.is_null() { Err(format!("{method} had no answer in {}", self.uri).into()) } else { Ok(time) }
    }

    pub fn preview_address(&mut self) -> Result<String> {
        let command = json!({"command": "retablo.preview", "arguments": [self.uri]});
        Ok(self.request("workspace/executeCommand", command)?["url"].as_str().ok_or("there is no preview")?.to_owned())
    }

    pub fn replace(&mut self, at: Position, length: usize, text: &str) -> Result<()> {
        self.version += 1;
        let position = |character| json!({"line": at.line, "character": character});
        let change =
            json!({"range": {"start": position(at.character), "end": position(at.character + length)}, "text": text});
        let document = json!({"uri": self.uri, "version": self.version});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}))
    }

    /// The first that are published for the present text.
    pub fn diagnostics(&mut self) -> Result<Vec<Value>> {
        loop {
            if let Message::Notification(Notification { method, mut params }) = self.receive()?
                && method == "textDocument/publishDiagnostics"
                && params["version"] == self.version
            {
                return Ok(serde_json::from_value(params["diagnostics"].take())?);
            }
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        self.requests += 1;
        Message::from(Request::new(self.requests.into(), method.to_owned(), params)).write(&mut self.to_server)?;
        loop {
            if let Message::Response(response) = self.receive()? {
                return response.response_result.map_err(|error| format!("{method} failed: {}", error.message).into());
            }
        }
    }

    fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.to_owned(), params)).write(&mut self.to_server)?)
    }

    fn receive(&mut self) -> Result<Message> {
        let message = Message::read(&mut self.from_server)?.ok_or("the server ended")?;
        if let Message::Request(request) = &message {
            Message::from(Response::new_ok(request.id.clone(), Value::Null)).write(&mut self.to_server)?;
        }
        Ok(message)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
