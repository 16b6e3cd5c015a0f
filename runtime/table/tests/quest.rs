//! A quest's rules, what becomes of it when its set is edited, and its file.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use cardwright_bots::{Bot, BotKind};
use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_engine::{Game, Outcome, Player, Pool, Setup};
use cardwright_ir::CardSet;
use cardwright_table::builder::DeckBuilder;
use cardwright_table::quest::{Ending, LEVELS, Market, Opponent, Page, Quest, QuestFile, Step, Trade, Unsaved};
use cardwright_table::{Action, Cards, Session};
use serde_json::Value;

static BASICS: LazyLock<CardSet> = LazyLock::new(|| {
    let mut set = bundled_cards(RulesText::Script);
    set.cards.retain(|card| card.is_basic_land());
    set
});

static MARKET: LazyLock<Market> = LazyLock::new(|| market(&script()));

/// Twelve creatures of each color, of which the rarer are larger for their cost.
fn script() -> String {
    let kinds = [("W", "Knight"), ("U", "Merfolk"), ("B", "Zombie"), ("R", "Goblin"), ("G", "Elf")];
    let cards = kinds.into_iter().flat_map(|(color, kind)| {
        ('A'..='L').zip(0..).map(move |(letter, index)| {
            let (rarity, bonus) =
                [("common", 0), ("uncommon", 1), ("rare", 3)][usize::from(index > 6) + usize::from(index > 9)];
            let (cost, size) = (1 + index % 4, 1 + index % 3 + bonus);
            format!("{kind} {letter}\n{cost} {color}\nCreature {kind}\n{size}/{size}\nRarity: {rarity}\n\n")
        })
    });
    cards.collect()
}

fn market(script: &str) -> Market {
    let own = compile(vec![Source::new("set.card", script)], standard_library(), RulesText::Script).into_card_set();
    let unfinished = own.unfinished.iter().map(|it| it.name.to_string()).collect();
    let pool = Pool::link([BASICS.clone(), own]).unwrap();
    let own = pool.cards().filter(|&card| !pool.card(card).is_basic_land()).collect();
    let mut cards = Cards { own, unfinished, pool: pool.into(), ..Cards::default() };
    cards.edition.name = Some("Five Tribes".to_owned());
    Market::of(&cards)
}

/// A quest with its boosters opened and a deck built.
fn begun(seed: u64) -> Quest {
    let mut quest = Quest::new(&MARKET.set, seed);
    quest.take(&Step::Open(6), &MARKET).unwrap();
    let deck = DeckBuilder::limited(MARKET.index(), &quest.cards).complete(quest.working_deck()).unwrap();
    quest.set_deck(deck).unwrap();
    quest
}

fn challenge(quest: &mut Quest, choice: usize, market: &Market) -> Result<Session, String> {
    let opponent = quest.opponents(market)?.swap_remove(choice);
    quest.challenge(&opponent.name, market)
}

fn play(quest: &mut Quest, choice: usize, ending: Ending) {
    challenge(quest, choice, &MARKET).unwrap();
    quest.settle(ending, 10);
}

fn trade(card: &str, price: u32) -> Trade {
    Trade { card: card.to_owned(), price }
}

fn size(quest: &Quest) -> u32 {
    quest.cards.values().sum()
}

/// A card that the deck has every copy of.
fn mainstay(quest: &Quest) -> String {
    quest.deck.iter().find(|it| quest.cards.get(it.0) == Some(it.1)).unwrap().0.clone()
}

#[test]
fn it_begins_with_a_sealed_pool_and_needs_a_deck_of_it() {
    let mut quest = Quest::new("Five Tribes", 1);
    assert!(challenge(&mut quest, 0, &MARKET).err().unwrap().contains("at least 40"));
    let first = quest.take(&Step::Open(1), &MARKET).unwrap();
    let rest = quest.take(&Step::Open(5), &MARKET).unwrap();
    assert_eq!(size(&quest) as usize, first.len() + rest.len());
    assert_eq!(quest.cards, begun(1).cards, "it is no matter how many are opened at a time");
    assert_ne!(quest.cards, begun(2).cards);
    assert!(quest.take(&Step::Open(1), &MARKET).is_err());

    let mut quest = begun(1);
    *quest.deck.get_mut(&mainstay(&quest)).unwrap() += 1;
    assert!(challenge(&mut quest, 0, &MARKET).err().unwrap().contains("you have only"));
}

#[test]
fn wins_bring_credits_ranks_boosters_and_stronger_opponents() {
    let mut quest = begun(1);
    let levels = |quest: &Quest| quest.opponents(&MARKET).unwrap().iter().map(|it| it.level).collect::<Vec<_>>();
    assert_eq!((levels(&quest), quest.credits, quest.rank().name), (vec![1, 2, 3], 150, "Novice"));
    let offered = (quest.opponents(&MARKET), quest.stock(&MARKET));
    play(&mut quest, 0, Ending::Lost);
    assert_eq!((quest.credits, quest.renown), (135, 0));
    assert!(quest.opponents(&MARKET) != offered.0 && quest.stock(&MARKET) != offered.1);
    play(&mut quest, 2, Ending::Drawn);
    play(&mut quest, 2, Ending::Won);
    assert_eq!((quest.credits, quest.renown, quest.unopened), (275, 3, 0));
    play(&mut quest, 0, Ending::Won);
    assert_eq!(
        (levels(&quest), quest.credits, quest.rank().name, quest.unopened),
        (vec![2, 3, 4], 355, "Apprentice", 2)
    );

    (quest.renown, quest.credits) = (u32::MAX, 10);
    assert_eq!((levels(&quest), quest.rank().name), (vec![8, 9, LEVELS.len()], "Legend"));
    quest.renown = 0;
    play(&mut quest, 0, Ending::Lost);
    assert_eq!((quest.credits, quest.games.last().unwrap().credits, quest.games.len()), (0, -10, 5));
}

#[test]
fn an_opponent_is_named_for_its_deck_and_a_higher_one_is_stronger() {
    let wins = (0..8).filter(|&seed| {
        let [strong, weak] = [6, 1].map(|level| Opponent::new(&MARKET, level, seed).unwrap());
        let kind = strong.name.split(' ').nth(1).unwrap();
        assert!(strong.name.ends_with(" Champion") && MARKET.name(strong.face).starts_with(kind), "{}", strong.name);
        assert!(strong.deck.len() == 40 && strong.deck.contains(&strong.face));
        let mut setup = Setup::duel([strong.deck, weak.deck], seed);
        setup.first = Player::ALL[seed as usize % 2];
        let (mut game, mut bot) = (Game::new(MARKET.pool(), &setup), Bot::new(BotKind::Greedy, seed));
        while let Some(choice) = bot.choose(&game) {
            game.answer(choice).unwrap();
        }
        game.outcome() == Some(Outcome::Won(Player::A))
    });
    assert!(wins.count() >= 7);
}

#[test]
fn the_stronger_opponents_go_by_a_study_until_most_cards_have_been_edited() {
    let (study, mut quest) = (MARKET.study(40).unwrap(), begun(1));
    let studied = market(&script()).with_study(&study);
    let decks = |market, level| [1, 2, 3].map(|seed| Opponent::new(market, level, seed).unwrap().deck);
    assert!(decks(&studied, 4) == decks(&MARKET, 4) && decks(&studied, 5) != decks(&MARKET, 5));
    let is_studied_after = |old, new| market(&script().replace(old, new)).with_study(&study).is_studied();
    assert!(!MARKET.is_studied() && is_studied_after("Creature Elf", "Creature Ape"));
    assert!(!is_studied_after("\nRarity", "\nFlying\nRarity"));

    assert!(!quest.needs_study(1));
    quest.renown = 100;
    assert_eq!(quest.view(Page::Duels, &MARKET)["is_studying"], true);
    let session = challenge(&mut quest, 2, &studied).unwrap();
    assert_eq!((session.participants()[1].bot, session.game().life(Player::B)), (Some(BotKind::Search), 30));
}

#[test]
fn the_shop_trades_at_the_prices_shown_and_gives_nothing_away() {
    let mut quest = begun(3);
    let cheapest = *quest.stock(&MARKET).last().unwrap();
    let (name, price, had) = (MARKET.name(cheapest), MARKET.price(cheapest), size(&quest));
    let refused = |quest: &mut Quest, step: Step, reason: &str| {
        let before = quest.clone();
        assert!(quest.take(&step, &MARKET).unwrap_err().contains(reason), "{step:?}");
        assert_eq!(*quest, before);
    };
    refused(&mut quest, Step::Buy(trade(name, price - 1)), "price has changed");
    refused(&mut quest, Step::Buy(trade("Forest", 0)), "not for sale");
    quest.take(&Step::Buy(trade(name, price)), &MARKET).unwrap();
    assert_eq!((quest.credits, size(&quest)), (150 - price, had + 1));
    refused(&mut quest, Step::Buy(trade(name, price)), "not for sale");

    let (fetched, needed) = (MARKET.sale_price(cheapest), mainstay(&quest));
    refused(&mut quest, Step::Sell(trade(&needed, MARKET.sale_price(MARKET.find(&needed).unwrap()))), "no spare");
    let before = quest.clone();
    quest.take(&Step::Sell(trade(name, fetched)), &MARKET).unwrap();
    assert!(fetched < price && (quest.credits, size(&quest)) == (150 - price + fetched, had));
    refused(&mut quest, Step::BuyBack(trade(name, 0)), "no longer has");
    quest.take(&Step::BuyBack(trade(name, fetched)), &MARKET).unwrap();
    assert_eq!((quest.credits, &quest.cards), (before.credits, &before.cards));

    let booster = MARKET.booster_price().unwrap();
    quest.credits = 20 * booster;
    let opened = (0..20).flat_map(|_| quest.take(&Step::BuyBooster(booster), &MARKET).unwrap());
    assert!(opened.map(|card| MARKET.sale_price(card)).sum::<u32>() < 20 * booster);
    refused(&mut quest, Step::BuyBooster(booster), "and you have 0");
    challenge(&mut quest, 0, &MARKET).unwrap();
    refused(&mut quest, Step::Sell(trade(name, fetched)), "Finish your game");
    assert!(challenge(&mut quest, 0, &MARKET).is_err());
}

#[test]
fn a_card_that_is_renamed_removed_or_unfinished_is_kept_until_it_comes_back() {
    let quest = begun(1);
    let (name, script) = (mainstay(&quest), script());
    let card = script.split_inclusive("\n\n").find(|it| it.starts_with(&name)).unwrap();
    let edits = [
        (card.replace(&name, "Another Name"), false),
        (String::new(), false),
        (card.replace("\n\n", "\nTodo: fly\n\n"), true),
    ];
    for (edited, is_unfinished) in edits {
        let (market, folder) = (market(&script.replace(card, &edited)), tempfile::tempdir().unwrap());
        let mut file = QuestFile::create(folder.path(), quest.clone()).unwrap();
        assert_eq!(quest.missing(&market), [(name.as_str(), quest.cards[&name], is_unfinished)]);
        assert!(challenge(&mut quest.clone(), 0, &market).err().unwrap().contains(&name));
        for page in [Page::Duels, Page::Buy, Page::Sell, Page::Record] {
            assert!(!quest.view(page, &market).to_string().contains("\"card\":null"));
        }
        file.change(|quest| quest.take(&Step::BuyBooster(market.booster_price()?), &market)).unwrap();
        let mut later = QuestFile::open(&folder.path().join(file.name())).unwrap().quest().clone();
        assert_eq!((later.cards[&name], &later.deck), (quest.cards[&name], &quest.deck));
        assert!(
            later.missing(&MARKET).iter().all(|it| it.0 == "Another Name") && challenge(&mut later, 0, &MARKET).is_ok()
        );
    }
    let empty = market("");
    assert_eq!(quest.missing(&empty).len(), quest.cards.len());
    assert!(quest.view(Page::Duels, &empty)["fault"].as_str().unwrap().contains("no finished card"));
}

#[test]
fn a_changed_card_plays_as_it_now_is_from_the_next_game_on() {
    let mut quest = begun(1);
    let (name, edited) = (mainstay(&quest), market(&script().replace("\nRarity", "\nFlying\nRarity")));
    let flies =
        |session: &Session| !session.pool().card(session.pool().find(&name).unwrap()).faces[0].keywords.is_empty();
    challenge(&mut quest, 0, &MARKET).unwrap();
    assert!(!flies(&quest.resume(edited.pool()).unwrap().unwrap()));
    quest.settle(Ending::Lost, 1);
    assert!(flies(&challenge(&mut quest, 0, &edited).unwrap()));
}

#[test]
fn a_game_goes_on_from_its_file_and_is_settled_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = QuestFile::create(folder.path(), begun(1)).unwrap();
    let reopened = || QuestFile::open(&folder.path().join("quest-1.quest")).unwrap();
    let mut session = file.change(|quest| challenge(quest, 1, &MARKET)).unwrap();
    for _ in 0..4 {
        session.settle();
        session.act(Action::Answer(0)).unwrap();
        file.follow(&session).unwrap();
    }
    session.settle();
    file.follow(&session).unwrap();
    let mut file = reopened();
    let mut resumed = file.quest().resume(MARKET.pool()).unwrap().unwrap();
    assert!(session.game().turn() > 0 && resumed.snapshot().prompt.is_some());
    assert_eq!((resumed.snapshot().log, resumed.participants()), (session.snapshot().log, session.participants()));

    resumed.act(Action::Concede).unwrap();
    (0..2).for_each(|_| file.follow(&resumed).unwrap());
    let quest = reopened().quest().clone();
    assert!(quest.resume(MARKET.pool()).unwrap().is_none());
    assert_eq!((quest.credits, quest.games.iter().map(|it| it.ending).collect()), (135, vec![Ending::Lost]));
}

#[test]
fn a_file_that_another_has_changed_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("quest-1.quest");
    let mut one = QuestFile::create(folder.path(), Quest::new("Five Tribes", 1)).unwrap();
    let mut other = QuestFile::open(&path).unwrap();
    other.change(|quest| quest.take(&Step::Open(2), &MARKET)).unwrap();
    let theirs = fs::read(&path).unwrap();
    assert!(matches!(one.change(|quest| quest.take(&Step::Open(1), &MARKET)), Err(Unsaved::File(_))));
    assert_eq!((fs::read(&path).unwrap(), one.quest().unopened), (theirs.clone(), 6));
    assert_eq!(QuestFile::create(folder.path(), Quest::new("Five Tribes", 2)).unwrap().name(), "quest-2.quest");
    assert_eq!(fs::read(&path).unwrap(), theirs);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = QuestFile::create(folder.path(), begun(1)).unwrap();
    file.change(|quest| challenge(quest, 0, &MARKET)).unwrap();
    let path = folder.path().join(file.name());
    let good = fs::read_to_string(&path).unwrap();
    let with = |pointer: &str, value: Value| {
        let mut json: Value = serde_json::from_str(&good).unwrap();
        *json.pointer_mut(pointer).unwrap() = value;
        json.to_string()
    };
    let open = |text: &str| {
        fs::write(&path, text).unwrap();
        QuestFile::open(&path).and_then(|file| file.quest().resume(MARKET.pool())).map(|game| game.is_some())
    };
    let bad = [
        (String::new(), "cut short"),
        (good[..good.len() / 2].to_owned(), "cut short"),
        ("4 Shock".to_owned(), "damaged"),
        ("[]".to_owned(), "another kind of file"),
        (with("/version", 2.into()), "version 2, from a later release"),
        (with("/quest/credits", (-5).into()), "damaged"),
        (with("/quest/cards", serde_json::json!({ "Elf A": u32::MAX })), "more than 50000"),
        (with("/quest/deck", serde_json::json!({ "Forest": u32::MAX })), "its deck"),
        (good.replace("\"renown\"", "\"notes\": 1, \"renown\""), "unknown field `notes`"),
        (with("/quest/duel/replay", "{}".into()), "replay"),
    ];
    for (text, cause) in bad {
        assert!(open(&text).unwrap_err().contains(cause), "{cause}: {:?}", open(&text));
    }
    for text in [format!("\u{feff}{}", good.replace('\n', "\r\n")), with("/quest/duel/bookmark", "later".into())] {
        assert_eq!(open(&text), Ok(true));
    }
}

#[test]
fn a_quest_of_version_1_goes_on() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/compatibility/version-1.quest");
    let file = QuestFile::open(&path).unwrap();
    let quest = file.quest();
    assert_eq!((quest.set.as_str(), quest.games.len(), quest.deck.values().sum::<u32>()), ("Tidewrack", 1, 40));
    assert!(quest.resume(MARKET.pool()).unwrap().unwrap().game().turn() > 0);
}
