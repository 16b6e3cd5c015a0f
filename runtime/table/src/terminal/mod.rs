//! The table as lines of text. It reads whole lines and never moves the cursor, so it works the same on a pipe.

mod board;
mod command;
mod declaration;
mod layout;
mod paint;
mod question;
mod review;

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use cardwright_engine::CardView;
use cardwright_files::{name_key, terminal_safe};

use self::board::{Board, Detail};
use self::command::Command;
pub use self::question::draw_question;
pub use self::review::draw_showing;
pub(crate) use self::review::{draw_recorded, draw_table};
use crate::position::{caveat, write_position};
use crate::{Line, ReplayError, SaveFile, Session, Snapshot};

/// The longest line that is read as one command.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// How a game is written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// With ANSI colors, which the stream should strip where they are unwanted.
    Text,
    /// The same, with each line of input repeated, as a terminal would have shown it.
    Transcript,
    /// One JSON object to a line: a [`Snapshot`] at each decision, and `{"message": …}` for anything else.
    Json,
}

/// Plays until the person quits, or the input ends. After the game's end it goes on reading, so that they can undo or
/// save. The `autosave` has every move before the next is asked for, so that nothing is lost however the program ends.
///
/// # Errors
///
/// When the input or the output fails.
pub fn play(
    session: &mut Session,
    mut input: impl BufRead,
    output: impl Write,
    notation: Notation,
    autosave: Option<&mut SaveFile>,
) -> io::Result<()> {
    let mut table = Table { session, output, notation, lines_shown: 0, is_telling: false, autosave };
    if notation != Notation::Json {
        let replay = table.session.replay();
        table.output.write_all(review::introduction(&replay.seats, replay.setup.seed).as_bytes())?;
    }
    table.settle()?;
    table.show(Detail::Own)?;
    while let Some(line) = read_line(&mut input)? {
        if notation == Notation::Transcript {
            writeln!(table.output, "{}", paint::plain(line.trim_end()))?;
        }
        match command::parse(&line, &table.session.snapshot()) {
            Ok(Command::Quit) => break,
            Ok(command) => table.obey(command)?,
            Err(complaint) => table.say(&paint::warning(&complaint), &complaint)?,
        }
    }
    if notation == Notation::Json { Ok(()) } else { writeln!(table.output) }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == MAX_LINE_BYTES {
        return Err(io::Error::other(format!("a line of input is longer than the limit of {MAX_LINE_BYTES} bytes")));
    }
    cardwright_files::decode(&bytes).map(Some).map_err(|cause| io::Error::other(format!("the input: {cause}")))
}

struct Table<'s, W> {
    session: &'s mut Session,
    output: W,
    notation: Notation,
    lines_shown: usize,
    /// The log's new lines have begun, and the table has yet to follow them.
    is_telling: bool,
    autosave: Option<&'s mut SaveFile>,
}

impl<W: Write> Table<'_, W> {
    fn obey(&mut self, command: Command) -> io::Result<()> {
        let reply = match command {
            Command::Act(action) => match self.session.act(action) {
                Ok(()) => return self.settle().and_then(|()| self.show(Detail::Own)),
                Err(rejected) => Err(rejected.to_string()),
            },
            Command::Board(detail) => return self.show(detail),
            Command::Log => {
                self.lines_shown = 0;
                return self.show(Detail::Own);
            }
            Command::Help => Ok(command::help(&self.session.snapshot().view)),
            Command::Card(name) => self.read_card(&name),
            Command::Prefer(change) => {
                let mut preferences = self.session.preferences().clone();
                let summary = change.apply(&mut preferences);
                self.session.set_preferences(preferences);
                Ok(summary)
            }
            Command::Save(path) => self.save(&path).map_err(|error| error.to_string()),
            Command::Position(path) => {
                let position = self.session.replay().position(self.session.pool(), None);
                match path {
                    None => Ok(position.text),
                    Some(path) => write_position(&path, &position)
                        .map(|()| format!("Saved the position as {}.{}", path.display(), caveat(&position)))
                        .map_err(|error| error.to_string()),
                }
            }
            Command::Nothing | Command::Quit if self.notation == Notation::Json => return Ok(()),
            Command::Nothing | Command::Quit => return write!(self.output, "> ").and_then(|()| self.output.flush()),
        };
        match reply {
            Ok(message) => self.say(&paint::plain(&message), &message),
            Err(complaint) => self.say(&paint::warning(&complaint), &complaint),
        }
    }

    /// Runs on until the person must decide. The bots may think for a while, so the game is saved first as well, and the
    /// log is told as it grows.
    fn settle(&mut self) -> io::Result<()> {
        let answers = self.session.replay().answers.len();
        self.keep_up();
        let (mut told, Self { session, output, notation, lines_shown, is_telling, .. }) = (Ok(()), &mut *self);
        session.settle_telling(|log| {
            if *notation != Notation::Json && told.is_ok() {
                let news = news(log, lines_shown, is_telling);
                told = output.write_all(news.as_bytes()).and_then(|()| output.flush());
            }
        });
        if self.session.replay().answers.len() > answers {
            self.keep_up();
        }
        told
    }

    /// A failure does not end the game, which can still be saved somewhere else.
    fn keep_up(&mut self) {
        let Some(file) = &mut self.autosave else { return };
        let remark = match file.keep_up(self.session.pool(), self.session.replay()) {
            Ok(None) => return,
            Ok(Some(displaced)) => format!("note: {displaced}"),
            Err(error) => format!("warning: the game is not saved: {error}"),
        };
        // The output may go to a script, which expects the same lines whatever files there are.
        _ = writeln!(io::stderr(), "{}", terminal_safe(&remark));
    }

    fn save(&self, path: &Path) -> Result<String, ReplayError> {
        let displaced = SaveFile::new(path, [""; 0])?.save(self.session.pool(), self.session.replay())?;
        let remark = displaced.map(|it| format!(" The file {it}.")).unwrap_or_default();
        Ok(format!("Saved the game as {}.{remark}", path.display()))
    }

    /// A card on the table, as it is now, or else any card of the pool.
    fn read_card(&self, name: &str) -> Result<String, String> {
        let (key, pool, view) = (name_key(name), self.session.pool(), self.session.snapshot().view);
        let in_sight = || board::objects(&view).flat_map(board::faces);
        let seen = in_sight().find(|card| name_key(&card.name) == key);
        let printed = || cardwright_bots::Catalog::new(pool).find(name).ok().map(|card| &pool.card(card).faces);
        let cards: Vec<CardView> = match (seen, printed()) {
            (Some(card), _) => vec![card.clone()],
            (None, Some(faces)) => faces.iter().map(CardView::of_face).collect(),
            (None, None) => in_sight().filter(|card| name_key(&card.name).contains(&key)).take(1).cloned().collect(),
        };
        if cards.is_empty() {
            return Err(format!("No card is called \"{name}\"."));
        }
        Ok(cards.iter().map(board::card_text).collect::<Vec<_>>().join("\n\n"))
    }

    fn show(&mut self, detail: Detail) -> io::Result<()> {
        let snapshot = self.session.snapshot();
        match self.notation {
            Notation::Json => writeln!(self.output, "{}", serde_json::to_string(&snapshot)?)?,
            _ => {
                let news = news(&snapshot.log, &mut self.lines_shown, &mut self.is_telling);
                self.output.write_all((news + &draw(&snapshot, detail)).as_bytes())?;
            }
        }
        self.is_telling = false;
        self.output.flush()
    }

    fn say(&mut self, painted: &str, plain: &str) -> io::Result<()> {
        match self.notation {
            Notation::Json => writeln!(self.output, "{}", serde_json::json!({ "message": plain }))?,
            _ => write!(self.output, "{}\n> ", painted.trim_end())?,
        }
        self.output.flush()
    }
}

/// The lines of the log that have not been shown, after an empty one if they are the first since the table.
fn news(log: &[Line], lines_shown: &mut usize, is_telling: &mut bool) -> String {
    let opening = if std::mem::replace(is_telling, true) { "" } else { "\n" };
    opening.to_owned() + &layout::log(log.get(std::mem::replace(lines_shown, log.len())..).unwrap_or_default())
}

fn draw(snapshot: &Snapshot, detail: Detail) -> String {
    let board = Board { view: &snapshot.view, companions: &snapshot.companions, is_seated: true };
    let mut text = String::new();
    // While a spell is being announced, the board has only just been shown.
    if !snapshot.is_announcing || detail != Detail::Own {
        text += &board.position(detail);
        text.push('\n');
    }
    text.extend(snapshot.notice.iter().map(|notice| paint::warning(notice) + "\n"));
    text.extend(snapshot.prompt.iter().map(|prompt| question::draw(prompt, &board)));
    if let Some(result) = &snapshot.result {
        let hint = if snapshot.can_watch { "(watch, save FILE, undo or quit)" } else { "(save FILE, undo or quit)" };
        text += &format!("{} {}\n", paint::strong(result), paint::faint(hint));
    }
    text + "> "
}
