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

use std::collections::BTreeMap;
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
    serve_with_pool(input, output, library, cards, BTreeMap::new)
}

/// Likewise, and scenarios can also name the cards of a pool. `pool` is called when one first needs it, and gives each
/// name with whether its card can be played.
///
/// # Errors
///
/// When `input` or `output` fails.
pub fn serve_with_pool(
    input: impl Read + Send + 'static,
    output: impl Write,
    library: cardwright_driver::Library,
    cards: Vec<cardwright_ir::Card>,
    pool: fn() -> BTreeMap<String, bool>,
) -> io::Result<Ending> {
    std::thread::spawn(completion::prepare);
    let workspace = workspace::Workspace::new(library, cards, pool);
    session::run(LspService::new(|client| server::Server::new(client, workspace)), input, output)
}
