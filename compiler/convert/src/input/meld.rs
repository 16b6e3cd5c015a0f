//! Meld cards (712.4). Sources list the melded permanent as a card of its own, and a script has it as a second face.

use crate::record::{Entry, Face, Layout, Record, Rules};

const MELDS_INTO: &str = "meld them into ";

/// The rest of the text of a card that melds, from the name of what it melds into.
fn result_in(face: &Face) -> Option<&str> {
    let Rules::Printed(text) = &face.rules else { return None };
    Some(text.split_once(MELDS_INTO)?.1)
}

/// Gives each card that has a meld ability the face that it names, if that is among the entries.
pub fn join(entries: &mut [Entry]) {
    for at in 0..entries.len() {
        let Ok(Record { faces, .. }) = &entries[at] else { continue };
        let Some(rest) = faces.first().filter(|_| faces.len() == 1).and_then(result_in) else { continue };
        let is_named = |face: &&Face| rest.strip_prefix(face.name.as_str()).is_some_and(|after| after.starts_with('.'));
        let result = entries.iter().flatten().flat_map(|record| &record.faces).find(is_named).cloned();
        if let (Some(result), Ok(record)) = (result, &mut entries[at]) {
            record.faces.push(result);
            record.layout = Layout::Meld;
        }
    }
}
