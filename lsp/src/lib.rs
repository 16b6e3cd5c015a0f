//! The language server for `.card` and `.scenario` files. It is the only crate that knows the protocol.
//!
//! A file is cut into sections, one for each card or definition, and each is checked alone against its set's
//! definitions. So an edit costs one card, however large the set. `workspace` keeps that state, `words` reads
//! half-typed lines, and each other module is one feature.

#![warn(missing_docs)]

mod actions;
mod completion;
mod deck;
mod editor;
mod highlight;
mod hover;
mod markup;
mod navigation;
mod outline;
mod reference;
mod rename;
mod scenario;
mod server;
mod session;
mod signature;
mod words;
mod workspace;

use std::io::{self, Read, Write};

use tower_lsp::LspService;

#[doc(hidden)]
pub use completion::{count_usage, is_held_out};
pub use session::Ending;

/// Talks with an editor until it says `exit` or closes `input`. Every set can use the definitions of `library`, and
/// its scenarios can name `cards` besides its own and the bundled ones.
///
/// # Errors
///
/// When `input` or `output` fails.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    library: cardwright_driver::Library,
    cards: Vec<cardwright_ir::Card>,
) -> io::Result<Ending> {
    std::thread::spawn(completion::prepare);
    let service = LspService::new(|client| server::Server::new(client, workspace::Workspace::new(library, cards)));
    session::run(service, input, output)
}
