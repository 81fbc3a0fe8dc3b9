//! The loop: answers requests at once, and works out diagnostics whenever the editor is quiet.

use super::diagnostics::{compile_limits, of_compiling, translate};
use super::features;
use super::snapshot::Snapshot;
use super::workspace::Workspace;
use crate::limits::STACK_BYTES;
use crate::load::Files;
use crate::source::Diagnostic;
use gen_lsp_types::{self as lsp, LspNotificationMethod, LspRequestMethod, TextDocumentContentChangeEvent as Change};
use lsp_server::{Connection, ErrorCode, Message, Notification, ProtocolError, Request, Response};
use serde_json::{from_value, json};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

/// How long the editor must be quiet before diagnostics are worked out.
const PAUSE: Duration = Duration::from_millis(30);
const COMPILE_TIME: Duration = Duration::from_secs(2);
/// If compiling takes longer than this, the checker's diagnostics go out ahead of it.
const PATIENCE: Duration = Duration::from_millis(100);
const GLANCE: Duration = Duration::from_millis(2);

/// Serves one editor until it leaves, and says whether it asked for a shutdown first. Files that it does not have open
/// are read from `disk`.
pub fn serve(connection: &Connection, disk: &dyn Files) -> Result<bool, ProtocolError> {
    let (id, _) = connection.initialize_start()?;
    let about = json!({"name": "puzzle", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(id, json!({"capabilities": features::capabilities(), "serverInfo": about}))?;
    let mut server = Server { connection, workspace: Workspace::new(disk) };
    while let Some(message) = server.next_message() {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(request) => server.send(server.answer(request)),
            Message::Notification(notification) if notification.method == "exit" => break,
            // A notification cannot be answered, so a malformed one is passed over.
            Message::Notification(notification) => drop(server.take_note(notification)),
            Message::Response(_) => {}
        }
    }
    Ok(false)
}

struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace<'a>,
}

/// The editor has closed the connection.
struct Gone;

type Heard = Result<Message, Gone>;

impl Server<'_> {
    /// `None` once the editor has gone.
    fn next_message(&mut self) -> Option<Message> {
        while let Some(document) = self.workspace.unreported() {
            let (uri, version) = (document.uri.clone(), document.version);
            match self.listen(PAUSE).or_else(|| self.report(&uri, version)) {
                Some(heard) => return heard.ok(),
                None => self.workspace.mark_reported(&uri),
            }
        }
        self.connection.receiver.recv().ok()
    }

    /// `None` if the editor stays quiet. Standard input has no queue to look into, so a message can only be taken.
    fn listen(&self, time: Duration) -> Option<Heard> {
        match self.connection.receiver.recv_timeout(time) {
            Err(error) if error.is_timeout() => None,
            received => Some(received.map_err(|_| Gone)),
        }
    }

    /// Publishes a document's diagnostics, unless the editor is heard while it compiles.
    fn report(&self, uri: &lsp::Uri, version: i32) -> Option<Heard> {
        let snapshot = self.workspace.snapshot(uri)?;
        if !snapshot.analysis.outcome.errors.is_empty() {
            self.publish(uri, version, snapshot, &[]);
            return None;
        }
        let (module, sources) = (&snapshot.analysis.outcome.module, &snapshot.analysis.sources);
        let limits = compile_limits(COMPILE_TIME);
        thread::scope(|scope| {
            let compile = || stacker::grow(STACK_BYTES, || of_compiling(module.clone(), sources.clone(), &limits));
            let compiler = scope.spawn(compile);
            let mut patience_ends = Some(Instant::now() + PATIENCE);
            while !compiler.is_finished() {
                if let Some(heard) = self.listen(GLANCE) {
                    limits.interrupt.store(true, Ordering::Relaxed);
                    return Some(heard);
                }
                if patience_ends.take_if(|end| Instant::now() >= *end).is_some() {
                    self.publish(uri, version, snapshot, &[]);
                }
            }
            self.publish(uri, version, snapshot, &compiler.join().unwrap_or_default());
            None
        })
    }

    fn publish(&self, uri: &lsp::Uri, version: i32, snapshot: &Snapshot, compiled: &[Diagnostic]) {
        let outcome = &snapshot.analysis.outcome;
        let all = outcome.errors.iter().chain(&outcome.warnings).chain(compiled);
        let diagnostics = all.map(|diagnostic| translate(&self.workspace, snapshot, diagnostic)).collect();
        self.send_diagnostics(lsp::PublishDiagnosticsParams { uri: uri.clone(), version: Some(version), diagnostics });
    }

    fn send_diagnostics(&self, params: lsp::PublishDiagnosticsParams) {
        self.send(Notification::new(LspNotificationMethod::TextDocumentPublishDiagnostics.into(), params));
    }

    /// If the editor has gone, the next attempt to receive ends the loop.
    fn send(&self, message: impl Into<Message>) {
        self.connection.sender.send(message.into()).ok();
    }

    fn take_note(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        use LspNotificationMethod as M;
        match M::from(method.as_str()) {
            M::TextDocumentDidOpen => {
                let document = from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.update(document.uri, document.version, &document.text);
            }
            M::TextDocumentDidChange => {
                let lsp::DidChangeTextDocumentParams { text_document: document, content_changes } = from_value(params)?;
                if let Some(Change::TextDocumentContentChangeWholeDocument(whole)) = content_changes.last() {
                    self.workspace.update(document.text_document_identifier.uri, document.version, &whole.text);
                }
            }
            M::TextDocumentDidClose => {
                let uri = from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.workspace.close(&uri);
                self.send_diagnostics(lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() });
            }
            M::TextDocumentDidSave | M::WorkspaceDidChangeWatchedFiles => self.workspace.forget_includes(),
            _ => {}
        }
        Ok(())
    }

    fn answer(&self, request: Request) -> Response {
        use LspRequestMethod as M;
        match M::from(request.method.as_str()) {
            M::TextDocumentHover => self.respond(request, features::hover),
            M::TextDocumentDefinition => self.respond(request, features::definition),
            M::TextDocumentReferences => self.respond(request, features::references),
            M::TextDocumentDocumentHighlight => self.respond(request, features::highlights),
            M::TextDocumentCompletion => self.respond(request, features::completion),
            M::TextDocumentDocumentSymbol => self.respond(request, features::outline),
            M::TextDocumentFormatting => self.respond(request, features::formatting),
            M::TextDocumentCodeAction => self.respond(request, features::quick_fixes),
            M::TextDocumentPrepareRename => self.respond_or_refuse(request, features::prepare_rename),
            M::TextDocumentRename => self.respond_or_refuse(request, features::rename),
            _ => {
                let message = format!("`{}` is not supported", request.method);
                Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
            }
        }
    }

    fn respond<P, R>(&self, request: Request, feature: fn(&Workspace, P) -> Option<R>) -> Response
    where
        P: serde::de::DeserializeOwned,
        R: serde::Serialize,
    {
        self.respond_or_refuse(request, |workspace, params| Ok(feature(workspace, params)))
    }

    fn respond_or_refuse<P, R>(
        &self,
        request: Request,
        feature: impl Fn(&Workspace, P) -> Result<R, String>,
    ) -> Response
    where
        P: serde::de::DeserializeOwned,
        R: serde::Serialize,
    {
        match from_value(request.params).map(|params| feature(&self.workspace, params)) {
            Ok(Ok(result)) => Response::new_ok(request.id, result),
            Ok(Err(refusal)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, refusal),
            Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
}
