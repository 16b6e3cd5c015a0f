use cardwright_ir::*;
use rmpv::Value as Packed;

fn card(name: &str, filter: Filter) -> Card {
    let mut card = Card::new(name, Layout::Normal, vec![Face::new(name, Types::ENCHANTMENT)]);
    card.faces[0].abilities.push(AbilityIndex(0));
    card.abilities.push(Ability::new(AbilityKind::Enchant(filter), Zones::all()));
    card
}

fn sample() -> CardSet {
    let split =
        Card::new("Ebb // Flow", Layout::Split, ["Ebb", "Flow"].map(|name| Face::new(name, Types::INSTANT)).into());
    let mut set =
        CardSet::new(vec![split, card("Hex Mark", Filter::Player)], vec![("Curse".into(), SubtypeKind::Enchantment)]);
    set.cards[1].provenance = Provenance::new([Definitions::new("Define Counters: hex".into(), false)].into());
    set.unfinished.push(Unfinished::new("Sketch", "Todo: everything".into()));
    set
}

fn refusal(bytes: &[u8]) -> String {
    CardSet::from_bytes(bytes).unwrap_err().to_string()
}

/// Gives a body the header that makes it look sound.
fn sealed(version: u32, body: &[u8]) -> Vec<u8> {
    let header = [version, body.len() as u32, crc32fast::hash(body)];
    [b"CARDSET\0", header.map(u32::to_le_bytes).as_flattened(), body].concat()
}

fn unpack(mut bytes: &[u8]) -> Packed {
    rmpv::decode::read_value(&mut bytes).unwrap()
}

fn pack(value: &Packed) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, value).unwrap();
    bytes
}

/// The part at a path of keys and positions, such as `faces 0 name`. A key that is missing is added.
fn at<'v>(value: &'v mut Packed, path: &str) -> &'v mut Packed {
    path.split(' ').fold(value, |value, key| match value {
        Packed::Array(items) => &mut items[key.parse::<usize>().unwrap()],
        Packed::Map(fields) => {
            let position = fields.iter().position(|field| field.0.as_str() == Some(key)).unwrap_or_else(|| {
                fields.push((key.into(), Packed::Nil));
                fields.len() - 1
            });
            &mut fields[position].1
        }
        _ => panic!("nothing is under {key}"),
    })
}

/// The sample as another release might have written it, with edits to its contents and to Hex Mark.
fn rewritten(edit: impl FnOnce(&mut Packed, &mut Packed)) -> CardSet {
    let mut contents = unpack(&sample().to_bytes()[20..]);
    let mut card = unpack(at(&mut contents, "cards 1 3").as_slice().unwrap());
    edit(&mut contents, &mut card);
    *at(&mut contents, "cards 1 3") = pack(&card).into();
    CardSet::from_bytes(&sealed(2, &pack(&contents))).unwrap()
}

/// A version 1 file of one enchantment, whose only ability has this filter and works in these zones.
fn version_1(filter: &[u8], zones: u8) -> Vec<u8> {
    let card = [b"\x04Deep\0\x01\x04Deep\0\0\x04\0\0\0\0\x01\0\0\0\x01\x06", filter, &[zones, 0, 0, 0, 0]].concat();
    let no_items: &[u8] = &[];
    sealed(1, &postcard::to_stdvec(&(vec![("Curse", 2_u8)], no_items, vec![("Deep", None::<u8>, card)])).unwrap())
}

#[test]
fn a_set_comes_back_whole() {
    assert_eq!(CardSet::from_bytes(&sample().to_bytes()).unwrap(), sample());
}

#[test]
fn a_subtype_keeps_its_qualifier() {
    let set = CardSet::new(Vec::new(), vec![(Name::qualified("Curse", "Land"), SubtypeKind::Land)]);
    assert_eq!(CardSet::from_bytes(&set.to_bytes()).unwrap(), set);
}

#[test]
fn a_card_can_be_read_alone_by_the_name_of_a_face() {
    let set = CardSet::from_bytes_where(&sample().to_bytes(), |name| name == "Flow").unwrap();
    assert_eq!(set, CardSet::new(sample().cards[..1].to_vec(), sample().subtypes));
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    let bytes = sample().to_bytes();
    for at in 0..bytes.len() {
        assert!(CardSet::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(CardSet::from_bytes(&damaged).is_err(), "changed at {at}");
    }
}

#[test]
fn refusals_name_their_cause() {
    let mut bytes = sample().to_bytes();
    assert_eq!(refusal(b"Grizzly Bears"), "it is not a .cardset file");
    assert_eq!(refusal(&bytes[..bytes.len() - 1]), "it is truncated or has bytes added");
    *bytes.last_mut().unwrap() ^= 1;
    assert_eq!(refusal(&bytes), "it is damaged: its checksum does not match");
    bytes[8] = 9;
    assert_eq!(refusal(&bytes), "it has format version 9, and this release reads up to version 2");
}

#[test]
fn an_index_out_of_range_is_refused() {
    let mut set = sample();
    set.cards[1].abilities.clear();
    assert_eq!(refusal(&set.to_bytes()), "the card \"Hex Mark\" is invalid: an ability is missing");
}

#[test]
fn a_card_with_anything_from_a_later_release_is_refused_alone() {
    for (path, value, cause) in [
        ("abilities 0 kind Enchant", "Teammate", "unknown variant `Teammate`"),
        ("abilities 0 only_by_day", "yes", "unknown field `only_by_day`"),
        ("faces 0 lights", "3", "unknown field `lights`"),
        ("abilities 0 zones", "ANTE HAND", "unknown flag `ANTE`"),
        ("faces 0 types", "SCHEME", "unknown flag `SCHEME`"),
    ] {
        let set = rewritten(|_, card| *at(card, path) = value.into());
        assert_eq!(set.cards, sample().cards[..1]);
        let reason = format!("this release cannot read its compiled form ({cause}); update Cardwright");
        assert_eq!(set.unfinished, [Unfinished::new("Hex Mark", reason), sample().unfinished.remove(0)]);
    }
}

#[test]
fn a_later_card_that_breaks_a_rule_of_today_is_refused_alone() {
    let set = rewritten(|contents, card| {
        *at(contents, "provenances 1 revision") = (REVISION + 1).into();
        *at(card, "layout") = "Modal".into();
    });
    assert!(set.cards.len() == 1 && set.unfinished[0].reason.contains("another number of faces"));
}

#[test]
fn what_a_later_release_adds_outside_the_cards_is_passed_over() {
    let set = rewritten(|contents, _| {
        *at(contents, "rarities") = vec![Packed::from("rare")].into();
        let Packed::Array(subtypes) = at(contents, "subtypes") else { panic!() };
        subtypes.push(vec![Packed::from("Zendikar"), "Plane".into()].into());
    });
    assert_eq!(set, sample());
}

#[test]
fn the_order_of_fields_is_no_part_of_the_format() {
    let reverse = |value: &mut Packed| {
        let Packed::Map(fields) = value else { panic!() };
        fields.reverse();
    };
    assert_eq!(rewritten(|contents, card| [contents, at(card, "faces 0")].into_iter().for_each(reverse)), sample());
}

#[test]
fn anywhere_is_stored_as_a_whole_and_not_as_the_zones_of_today() {
    for (zones, stored) in [
        (Zones::all(), "ANY"),
        (Zones::all() - Zones::HAND, "ANY -HAND"),
        (Zones::CARDS, "ANY -BATTLEFIELD -STACK"),
        (Zones::LIBRARY | Zones::HAND | Zones::GRAVEYARD, "LIBRARY HAND GRAVEYARD"),
        (Zones::empty(), ""),
    ] {
        let bytes = rmp_serde::to_vec(&zones).unwrap();
        assert_eq!(unpack(&bytes).as_str(), Some(stored));
        assert_eq!(rmp_serde::from_slice::<Zones>(&bytes).unwrap(), zones);
    }
}

#[test]
fn version_1_is_read_by_the_positions_that_it_had() {
    let (not, player) = (2, 4);
    let set = CardSet::from_bytes(&version_1(&[not, player], 0b11_1111)).unwrap();
    let expected = card("Deep", Filter::Not(Box::new(Filter::Player)));
    assert_eq!(set, CardSet::new(vec![expected], sample().subtypes));
    let zones = |bits| CardSet::from_bytes(&version_1(&[player], bits)).unwrap().cards[0].abilities[0].zones;
    assert_eq!(
        [zones(0b11_1101), zones(0b1_0100)],
        [Zones::all() - Zones::HAND, Zones::GRAVEYARD | Zones::BATTLEFIELD]
    );
    assert_eq!(refusal(&version_1(&[99], 1)), "its content is malformed: a term is of no known kind");
}

#[test]
fn a_million_nested_terms_are_refused_without_overflowing_the_stack() {
    let deep = [vec![2; 1_000_000], vec![4]].concat();
    assert_eq!(refusal(&version_1(&deep, 1)), "its content is malformed: an ability nests too deeply");

    let mut contents = unpack(&sample().to_bytes()[20..]);
    let card = at(&mut contents, "cards 1 3").as_slice().unwrap().to_vec();
    let filter = card.windows(7).position(|bytes| bytes == b"\xa6Player").unwrap();
    let nested = [&card[..filter], &b"\x81\xa3Not".repeat(1_000_000), &card[filter..]].concat();
    let unknown = [&b"\x81\xa1x"[..], &vec![0x91; 1_000_000]].concat();
    for (card, cause) in [(nested, "an ability nests too deeply"), (unknown, "unknown field `x`")] {
        *at(&mut contents, "cards 1 3") = card.into();
        let set = CardSet::from_bytes(&sealed(2, &pack(&contents))).unwrap();
        assert!(set.unfinished[0].reason.contains(cause), "{:?}", set.unfinished);
    }
}

#[test]
fn the_deepest_cards_come_back_whole() {
    let did = |filter| {
        let pattern = Box::new(EventPattern::new(EventKind::Tap).with_role(Role::Subject, filter));
        Filter::Did { role: Role::Subject, pattern, window: Window::ThisTurn }
    };
    let history = (1..MAX_DEPTH / 2).fold(Filter::Player, |inner, _| did(inner));
    let step = (2..MAX_DEPTH).fold(Action::EndTurn.into(), |inner, _| Effect::ChooseBranch {
        player: Selector::You,
        branches: vec![Branch { label: String::new(), steps: vec![inner] }],
    });
    let mut card = card("Deep", history);
    card.abilities.push(Ability::new(AbilityKind::Spell(Body::of_steps(vec![step])), Zones::STACK));
    let set = CardSet::new(vec![card], Vec::new());
    // An unoptimised build needs the stack of a main thread.
    let reading = std::thread::Builder::new().stack_size(8 << 20);
    assert!(reading.spawn(move || CardSet::from_bytes(&set.to_bytes()).unwrap() == set).unwrap().join().unwrap());
}
