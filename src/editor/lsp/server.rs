//! The main loop: takes messages in order, hands work to threads, and writes what they find.

use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use gen_lsp_types::{
    DidChangeWatchedFilesRegistrationOptions, FileSystemWatcher, InitializeResult, Registration,
    RegistrationParams, ServerInfo,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::{Value, json};

use super::actions::APPLY_EDIT;
use super::capabilities::capabilities;
use super::diagnostics::Findings;
use super::documents::Documents;
use super::query::{Client, Query, Refusal, parameter};
use super::snapshot::Snapshot;
use super::{requests, transport};
use crate::language::{Language, tr};

/// As much as a main thread has on Linux.
const STACK_SIZE: usize = 8 << 20;
/// The number of threads that answer requests. Further requests wait their turn.
const MAX_ANSWERING: usize = 16;
const WATCHED_FILES: &str = "workspace/didChangeWatchedFiles";

enum ServerEvent {
    Received(serde_json::Result<Message>),
    InputEnded,
    Answered(Response),
    Checked(Arc<Snapshot>, Findings),
}

struct Server<W> {
    out: W,
    events: Sender<ServerEvent>,
    /// `None` until the client has introduced itself.
    client: Option<Client>,
    is_shut_down: bool,
    /// The `shutdown` request, until all that was asked before it has been answered.
    waiting_shutdown: Option<RequestId>,
    /// The user has chosen no language, so the editor's is used.
    follows_editor: bool,
    documents: Documents,
    answerers: ThreadPool,
    /// The number of requests that the answerers have not finished.
    answering: usize,
    /// The server's own requests so far.
    asked: i32,
}

/// Serves until `exit` or the end of the input, and tells whether `shutdown` came before.
pub(crate) fn serve(
    input: impl Read + Send + 'static,
    out: impl Write,
    follows_editor: bool,
) -> io::Result<bool> {
    let (events, inbox) = mpsc::channel();
    spawn(&events, |events| {
        let mut input = BufReader::new(input);
        while let Ok(Some(message)) = transport::read(&mut input)
            && !matches!(&message, Ok(Message::Notification(notice)) if notice.method == "exit")
        {
            _ = events.send(ServerEvent::Received(message));
        }
        _ = events.send(ServerEvent::InputEnded);
    })?;
    let answerers = ThreadPoolBuilder::new().num_threads(MAX_ANSWERING).stack_size(STACK_SIZE);
    let mut server = Server {
        out,
        events,
        client: None,
        is_shut_down: false,
        waiting_shutdown: None,
        follows_editor,
        documents: Documents::default(),
        answerers: answerers.build().map_err(io::Error::other)?,
        answering: 0,
        asked: 0,
    };
    let mut has_ended = false;
    // The end waits for all that has been asked before it.
    while !has_ended || server.is_busy() {
        // Edits that are waiting go first, so that only the latest text is checked.
        let wait =
            |_| server.start_checks().map(|()| inbox.recv().expect("the server is a sender"));
        match inbox.try_recv().or_else(wait)? {
            ServerEvent::Received(Ok(Message::Request(request))) => server.take_request(request)?,
            ServerEvent::Received(Ok(Message::Notification(notice))) => {
                server.take_notification(&notice)?;
            }
            ServerEvent::Received(Ok(Message::Response(_))) => {}
            ServerEvent::Received(Err(error)) => server.reject(&error)?,
            ServerEvent::InputEnded => has_ended = true,
            ServerEvent::Answered(response) => {
                server.answering -= 1;
                server.send(response)?;
            }
            ServerEvent::Checked(snapshot, found) => server.take_findings(&snapshot, found)?,
        }
        if !server.is_busy()
            && let Some(id) = server.waiting_shutdown.take()
        {
            server.send(response(id, Ok(Value::Null)))?;
        }
    }
    Ok(server.is_shut_down)
}

impl<W: Write> Server<W> {
    fn is_busy(&self) -> bool {
        self.answering > 0 || self.documents.is_any_pending()
    }

    fn take_request(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let refuse = |code, reason: &str| Err(Refusal(code, reason.to_owned()));
        let answer = match (method.as_str(), self.client, requests::handler(&method)) {
            _ if self.is_shut_down => {
                refuse(ErrorCode::InvalidRequest, tr!("the server has been shut down"))
            }
            ("initialize", None, _) => {
                let client = *self.client.insert(Client::of(&params["capabilities"]));
                self.documents.units = client.units;
                if let Some(locale) = params["locale"].as_str().filter(|_| self.follows_editor) {
                    Language::of_locale(locale).unwrap_or_default().set_for_process();
                }
                let about = ServerInfo::new("rbc".into(), Some(env!("CARGO_PKG_VERSION").into()));
                Ok(json!(InitializeResult::new(capabilities(client), Some(about))))
            }
            ("initialize", Some(_), _) => {
                refuse(ErrorCode::InvalidRequest, tr!("the server is already initialized"))
            }
            (_, None, _) => {
                refuse(ErrorCode::ServerNotInitialized, tr!("`initialize` must come first"))
            }
            ("shutdown", ..) => {
                (self.is_shut_down, self.waiting_shutdown) = (true, Some(id));
                return Ok(());
            }
            ("workspace/executeCommand", ..) if params["command"] == APPLY_EDIT => {
                self.ask("workspace/applyEdit", json!({ "edit": params["arguments"][0] }))?;
                Ok(Value::Null)
            }
            (_, _, None) => {
                refuse(ErrorCode::MethodNotFound, &tr!("rbc does not support `{method}`", method))
            }
            (_, Some(client), Some(handler)) => {
                match parameter::<String>(&params, "/textDocument/uri") {
                    Ok(uri) if let Some((own, others)) = self.documents.snapshots(&uri) => {
                        self.answering += 1;
                        let events = self.events.clone();
                        self.answerers.spawn(move || {
                            let answer = Query::new(&params, client, &own, &others)
                                .and_then(|query| handler(&query));
                            _ = events.send(ServerEvent::Answered(response(id, answer)));
                        });
                        return Ok(());
                    }
                    not_open => not_open.map(|_| Value::Null),
                }
            }
        };
        self.send(response(id, answer))
    }

    /// A malformed notification is dropped, since it can have no answer.
    fn take_notification(
        &mut self,
        Notification { method, params }: &Notification,
    ) -> io::Result<()> {
        let Some(client) = self.client else { return Ok(()) };
        let document = &params["textDocument"];
        let uri = document["uri"].as_str().unwrap_or_default();
        let version = parameter(document, "/version").ok();
        match method.as_str() {
            "initialized" if client.watches_files => {
                let watcher = FileSystemWatcher::new("**/*.{rbc,in}".to_owned().into(), None);
                let options = json!(DidChangeWatchedFilesRegistrationOptions::new(vec![watcher]));
                let watch = Registration::new("files".into(), WATCHED_FILES.into(), Some(options));
                self.ask("client/registerCapability", json!(RegistrationParams::new(vec![watch])))?;
            }
            "textDocument/didOpen" if let Some(text) = document["text"].as_str() => {
                self.documents.open(uri, version, text);
            }
            "textDocument/didChange"
                if let Ok(changes) = parameter::<Vec<_>>(params, "/contentChanges") =>
            {
                self.documents.change(uri, version, &changes);
            }
            "textDocument/didClose" => {
                self.documents.close(uri);
                self.publish()?;
            }
            "textDocument/didSave" | WATCHED_FILES => self.documents.renew(None),
            _ => {}
        }
        Ok(())
    }

    fn start_checks(&mut self) -> io::Result<()> {
        self.documents.take_unchecked().try_for_each(|snapshot| {
            spawn(&self.events, move |events| {
                for check in [Snapshot::checked, Snapshot::checked_at_length] {
                    let Some(script) = check(&snapshot) else { break };
                    let findings = Findings::of(script, &snapshot.workspace);
                    _ = events.send(ServerEvent::Checked(snapshot.clone(), findings));
                }
            })
        })
    }

    fn take_findings(&mut self, snapshot: &Snapshot, findings: Findings) -> io::Result<()> {
        let has_new_hints = self.documents.take_findings(snapshot, findings);
        self.publish()?;
        if has_new_hints && self.client.is_some_and(|client| client.refreshes_hints) {
            self.ask("workspace/inlayHint/refresh", Value::Null)?;
        }
        Ok(())
    }

    fn publish(&mut self) -> io::Result<()> {
        for parameters in self.documents.publications() {
            self.send(Notification::new("textDocument/publishDiagnostics".to_owned(), parameters))?;
        }
        Ok(())
    }

    /// The answer to a message whose id is not known, which `lsp_server` cannot express.
    fn reject(&mut self, error: &serde_json::Error) -> io::Result<()> {
        let code = if error.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
        let error = json!({ "code": code as i32, "message": error.to_string() });
        let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
        write!(self.out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.out.flush()
    }

    fn ask(&mut self, method: &str, parameters: Value) -> io::Result<()> {
        self.asked = self.asked.wrapping_add(1);
        self.send(Request::new(self.asked.into(), method.to_owned(), parameters))
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.out)
    }
}

fn spawn(
    events: &Sender<ServerEvent>,
    work: impl FnOnce(&Sender<ServerEvent>) + Send + 'static,
) -> io::Result<()> {
    let events = events.clone();
    thread::Builder::new().stack_size(STACK_SIZE).spawn(move || work(&events)).map(drop)
}

fn response(id: RequestId, answer: Result<Value, Refusal>) -> Response {
    match answer {
        Ok(result) => Response { id, response_result: Ok(result) },
        Err(Refusal(code, reason)) => Response::new_err(id, code as i32, reason),
    }
}
