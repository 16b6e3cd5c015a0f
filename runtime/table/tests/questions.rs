//! The words of each kind of question, and what it points out, on the cards of `questions.card`.

use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_engine::{Game, Player, Pool, Purpose, Setup, Side, Variant};
use cardwright_table::{Action, Participant, Session};
use std::sync::{Arc, LazyLock};

static POOL: LazyLock<Arc<Pool>> = LazyLock::new(|| {
    let source = Source::new("questions.card", include_str!("questions.card"));
    let own = compile(vec![source], standard_library(), RulesText::Oracle).into_card_set();
    assert!(own.unfinished.is_empty());
    Pool::link([bundled_cards(RulesText::Script), own]).unwrap().into()
});

/// The names in each zone are parted by semicolons. Both players have two of each basic land in play.
fn setup(hand: &str, own: &str, other: &str) -> Setup {
    let cards = |names: &str| -> Vec<_> {
        names.split(';').filter(|it| !it.is_empty()).map(|it| POOL.find(it.trim()).expect(it)).collect()
    };
    let sides = [(hand, own), ("", other)].map(|(hand, in_play)| {
        let mut side = Side::default();
        let lands = cards(&"Plains;Island;Swamp;Mountain;Forest;".repeat(2));
        (side.hand, side.library) = (cards(hand), cards("Toad;Newt;Toad;Toad;Toad;Toad"));
        side.battlefield = lands.into_iter().chain(cards(in_play)).map(Into::into).collect();
        side
    });
    let mut setup = Setup::new(Variant::Ordinary, sides, 1);
    (setup.first, setup.opening_hand, setup.mulligans, setup.shuffle) = (Player::A, 0, false, false);
    (setup.settings.keep_log, setup.settings.order_triggers) = (true, true);
    setup
}

struct Table(Game<'static>);

impl Table {
    fn new(hand: &str, own: &str, other: &str) -> Self {
        Self(Game::new(&POOL, &setup(hand, own, other)))
    }

    fn labels(&self) -> Vec<String> {
        self.0.wording().labels.into_iter().map(|label| label.text).collect()
    }

    /// Passes priority until there is an option with these words, and takes it.
    fn take(&mut self, words: &str) -> &mut Self {
        loop {
            let found = self.labels().iter().position(|label| label == words);
            let is_priority = self.0.decision().unwrap().purpose == Purpose::Priority;
            assert!(found.is_some() || is_priority && self.0.turn() < 3, "{}: {:?}", self.0.prompt(), self.labels());
            self.0.answer_nth(found.unwrap_or(0)).unwrap();
            if found.is_some() {
                return self;
            }
        }
    }

    /// Passes priority until there is a question, which must be this.
    #[track_caller]
    fn asks(&mut self, question: &str) -> &mut Self {
        while self.0.decision().unwrap().purpose == Purpose::Priority && self.0.turn() < 3 {
            self.0.answer_nth(0).unwrap();
        }
        assert_eq!(self.0.prompt(), question);
        self
    }

    #[track_caller]
    fn offers(&mut self, labels: &[&str]) -> &mut Self {
        assert_eq!(self.labels(), labels);
        self
    }

    /// Each mark as its name and its note, with `!` for a subject; and then each card that is shown.
    #[track_caller]
    fn shows(&mut self, expected: &[&str]) -> &mut Self {
        let wording = self.0.wording();
        let marks = wording.marks.iter().map(|it| {
            format!("{}{} {}", self.0.name(it.object), if it.is_subject { "!" } else { "" }, it.note).trim().to_owned()
        });
        assert_eq!(marks.chain(wording.cards.iter().map(|&it| self.0.name(it))).collect::<Vec<_>>(), expected);
        self
    }

    fn log(&self, viewer: Player) -> String {
        let (mut entries, mut lines) = (self.0.log(), Vec::new());
        while !entries.is_empty() {
            let (line, told) = self.0.narrate_next(entries, Some(viewer));
            lines.extend(line);
            entries = &entries[told..];
        }
        lines.join("\n")
    }
}

#[test]
fn each_target_names_its_effect_and_earlier_ones_stay_marked() {
    Table::new("Twin Sparks", "", "Toad;Toad")
        .take("Cast Twin Sparks")
        .asks("Twin Sparks: Choose any target (1 of 2). Twin Sparks deals 2 damage to it.")
        .take("Your opponent's Toad #2")
        .asks("Twin Sparks: Choose another target (2 of 2). Twin Sparks deals 1 damage to it.")
        .shows(&["Toad 2 damage"]);
}

#[test]
fn modes_and_their_targets_are_asked_apart_and_shown_to_the_opponent() {
    let mut table = Table::new("Double Order;Twin Sparks", "", "Hand Bell");
    table
        .take("Cast Double Order")
        .asks("Double Order: Choose two of its modes.")
        .take("Target player discards a card.")
        .asks("Double Order: Choose two of its modes. (1 chosen so far.)")
        .take("Target player gains 3 life.")
        .asks("Double Order: Choose target player (1 of 2). That player discards a card.")
        .take("Your opponent")
        .asks("Double Order: Choose target player (2 of 2). That player gains 3 life.")
        .take("You");
    let choices = &table.0.view(Player::B).stack[0].choices;
    assert_eq!(choices[2..], ["Discard a card.", "Your opponent gains 3 life."]);
    assert!(
        table.log(Player::B).ends_with("For Double Order: Target player discards a card; Target player gains 3 life.")
    );
}

#[test]
fn an_offer_says_its_action_and_what_comes_of_refusing() {
    Table::new("", "Costly Idol", "")
        .asks("Costly Idol: Pay {W}{W}? If you don't, sacrifice this enchantment.")
        .offers(&["Pay {W}{W}", "Don't pay"]);
    Table::new("Curious Newt", "", "")
        .take("Cast Curious Newt")
        .asks("Curious Newt: Put Toad into your graveyard?")
        .shows(&["Toad"]);
    Table::new("Tinker Newt", "", "").take("Cast Tinker Newt").asks(
        "Tinker Newt (fabricate): Put two +1/+1 counters on this creature? If you don't, create two 1/1 Servo tokens.",
    );
    Table::new("Hungry Ghoul", "Toad", "")
        .take("Cast Hungry Ghoul")
        .asks("Hungry Ghoul (exploit): Sacrifice a creature?")
        .take("Sacrifice a creature")
        .asks("Hungry Ghoul (exploit): Choose a creature you control to sacrifice.");
}

#[test]
fn a_keyword_that_is_only_quoted_is_explained() {
    let mut table = Table::new("Coded Note", "Toad", "");
    table.take("Cast Coded Note");
    while table.0.decision().unwrap().purpose == Purpose::Priority {
        table.take("Pass");
    }
    let (question, _) = cardwright_table::terminal::draw_question(&table.0).unwrap();
    assert!(question.contains("It is for this: \"Cipher\" (") && question.contains("exile"), "{question}");
}

#[test]
fn a_vote_says_what_the_votes_do() {
    Table::new("Pond Council", "", "").take("Cast Pond Council").asks(
        "Pond Council: Vote for feast or study. Gain life equal to the number of feast votes. \
         If the number of study votes is more than the number of feast votes, draw a card.",
    );
}

#[test]
fn the_monarchs_ability_has_its_own_words() {
    let mut table = Table::new("Reed Crown;Twin Sparks", "", "");
    table.take("Cast Reed Crown");
    while !table.0.prompt().starts_with("Respond to the ability of Monarch") {
        table.take("Pass");
    }
    let text = |viewer| table.0.view(viewer).stack[0].card.clone().unwrap().text;
    assert_eq!([Player::A, Player::B].map(text), ["Draw a card.", "Your opponent draws a card."]);
}

#[test]
fn a_defined_tokens_ability_has_its_own_words() {
    let mut table = Table::new("Idle Question;Twin Sparks", "", "");
    table.take("Cast Idle Question");
    while !table.0.view(Player::A).stack.is_empty() {
        table.take("Pass");
    }
    let labels = table.labels();
    assert!(labels.iter().any(|it| it.contains("{2}, Sacrifice this artifact: Draw a card")), "{labels:?}");
    let clue = table.0.view(Player::A).battlefield.into_iter().find(|it| it.is_token).unwrap();
    assert_eq!(clue.card.unwrap().text, "{2}, Sacrifice this artifact: Draw a card.");
}

#[test]
fn a_token_under_a_mutated_creature_is_named() {
    let mut table = Table::new("Spawning Song;Pond Lurker", "", "");
    table.take("Cast Spawning Song");
    let merged = |table: &Table| {
        table.0.view(Player::A).battlefield.into_iter().flat_map(|it| it.merged_with).collect::<Vec<_>>()
    };
    while merged(&table).is_empty() {
        assert!(table.0.turn() < 2, "{}", table.log(Player::A));
        let labels = table.labels();
        let wanted =
            ["utate", "Cast Pond Lurker"].iter().find_map(|word| labels.iter().position(|it| it.contains(word)));
        table.0.answer_nth(wanted.unwrap_or(0)).unwrap();
    }
    assert_eq!(merged(&table), ["Frog Token"]);
}

#[test]
fn a_division_marks_who_gets_the_share_and_says_what_is_left() {
    let mut table = Table::new("Hail", "", "Toad;Toad;Toad");
    table
        .take("Cast Hail")
        .take("Your opponent's Toad #1")
        .take("Your opponent's Toad #2")
        .take("Your opponent's Toad #3")
        .take("2")
        .asks("Hail: How much damage for your opponent's Toad #2? 4 of 6 left, to share with your opponent's Toad #3.")
        .shows(&["Toad!", "Toad 2 damage", "Toad at least 1"])
        .take("1");
    assert!(table.log(Player::B).contains("For Hail: 2 to Toad, 1 to Toad and 3 to Toad."));
}

#[test]
fn combat_damage_marks_the_blocker() {
    Table::new("", "Great Toad", "Toad;Toad")
        .take("Your opponent")
        .take("Your opponent's Great Toad")
        .take("Your opponent's Great Toad")
        .asks(
            "Great Toad: How much combat damage to your opponent's Toad #1? 5 of 5 left, and 2 is lethal. \
             The rest is for your opponent's Toad #2 and your opponent (by trample).",
        )
        .take("2")
        .shows(&["Toad! 2 is lethal", "Toad 2 damage"]);
}

#[test]
fn a_way_to_cast_says_what_it_really_costs() {
    let mut table = Table::new("Masked Newt", "Toll Keeper", "");
    table.take("Cast Masked Newt").offers(&["Normally, for {2}{U}", "Face down, for {4}"]).take("Face down, for {4}");
    assert!(!table.log(Player::B).contains("Masked Newt"));
    table.take("Turn face-down Masked Newt face up, for {U} (morph)");
    Table::new("Risen Newt", "Toad", "").take("Cast Risen Newt").offers(&[
        "Normally, for {8}",
        "With emerge, for {3}{U} and \"sacrifice a creature you control\", which lowers the mana",
    ]);
    // No question will follow, so the move itself must say it.
    Table::new("Masked Giant", "", "").take("Cast Masked Giant face down, for {3}");
}

#[test]
fn a_disguise_does_not_tell_its_cost() {
    let mut table = Table::new("Hooded Newt", "", "");
    table.take("Cast Hooded Newt face down, for {3}");
    while table.0.stack().next().is_some() {
        table.take("Pass");
    }
    let view = table.0.view(Player::B);
    let card = view.battlefield.iter().find(|it| it.is_face_down).and_then(|it| it.card.as_ref()).unwrap();
    assert_eq!((card.text.as_str(), card.keyword_abilities[0].name.as_str()), ("Ward {2}", "ward {2}"));
    assert!(!serde_json::to_string(&view).unwrap().contains("{7}"));
}

#[test]
fn a_new_target_names_its_effect_and_is_logged() {
    let mut table = Table::new("Twin Sparks;Second Thought", "", "Toad");
    table
        .take("Cast Twin Sparks")
        .take("Your opponent")
        .take("You")
        .take("Cast Second Thought")
        .asks("Twin Sparks: Choose a target in place of your opponent (1 of 2). Twin Sparks deals 2 damage to it.")
        .take("No change: your opponent")
        .take("Your opponent's Toad");
    assert!(table.log(Player::B).contains("Twin Sparks now targets you and Toad."));
}

#[test]
fn a_repeated_cost_is_counted() {
    let mut table = Table::new("Swelling Newt;Twin Sparks", "", "");
    table
        .take("Cast Swelling Newt")
        .take("Pay {1}")
        .asks("Swelling Newt: Pay {1} again for multikicker? Paid 1 time so far. The spell would then cost {2}{G}.")
        .take("Pay {1} again")
        .take("Don't pay");
    assert_eq!(table.0.view(Player::B).stack[0].choices, ["multikicker paid 2 times"]);
    assert!(table.log(Player::B).contains("For Swelling Newt: multikicker paid 2 times."));
}

#[test]
fn a_granted_ability_speaks_of_the_object_that_has_it() {
    let mut table = Table::new("", "Hand Bell;Hand Bell", "Old Assessor");
    table.asks("2 abilities are waiting. Which goes on the stack next? The last to go resolves first.");
    table.take("Hand Bell #1: Sacrifice this artifact unless you pay {1}.");
    table.asks("Hand Bell #2: Pay {1}? If you don't, sacrifice this artifact.");
    let view = table.0.view(Player::A);
    let texts = view
        .stack
        .iter()
        .chain(&view.battlefield)
        .filter_map(|it| it.card.as_ref())
        .filter(|it| it.name == "Hand Bell");
    let expected = "At the beginning of your upkeep, sacrifice this artifact unless you pay {1}.";
    assert_eq!(texts.map(|it| it.text.as_str()).collect::<Vec<_>>(), [expected; 4]);
    table.take("Don't pay").asks("Hand Bell #1: Pay {1}? If you don't, sacrifice this artifact.");
    Table::new("", "Tin Toad", "Old Assessor").asks("Tin Toad: Pay {1}? If you don't, sacrifice this artifact.");
}

#[test]
fn scrying_is_named_to_its_player_and_counted_for_others() {
    let mut table = Table::new("Long Look", "", "");
    table
        .take("Cast Long Look")
        .asks(
            "Long Look: Choose any number of cards to put on the bottom of your library. \
               Then put the rest on top of your library.",
        )
        .shows(&["Toad", "Newt", "Toad"])
        .take("Newt")
        .take("Done");
    assert!(
        table
            .log(Player::A)
            .contains("Newt goes to the bottom of your library.\nToad and Toad go to the top of your library.")
    );
    let told =
        "1 card goes to the bottom of your opponent's library.\n2 cards go to the top of your opponent's library.";
    assert!(table.log(Player::B).contains(told), "{}", table.log(Player::B));
}

#[test]
fn a_mulligan_says_how_many_cards() {
    let mut setup = setup("", "", "");
    (setup.opening_hand, setup.mulligans) = (4, true);
    let mut table = Table(Game::new(&POOL, &setup));
    table
        .asks("Keep these 4 cards? After a mulligan you would keep 3.")
        .take("Mulligan")
        .asks("Mulligan to 3: choose 1 card to put on the bottom of your library.")
        .take("Toad")
        .take("Keep")
        .take("Keep");
    assert!(table.log(Player::B).contains("Your opponent keeps 3 cards."));
}

#[test]
fn people_are_called_by_their_names_and_every_keyword_is_explained() {
    let people = vec![Participant::person("Ada", "Toads"), Participant::person("Bo", "Newts")];
    let mut session = Session::seated(Arc::clone(&POOL), setup("Twin Sparks", "", "Marsh Captain"), people);
    let answer = |session: &mut Session, words: &str| {
        session.settle();
        let offers = session.snapshot().prompt.unwrap().offers;
        session.act(Action::Answer(offers.iter().position(|it| it.label == words).expect(words))).unwrap();
    };
    ["Cast Twin Sparks", "Bo's Marsh Captain", "Bo"].into_iter().for_each(|words| answer(&mut session, words));
    let seen = session.snapshot_for(Player::B);
    assert!(seen.log.iter().any(|it| it.text == "Ada casts Twin Sparks, targeting Marsh Captain and you."));

    let captain = seen.view.battlefield.iter().filter_map(|it| it.card.as_ref()).find(|it| it.name == "Marsh Captain");
    let keywords = captain.unwrap().keyword_abilities.iter().map(|it| format!("{}: {}", it.name, it.reminder));
    let expected = [
        "reach: It can block creatures with flying.",
        "swampwalk: It can't be blocked while defending player controls a land of that kind.",
        "protection from white: It can't be blocked, targeted, dealt damage, \
         enchanted or equipped by anything of that kind.",
        "croak 2: When it attacks, you gain 2 life.",
    ];
    assert_eq!(keywords.collect::<Vec<_>>(), expected);
}
