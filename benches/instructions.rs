//! Counts the instructions of the release binary with callgrind.
//!
//! Start-up is subtracted by running each job at two sizes. The rows that read cards need `../shared`.

pub mod callgrind;
#[path = "../tests/support/mod.rs"]
pub mod support;

use std::env;
use std::hint::black_box;
use std::iter::repeat_n;
use std::path::Path;

use callgrind::{BINARY, Series, count};
use cardwright_bots::{Bot, BotKind, Deck, DeckList, DeckSource, Matchup};
use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_engine::{Game, Pool, Setup};
use support::Sandbox;

const CREATURES: &str = "12 Forest\n12 Mountain\n12 Grizzly Bears\n8 Gray Ogre\n8 Hill Giant\n8 Craw Wurm\n";
const CLONES: u64 = 10_000;
const HORDE_TURNS: u32 = 8;

/// The binary's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn play_series(sandbox: &Sandbox, deck: &str, more: &[&str]) -> Series {
    Series::play(sandbox, deck, 500, more)
}

fn clone_a_position(times: u64) {
    let pool = Pool::link([bundled_cards(RulesText::Script)]).expect("the bundled cards link");
    let list = DeckList::parse(CREATURES).expect("a deck list");
    let decks = [(); 2].map(|()| DeckSource::Fixed(Deck::from_list(&list, &pool).expect("bundled cards")));
    let (setup, mut bots) = Matchup::new(&pool, decks, [BotKind::Random; 2], 1).prepare(0).expect("fixed decks");
    let mut game = Game::new(&pool, &setup);
    while let Some(decision) = game.decision().filter(|_| game.turn() < 10) {
        let choice = bots[decision.player.index()].choose(&game).expect("the game goes on");
        game.answer(choice).expect("an option");
    }
    (0..times).for_each(|_| drop(black_box(black_box(&game).clone())));
}

/// Each player makes half of the tokens, beside half of the anthems and a creature that notes each arrival. Then they
/// fight.
fn play_with_horde(tokens: usize, anthems: usize, turns: u32) {
    let muster = format!(
        "Muster\n0\nEnchantment\nTriggered Ability\nTrigger: beginning of your upkeep\n\
        Resolve: create {} 1/1 white Soldier creature tokens\nResolve: sacrifice this\n",
        tokens / 2
    );
    let own = compile(vec![Source::new("muster.card", muster)], standard_library(), RulesText::Script).into_card_set();
    let pool = Pool::link([bundled_cards(RulesText::Script), own]).expect("the cards link");
    let card = |name| pool.find(name).expect("a playable card");
    let mut setup =
        Setup::duel([(); 2].map(|()| ["Plains", "Raise the Alarm", "Swords to Plowshares"].map(card).repeat(20)), 1);
    setup.settings.max_turns = turns;
    for side in &mut setup.sides {
        side.life = 1_000_000;
        let names = ["Muster", "Soul Warden"].into_iter().chain(repeat_n("Glorious Anthem", anthems / 2));
        side.battlefield = names.map(|name| card(name).into()).collect();
    }
    let (mut game, mut bot) = (Game::new(&pool, &setup), Bot::new(BotKind::Random, 1));
    while let Some(position) = game.decision().map(|decision| bot.pick(&game, decision)) {
        game.answer_nth(position).expect("an option");
    }
    assert_eq!(game.turn(), turns);
}

fn measure_play(sandbox: &Sandbox) {
    sandbox.write("creatures.txt", CREATURES);
    println!("a turn with plain creatures: {}", play_series(sandbox, "creatures.txt", &[]).per_turn());
    let (mut instructions, mut turns) = (0, 0);
    for (deck, _) in cardwright_cards::DECKS {
        let series = play_series(sandbox, deck, &[]);
        println!("a turn with {deck}: {}", series.per_turn());
        (instructions, turns) = (instructions + series.instructions, turns + series.turns);
    }
    println!("a turn over all the bundled decks: {}", instructions / turns);
    let this = env::current_exe().expect("the benchmark's own path");
    let [none, many] = [0, CLONES].map(|times| count(sandbox, &this, &["clone", &times.to_string()]).0);
    println!("cloning and dropping a turn-10 position: {}", many.saturating_sub(none) / CLONES);
    let turn = |tokens, anthems| {
        let [set_up, all] =
            [0, HORDE_TURNS].map(|turns| count(sandbox, &this, &["horde", tokens, anthems, &turns.to_string()]).0);
        (all - set_up) / u64::from(HORDE_TURNS)
    };
    let [bare, hundred, thousand] = ["0", "100", "1000"].map(|tokens| turn(tokens, "6"));
    println!("a turn under six anthems: {} more with 100 tokens, {} more with 1,000", hundred - bare, thousand - bare);
    let [bare, hundred, thousand] = ["0", "100", "1000"].map(|anthems| turn("20", anthems));
    println!("a turn with 20 tokens: {} more with 100 anthems, {} more with 1,000", hundred - bare, thousand - bare);
}

fn measure_reading(sandbox: &Sandbox, pool: &str) {
    sandbox.write("one.json", r#"[{"name": "Gray", "mana_cost": "{1}", "type_line": "Artifact"}]"#);
    let run = |arguments: &[&str]| count(sandbox, BINARY.as_ref(), arguments).0;
    let converting = run(&["convert", pool, "-o", "pool"]) - run(&["convert", "one.json", "-o", "one"]);
    let checking = run(&["check", "pool"]) - run(&["check", "one"]);
    let cards = sandbox.run(&["check", "pool", "--format", "json"]).json()["cards"].as_u64().expect("check counts");
    println!("converting a card of the classic pool: {}", converting / cards);
    println!("checking a converted card: {}", checking / cards);
    sandbox.run(&["build", "pool", "-o", "pool.cardset"]).exits(0);
    let bare = play_series(sandbox, "creatures.txt", &[]).start_up;
    let series = play_series(sandbox, "creatures.txt", &["--cards", "pool.cardset"]);
    let (turn, loaded) = (series.per_turn(), series.start_up);
    println!("starting sim: {bare} with the bundled cards, {loaded} with that pool too; a turn is then {turn}");
}

fn main() {
    match &env::args().collect::<Vec<_>>()[..] {
        [_, job, times] if job == "clone" => return clone_a_position(times.parse().expect("a number")),
        [_, job, tokens, anthems, turns] if job == "horde" => {
            let [tokens, anthems] = [tokens, anthems].map(|it| it.parse().expect("a number"));
            return play_with_horde(tokens, anthems, turns.parse().expect("a number"));
        }
        _ => {}
    }
    let sandbox = Sandbox::new();
    measure_play(&sandbox);
    let pool = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/oracle/classic.json");
    if pool.is_file() {
        measure_reading(&sandbox, &pool.display().to_string());
    } else {
        println!("skipped convert and check: ../shared is absent");
    }
}
