//! Boosters, drafts, 40-card decks and leagues, and what a report makes of their figures.

use std::collections::{BTreeMap, BTreeSet};

use cardwright_bots::{
    Boosters, BotKind, Builder, Draft, Drafter, Event, League, LimitedStudy, MergeError, NoCards, Ratings, Report,
    SoloDraft, Unbuildable,
};
use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_engine::{CardId, Pool};
use cardwright_ir::{BoosterKind, BoosterLayout, Rarity, Types};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde_json::{Value, json};

const COLORS: [&str; 5] = ["W", "U", "B", "R", "G"];
const CLASSIC: BoosterLayout = BoosterLayout::Thousandths([10_000, 3_000, 875, 125, 0, 0]);

/// Plain creatures of some colors and all costs, so many of each rarity.
fn creatures(colors: &[&str], counts: &[(&str, usize)]) -> String {
    let card = |rarity: &str, at: usize| {
        let (color, size) = (colors[at % colors.len()], 1 + at / colors.len() % 6);
        let line = if rarity.is_empty() { String::new() } else { format!("Rarity: {rarity}\n") };
        format!("Beast {rarity}{at}\n{size} {color}\nCreature Beast\n{size}/{size}\n{line}\n")
    };
    counts.iter().flat_map(|&(rarity, count)| (0..count).map(move |at| card(rarity, at))).collect()
}

fn usual_set() -> (Pool, Vec<CardId>) {
    set(&creatures(&COLORS, &[("common", 60), ("uncommon", 30), ("rare", 10), ("mythic", 5), ("special", 1)]))
}

/// Some cards, in a pool that has the basic lands.
fn set(script: &str) -> (Pool, Vec<CardId>) {
    let own = compile(vec![Source::new("set.card", script)], standard_library(), RulesText::Script).into_card_set();
    assert_eq!(own.unfinished, []);
    let names: Vec<String> = own.cards.iter().map(|card| card.name.to_string()).collect();
    let mut basics = bundled_cards(RulesText::Script);
    basics.cards.retain(|card| card.is_basic_land());
    let pool = Pool::link([basics, own]).unwrap();
    let cards = names.iter().map(|name| pool.find(name).unwrap()).collect();
    (pool, cards)
}

fn has_repeats(cards: &[CardId]) -> bool {
    cards.iter().collect::<BTreeSet<_>>().len() < cards.len()
}

#[test]
fn boosters_have_their_layouts_averages_and_no_card_twice() {
    let (pool, _) = usual_set();
    let packs = Boosters::new(&pool, pool.cards(), CLASSIC).unwrap().open(2_000, 1);
    assert!(packs.iter().all(|pack| pack.len() == 14 && !has_repeats(pack)));
    let count = |rarity| packs.iter().flatten().filter(|&&card| pool.card(card).rarity() == rarity).count();
    assert_eq!(
        [Some(Rarity::Common), Some(Rarity::Uncommon), Some(Rarity::Special), None].map(count),
        [20_000, 6_000, 0, 0]
    );
    assert!((200..300).contains(&count(Some(Rarity::Mythic))));
}

#[test]
fn a_booster_is_filled_from_the_cards_that_there_are() {
    let kinds = |stock| {
        let kinds = BoosterKind::all([10_000, 3_000, 875, 125, 0, 0], stock);
        kinds.iter().map(|kind| (kind.weight, kind.counts)).collect::<Vec<_>>()
    };
    assert_eq!(kinds([100, 80, 50, 15, 0, 0]), [(875, [10, 3, 1, 0, 0, 0]), (125, [10, 3, 0, 1, 0, 0])]);
    assert_eq!(kinds([100, 0, 50, 0, 0, 0]), [(1000, [13, 0, 1, 0, 0, 0])]);
    assert_eq!(kinds([4, 80, 0, 0, 9, 0]), [(1000, [4, 10, 0, 0, 0, 0])]);
    assert_eq!(kinds([100, 1, 1, 0, 0, 0]), [(1000, [12, 1, 1, 0, 0, 0])]);
    assert_eq!(kinds([0; 6]), []);
}

#[test]
fn a_cube_deals_each_card_once_before_any_twice() {
    let (pool, cards) = set(&creatures(&COLORS, &[("", 40)]));
    let cube = Boosters::new(&pool, cards, BoosterLayout::USUAL_CUBE).unwrap();
    assert_eq!([2, 3].map(|packs| cube.runs_out(packs)), [None, Some(40)]);
    let packs = cube.open(24, 1);
    assert!(packs.iter().all(|pack| pack.len() == 15 && !has_repeats(pack)));
    assert!(packs.concat().chunks(40).all(|deal| !has_repeats(deal)));
    assert_eq!(Boosters::new(&pool, pool.find("Forest"), CLASSIC).err(), Some(NoCards));
}

#[test]
fn packs_go_left_then_right_then_left() {
    let (pool, cards) = usual_set();
    let mut draft = Draft::new(&Boosters::new(&pool, cards, BoosterLayout::Cube(2)).unwrap(), 8, 1);
    for (round, neighbor) in [(1, 1), (2, 7), (3, 1)] {
        assert_eq!(draft.round(), round);
        let passed = draft.pack(0).unwrap()[1];
        assert!(draft.pick(0, pool.find("Forest").unwrap()).is_err());
        (0..8).for_each(|seat| draft.pick(seat, draft.pack(seat).unwrap()[0]).unwrap());
        assert_eq!(draft.pack(neighbor), Some(&[passed][..]));
        (0..8).for_each(|seat| draft.pick(seat, draft.pack(seat).unwrap()[0]).unwrap());
    }
    assert!(draft.is_over() && draft.picks(3).len() == 6);
}

#[test]
fn a_bot_takes_the_best_card_and_settles_into_colors() {
    let (pool, cards) = set(&(creatures(&COLORS, &[("", 60)]) + "Bomb\n1 R\nCreature Dragon\n5/5\nFlying\n"));
    let ratings = Ratings::read(&pool, &cards);
    assert_eq!(Drafter::new(&ratings, 1).pick(&cards, &[]), pool.find("Bomb"));
    let green: Vec<_> = (0..12).map(|at| pool.find(&format!("Beast {}", 4 + 5 * at)).unwrap()).collect();
    let white: Vec<_> = (0..12).map(|at| pool.find(&format!("Beast {}", 5 * at)).unwrap()).collect();
    let pack = ["Beast 1", "Beast 2", "Beast 3", "Beast 4"].map(|name| pool.find(name).unwrap());
    let picks = [&green[..], &white, &green].concat();
    let loyal = (0..20).filter(|&seed| Drafter::new(&ratings, seed).pick(&pack, &picks) == Some(pack[3]));
    assert_eq!(loyal.count(), 20);
}

#[test]
fn packs_of_unequal_sizes_are_drafted_to_the_end() {
    let (pool, cards) = usual_set();
    let boosters = Boosters::new(&pool, cards, BoosterLayout::Thousandths([2_500, 0, 0, 0, 0, 0])).unwrap();
    let ratings = Ratings::read(&pool, &boosters.cards());
    for seed in 0..10 {
        let mut draft = SoloDraft::new(&boosters, &ratings, seed);
        draft.finish();
        assert!(draft.place().0 == 3 && (6..=9).contains(&draft.picks().len()), "{seed}");
    }
}

#[test]
fn a_deck_has_forty_cards_a_curve_and_the_lands_that_it_needs() {
    let (pool, cards) = usual_set();
    let (ratings, boosters) = (Ratings::read(&pool, &cards), Boosters::new(&pool, cards, CLASSIC).unwrap());
    for seed in 0..8 {
        let opened = boosters.open(6, seed).concat();
        let deck = Builder::new(&pool).build(&opened, &ratings).unwrap().deck;
        let faces = deck.cards.iter().map(|&card| &pool.card(card).faces[0]);
        let (lands, spells): (Vec<_>, Vec<_>) = faces.partition(|face| face.types.contains(Types::LAND));
        assert_eq!((lands.len(), spells.len(), deck.sideboard.len()), (17, 23, opened.len() - 23));
        let costs: Vec<_> = spells.iter().map(|face| face.cost.as_ref().unwrap()).collect();
        let (cheap, costly) =
            (costs.iter().filter(|it| it.mana_value() <= 3), costs.iter().filter(|it| it.mana_value() >= 6));
        assert!(cheap.count() >= 6 && costly.count() <= 7, "{}", deck.to_list(&pool));
        for (color, land) in COLORS.into_iter().zip(["Plains", "Island", "Swamp", "Mountain", "Forest"]) {
            let needs = costs.iter().filter(|cost| cost.to_string().contains(color)).count();
            let sources = lands.iter().filter(|face| face.name.as_str() == land).count();
            assert!((needs == 0) == (sources == 0) && (needs < 8 || sources >= 6), "{}", deck.to_list(&pool));
        }
    }
}

fn study(pool: &Pool, cards: &[CardId], event: Event, seed: u64, games: u64) -> Result<LimitedStudy, Unbuildable> {
    let mut league = League::new(pool, Boosters::new(pool, cards.to_vec(), CLASSIC).unwrap(), event, seed);
    league.bot = BotKind::Random;
    league.play(games, &())
}

#[test]
fn odd_sets_make_decks() {
    let scripts = [
        creatures(&["G"], &[("common", 30)]),
        creatures(&[""], &[("rare", 30)]),
        creatures(&COLORS, &[("", 30)]),
        creatures(&COLORS, &[("common", 4), ("mythic", 1)]),
        creatures(&["W U B R G"], &[("special", 5)]),
    ];
    for (script, colors) in scripts.iter().zip([Some("G"), Some("C"), None, None, None]) {
        let (pool, cards) = set(script);
        for event in [Event::Draft, Event::Sealed] {
            let study = study(&pool, &cards, event, 1, 1).unwrap();
            assert_eq!((study.cards.len(), study.colors.iter().map(|it| it.games).sum::<u64>()), (cards.len(), 2));
            assert!(colors.is_none_or(|colors| study.colors[0].colors == colors), "{:?}", study.colors);
        }
    }
    let (pool, lands) = set("Bare Rock\nNo Cost\nLand\n");
    assert_eq!(study(&pool, &lands, Event::Sealed, 1, 1).err(), Some(Unbuildable::NoSpells));
}

#[test]
fn a_league_has_one_result_on_any_number_of_threads() {
    // Games are short, so that there can be enough for a second batch, which drafts by what the first taught.
    let (pool, cards) = set("Ember\n0\nSorcery\nSpell\nResolve: each opponent loses 20 life\n\nPebble\n0\nArtifact\n");
    let play = |threads| {
        let league = || {
            let boosters = Boosters::new(&pool, cards.clone(), BoosterLayout::Cube(5)).unwrap();
            let mut league = League::new(&pool, boosters, Event::Draft, 7);
            league.bot = BotKind::Random;
            league.play(150, &()).unwrap()
        };
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(league)
    };
    let study = play(1);
    assert_eq!(study, play(3));
    assert!(study.cards[0].evidence.worth() > study.cards[1].evidence.worth(), "{study:?}");
}

#[test]
fn studies_add_up_only_with_their_like() {
    let (pool, cards) = usual_set();
    let [one, two] = [1, 2].map(|seed| study(&pool, &cards, Event::Sealed, seed, 2).unwrap());
    let sum = one.clone().merge(two.clone()).unwrap();
    let drawn = |study: &LimitedStudy| study.cards.iter().map(|card| card.record.drawn).sum::<u64>();
    assert_eq!((sum.games, drawn(&sum)), (4, drawn(&one) + drawn(&two)));
    let refusal = |edit: fn(&mut LimitedStudy)| {
        let mut other = two.clone();
        edit(&mut other);
        one.clone().merge(other).unwrap_err()
    };
    assert_eq!(refusal(|it| it.runs[0].seed = 1), MergeError::SameGames(1));
    assert_eq!(refusal(|it| it.limited = Event::Draft), MergeError::OtherEvent);
    assert_eq!(refusal(|it| it.booster = BoosterLayout::USUAL), MergeError::OtherPacks);
    assert_eq!(
        refusal(|it| it.cards[0].record.text.push('!')),
        MergeError::ChangedCard(one.cards[0].record.name.clone())
    );
}

/// 200 commons that win half their games and 100 rares that win 60%, each drawn 400 times, with some set otherwise.
fn made_up(seed: u64, exceptions: &[(usize, &str, u64, u64)]) -> Report {
    let mut rng = SplitMix64::seed_from_u64(seed);
    let exceptions: BTreeMap<_, _> =
        exceptions.iter().map(|&(at, text, drawn, won)| (at, (text, drawn, won))).collect();
    let card = |at: usize| {
        let (rarity, rate) = if at < 200 { ("common", 0.5) } else { ("rare", 0.6) };
        let usual = ("", 400, (0..400).filter(|_| rng.random_bool(rate)).count() as u64);
        let (text, drawn, won) = exceptions.get(&at).copied().unwrap_or(usual);
        json!({
            "name": format!("Card {at:03}"), "cost": "", "type_line": "Artifact", "text": text, "games": 900, "drawn": drawn,
            "won_when_drawn": won, "cast": drawn, "won_when_cast": won, "abilities": [], "rarity": rarity, "colors": "C",
            "opened": 9, "picks": 9, "evidence": {"games": 0, "total": 0},
        })
    };
    let study = json!({
        "limited": "draft", "set": "Made up", "booster": {"cube": 15}, "left_out": [], "bot": "greedy", "games": 9000,
        "draws": 0, "turns": 0, "first_player_wins": 0, "cut_short": 0, "lengths": {}, "runs": [], "colors": [],
        "cards": (0..300).map(card).collect::<Vec<_>>(),
    });
    Report::of_set(&serde_json::from_str(&study.to_string()).unwrap())
}

/// The cards under a heading of a report.
fn named_under(report: &Report, heading: &str) -> Vec<String> {
    let text = report.to_string();
    let table = text.split_once(&format!("\n{heading}\n\n")).unwrap().1.split("\n\n").next().unwrap();
    table
        .lines()
        .filter_map(|line| line.strip_prefix("  Card ")?.get(..3))
        .filter(|it| !it.contains(' '))
        .map(str::to_owned)
        .collect()
}

#[test]
fn cards_are_judged_for_their_rarity_and_beyond_noise() {
    // A common and a rare that both win 62%, a rare that wins 48%, and a common that won its only five games.
    let report = made_up(1, &[(1, "", 400, 248), (201, "", 400, 248), (202, "", 400, 192), (2, "", 5, 5)]);
    assert_eq!(named_under(&report, "Strongest for their rarity"), ["001"]);
    assert_eq!(named_under(&report, "Weakest for their rarity"), ["202"]);
    assert!(!named_under(&report, "All cards")[..50].contains(&"002".to_owned()));
}

#[test]
fn a_comparison_finds_an_edit_and_not_luck() {
    let before = made_up(1, &[(1, "Flying", 400, 240), (2, "", 400, 200), (3, "Haste", 400, 200)]);
    let mut after = made_up(2, &[(1, "Reach", 400, 200), (2, "", 400, 280), (3, "Trample", 400, 205)]);
    after.compare(&before);
    let comparison = serde_json::to_value(after.comparison()).unwrap();
    let found = |part: &str| -> Value {
        comparison[part].as_array().unwrap().iter().map(|it| json!([it["name"], it["beyond_noise"]])).collect()
    };
    assert_eq!(found("edited"), json!([["Card 001", true], ["Card 003", false]]));
    assert_eq!(found("moved"), json!([["Card 002", true]]));
}
