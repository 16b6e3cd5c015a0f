//! `cardwright play` and `replay` with several opponents, commanders and cards outside the game.

use serde_json::{Value, json};

use crate::play::{table_set, type_into};
use crate::support::{Run, Sandbox};

const COMMANDER: [&str; 2] = ["--rules", "commander"];

/// Plays first with a deck of the council's cards against bots that have only lands, or these decks.
struct Pod {
    sandbox: Sandbox,
    arguments: Vec<String>,
}

impl Pod {
    fn new(own: &str, bots: usize) -> Self {
        Self::among(&[&[own][..], &vec!["40 Forest"; bots]].concat())
    }

    fn among(decks: &[&str]) -> Self {
        let sandbox = table_set();
        sandbox.write("council.card", include_str!("../table-set/council.card"));
        let mut arguments: Vec<String> =
            ["play", "--cards", ".", "--seed", "1", "--first", "you"].map(Into::into).into();
        for (seat, deck) in ('a'..).zip(decks) {
            sandbox.write(&format!("{seat}.dck"), deck);
            arguments.push(format!("{seat}.dck"));
        }
        Self { sandbox, arguments }
    }

    fn play(&self, options: &[&str], lines: &str) -> Run {
        let arguments: Vec<&str> = self.arguments.iter().map(String::as_str).chain(options.iter().copied()).collect();
        type_into(&self.sandbox, &arguments, lines)
    }

    /// What is printed, which must have these parts in this order.
    fn shows(&self, options: &[&str], lines: &str, parts: &[&str]) -> String {
        let text = self.play(options, lines).exits(0).stdout;
        let mut rest = text.as_str();
        for part in parts {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} where it is due in\n{text}")).1;
        }
        text
    }

    fn replay(&self, options: &[&str]) -> Value {
        let found =
            self.sandbox.run(&[&["replay", "game.replay", "--format", "json"], options].concat()).exits(0).json();
        assert_eq!(found["parting"], Value::Null);
        found
    }
}

fn led_by_the_marshal(cards: &str) -> String {
    format!("Commander\n1 Marshal Oru\n\nDeck\n{cards}")
}

#[test]
fn a_game_of_commander_is_drawn_for_four() {
    let (own, other) = (led_by_the_marshal("99 Paper Crown"), "Commander\n1 Dakkon Blackblade\n\nDeck\n99 Plains");
    let pod = Pod::among(&[&own, other, other, other]);
    let text = pod.shows(
        &COMMANDER,
        "keep;marshal;crown;pass;1>c;pass;activate marshal;yes;marshal",
        &["You cannot cast Marshal Oru"],
    );
    insta::assert_snapshot!(text[text.find("Choose your attackers").unwrap()..]);
}

#[test]
fn commander_has_bundled_decks_of_its_own() {
    let run = type_into(&Sandbox::new(), &["play", "--rules", "commander"], "").exits(0);
    assert!(run.stdout.contains("You          40 life") && !run.stderr.contains("warning"), "{run:?}");
    let run = type_into(&Sandbox::new(), &["play", "war-party"], "").exits(0);
    assert!(run.stderr.contains("note: war-party is made for Commander"), "{run:?}");
}

#[test]
fn each_creature_is_sent_at_a_player() {
    let pod = Pod::new("40 Quick Scout", 3);
    let lines = "keep;1;1;1;1;pass;1 2;1>e";
    let refusals = ["Say whom to attack, like 2>b.", "\"1>e\" is not a listed number and a defender"];
    pod.shows(&[], lines, &refusals);
    let lives = |lines: &str| {
        pod.play(&["--save", "game.replay"], &format!("keep;1;1;1;1;pass;{lines}")).exits(0);
        pod.replay(&[])["life"].take()
    };
    assert_eq!(lives("1 2>d 3>b"), json!([20, 18, 20, 16]));
    assert_eq!(lives("all>C"), json!([20, 20, 12, 20]));
    assert_eq!(lives("all>c 1>3"), json!([20, 20, 14, 18]));
}

#[test]
fn a_player_is_targeted_by_letter_and_leaves_the_game() {
    let parts =
        ["Player C loses the game.", "Player C     out of the game", "Player C is not one of the options.", "You win!"];
    Pod::new("40 Free Spark", 2).shows(&[], "keep;1;c;1;player c;1;c;me;1;b;1;b", &parts);
}

#[test]
fn stops_pass_over_the_turns_that_are_far_from_the_persons() {
    let pod = Pod::new("40 Free Spark", 3);
    let ends = |lines| {
        let text = pod.shows(&[], lines, &["Turn 5 (You), first main"]);
        ["B", "C", "D"].map(|seat| text.contains(&format!("Player {seat}'s end step.")))
    };
    assert_eq!(ends("keep;1;b;end;pass"), [false, false, true]);
    assert_eq!(ends("keep;1;b;stop everyone;end;pass;pass;pass"), [true; 3]);
    assert_eq!(ends("keep;1;b;stop everyone;skip"), [false; 3]);
}

#[test]
fn a_controlled_players_hand_is_seen_and_played() {
    let pod = Pod::among(&["40 Puppet Strings", "40 Forest", "40 Island"]);
    let parts = [
        "You control player C in this turn.",
        "controlled by you",
        " Island\nYou",
        "For player C: Their main phase",
        "Player C plays Island.",
    ];
    let text = pod.shows(&["--save", "game.replay"], "keep;1;c;skip;island", &parts);
    assert!(
        !text.split_once(parts[0]).unwrap().0.contains("Island")
            && !text.lines().any(|it| it.contains("Hand") && it.contains("Forest"))
    );
    assert!(pod.sandbox.read("game.replay").contains("A for C, priority: play Island (C hand)"));
    assert_eq!(pod.replay(&[])["turn"], 3);
}

#[test]
fn the_new_decisions_are_put_shown_and_stored() {
    let pod = Pod::new(
        "2 Town Meeting\n2 Cellar Door\n1 Jeering Crowd\n1 Quick Scout\n2 Far Wish\nSB: 1 Loyal Heron\nSB: 1 Shock",
        2,
    );
    let lines = "heron;keep;cellar;tomb;scout;jeering;wish;yes;shock;activate loyal;position spot.scenario;town;feast";
    let parts = [
        "Reveal a companion?",
        "Sideboard  Shock\n  Companion  Loyal Heron",
        "Dungeon    Tomb of Annihilation: Trapped Entry",
        "goaded by you",
        "Shock goes from outside the game to the hand.",
        "Loyal Heron goes from outside the game to the hand.",
        "You vote for feast.",
    ];
    pod.shows(&["--save", "game.replay"], lines, &parts);
    let file = pod.sandbox.read("game.replay");
    assert!(
        ["companion: Loyal Heron", "A, vote: mode 1", "\"sideboard\""].iter().all(|it| file.contains(it)),
        "{file}"
    );
    let tells = |options: &[&str]| pod.replay(options)["log"].to_string().contains("Shock");
    assert!(tells(&["--as", "A"]) && !tells(&["--as", "C"]));
    assert!(pod.sandbox.read("spot.scenario").contains("A dungeon: Trapped Entry (from Cellar Door)"));
}

#[test]
fn a_concession_ends_the_persons_game_and_the_bots_can_finish_it() {
    let pod = Pod::among(&["40 Forest", "10 Forest", "12 Forest"]);
    let standing = "You concede. Still in the game: player B (20 life) and player C (20 life). (watch,";
    pod.shows(
        &["--save", "game.replay"],
        "keep;concede;end;concede",
        &[standing, "You have left the game.", "You have left"],
    );
    let left = pod.replay(&[]);
    assert_eq!((&left["over"], &left["left"]), (&json!(false), &json!(["A"])));
    assert_eq!(left["log"].as_array().unwrap().last().unwrap(), "A loses the game.");
    let resumed = type_into(&pod.sandbox, &["play", "--resume", "game.replay"], "forest").exits(0);
    assert!(resumed.stdout.contains("You play Forest."), "{}", resumed.stdout);

    pod.shows(&["--save", "game.replay"], "keep;concede;watch", &["You concede. Player C wins."]);
    let whole = pod.replay(&[]);
    assert_eq!((&whole["winner"], &whole["left"]), (&json!("C"), &json!(["A", "B"])));
    assert_eq!(pod.replay(&["--turn", "3"])["left"], json!(["A"]));
    pod.shows(&[], "keep;concede;watch;undo;forest", &["Player C wins.", "You play Forest."]);
}

#[test]
fn a_person_who_loses_is_told_how_things_stand() {
    let standing = "You lose. Still in the game: player B (10 life) and player C (20 life).";
    let pod = Pod::new("40 Free Spark", 2);
    pod.shows(&["--save", "game.replay"], "keep;1;b;1;me;1;me", &[standing]);
    assert!(type_into(&pod.sandbox, &["play", "--resume", "game.replay"], "").exits(0).stdout.contains(standing));
}

#[test]
fn a_position_keeps_the_seats_of_those_who_have_left() {
    let (own, other) = (led_by_the_marshal("99 Free Spark"), "Commander\n1 Dakkon Blackblade\n\nDeck\n99 Plains");
    let pod = Pod::among(&[&own, other, other, other]);
    pod.play(
        &[&COMMANDER[..], &["--save", "game.replay"]].concat(),
        "keep;marshal;spark;b;spark;b;spark;b;spark;b;skip",
    )
    .exits(0);
    let found = pod.replay(&["--turn", "2", "--scenario"]);
    assert_eq!(found["rules"], "commander");
    let scenario = found["scenario"].as_str().unwrap();
    insta::assert_snapshot!(scenario);
    pod.sandbox.write(
        "spot.scenario",
        format!(
            "{scenario}Expect: B has lost\nExpect: C hand has 6 in all\nExpect: D command has 1 Dakkon Blackblade\n"
        ),
    );
    pod.sandbox.run(&["test", "spot.scenario", "--cards", "council.card", "--deny-skips"]).exits(0);
}

#[test]
fn a_simulated_games_seats_are_those_that_it_was_played_with() {
    let pod = Pod::among(&["10 Forest", "11 Forest", "12 Forest", "13 Forest", "14 Forest"]);
    for game in ["0", "7"] {
        let sim = ["sim", "a.dck", "b.dck", "c.dck", "d.dck", "e.dck", "--bots", "greedy", "--game", game];
        pod.sandbox.run(&[&sim[..], &["--save", "game.replay"]].concat()).exits(0);
        let found = pod.replay(&[]);
        let winner = usize::from(found["winner"].as_str().unwrap().as_bytes()[0] - b'A');
        assert_eq!(found["seats"][winner]["deck"], "e");
    }
}

#[test]
fn a_game_that_cannot_be_seated_is_refused() {
    let refusal = |pod: &Pod, options: &[&str]| pod.play(options, "").exits(2).stderr;
    assert!(refusal(&Pod::new("40 Forest", 8), &[]).contains("a game takes 2 to 8 decks, and not 9"));
    let pod = Pod::new("40 Forest", 2);
    assert!(refusal(&pod, &COMMANDER).contains("commander"));
    let sandbox = &pod.sandbox;
    let run = sandbox.run(&["play", "a.dck", "b.dck", "c.dck", "--first", "d"]).exits(2);
    assert!(run.stderr.contains("D cannot play first: the game has only 3 players"));

    pod.play(&["--save", "game.replay"], "").exits(0);
    let run = sandbox.run(&["replay", "game.replay", "--as", "D"]).exits(2);
    assert!(run.stderr.contains("the replay has no player D: its players are A to C"));
}

#[test]
fn a_card_that_presumes_one_opponent_plays_only_against_one() {
    let sandbox = Sandbox::new();
    let scenario = |seats| {
        format!(
            "Scenario: Among {seats}\nPlayers: {seats}\nA hand: Taunt\nAt: turn 1, first main\nA casts: Taunt\n\
             Wait: stack empty\nExpect: B life is 18\n\n"
        )
    };
    sandbox.write("taunt.card", "Taunt\n0\nInstant\nSpell\nResolve: your opponent loses 2 life\n");
    sandbox.write("taunt.scenario", scenario(2) + &scenario(3)).write("deck.txt", "40 Taunt\n");
    assert!(sandbox.run(&["check", "taunt.card"]).exits(0).stdout.contains("warning[two-players]"));
    assert!(sandbox.run(&["test", "taunt.scenario"]).exits(0).stdout.contains("1 passed, 0 failed, 1 skipped"));
    sandbox.run(&["sim", "deck.txt", "deck.txt", "--games", "1", "--cards", "taunt.card"]).exits(0);
    for command in ["sim", "play"] {
        let said = sandbox.run(&[command, "deck.txt", "deck.txt", "deck.txt", "--cards", "taunt.card"]).exits(2).stderr;
        assert!(said.contains("\"Taunt\" is only for games of two"), "{said}");
    }
}
