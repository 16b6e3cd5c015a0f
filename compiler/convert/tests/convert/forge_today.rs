//! Today's Forge: its folders, token scripts and newer keys.

use std::io::Write;

use cardwright_convert::Status;

use crate::{assert_has, convert, only, read, reason, script, statuses, zip};

fn creature(lines: &str) -> String {
    format!("Name:Ember Pup\nManaCost:1 R\nTypes:Creature Dog\nPT:2/1\n{lines}\n")
}

fn on_entering(effect: &str) -> String {
    let trigger = "T:Mode$ ChangesZone | Destination$ Battlefield | ValidCard$ Card.Self | Execute$ Do";
    creature(&format!("{trigger}\nSVar:Do:DB$ {effect}"))
}

const IMP: &str = "Name:Imp Token\nManaCost:no cost\nColors:black,red\nTypes:Creature Imp\nPT:1/2\nK:Flying\n\
    A:AB$ GainLife | Cost$ Sac<1/CARDNAME> | LifeAmount$ 2\nOracle:Flying";

#[test]
fn a_token_script_goes_into_its_maker_and_an_edition_is_no_card() {
    let maker = on_entering("Token | TokenScript$ br_1_2_imp | TokenAmount$ 2");
    let edition = "[metadata]\nCode=EMB\nName=Embers\n[cards]\n1 C Ember Pup\n";
    let files =
        [("custom/cards/pup.txt", &*maker), ("custom/tokens/br_1_2_imp.txt", IMP), ("custom/editions/e.txt", edition)];
    let written = script(zip(&files));
    assert_has(&written, "create 2 1/2 black and red Imp creature tokens with flying with:");
    assert_has(&written, "Cost: sacrifice this");
    assert_has(&reason(maker), "a token whose script is not in the input");
    assert_has(&read(edition).unwrap_err().to_string(), "it is a Forge edition");
}

#[test]
fn a_face_is_copied_from_another_script() {
    let card = creature("AlternateMode:Modal\nALTERNATE\nCopyFaceFrom:Cinder");
    let other = "Name:Cinder\nManaCost:R\nTypes:Instant\nA:SP$ Draw\n";
    let conversion = convert(zip(&[("a.txt", &card), ("b.txt", other)]));
    assert_eq!(statuses(&conversion), [("Ember Pup", Status::Converted), ("Cinder", Status::Converted)]);
    assert_has(&conversion.files["cards.card"], "// Cinder\nR\nInstant\nSpell\nResolve: draw a card");
    assert_has(&only(&convert(card)).reason, "it copies a face from `Cinder`, whose script is not in the input");
}

#[test]
fn a_tar_archive_is_read_unless_it_is_cut_short() {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, text) in [("cardsfolder/pup.txt", &*creature("K:Haste")), ("tokenscripts/imp.txt", IMP)] {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        archive.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    let bytes = archive.into_inner().unwrap();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&bytes).unwrap();
    assert_has(&script(packed.finish().unwrap()), "Haste");
    assert_has(&read(&bytes[..530]).unwrap_err().to_string(), "it is not a whole tar archive");
}

#[test]
fn newer_keys_are_translated() {
    for (source, expected) in [
        (on_entering("Token | TokenScript$ c_a_food_sac | TokenTapped$ True"), "create a tapped Food token"),
        (
            on_entering("Dig | DigNum$ 2 | ChangeNum$ All | DestinationZone$ Exile"),
            "Resolve: exile the top 2 cards of your library\n",
        ),
        (on_entering("Charm | Choices$ A,B\nSVar:A:DB$ Draw\nSVar:B:DB$ Scry"), "Trigger: this enters\nChoose: 1\n"),
        (
            on_entering("Draw | UnlessCost$ PayEnergy<2> | UnlessPayer$ You | UnlessSwitched$ True"),
            "if you do, draw a card",
        ),
        (
            on_entering("ChangeZone | Origin$ Hand | Destination$ Library | Mandatory$ True"),
            "put a card from your hand on top",
        ),
        (creature("A:AB$ PutCounter | Cost$ 2 | Adapt$ 1"), "Resolve: adapt 1"),
        (creature("K:ETBReplacement:Other:Pick\nSVar:Pick:DB$ ChooseColor"), "as this enters"),
        (creature("K:AlternateAdditionalCost:Sac<1/Land>:3"), "Additional Cost: sacrifice a land or pay 3"),
        (creature("K:Tribute:2\nSVar:TrigNotTribute:DB$ Draw"), "If: not (this is honored)\nResolve: draw a card"),
        (
            creature("S:Mode$ Continuous | Affected$ You | AdjustLandPlays$ 2"),
            "you may play 2 additional lands each turn",
        ),
    ] {
        assert_has(&script(source), expected);
    }
}

#[test]
fn words_that_leave_out_a_part_of_the_script_do_not_stand_for_it() {
    let later =
        "SVar:Later:DB$ Effect | Triggers$ Seen\nSVar:Seen:Mode$ Blocks | Execute$ Hurt\nSVar:Hurt:DB$ LoseLife";
    let ability = format!("A:AB$ Draw | Cost$ T | SubAbility$ Later | SpellDescription$ Draw a card.\n{later}");
    assert_has(&reason(creature(&ability)), "unknown");
    assert_has(&reason(creature("K:Flash\nK:Haste\nOracle:Haste")), "a keyword that the `Oracle:` line lacks");
}
