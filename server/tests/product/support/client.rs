//! An editor, as far as the protocol goes.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use super::{Folder, PATIENCE, Process};

pub struct Client {
    pub folder: Folder,
    pub server: Process,
    incoming: Receiver<Value>,
    unread: VecDeque<Value>,
    last_id: u64,
    pub version: i32,
}

impl Client {
    pub fn start() -> Self {
        Self::with(json!({ "capabilities": {} }))
    }

    pub fn with(initialize: Value) -> Self {
        Self::in_folder(Folder::new(), initialize)
    }

    /// With its folder as the workspace, once `fill` has put the files there.
    pub fn in_workspace(capabilities: Value, fill: impl FnOnce(&Folder)) -> Self {
        let folder = Folder::new();
        fill(&folder);
        let folders = json!([{ "uri": Uri::from_file_path(&folder.root), "name": "project" }]);
        Self::in_folder(folder, json!({ "capabilities": capabilities, "workspaceFolders": folders }))
    }

    pub fn in_folder(folder: Folder, initialize: Value) -> Self {
        let mut client = Self::deaf(folder);
        client.listen();
        client.request("initialize", initialize);
        client.notify("initialized", json!({}));
        client
    }

    /// It has said nothing yet, and reads nothing until it is told to [listen](Self::listen).
    pub fn deaf(folder: Folder) -> Self {
        let server = Process(folder.spawn(&["lsp"], Stdio::inherit()));
        Self { folder, server, incoming: channel().1, unread: VecDeque::new(), last_id: 0, version: 0 }
    }

    pub fn listen(&mut self) {
        self.incoming = read_messages(self.server.0.stdout.take().unwrap());
    }

    pub fn uri(&self, name: &str) -> String {
        Uri::from_file_path(self.folder.root.join(name)).unwrap().as_str().to_owned()
    }

    /// The inverse of [`Self::uri`].
    pub fn name(&self, uri: &Value) -> String {
        let uri: Uri = uri.as_str().unwrap().parse().unwrap();
        uri.to_file_path().unwrap().strip_prefix(&self.folder.root).unwrap().to_str().unwrap().replace('\\', "/")
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    pub fn send_request(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(&json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }));
        self.last_id
    }

    pub fn response(&mut self, id: u64) -> Value {
        self.take(|message| message["id"] == id && message["method"].is_null())
    }

    /// Answers the server's next such request, and returns its parameters.
    pub fn reply_to(&mut self, method: &str, result: Value) -> Value {
        let request = self.take(|message| message["method"] == method);
        self.send(&json!({ "jsonrpc": "2.0", "id": request["id"], "result": result }));
        request["params"].clone()
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        let response = self.response(id);
        assert_eq!(response["error"], Value::Null, "{method}");
        response["result"].clone()
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.open_uri(&self.uri(name), name.rsplit('.').next().unwrap(), text);
    }

    pub fn open_uri(&mut self, uri: &str, language: &str, text: &str) {
        self.version += 1;
        let item = json!({ "uri": uri, "languageId": language, "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn change(&mut self, name: &str, changes: Value) {
        self.version += 1;
        let document = json!({ "uri": self.uri(name), "version": self.version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    pub fn replace(&mut self, name: &str, text: &str) {
        self.change(name, json!([{ "text": text }]));
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    pub fn position(&self, name: &str, line: usize, character: usize) -> Value {
        json!({ "textDocument": { "uri": self.uri(name) }, "position": { "line": line, "character": character } })
    }

    /// Where `piece` first starts in `text`, which is that of the file `name`.
    pub fn at(&self, name: &str, text: &str, piece: &str) -> Value {
        let before = &text[..text.find(piece).unwrap()];
        self.position(name, before.matches('\n').count(), before.rsplit('\n').next().unwrap().encode_utf16().count())
    }

    pub fn format(&mut self, name: &str) -> Value {
        let options = json!({ "tabSize": 8, "insertSpaces": false });
        self.request(
            "textDocument/formatting",
            json!({ "textDocument": { "uri": self.uri(name) }, "options": options }),
        )
    }

    /// The address of the preview of the document that was edited last.
    pub fn preview(&mut self) -> String {
        let site = self.request("workspace/executeCommand", json!({ "command": "retablo.preview" }));
        site["url"].as_str().unwrap().to_owned()
    }

    /// The first list for the version that was sent last.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        let version = self.version;
        self.published(|params| params["version"] == version)
    }

    /// The next list for `name` with that many entries.
    pub fn diagnostics_when(&mut self, name: &str, count: usize) -> Vec<Value> {
        let uri = self.uri(name);
        self.published(|params| params["uri"] == *uri && params["diagnostics"].as_array().unwrap().len() == count)
    }

    /// Lists that came before the one that is wanted are dropped.
    pub fn published(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        loop {
            let message = self.take(|message| message["method"] == "textDocument/publishDiagnostics");
            if is_wanted(&message["params"]) {
                return message["params"]["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    pub fn take(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unread.iter().position(&is_wanted) {
            return self.unread.remove(index).unwrap();
        }
        loop {
            let message = self.incoming.recv_timeout(PATIENCE).expect("the message never came");
            if is_wanted(&message) {
                return message;
            }
            self.unread.push_back(message);
        }
    }

    /// Whatever comes next. `None` if nothing has come, or if it `waits` and nothing does.
    pub fn next_message(&mut self, waits: bool) -> Option<Value> {
        self.unread.pop_front().or_else(|| self.incoming.recv_timeout(PATIENCE * u32::from(waits)).ok())
    }

    /// Whether such a notification came before the last message that was taken.
    pub fn has_heard(&self, method: &str) -> bool {
        self.unread.iter().any(|message| message["method"] == method)
    }

    pub fn send(&mut self, message: &Value) {
        self.send_bytes(message.to_string().as_bytes());
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let framed = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.server.0.stdin.as_mut().unwrap().write_all(&framed).unwrap();
    }
}

fn read_messages(stdout: ChildStdout) -> Receiver<Value> {
    let (sender, receiver) = channel();
    let mut stdout = BufReader::new(stdout);
    std::thread::spawn(move || -> Option<()> {
        loop {
            let head: Vec<String> =
                stdout.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let mut body = vec![0; head.iter().find_map(|line| line.strip_prefix("Content-Length: "))?.parse().ok()?];
            stdout.read_exact(&mut body).ok()?;
            sender.send(serde_json::from_slice(&body).ok()?).ok()?;
        }
    });
    receiver
}

/// The byte at which a UTF-16 position lies, in a text whose lines end in LF or CRLF.
fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<u16> = text[start..].encode_utf16().take(column).collect();
    start + String::from_utf16(&units).unwrap().len()
}

pub fn slice<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

pub fn apply(text: &str, edits: &Value) -> String {
    let mut edited = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let range = offset(text, &edit["range"]["start"])..offset(text, &edit["range"]["end"]);
        edited.replace_range(range, edit["newText"].as_str().unwrap());
    }
    edited
}
