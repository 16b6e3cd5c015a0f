//! Writes the `Define` blocks, and keeps those that check.

use std::collections::BTreeSet;

use cardwright_files::terminal_safe;
use cardwright_ir::Types;
use rayon::prelude::*;

use super::Author;
use super::casting::Partial;
use super::gloss::THINGS;
use super::mechanic::{Mechanic, Standing};
use super::mention::{Kind, Slot, is_evergreen};
use super::template::with_parameters;
use super::words::has_form_of;
use crate::blocker::Blocker;
use crate::library::Library;
use crate::patterns::pattern;
use crate::record::{Face, Rules};

/// Gives each mechanic its standing, and returns the definitions. `text` is all the set's rules text.
pub fn write(mechanics: &mut [Mechanic], faces: &[(&Face, Author)], text: &str, library: &Library) -> String {
    // Reminders can use one another's words, and their own, so they are read with a stub for each.
    let unread = || Partial { script: String::new(), rest: Err(Blocker::new("not yet read")) };
    for mechanic in mechanics.iter_mut().filter(|it| it.standing == Standing::Defined) {
        if !mechanic.can_have_its_name(faces, &mechanic.block(&unread(), library), library) {
            mechanic.standing = Standing::SpelledOut;
        }
    }
    let mut bodies: Vec<Partial> = mechanics.iter().map(|_| unread()).collect();
    let draft = library.with(&blocks(mechanics, &bodies, library).concat());
    mechanics.par_iter_mut().zip(&mut bodies).for_each(|(mechanic, body)| {
        mechanic.settle(text, &draft);
        if mechanic.template.is_none() && mechanic.standing == Standing::Defined {
            mechanic.standing = Standing::SpelledOut;
        } else if mechanic.standing == Standing::Defined {
            *body = mechanic.body(&draft);
            if body.rest.is_err() {
                mechanic.give_up(&draft);
            }
        }
    });
    // Each round makes a stub of what does not check, empties a stub, or drops one.
    loop {
        let all = blocks(mechanics, &bodies, library);
        let extended = library.with(&all.concat());
        let faults: Vec<Option<(Blocker, bool)>> = all[1..].par_iter().map(|block| extended.fault(block)).collect();
        let has_own_fault = faults.iter().flatten().any(|(_, is_own)| *is_own);
        if faults.iter().all(Option::is_none) {
            return all.concat().trim_start().into();
        }
        for ((mechanic, body), fault) in mechanics.iter_mut().zip(&mut bodies).zip(faults) {
            let Some((blocker, _)) = fault.filter(|(_, is_own)| *is_own || !has_own_fault) else { continue };
            let script = std::mem::take(&mut body.script);
            mechanic.target = None;
            match mechanic.standing {
                Standing::Defined => {
                    body.rest = Err(blocker);
                    mechanic.give_up(&draft);
                }
                _ if script.is_empty() => mechanic.standing = Standing::SpelledOut,
                _ => {}
            }
        }
    }
}

/// The marks that the mechanics set, and then the text of each. All but empty ones begin with a blank line.
fn blocks(mechanics: &[Mechanic], bodies: &[Partial], library: &Library) -> Vec<String> {
    let is_described = |word: &String| mechanics.iter().any(|it| it.kind == Kind::Adjective && it.name == *word);
    let is_new = |word: &String| !library.is_rules_word(word) && !is_described(word);
    let marks: BTreeSet<String> = mechanics.iter().flat_map(Mechanic::marks).filter(is_new).collect();
    let marks = marks.into_iter().map(|mark| format!("\nDefine Adjective: {mark}\n")).collect();
    let block = |(mechanic, body): (&Mechanic, &Partial)| match mechanic.standing {
        Standing::Defined | Standing::Stub => mechanic.block(body, library),
        Standing::Handwritten | Standing::SpelledOut => String::new(),
    };
    [marks].into_iter().chain(mechanics.iter().zip(bodies).map(block)).collect()
}

impl Mechanic<'_> {
    fn give_up(&mut self, library: &Library) {
        // A real word that reads as it stands is hidden only by what is understood.
        let is_apart = !self.may_be_stub || self.kind == Kind::Prefix || self.is_real && self.model.is_read_without;
        self.standing =
            if is_apart || self.can_be_spelled_out(library) { Standing::SpelledOut } else { Standing::Stub };
    }

    fn marks(&self) -> Vec<String> {
        let set = self
            .reminders()
            .flat_map(|reminder| pattern!(r"\bbecomes? ([a-z]{4,})(?:[.,]| and| until)").captures_iter(reminder));
        match self.kind {
            Kind::Counter => vec![self.mark.clone()],
            Kind::State => vec![self.mark.clone(), self.name.clone()],
            _ => set.map(|found| found[1].to_owned()).collect(),
        }
    }

    /// Its `Define` block, after those of any subtypes that it needs.
    fn block(&self, body: &Partial, library: &Library) -> String {
        let reminder = with_parameters(self.template.as_ref().unwrap_or(&self.model.reminder));
        let reminder = terminal_safe(&reminder.replace("CARDNAME", "this").replace('\n', " ")).into_owned();
        let todo = body
            .rest
            .as_ref()
            .err()
            .map(|blocker| format!("Todo: in its reminder, {}\n", terminal_safe(&blocker.to_string())));
        let (name, todo, script) = (self.defined_name(), todo.unwrap_or_default(), &body.script);
        let parameter = |slot: Slot| match slot {
            Slot::Number if self.has_default => "N: number or 1".into(),
            Slot::Number => "N: number".into(),
            Slot::Quality => "kind: description".into(),
            Slot::Cost => "price: cost".into(),
            Slot::Things => format!("{THINGS}: things"),
        };
        let mut slots = self.model.usage.slots();
        slots.extend((slots.is_empty() && self.target.is_some()).then_some(Slot::Things));
        let parameters = slots.into_iter().map(parameter).collect::<Vec<_>>().join(", ");
        let parameters = if parameters.is_empty() { parameters } else { format!(" ({parameters})") };
        let define = |what: &str, script: &str| {
            format!("\nDefine {what}: {name}{parameters}\nReminder: {reminder}\n{todo}{script}")
        };
        match self.kind {
            Kind::Keyword | Kind::Counter | Kind::State => define("Keyword", script),
            Kind::Prefix => define("Keyword", ""),
            Kind::Action => define("Action", script),
            Kind::Adjective => define("Adjective", script),
            Kind::Phrase => String::new(),
            Kind::Token => {
                let is_free = !library.has_subtype(&name) && !name.contains(' ');
                let plain = format!("Artifact {}\n", if is_free { &name } else { "" }).replace(" \n", "\n");
                let script = if script.is_empty() { &plain } else { script };
                let subtypes = declarations(script.lines().next().unwrap_or_default(), library);
                format!("{subtypes}\n# {reminder}\nDefine Token: {name}\n{script}{todo}")
            }
        }
    }

    /// Whether a definition can have its name, and change the meaning of no card that means another word by it.
    fn can_have_its_name(&self, faces: &[(&Face, Author)], stub: &str, library: &Library) -> bool {
        let is_word = pattern!(r"^[A-Za-z][A-Za-z' -]+$").is_match(&self.name);
        match self.kind {
            Kind::Phrase => false,
            _ if self.is_real => self.can_hide(faces, library, &library.with(stub)),
            Kind::Keyword | Kind::Prefix | Kind::Action => is_word && library.is_free(&self.name),
            _ => is_word,
        }
    }

    /// `before` and `after` are the library without it and with it.
    fn can_hide(&self, faces: &[(&Face, Author)], before: &Library, after: &Library) -> bool {
        let mentions = |text: &str| has_form_of(text, &self.name);
        let keeps_its_meaning = |face: &Face, line: &str| {
            // A mode is read as a spell.
            let (types, line) = line.strip_prefix('•').map_or((&*face.types, line), |mode| ("Sorcery", mode));
            let Ok(script) = before.english(&face.name, types, line) else { return true };
            let follows = !is_evergreen(&self.name) && !line.contains('(') && mentions(line);
            !mentions(&script) || follows && after.english(&face.name, types, line).is_ok()
        };
        let suits = |(face, _): &(&Face, Author)| match &face.rules {
            Rules::Printed(text) => text.lines().all(|line| keeps_its_meaning(face, line)),
            _ => !mentions(&face.to_string()),
        };
        // Any script may need a verb of the language itself.
        let is_built_in = before.is_verb(&self.name) && !before.has_action(&self.name);
        let is_circular = self.kind == Kind::Action && mentions(&self.model.reminder);
        self.may_be_stub && !is_built_in && !is_circular && faces.iter().all(suits)
    }
}

/// The `Define` lines for the new subtypes of a token's type line.
fn declarations(type_line: &str, library: &Library) -> String {
    let card_type = ["Creature", "Artifact", "Enchantment", "Land"].into_iter().find(|word| type_line.contains(word));
    let is_new =
        |word: &&str| !library.has_subtype(word) && !Types::all().words().any(|it| it.eq_ignore_ascii_case(word));
    let new: Vec<&str> = type_line.split(' ').filter(is_new).collect();
    card_type
        .filter(|_| !new.is_empty())
        .map_or(String::new(), |it| format!("\nDefine {it} Types: {}\n", new.join(", ")))
}
