use cardwright_ir::*;

fn card(name: &str, filter: Filter) -> Card {
    let ability = Ability {
        kind: AbilityKind::Enchant(filter),
        zones: Zones::all(),
        conditions: Vec::new(),
        tags: Vec::new(),
        text: String::new(),
    };
    let face = Face { name: name.into(), abilities: vec![AbilityIndex(0)], ..Face::default() };
    let (faces, abilities) = (vec![face], vec![ability]);
    Card { name: name.into(), layout: Layout::Normal, faces, tokens: Vec::new(), abilities, script: String::new() }
}

fn sample() -> CardSet {
    let mut split = card("Ebb // Flow", Filter::Spell);
    split.layout = Layout::Split;
    split.faces = ["Ebb", "Flow"].map(|name| Face { name: name.into(), ..Face::default() }).into();
    CardSet {
        cards: vec![split, card("Hex Mark", Filter::Player)],
        unfinished: vec![Unfinished { name: "Sketch".into(), reason: "Todo: everything".into() }],
        subtypes: vec![("Curse".into(), SubtypeKind::Enchantment)],
    }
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
    assert_eq!(set, CardSet { cards: sample().cards[..1].to_vec(), unfinished: Vec::new(), ..sample() });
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
