//! From one record to its script.

use cardwright_english::{Obstacle, Piece};

use crate::blocker::{Attempt, Blocker};
use crate::draft::{Disputes, Draft, Kept, MAX_PASSAGES, Written, disagreement, fallback, lines_not_in};
use crate::flavor::without_flavor_word;
use crate::header::Header;
use crate::library::Library;
use crate::mana::Mana;
use crate::mechanics::Prepared;
use crate::overlap::without_reminders;
use crate::passage::{Cutter, Passage, Trust};
use crate::record::{Face, Layout, Record, Rules};
use crate::report::{Note, NoteKind};
use crate::script::Host;
use crate::{forge, gaps, legacy, printed};

/// Fails when the record can't be written as a card at all.
pub fn translate(record: &Record, library: &Library) -> Attempt<Written> {
    let mut written = from_text_or_script(record, library)?;
    if written.script.card.is_none() && written.blockers.is_empty() {
        written.blockers.push(library.lack(&written.script.text));
    }
    Ok(written)
}

fn from_text_or_script(record: &Record, library: &Library) -> Attempt<Written> {
    let Some(mut printed) = oracle_lines(record) else { return from_own_rules(record, library, Disputes::Block) };
    // Either may be the slip.
    let doubts = record.faces.iter().filter_map(|face| forge::keyword_not_printed(face, library));
    printed.doubts.extend(doubts.map(|word| Blocker::new("a keyword that the `Oracle:` line lacks").detail(word)));
    // The text is the card. Forge's script can only approximate it, and ours can only approximate Forge's.
    let mut printed = from_own_rules(&printed, library, Disputes::Block)?;
    let scripted = from_own_rules(record, library, Disputes::Pass)?;
    match (&printed.script.card, &scripted.script.card) {
        (Some(_), Some(_)) => printed.notes.extend(disagreement(&printed.script, &scripted.script, Kept::Text)),
        (Some(_), None) => {
            printed.notes.extend(scripted.blockers.iter().map(|blocker| fallback("its Oracle line", blocker)));
        }
        (None, Some(_)) => {
            let lines = lines_not_in(&scripted.script.text, &printed.script.text);
            let message = format!("its script, which cannot be held against its Oracle line, says `{lines}`");
            printed.notes.push(Note::new(NoteKind::SetAside, message));
        }
        (None, None) => {}
    }
    Ok(printed)
}

/// The record with its `Oracle:` lines for rules, if every face has one.
pub fn oracle_lines(record: &Record) -> Option<Record> {
    let printed = |face: &Face| {
        let Rules::Forge(lines) = &face.rules else { return None };
        let text = lines.iter().find_map(|line| line.strip_prefix("Oracle:"))?.replace("\\n", "\n");
        let cost = Mana::from_forge(&face.cost).ok()?.map(|mana| mana.braced()).unwrap_or_default();
        // An empty line is right for a vanilla face, but says nothing for one with a script.
        let is_vanilla = || {
            !lines.iter().any(|line| ["K:", "A:", "T:", "S:", "R:", "Text:"].iter().any(|key| line.starts_with(key)))
        };
        (!text.trim().is_empty() || is_vanilla()).then(|| Face { cost, rules: Rules::Printed(text), ..face.clone() })
    };
    Some(Record { faces: record.faces.iter().map(printed).collect::<Option<_>>()?, ..record.clone() })
}

fn from_own_rules(record: &Record, library: &Library, disputes: Disputes) -> Attempt<Written> {
    if record.faces.len() > 2 {
        return Err(Blocker::new("it has more than two faces"));
    }
    let mut headers = record.faces.iter().map(Header::read).collect::<Result<Vec<_>, _>>().map_err(Blocker::new)?;
    headers.iter_mut().for_each(|header| header.keep_subtypes(|subtype| library.has_subtype(subtype)));
    let read = |(face, header): (&Face, &Header)| match &face.rules {
        Rules::Printed(text) => Some(printed_pieces(text, face, header, record, library)),
        _ => None,
    };
    let fits_layout = (record.layout == Layout::Normal) == (record.faces.len() == 1);
    let set_apart = |face: &Face| prepared(face, library).map_or(&[][..], |it| &it.passages).to_vec();
    let is_sound = record.faces.iter().all(|face| set_apart(face).is_empty())
        && fits_layout
        && record.doubts.is_empty()
        && headers.iter().all(|header| header.problems.is_empty());
    let mut readings: Option<Vec<Vec<Piece>>> = record.faces.iter().zip(&headers).map(read).collect();
    if let Some(whole) = readings.take_if(|faces| is_sound && is_wholly_read(faces))
        && let Ok(script) = printed::assemble(record.layout, &headers, whole, library)
    {
        let notes = headers.iter().flat_map(|header| header.notes.clone()).collect();
        return Ok(Written { script, group: headers[0].group(), blockers: Vec::new(), notes });
    }

    let mut readings = readings.into_iter().flatten();
    let mut draft = Draft { layout: record.layout, headers: headers.clone(), passages: Vec::new(), disputes, library };
    for (index, (face, header)) in record.faces.iter().zip(&headers).enumerate() {
        let problems = header.problems.iter().map(|blocker| Passage::blocked(&blocker.to_string(), blocker.clone()));
        let passages = match readings.next().or_else(|| read((face, header))) {
            Some(pieces) => pieces.into_iter().map(Passage::printed).chain(set_apart(face)).collect(),
            None => scripted_passages(face, &Cutter { header, library }),
        };
        draft.passages.extend(problems.chain(passages).map(|passage| (index, passage)));
    }
    if !fits_layout {
        draft.doubt(Blocker::new("a layout that does not fit its number of faces"));
    }
    record.doubts.iter().for_each(|doubt| draft.doubt(doubt.clone()));
    let front = &record.faces[0];
    gaps::known(&front.name, &front.rules).into_iter().for_each(|gap| draft.doubt(gap));

    let may_lack_abilities = record.faces.len() == 1 && !matches!(front.rules, Rules::Printed(_));
    let written = write_with_fitting_subtypes(&mut draft)?;
    if may_lack_abilities
        && written.script.card.is_some()
        && let Some(gap) = gaps::seen(&headers[0], &written.script.text)
    {
        draft.doubt(gap);
        return draft.write();
    }
    Ok(written)
}

fn prepared<'a>(face: &Face, library: &'a Library) -> Option<&'a Prepared> {
    let Rules::Printed(text) = &face.rules else { return None };
    library.prepared.get(&(face.name.clone(), text.clone()))
}

fn printed_pieces(text: &str, face: &Face, header: &Header, record: &Record, library: &Library) -> Vec<Piece> {
    let Some(Prepared { lines, .. }) = prepared(face, library) else { return pieces(text, header, record, library) };
    let text = lines.iter().map(|(line, _)| line.as_str()).collect::<Vec<_>>().join("\n");
    let mut pieces = pieces(&text, header, record, library);
    // A `Todo:` line has the card's own words.
    let original = |line| lines.iter().find(|(read, _)| read.trim() == line).map_or(line, |(_, own)| own.as_str());
    let originals: Vec<String> =
        pieces.iter().map(|it| it.text.lines().map(original).collect::<Vec<_>>().join("\n")).collect();
    pieces.iter_mut().zip(originals).for_each(|(piece, text)| piece.text = text);
    pieces
}

fn pieces(text: &str, header: &Header, record: &Record, library: &Library) -> Vec<Piece> {
    let is_official = record.is_official;
    let read = |text: &str| match record.is_a_design {
        true => library.designed_paragraphs(&header.name, &header.type_line(), text),
        false => library.paragraphs(&header.name, &header.type_line(), text),
    };

    let pieces = read(text);
    let has_new_reminder =
        |piece: &&Piece| is_official && piece.reading.as_ref().is_err_and(|it| it.obstacle == Obstacle::Brackets);
    let lines: Vec<&str> = pieces.iter().filter(has_new_reminder).flat_map(|piece| piece.text.lines()).collect();

    let is_plain = |line: &str| lines.contains(&line.trim());
    // A line is read without its flavor word only if any reminder of it is known, since that may be of a new keyword.
    let is_refused = |line: &str| {
        let is_unread = |piece: &&Piece| piece.reading.as_ref().is_err_and(|it| it.obstacle == Obstacle::Wording);
        (is_official || record.is_released)
            && pieces.iter().filter(is_unread).any(|piece| piece.text.lines().any(|it| it == line.trim()))
    };
    let plain = |line: &str| match is_plain(line) {
        true => Some(without_reminders(line)),
        false => {
            without_flavor_word(line, |word| library.has_keyword(&word.to_lowercase())).filter(|_| is_refused(line))
        }
    };
    if text.lines().all(|line| plain(line).is_none()) {
        return pieces;
    }
    read(&text.lines().map(|line| plain(line).unwrap_or_else(|| line.into())).collect::<Vec<_>>().join("\n"))
}

fn is_wholly_read(faces: &[Vec<Piece>]) -> bool {
    faces.iter().flatten().enumerate().all(|(index, piece)| index < MAX_PASSAGES && piece.reading.is_ok())
}

/// Subtypes that don't go with the card's types leave it a card all the same.
fn write_with_fitting_subtypes(draft: &mut Draft) -> Attempt<Written> {
    draft.write().or_else(|blocker| {
        let lines = draft.headers.iter().map(Header::type_line).collect::<Vec<_>>().join(" // ");
        draft.headers.iter_mut().for_each(|header| header.subtypes.clear());
        draft.doubt(Blocker { detail: lines, ..blocker.clone() });
        draft.write().map_err(|_| blocker)
    })
}

fn scripted_passages(face: &Face, cutter: &Cutter) -> Vec<Passage> {
    let (lines, text, trust) = match &face.rules {
        Rules::Printed(_) => return Vec::new(),
        Rules::Legacy { text, lines } => {
            let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
            let host = Host::new(&face.name, &face.types, &lines, cutter.library);
            (lines.iter().filter_map(|line| legacy::translate(line, &host)).collect(), text.clone(), Trust::Text)
        }
        Rules::Forge(source) => {
            let forge::Translation { lines, text } = forge::translate(face, source, cutter.library);
            (lines, text, Trust::Script)
        }
    };
    let (text, remarks) = gaps::split_remarks(&text);
    let remarks = remarks.into_iter().map(|remark| Passage::blocked(&remark.detail.clone(), remark));
    remarks.chain(cutter.scripted(lines, &text, trust)).collect()
}
