//! The protocol's methods. Each finds its document and calls one feature.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};
use std::thread;

use futures::FutureExt;
use futures::executor::block_on;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use crate::editor::Editor;
use crate::workspace::{View, WATCHED_FILES, Workspace};
use crate::{actions, completion, highlight, hover, navigation, outline, rename, signature};

/// The protocol's code for a request that was understood and cannot be met.
const REQUEST_FAILED: i64 = -32803;

pub(crate) struct Server {
    client: Client,
    state: Mutex<State>,
}

struct State {
    workspace: Workspace,
    /// The help of the latest completions, until the editor asks for it.
    helps: completion::Helps,
}

impl Server {
    pub fn new(client: Client, workspace: Workspace) -> Self {
        Self { client, state: Mutex::new(State { workspace, helps: Default::default() }) }
    }

    /// Runs `work`. If it panics, that request fails and the server goes on.
    fn with_state<T>(&self, work: impl FnOnce(&mut State) -> T) -> Result<T> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        catch_unwind(AssertUnwindSafe(|| work(&mut state))).map_err(|_| Error::internal_error())
    }

    fn in_document<T>(&self, id: &TextDocumentIdentifier, work: impl FnOnce(View<'_>) -> T) -> Result<Option<T>> {
        self.with_state(|state| state.workspace.view(&id.uri).map(work))
    }

    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        work: impl FnOnce(View<'_>, usize) -> Option<T>,
    ) -> Result<Option<T>> {
        self.in_document(&place.text_document, |view| work(view, view.document.offset(place.position)))
            .map(Option::flatten)
    }

    /// Changes the workspace, and publishes the diagnostics that changed with it.
    fn update(&self, change: impl FnOnce(&mut Workspace)) {
        let news = self.with_state(|state| {
            change(&mut state.workspace);
            state.workspace.take_news()
        });
        let Ok(news) = news else {
            return tell(self.client.log_message(MessageType::ERROR, "an internal error stopped this check"));
        };
        for report in news.diagnostics {
            tell(self.client.publish_diagnostics(report.uri, report.diagnostics, report.version));
        }
        for warning in news.warnings {
            tell(self.client.show_message(MessageType::WARNING, warning));
        }
    }
}

/// Sends a notification. The first poll queues it; to wait for more would hang once the editor has gone.
fn tell(notification: impl Future<Output = ()>) {
    notification.now_or_never();
}

fn capabilities(editor: Editor) -> ServerCapabilities {
    let characters = |characters: &[&str]| Some(characters.iter().map(ToString::to_string).collect());
    let tokens = SemanticTokensOptions {
        legend: highlight::legend(),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        range: Some(true),
        ..Default::default()
    };
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    let actions = CodeActionOptions { code_action_kinds: Some(actions::KINDS.to_vec()), ..Default::default() };
    let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let commands = ExecuteCommandOptions { commands: vec![actions::APPLY_EDIT.into()], ..Default::default() };
    ServerCapabilities {
        position_encoding: Some(editor.encoding.name()),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters(&[" "]),
            resolve_provider: Some(true),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters(&[" "]),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(if editor.prepares_renames { OneOf::Right(rename) } else { OneOf::Left(true) }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(if editor.takes_action_literals { actions.into() } else { true.into() }),
        execute_command_provider: (editor.applies_edits && !editor.takes_action_literals).then_some(commands),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
        ..Default::default()
    }
}

fn refusal(reason: String) -> Error {
    Error { code: ErrorCode::ServerError(REQUEST_FAILED), message: reason.into(), data: None }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let editor = Editor::new(&params.capabilities);
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri).chain(params.root_uri);
        self.with_state(|state| {
            state.workspace.editor = editor;
            folders.for_each(|folder| state.workspace.add_folder(&folder));
        })?;
        let server_info = ServerInfo { name: "cardwright".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities: capabilities(editor), server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.with_state(|state| state.workspace.editor.watches_files) == Ok(true) {
            let registration = Registration {
                id: "files".into(),
                method: "workspace/didChangeWatchedFiles".into(),
                register_options: Some(json!({ "watchers": [{ "globPattern": WATCHED_FILES }] })),
            };
            // The reply cannot be read until this handler returns.
            let client = self.client.clone();
            thread::spawn(move || block_on(client.register_capability(vec![registration])));
        }
        self.update(|workspace| workspace.refresh([]));
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, text, version, language_id } = params.text_document;
        self.update(|workspace| workspace.open(&uri, &language_id, text, version));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        self.update(|workspace| workspace.change(&uri, params.content_changes, version));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.update(|workspace| workspace.refresh([&params.text_document.uri]));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update(|workspace| workspace.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.update(|workspace| workspace.refresh(params.changes.iter().map(|change| &change.uri)));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.update(|workspace| {
            params.event.removed.iter().for_each(|folder| workspace.remove_folder(&folder.uri));
            params.event.added.iter().for_each(|folder| workspace.add_folder(&folder.uri));
            workspace.refresh([]);
        });
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let answer = self.at(&params.text_document_position, |view, offset| Some(completion::at(view, offset)))?;
        let Some((items, helps)) = answer else { return Ok(None) };
        self.with_state(|state| state.helps = helps)?;
        // The list is cut to the likeliest, so the editor must ask again as more is typed.
        Ok(Some(CompletionResponse::List(CompletionList { is_incomplete: true, items })))
    }

    async fn completion_resolve(&self, item: CompletionItem) -> Result<CompletionItem> {
        self.with_state(|state| state.helps.resolve(item, state.workspace.editor))
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(&params.text_document_position_params, hover::at)
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.at(&params.text_document_position_params, signature::at)
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        self.at(&params.text_document_position_params, |view, offset| {
            navigation::definition(view, offset).map(Into::into)
        })
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let with_declaration = params.context.include_declaration;
        self.at(&params.text_document_position, |view, offset| navigation::references(view, offset, with_declaration))
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(&params.text_document_position_params, navigation::highlights)
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        self.at(&params, rename::prepare)?.transpose().map_err(refusal)
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let edit = self.at(&params.text_document_position, |view, offset| rename::to(view, offset, &params.new_name));
        edit?.transpose().map_err(refusal)
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.in_document(&params.text_document, outline::document_symbols)
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<Vec<SymbolInformation>>> {
        self.with_state(|state| Some(outline::workspace_symbols(&state.workspace, &params.query)))
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.in_document(&params.text_document, outline::folds)
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        self.in_document(&params.text_document, |view| highlight::tokens(view, 0..usize::MAX).into())
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.in_document(&params.text_document, |view| {
            highlight::tokens(view, view.document.bytes(params.range)).into()
        })
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.in_document(&params.text_document, actions::format)
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let only = params.context.only.as_deref();
        self.in_document(&params.text_document, |view| actions::within(view, view.document.bytes(params.range), only))
    }

    async fn execute_command(&self, mut params: ExecuteCommandParams) -> Result<Option<Value>> {
        let edit = params.arguments.pop().filter(|_| params.command == actions::APPLY_EDIT);
        let edit = edit.and_then(|edit| serde_json::from_value(edit).ok());
        let edit = edit.ok_or_else(|| Error::invalid_params("the only command is that of a code action"))?;
        let client = self.client.clone();
        thread::spawn(move || block_on(client.apply_edit(edit)));
        Ok(None)
    }
}
