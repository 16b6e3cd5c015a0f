use cardwright_ir::*;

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
    set.unfinished.push(Unfinished::new("Sketch", "Todo: everything".into()));
    set
}

fn refusal(bytes: &[u8]) -> String {
    CardSet::from_bytes(bytes).unwrap_err().to_string()
}

/// Gives a body the header that makes it look sound.
fn sealed(body: &[u8]) -> Vec<u8> {
    let header = [FORMAT_VERSION, body.len() as u32, crc32fast::hash(body)];
    [b"CARDSET\0", header.map(u32::to_le_bytes).as_flattened(), body].concat()
}

#[test]
fn a_set_comes_back_whole() {
    assert_eq!(CardSet::from_bytes(&sample().to_bytes()).unwrap(), sample());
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
    assert_eq!(refusal(&bytes), "it has format version 9, and this release reads version 1");
}

#[test]
fn an_index_out_of_range_is_refused() {
    let mut set = sample();
    set.cards[1].abilities.clear();
    assert_eq!(refusal(&set.to_bytes()), "the card \"Hex Mark\" is invalid: an ability is missing");
}

#[test]
fn a_million_nested_terms_are_refused_without_overflowing_the_stack() {
    let shallow = postcard::to_stdvec(&card("Deep", Filter::Not(Box::new(Filter::Player)))).unwrap();
    let deeper = postcard::to_stdvec(&card("Deep", Filter::Not(Box::new(Filter::Not(Box::new(Filter::Player))))));
    let at = shallow.iter().zip(deeper.unwrap()).position(|(one, other)| *one != other).unwrap();
    let deep = [&shallow[..at], &vec![shallow[at - 1]; 1_000_000], &shallow[at..]].concat();
    let no_items: [u8; 0] = [];
    let body = postcard::to_stdvec(&(&no_items[..], &no_items[..], vec![("Deep", None::<u8>, deep)])).unwrap();
    assert!(refusal(&sealed(&body)).starts_with("its content is malformed"));
}
