//! Spreadsheets: printings, two-faced cards, and the files of spreadsheet programs.

use cardwright_convert::Status;

use crate::{assert_has, convert, read, reason, script, statuses, zip};

#[test]
fn a_printing_is_kept_and_what_cannot_be_is_remarked_on() {
    let conversion = convert(
        "#,Name,Cost,Type,Text,Rarity,Set,Flavour,Illustrator,Image\n\
        17/60,Zap,R,Instant,Scry 1.,Mythic Rare,HRE,\"\"\"Ouch.\"\" —Ana\",Bo,\n\
        no. 18,Zip,R,Instant,Scry 2.,Epic,HRE,,,https://example.com/zip.png\n\
        61,Zap,R,Instant,Scry 1.,S,HRE,Again.,Cy,\n",
    );
    assert_eq!(statuses(&conversion), [("Zap", Status::Converted), ("Zip", Status::Converted)]);
    assert_has(&conversion.files["cards.card"], "Rarity: mythic\nNumber: 17\nArtist: Bo\nFlavor: \"Ouch.\" —Ana\n");
    for value in ["`Epic`", "`no. 18`", "`https://example.com/zip.png`", "the first is kept: `Zap`"] {
        assert_has(&conversion.report.remarks.join("\n"), value);
    }
}

#[test]
fn two_faces_can_be_in_cells_in_columns_or_in_rows() {
    let expected = "Rain\nU\nSorcery\nLayout: modal\nSpell\nResolve: scry 1\n// Basin\nno cost\nLand\n";
    for source in [
        "Name,Cost,Type,Text\nRain // Basin,U // -,Sorcery // Land,\"Scry 1.\n//\n{T}: Add {U}.\"\n",
        "Name,Cost,Type,Text,Name 2,Type 2,Text 2\nRain,U,Sorcery,Scry 1.,Basin,Land,{T}: Add {U}.\n",
        "Front name,Cost,Type,Text,Back name,Type (back),Back Text\nRain,U,Sorcery,Scry 1.,Basin,Land,{T}: Add {U}.\n",
        "Name,Cost,Type,Text,Layout\nRain,U,Sorcery,Scry 1.,MDFC\nBasin,,Land,{T}: Add {U}.,MDFC\n",
    ] {
        assert_has(&script(source), expected);
    }
}

#[test]
fn a_layout_is_told_only_where_it_is_sure() {
    let card = |cells: &str| format!("Name,Cost,Type,P/T,Text,Layout\nUp // Down,{cells}\n");
    for (cells, lines) in [
        ("R // U,Instant,,Scry 1. // Scry 2.,", "Instant\nSpell\nResolve: scry 1\n// Down\nU\nInstant"),
        ("R // U,Creature // Instant - Adventure,2/2,// Scry 2.,", "2/2\nLayout: adventure"),
        ("R,Creature // Creature,2/2 // 3/3,{1}: Transform ~. //,", "Layout: transforming"),
        ("R // U,Creature // Sorcery,2/2,// Scry 2.,modal", "Layout: modal"),
    ] {
        assert_has(&script(card(cells)), lines);
    }
    for (cells, cause) in [
        ("R // U,Creature // Sorcery,2/2,// Scry 2.,", "a layout that is not sure"),
        ("R,Creature // Creature,2/2 // 3/3,Haste // Reach,", "a layout that is not sure"),
        ("R // U,Instant,,Scry 1.,", "two names and one text"),
    ] {
        assert_has(&reason(card(cells)), cause);
    }
}

#[test]
fn designers_wording_is_read_as_oracles() {
    for (typed, printed) in [
        ("{1g}, Sac this: Deal 2 damage to any target.", "{1}{G}, Sacrifice ~: ~ deals 2 damage to any target."),
        ("When this enters, create a Treasure.", "When ~ enters, create a Treasure token."),
        ("{G}: ~ gains +1/+1 until EOT.", "{G}: ~ gets +1/+1 until end of turn."),
        (
            "{T}: ~ gains menace until end of turn. (That creature can't be blocked except by two or more creatures.)",
            "{T}: ~ gains menace until end of turn.",
        ),
    ] {
        assert_eq!(script(crate::sheet(&[typed])), script(crate::sheet(&[printed])));
    }
}

/// Each sheet has a name, a state and rows. A cell that begins with `<` is the inside of its element.
fn xlsx(sheets: &[(&str, &str, &[&[&str]])]) -> Vec<u8> {
    let cell = |cell: &&str| match cell.starts_with('<') {
        true => format!("<c>{cell}</c>"),
        false => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    let (mut listed, mut related, mut files) = (String::new(), String::new(), Vec::new());
    for (id, (name, state, rows)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" state="{state}" r:id="s{id}"/>"#);
        related += &format!(r#"<Relationship Id="s{id}" Type="{RELATIONS}/worksheet" Target="worksheets/{id}.xml"/>"#);
        let rows: Vec<String> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
        let rows = rows.join("</row><row>");
        files.push((
            format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData><row>{rows}</row></sheetData></worksheet>"),
        ));
    }
    let book = format!(r#"<Relationship Id="b" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#);
    files.push(("_rels/.rels".into(), format!("<Relationships>{book}</Relationships>")));
    files.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#),
    ));
    files.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")));
    zip(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
}

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

#[test]
fn every_visible_sheet_of_cards_is_read() {
    let header: &[&str] = &["Name", "Cost", "Type", "Text"];
    let conversion = convert(xlsx(&[
        ("Notes", "visible", &[&["Remember the lands"]]),
        ("Red", "visible", &[&["Embers"], header, &["Zap", "R", "Instant", "Scry 1."]]),
        ("Rest", "visible", &[header, &["Rock", "<v>2</v>", "Artifact", ""], &["Orb", "1", "Artifact", "<f>A1</f>"]]),
        ("Cut", "hidden", &[header, &["Zip", "R", "Instant", "Scry 2."]]),
    ]));
    assert_eq!(
        statuses(&conversion),
        [("Zap", Status::Converted), ("Rock", Status::Converted), ("Orb", Status::Unfinished)]
    );
    assert_has(&conversion.files["cards.card"], "Rock\n2\n");
    assert_has(&conversion.report.remarks.join("\n"), "Passed over sheet Notes");
    assert_has(&conversion.report.remarks.join("\n"), "passed over: `Cut`");
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x"><office:body><office:spreadsheet>
        <table:table table:name="Cards">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zip(&[("mimetype", kind), ("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)])
}

#[test]
fn an_ods_file_is_read_unless_it_repeats_without_end() {
    let cell = |text: &&str| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let row = |cells: &[&str], more: &str| {
        format!("<table:table-row>{}{more}</table:table-row>", cells.iter().map(cell).collect::<String>())
    };
    let header = row(&["Name", "Cost", "Type", "P/T"], "");
    let with = |size: &str| ods(&(header.clone() + &row(&["Pup", "R", "Creature"], size)));
    assert_eq!(script(with(&cell(&"2/3"))), "Pup\nR\nCreature\n2/3\n");
    assert_has(
        &reason(with(r#"<table:table-cell office:value-type="date" office:date-value="2024-02-01"/>"#)),
        "into a date",
    );
    assert_has(
        &read(with(r#"<table:table-cell table:formula="of:=A1"/>"#)).unwrap_err().to_string(),
        "results were not saved",
    );
    let endless = header.replace("<table:table-row>", r#"<table:table-row table:number-rows-repeated="1048576">"#);
    assert_has(&read(ods(&endless)).unwrap_err().to_string(), "more than 4000000 cells");
}

#[test]
fn a_word_before_a_dash_is_not_dropped_if_it_was_defined_by_hand() {
    let source = || read(crate::sheet(&["Ebb - When ~ dies, scry 1."])).unwrap();
    assert_eq!(statuses(&source().convert()), [("Card 0", Status::Converted)]);
    let conversion = source().with_definitions("Define Keyword: ebb\nFlying\n").convert();
    assert_eq!(statuses(&conversion), [("Card 0", Status::Unfinished)]);
}
