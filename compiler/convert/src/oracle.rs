//! `--oracle`: taking a card's rules from Oracle data in place of its record's.

use std::collections::HashMap;

use cardwright_driver::same_effects;
use cardwright_files::name_key;

use crate::blocker::Attempt;
use crate::draft::{Written, lines_not_in};
use crate::gist::Gist;
use crate::header::Header;
use crate::library::{Compiled, Library};
use crate::overlap::Words;
use crate::record::{Entry, Record, Rules};
use crate::report::{Note, NoteKind};
use crate::translate::translate;

#[derive(Debug)]
pub struct Oracle(HashMap<String, Record>);

impl Oracle {
    pub fn new(entries: Vec<Entry>) -> Self {
        let mut cards = HashMap::new();
        for record in entries.into_iter().flatten() {
            cards.entry(name_key(&record.name())).or_insert(record);
        }
        Self(cards)
    }

    pub fn find(&self, record: &Record) -> Option<&Record> {
        self.0.get(&name_key(&record.name()))
    }

    pub fn translate(&self, record: &Record, library: &Library) -> Attempt<Written> {
        let own = translate(record, library);
        let Some(official) = self.find(record) else {
            let note = Note::new(NoteKind::NotInOracle, "not in the Oracle data, so read from its record");
            return own.map(|own| Written { notes: [own.notes, vec![note]].concat(), ..own });
        };
        let mut written = translate(official, library)?;
        let mut differences = field_differences(record, official);
        match (own, &written.script.card) {
            (Ok(own), None)
                if own.script.card.is_some() && differences.is_empty() && says_no_more(official, &own.script.text) =>
            {
                let note =
                    Note::new(NoteKind::SetAside, "read from its record, which has every word of the Oracle text");
                return Ok(Written { notes: [own.notes, vec![note]].concat(), ..own });
            }
            (Ok(Written { script: Compiled { card: Some(card), text }, .. }), Some(official))
                if !same_rules(&text, &written.script.text) && !same_effects(&card, official) =>
            {
                let (own, official) = (rules(&text), rules(&written.script.text));
                let (extra, missing) = (lines_not_in(&own, &official), lines_not_in(&official, &own));
                differences.extend((extra != missing).then(|| format!("rules `{extra}`, not `{missing}`")));
            }
            (Ok(own), _) => differences.extend(
                own.blockers.iter().filter(|blocker| crate::gaps::is_gap(blocker)).map(|_| "fewer abilities".into()),
            ),
            (Err(_), _) => {}
        }
        if !differences.is_empty() {
            let message = format!("the record differs from Oracle: it has {}", differences.join("; "));
            written.notes.push(Note::new(NoteKind::DiffersFromOracle, message));
        }
        Ok(written)
    }
}

/// A script without its first lines.
fn rules(script: &str) -> String {
    script.lines().skip(3).filter(|line| !crate::header::is_size(line)).collect::<Vec<_>>().join("\n")
}

fn same_rules(one: &str, other: &str) -> bool {
    one == other || Gist::of(&rules(one)).differences(&Gist::of(&rules(other))).is_empty()
}

fn field_differences(record: &Record, official: &Record) -> Vec<String> {
    let (Ok(own), Ok(official)) = (Header::read(&record.faces[0]), Header::read(&official.faces[0])) else {
        return Vec::new();
    };
    let fields = |header: &Header| {
        [("cost", header.cost_line()), ("types", header.type_line()), ("size", header.size.clone().unwrap_or_default())]
    };
    let sorted = |value: &str| value.split(' ').map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
    let differs = |own: &str, official: &str| own.len() != official.len() || sorted(own) != sorted(official);
    let pairs =
        fields(&own).into_iter().zip(fields(&official)).filter(|((_, own), (_, official))| differs(own, official));
    pairs.map(|((field, own), (_, official))| format!("{field} `{own}`, not `{official}`")).collect()
}

/// Whether a script accounts for every word of a card's Oracle text.
fn says_no_more(official: &Record, script: &str) -> bool {
    let [face] = &official.faces[..] else { return false };
    let Rules::Printed(text) = &face.rules else { return false };
    let (text, script) = (Words::of_text(text, &face.name, |_| false), Words::of_script(script));
    text.beyond(&script).next().is_none()
}
