//! An editor that talks to a server on another thread.

use lsp_server::{Connection, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};
use std::collections::HashMap;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// A server that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);
const FOLDER: &str = if cfg!(windows) { "C:/models/" } else { "/models/" };

pub struct Editor {
    connection: Connection,
    server: JoinHandle<bool>,
    texts: HashMap<String, String>,
    /// The file that was last written to, with its version and its cursor.
    current: (String, i32, Json),
    unread_diagnostics: Vec<Json>,
}

impl Editor {
    /// With `text` open as `model.puz`.
    pub fn on(text: &str) -> Editor {
        let mut editor = Editor::with_disk(&[]);
        editor.write("model.puz", text);
        editor
    }

    pub fn with_disk(files: &[(&str, &str)]) -> Editor {
        let disk: HashMap<_, _> =
            files.iter().map(|&(name, text)| (PathBuf::from(format!("{FOLDER}{name}")), text.to_owned())).collect();
        let (connection, far_end) = Connection::memory();
        let server = thread::spawn(move || puzzle::lsp::serve(&far_end, &disk).unwrap());
        let texts = files.iter().map(|&(name, text)| (uri(name), text.to_owned())).collect();
        let mut editor = Editor { connection, server, texts, current: Default::default(), unread_diagnostics: vec![] };
        editor.request("initialize", json!({"capabilities": {}})).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    /// Opens a file with this text, or changes the text of the one that was last written to.
    pub fn write(&mut self, name: &str, marked: &str) {
        let (uri, version, text) = (uri(name), self.current.1 + 1, marked.replace("$0", ""));
        let document = json!({"uri": uri, "version": version, "languageId": "puz", "text": text});
        match self.current.0 == uri {
            true => self.notify(
                "textDocument/didChange",
                json!({"textDocument": document, "contentChanges": [{"text": text}]}),
            ),
            false => self.notify("textDocument/didOpen", json!({"textDocument": document})),
        }
        let before: Vec<_> = marked.split("$0").next().unwrap().split('\n').collect();
        let cursor = json!({"line": before.len() - 1, "character": before.last().unwrap().encode_utf16().count()});
        self.texts.insert(uri.clone(), text);
        self.current = (uri, version, cursor);
    }

    pub fn notify(&self, method: &str, params: Json) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    /// The result, or the message of a refusal.
    pub fn request(&mut self, method: &str, params: Json) -> Result<Json, String> {
        self.connection.sender.send(Request::new(0.into(), method.into(), params).into()).unwrap();
        loop {
            if let Some(response) = self.receive() {
                let response = json!(response);
                let refusal = response["error"]["message"].as_str();
                return refusal.map_or(Ok(response["result"].clone()), |message| Err(message.to_owned()));
            }
        }
    }

    /// Sends `textDocument/{feature}` about the cursor, with `more` parameters.
    pub fn ask(&mut self, feature: &str, more: Json) -> Result<Json, String> {
        let (uri, _, cursor) = &self.current;
        let mut params =
            json!({"textDocument": {"uri": uri}, "position": cursor, "range": {"start": cursor, "end": cursor}});
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.request(&format!("textDocument/{feature}"), params)
    }

    /// Waits until a file's diagnostics are on these texts, and gives them.
    pub fn await_diagnostics(&mut self, name: &str, texts: &[&str]) -> Vec<Json> {
        loop {
            for published in std::mem::take(&mut self.unread_diagnostics) {
                let diagnostics = published["diagnostics"].as_array().unwrap();
                let marked = diagnostics.iter().map(|diagnostic| self.text_in(&uri(name), &diagnostic["range"]));
                if published["uri"] == uri(name) && marked.eq(texts.iter().copied()) {
                    return diagnostics.clone();
                }
                println!("passed over {published}");
            }
            self.receive();
        }
    }

    fn receive(&mut self) -> Option<Response> {
        match self.connection.receiver.recv_timeout(PATIENCE).unwrap() {
            Message::Response(response) => return Some(response),
            Message::Notification(published) => self.unread_diagnostics.push(published.params),
            Message::Request(request) => panic!("the server asks {request:?}"),
        }
        None
    }

    /// A location as `file:line text`.
    pub fn describe(&self, location: &Json) -> String {
        let (uri, range) = (location["uri"].as_str().unwrap(), &location["range"]);
        let line = range["start"]["line"].as_u64().unwrap() + 1;
        format!("{}:{line} {}", uri.rsplit('/').next().unwrap(), self.text_in(uri, range))
    }

    /// A file's text after these edits.
    pub fn edited(&self, name: &str, edits: &Json) -> String {
        let mut text = self.texts[&uri(name)].clone();
        for edit in edits.as_array().unwrap().iter().rev() {
            text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
        }
        text
    }

    fn text_in(&self, uri: &str, range: &Json) -> &str {
        &self.texts[uri][bytes(&self.texts[uri], range)]
    }

    /// Whether the server saw a shutdown before it ended.
    pub fn exit(self) -> bool {
        self.notify("exit", Json::Null);
        self.server.join().unwrap()
    }
}

pub fn uri(name: &str) -> String {
    format!("file:///{}{}", FOLDER.trim_start_matches('/'), name.replace(' ', "%20").replace('é', "%C3%A9"))
}

fn bytes(text: &str, range: &Json) -> std::ops::Range<usize> {
    let [start, end] = [&range["start"], &range["end"]].map(|position| {
        let [line, units] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + String::from_utf16(&text[start..].encode_utf16().take(units).collect::<Vec<_>>()).unwrap().len()
    });
    start..end
}
