//! The host's quest. Its own file has all of it, so the room remembers only which file is open.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::response::Response;
use axum::routing::post;
use axum::{Json, Router};
use cardwright_bots::LimitedStudy;
use cardwright_files::{has_extension, read_text, write_atomically};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::activities::Origin;
use super::app::{App, Refusal, Visit};
use super::game::{Game, GameId};
use super::people::{HOST, PersonId};
use super::room::Room;
use super::store::FOLDER;
use crate::Session;
use crate::builder::{self, DeckBuilder, WorkingDeck};
use crate::quest::{EXTENSION, Market, Page, Quest, QuestFile, Standing, Step, Unsaved};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Questing {
    /// The name of the file that is open.
    name: Option<String>,
    /// The quest's latest game, which may be over.
    game: Option<GameId>,
    #[serde(skip)]
    file: Option<QuestFile>,
    /// Why it was closed, if the host did not ask for that.
    #[serde(skip)]
    fault: Option<String>,
    #[serde(skip)]
    cards: Knowledge,
}

/// What is worked out about the served cards, for whichever quest is open.
#[derive(Default)]
struct Knowledge {
    market: Option<Arc<Market>>,
    /// The latest study that was made here, in case it could not be stored.
    study: Option<Arc<LimitedStudy>>,
    /// It stays set after a study that failed, so that it is not tried for ever.
    is_studying: bool,
    studies: u32,
}

#[derive(Serialize)]
pub struct QuestView {
    file: Option<String>,
    standing: Option<Standing>,
    game: Option<GameId>,
    fault: Option<String>,
    /// It changes when the opponents have learned more.
    studies: u32,
}

/// What a request about an open quest was meant for. A page that is out of date then changes nothing.
#[derive(Deserialize)]
struct Occasion {
    file: String,
    steps: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    List,
    Begin,
    Open(String),
    Close,
    View(Page),
    Builder(builder::Request),
    Deck(String, WorkingDeck),
    Take(Occasion, Step),
    Challenge(Occasion, String),
}

pub(super) fn routes() -> Router {
    let ask = async |visit: Visit, Json(request): Json<Request>| -> Response {
        visit.run(move |app, person| person.require_host().and_then(|()| answer(app, request))).await
    };
    Router::new().route("/api/quest", post(ask))
}

pub(super) fn view(room: &Room, person: PersonId) -> Option<QuestView> {
    let Questing { file, game, fault, cards, .. } = &room.activities.quest;
    (person == HOST).then(|| QuestView {
        file: file.as_ref().map(QuestFile::name),
        standing: file.as_ref().map(|it| it.quest().standing()),
        game: *game,
        fault: fault.clone(),
        studies: cards.studies,
    })
}

/// A game that cannot be saved does not go on, or its result would be lost.
pub(super) fn after_move(room: &mut Room, id: GameId) {
    let (questing, games) = (&mut room.activities.quest, &room.games);
    let game = games.get(&id).filter(|_| questing.game == Some(id));
    if let Some(Err(fault)) = questing.file.as_mut().zip(game).map(|(file, game)| file.follow(game.session())) {
        close(room, Some(fault));
    }
}

/// The room's copy of the game gives way to the file's, which another server may have played on.
pub(super) fn restore(app: &Arc<App>) {
    let (name, shown, own) = {
        let room = app.room();
        (room.activities.quest.name.clone(), room.person(HOST).and_then(|it| it.game), room.activities.quest.game)
    };
    if let Some(name) = name {
        let fault = open(app, &name).err().map(|it| it.error);
        app.change(|room| match fault {
            Some(_) => close(room, fault),
            None if shown != own => room.show_game(HOST, shown),
            None => {}
        });
    }
}

fn answer(app: &Arc<App>, request: Request) -> Result<Value, Refusal> {
    if matches!(request, Request::List | Request::Begin | Request::Challenge(..)) {
        drop(app.refresh_shelf());
    }
    let market = market(app);
    let quest = || app.room().activities.quest.file.as_ref().map(|it| it.quest().clone()).ok_or(NONE_OPEN);
    match request {
        Request::List => return Ok(list(&app.saves, &market)),
        Request::View(page) => return Ok(quest()?.view(page, &market)),
        Request::Builder(request) => {
            return Ok(json!(DeckBuilder::limited(market.index(), &quest()?.cards).answer(request)?));
        }
        Request::Take(occasion, step) => {
            return app.change(|room| {
                change(room, &occasion.file, |quest| {
                    occasion.check(quest)?;
                    quest.take(&step, &market).map(|opened| quest.view_opened(&opened, &market))
                })
            });
        }
        Request::Begin => {
            market.boosters()?;
            let seed = app.room().seed();
            let file = QuestFile::create(&app.saves, Quest::new(&market.set, seed))?;
            app.change(|room| adopt(room, file, None));
        }
        Request::Open(name) => open(app, &name)?,
        Request::Close => app.change(|room| close(room, None)),
        Request::Deck(name, deck) => app.change(|room| change(room, &name, |quest| quest.set_deck(deck)))?,
        Request::Challenge(occasion, opponent) => {
            // Building the opponent's deck takes a moment, for which the room need not wait.
            let before = quest()?;
            let mut after = before.clone();
            let session = occasion.check(&before).and_then(|()| after.challenge(&opponent, &market))?;
            app.change(|room| {
                let begin = |quest: &mut Quest| (*quest == before).then(|| *quest = after).ok_or(MOVED_ON.to_owned());
                change(room, &occasion.file, begin).map(|()| seat(room, session))
            })?;
        }
    }
    Ok(Value::Null)
}

const NONE_OPEN: &str = "No quest is open.";
const MOVED_ON: &str = "The quest has moved on since that was shown.";

impl Occasion {
    fn check(&self, quest: &Quest) -> Result<(), String> {
        if quest.steps == self.steps { Ok(()) } else { Err(MOVED_ON.to_owned()) }
    }
}

/// Of the cards as they were last loaded.
fn market(app: &Arc<App>) -> Arc<Market> {
    let shelf = app.shelf();
    let (known, study) = {
        let Knowledge { market, study, .. } = &app.room().activities.quest.cards;
        (market.clone().filter(|it| it.is_of(shelf.cards())), study.clone())
    };
    let market = known.unwrap_or_else(|| {
        let market = Market::of(shelf.cards());
        let stored = || serde_json::from_str(&read_text(&study_path(app, &market)).ok()?).ok().map(Arc::new);
        study.or_else(stored).iter().fold(market, |market, study| market.with_study(study)).into()
    });
    let questing = &mut app.room().activities.quest;
    questing.cards.market = Some(Arc::clone(&market));
    // It begins a rank early, so as to be ready in time.
    let is_needed = questing.file.as_ref().is_some_and(|it| it.quest().needs_study(1));
    if is_needed && !market.is_studied() && !std::mem::replace(&mut questing.cards.is_studying, true) {
        let market = Arc::clone(&market);
        app.spawn(move |app| _ = study_set(app, &market));
    }
    market
}

/// It leaves half of the processor to the games and the page.
fn study_set(app: &Arc<App>, market: &Market) -> Option<()> {
    let threads = std::thread::available_parallelism().map_or(1, |it| it.get().div_ceil(2));
    let study =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()?.install(|| market.study(u64::MAX))?;
    // Without the file, it is only made again by the next server.
    _ = write_atomically(&study_path(app, market), json!(study).to_string());
    let _no_market_is_being_made = app.shelf();
    app.change_unsaved(|room| {
        let cards = &mut room.activities.quest.cards;
        *cards = Knowledge { market: None, study: Some(study.into()), is_studying: false, studies: cards.studies + 1 };
    });
    Some(())
}

fn study_path(app: &App, market: &Market) -> PathBuf {
    app.saves.join(FOLDER).join(format!("study-{:08x}.json", crc32fast::hash(market.set.as_bytes())))
}

/// The names of the quests in a folder, the one that was played last first.
fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.filter(|it| has_extension(&it.path(), EXTENSION) && it.path().is_file()).collect();
    files.sort_by_cached_key(|it| std::cmp::Reverse(it.metadata().and_then(|it| it.modified()).ok()));
    files.into_iter().filter_map(|it| it.file_name().into_string().ok()).filter(|it| !it.starts_with('.')).collect()
}

fn list(folder: &Path, market: &Market) -> Value {
    let summary = |name: String| match QuestFile::open(&folder.join(&name)) {
        Ok(file) => json!({ "file": name, "standing": file.quest().standing() }),
        Err(fault) => json!({ "file": name, "fault": fault }),
    };
    let quests: Vec<Value> = names(folder).into_iter().map(summary).collect();
    json!({ "quests": quests, "set": market.set, "fault": market.boosters().err() })
}

fn open(app: &Arc<App>, name: &str) -> Result<(), Refusal> {
    if !names(&app.saves).iter().any(|it| it == name) {
        return Err(format!("There is no longer a quest called {name}.").into());
    }
    let (file, pool) = (QuestFile::open(&app.saves.join(name))?, Arc::clone(&app.room().pool));
    let damaged = |cause| format!("The game in {name} cannot be played on: {cause}. The file is left as it is.");
    let session = file.quest().resume(&pool).map_err(damaged)?;
    app.change(|room| adopt(room, file, session));
    Ok(())
}

fn adopt(room: &mut Room, file: QuestFile, session: Option<Session>) {
    close(room, None);
    (room.activities.quest.name, room.activities.quest.file) = (Some(file.name()), Some(file));
    session.into_iter().for_each(|session| seat(room, session));
}

fn close(room: &mut Room, fault: Option<String>) {
    let cards = std::mem::take(&mut room.activities.quest.cards);
    let was = std::mem::replace(&mut room.activities.quest, Questing { fault, cards, ..Questing::default() });
    was.game.into_iter().for_each(|id| _ = room.close_game(id));
}

fn seat(room: &mut Room, session: Session) {
    room.activities.quest.game.take().into_iter().for_each(|id| _ = room.close_game(id));
    let id = room.open_game(Game::new(session, vec![Some(HOST), None], Origin::Quest).without_undo());
    room.activities.quest.game = Some(id);
    // Under a later release's rules, a game that is resumed can be over at once.
    after_move(room, id);
}

/// Changes the quest in the file of this name, which is closed if that cannot be saved.
fn change<T>(room: &mut Room, name: &str, work: impl FnOnce(&mut Quest) -> Result<T, String>) -> Result<T, Refusal> {
    let file = room.activities.quest.file.as_mut().ok_or(NONE_OPEN)?;
    let result = if file.name() == name { file.change(work) } else { Err(Unsaved::Refused(MOVED_ON.to_owned())) };
    if let Err(Unsaved::File(fault)) = &result {
        close(room, Some(fault.clone()));
    }
    Ok(result?)
}
