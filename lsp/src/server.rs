//! The protocol's methods. Each finds its document and calls one feature.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};
use std::thread;

use futures::executor::block_on;
use serde_json::json;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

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
    takes_snippets: bool,
    watches_files: bool,
}

impl Server {
    pub fn new(client: Client, workspace: Workspace) -> Self {
        Self { client, state: Mutex::new(State { workspace, takes_snippets: false, watches_files: false }) }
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
    async fn update(&self, change: impl FnOnce(&mut Workspace)) {
        let news = self.with_state(|state| {
            change(&mut state.workspace);
            state.workspace.take_news()
        });
        let Ok(news) = news else {
            return self.client.log_message(MessageType::ERROR, "an internal error stopped this check").await;
        };
        for report in news.diagnostics {
            self.client.publish_diagnostics(report.uri, report.diagnostics, report.version).await;
        }
        for warning in news.warnings {
            self.client.show_message(MessageType::WARNING, warning).await;
        }
    }
}

fn capabilities() -> ServerCapabilities {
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
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: characters(&[" "]), ..Default::default() }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters(&[" "]),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(rename)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(actions.into()),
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
        let ClientCapabilities { text_document, workspace, .. } = params.capabilities;
        let snippets = || text_document?.completion?.completion_item?.snippet_support;
        let watching = || workspace?.did_change_watched_files?.dynamic_registration;
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri).chain(params.root_uri);
        self.with_state(|state| {
            (state.takes_snippets, state.watches_files) = (snippets() == Some(true), watching() == Some(true));
            folders.for_each(|folder| state.workspace.add_folder(&folder));
        })?;
        let server_info = ServerInfo { name: "cardwright".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities: capabilities(), server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.with_state(|state| state.watches_files) == Ok(true) {
            let registration = Registration {
                id: "files".into(),
                method: "workspace/didChangeWatchedFiles".into(),
                register_options: Some(json!({ "watchers": [{ "globPattern": WATCHED_FILES }] })),
            };
            // The reply cannot be read until this handler returns.
            let client = self.client.clone();
            thread::spawn(move || block_on(client.register_capability(vec![registration])));
        }
        self.update(|workspace| workspace.refresh([])).await;
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, text, version, language_id } = params.text_document;
        self.update(|workspace| workspace.open(&uri, &language_id, text, version)).await;
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        self.update(|workspace| workspace.change(&uri, params.content_changes, version)).await;
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.update(|workspace| workspace.refresh([&params.text_document.uri])).await;
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update(|workspace| workspace.close(&params.text_document.uri)).await;
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.update(|workspace| workspace.refresh(params.changes.iter().map(|change| &change.uri))).await;
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.update(|workspace| {
            params.event.removed.iter().for_each(|folder| workspace.remove_folder(&folder.uri));
            params.event.added.iter().for_each(|folder| workspace.add_folder(&folder.uri));
            workspace.refresh([]);
        })
        .await;
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let snippets = self.with_state(|state| state.takes_snippets)?;
        self.at(&params.text_document_position, |view, offset| {
            // The list is cut to what is typed, so the editor must ask again as that changes.
            let items = completion::at(view, offset, snippets);
            Some(CompletionResponse::List(CompletionList { is_incomplete: true, items }))
        })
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
        self.in_document(&params.text_document, |view| outline::document_symbols(view).into())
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
}
