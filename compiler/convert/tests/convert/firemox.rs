//! The Magic Project's XML.

use crate::{assert_has, convert, read, reason, script};

fn hare(properties: &str, more: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><card name="Hare"><init><registers><register index="white" value="2"/>
        <register index="power" value="2"/><register index="toughness" value="1"/></registers><colors>white</colors>
        <idcards>creature</idcards><properties>{properties}</properties></init>
        <abilities><ability ref="cast-spell"/>{more}</abilities></card>"#
    )
}

const PROGRAM: &str =
    r#"<activated-ability zone="play"><effects><action ref="draw-a-card"/></effects></activated-ability>"#;

#[test]
fn a_card_of_named_abilities_converts() {
    let cycling = r#"<ability ref="cycling"><actions><pay-mana colorless="2"/></actions></ability>"#;
    assert_eq!(
        script(hare("legend wall first-strike", cycling)),
        "Hare\nW W\nLegendary Creature Wall\n2/1\nDefender, first strike\nCycling 2\n"
    );
}

#[test]
fn any_other_is_unfinished_with_its_xml_kept() {
    assert_has(&convert(hare("", PROGRAM)).files["unfinished/cards.card"], PROGRAM);
    assert_has(&reason(hare("hops-about", "")), "hops-about");
    assert_has(&reason(hare("", "<!-- When Hare dies, draw a card. -->")), "its comment says `when`");
    assert_has(&reason(hare("", "").replace(">white<", ">white blue<")), "does not give its colors");
}

#[test]
fn oracle_supplies_its_rules() {
    let oracle = read("Name,Cost,Type,P/T,Text\nHare,WW,Creature,2/1,{T}: Draw a card.\n").unwrap();
    assert_has(&read(hare("", PROGRAM)).unwrap().with_oracle(oracle).convert().files["cards.card"], "draw a card");
}
