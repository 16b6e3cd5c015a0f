//! Prints cards, definitions, blocks and statements, a line at a time.

use cardwright_grammar::ast::*;

use super::{Printer, capitalized};
use crate::structure::PARAMETER_KINDS;

impl Printer {
    fn begin(&mut self, label: &str) {
        let bullet = std::mem::take(&mut self.bullet);
        self.text.extend(std::iter::repeat_n(' ', self.indent - 2 * usize::from(bullet)));
        self.text.push_str(if bullet { "- " } else { "" });
        self.text.push_str(label);
    }

    fn line(&mut self, label: &str, write: impl FnOnce(&mut Self)) {
        self.begin(label);
        write(self);
        self.text.push('\n');
    }

    /// A line of free text, which must stay one line.
    fn text_line(&mut self, label: &str, text: &Word) {
        let words = text.text.split(|character: char| character.is_whitespace() || character.is_control());
        self.line(label, |printer| {
            for word in words.filter(|word| !word.is_empty()) {
                printer.text.extend((!printer.text.is_empty() && !printer.text.ends_with('\n')).then_some(' '));
                printer.text.push_str(word);
            }
        });
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.indent += 2;
        write(self);
        self.indent -= 2;
    }

    fn bulleted(&mut self, write: impl FnOnce(&mut Self)) {
        self.bullet = true;
        self.indented(write);
        self.bullet = false;
    }

    fn words(&mut self, words: &[Word]) {
        words.iter().for_each(|word| self.word(word.as_str()));
    }

    pub(super) fn file(&mut self, file: &File) {
        let mut after_comment = true;
        for item in &file.items {
            self.text.push_str(if after_comment { "" } else { "\n" });
            after_comment = matches!(item, Item::Comment(_));
            match item {
                Item::Card(card) => self.card(card),
                Item::Definition(definition) => self.definition(definition),
                Item::Comment(text) => self.text_line("#", text),
            }
        }
    }

    pub(super) fn card(&mut self, card: &Card) {
        for (index, face) in card.faces.iter().enumerate() {
            self.text_line(if index == 0 { "" } else { "//" }, &face.name);
            self.cost_line(face);
            self.face_from_types(face);
        }
    }

    fn cost_line(&mut self, face: &Face) {
        self.line("", |printer| match &face.cost {
            Some(cost) if cost.symbols.is_empty() => printer.word("0"),
            Some(cost) => printer.words(&cost.symbols),
            None => printer.word("no cost"),
        });
    }

    fn face_from_types(&mut self, face: &Face) {
        self.line("", |printer| printer.words(&face.types));
        face.size.iter().for_each(|size| self.text_line("", size));
        self.is_planeswalker = face.types.iter().any(|word| word.text == "Planeswalker");
        self.members(&face.members);
        self.is_planeswalker = false;
    }

    pub(super) fn definition(&mut self, definition: &Definition) {
        let listed = |names: &[Word]| names.iter().map(Word::as_str).collect::<Vec<_>>().join(", ");
        match &definition.kind {
            DefinitionKind::Keyword { name, parameters, reminder, members } => {
                self.heading("Define Keyword:", name.as_str(), parameters, reminder.as_ref());
                self.members(members);
            }
            DefinitionKind::Action { name, third_person, parameters, reminder, todos, steps } => {
                let forms: Vec<Word> = std::iter::once(name).chain(third_person).cloned().collect();
                self.heading("Define Action:", &listed(&forms), parameters, reminder.as_ref());
                todos.iter().for_each(|todo| self.text_line("Todo:", todo));
                steps.iter().for_each(|step| self.labelled_statement("Resolve:", step));
            }
            DefinitionKind::Token(face) => {
                self.text_line("Define Token:", &face.name);
                if face.cost.is_some() {
                    self.cost_line(face);
                }
                self.face_from_types(face);
            }
            DefinitionKind::Adjective { name, reminder, todos, means } => {
                self.heading("Define Adjective:", name.as_str(), &[], reminder.as_ref());
                todos.iter().for_each(|todo| self.text_line("Todo:", todo));
                means.iter().for_each(|means| self.line("Means:", |printer| printer.term(means)));
            }
            DefinitionKind::Subtypes { card_type, names } => {
                self.heading(&format!("Define {} Types:", card_type.text), &listed(names), &[], None);
            }
            DefinitionKind::Counters(names) => self.heading("Define Counters:", &listed(names), &[], None),
        }
    }

    fn heading(&mut self, label: &str, names: &str, parameters: &[Parameter], reminder: Option<&Word>) {
        let written = parameters.iter().flat_map(|parameter| {
            let kind = PARAMETER_KINDS.iter().find(|(_, kind)| *kind == parameter.kind);
            let default = parameter.default.map(|it| format!(" or {it}")).unwrap_or_default();
            kind.map(|(kind, _)| format!("{}: {kind}{default}", parameter.name.text))
        });
        self.line(label, |printer| {
            printer.word(names);
            if !parameters.is_empty() {
                printer.word(&format!("({})", written.collect::<Vec<_>>().join(", ")));
            }
        });
        reminder.iter().for_each(|reminder| self.text_line("Reminder:", reminder));
    }

    fn members(&mut self, members: &[Member]) {
        members.iter().for_each(|member| self.member(member));
    }

    pub(super) fn member(&mut self, member: &Member) {
        match member {
            Member::Keywords(keywords) => {
                let listed: Vec<String> = keywords.iter().map(super::keyword).collect();
                self.line(&capitalized(&listed.join(", ")), |_| ());
            }
            Member::Ability(ability) => self.ability(ability),
            Member::Loyalty(loyalty) => self.text_line("Loyalty:", loyalty),
            Member::Defense(defense) => self.text_line("Defense:", defense),
            Member::Prototype(cost, size) => {
                let symbols: Vec<&str> = cost.symbols.iter().map(Word::as_str).collect();
                self.line(&format!("Prototype: {}, {}", symbols.join(" "), size.text), |_| ());
            }
            Member::Color(colors) => self.line("Color:", |printer| printer.words(colors)),
            Member::Layout(layout) => self.text_line("Layout:", layout),
            // A file's name can have two spaces in a row.
            Member::Printing(Detail::Art, path) => {
                self.line(&format!("Art: {}", path.text.replace(char::is_control, " ")), |_| ())
            }
            Member::Printing(detail, words) => self.text_line(&format!("{}:", detail.label()), words),
            Member::Text(text) => self.text_line("Text:", text),
            Member::Todo(text) => self.text_line("Todo:", text),
            Member::Error(_) => self.unreadable(),
        }
    }

    /// A line that was not read must not vanish.
    fn unreadable(&mut self) {
        self.line("Todo: a line that could not be read", |_| ());
    }

    fn ability(&mut self, ability: &Ability) {
        self.line(ability.kind.heading(), |printer| printer.costs(ability.kind.costs()));
        ability.fields.iter().for_each(|field| self.field(field));
    }

    pub(super) fn field(&mut self, field: &Field) {
        match &field.kind {
            FieldKind::Text(text) => self.text_line("Text:", text),
            FieldKind::Todo(text) => self.text_line("Todo:", text),
            FieldKind::If(condition) => self.line("If:", |printer| printer.condition(condition)),
            FieldKind::Zone(zone) => self.line("Zone:", |printer| printer.term(zone)),
            FieldKind::Cost(costs) if self.is_planeswalker && costs.first() == Some(&Term::from(0).into()) => {
                self.line("Cost:", |printer| printer.word(&super::costs(costs).replacen('0', "{0}", 1)))
            }
            FieldKind::Cost(costs) => self.line("Cost:", |printer| printer.costs(costs)),
            FieldKind::Only(arguments) => self.line("Only:", |printer| printer.arguments(arguments)),
            FieldKind::How(arguments) => self.line("How:", |printer| printer.arguments(arguments)),
            FieldKind::Target { what, name } => self.line("Target:", |printer| {
                printer.term(what);
                printer.name(name.as_ref());
            }),
            FieldKind::Choose(count) => self.line("Choose:", |printer| printer.term(count)),
            FieldKind::Mode(fields) => self.bulleted(|printer| fields.iter().for_each(|field| printer.field(field))),
            FieldKind::Trigger(condition) => self.line("Trigger:", |printer| printer.condition(condition)),
            FieldKind::Event(clause) => self.line("Event:", |printer| printer.clause(clause)),
            FieldKind::Resolve(step) => self.labelled_statement("Resolve:", step),
            FieldKind::Effect(effect) => self.labelled_statement("Effect:", effect),
            FieldKind::Instead(step) => self.labelled_statement("Instead:", step),
            FieldKind::Error => self.unreadable(),
        }
    }

    fn labelled_statement(&mut self, label: &str, statement: &Statement) {
        self.begin(label);
        self.statement(statement, label == "Effect:");
    }

    /// Finishes a line that has been begun, and writes the lines under it.
    pub(super) fn statement(&mut self, statement: &Statement, is_static: bool) {
        match &statement.kind {
            StatementKind::Sentence(sentence) => self.sentence(sentence, is_static),
            StatementKind::If { condition, steps } => {
                self.word("if");
                self.condition(condition);
                self.body(Some(","), steps);
            }
            StatementKind::Otherwise(steps) => {
                self.word("otherwise");
                self.body(Some(""), steps);
            }
            StatementKind::ForEach { over, name, steps } => {
                self.for_each(over);
                self.term(over);
                self.name(name.as_ref());
                self.body(None, steps);
            }
            StatementKind::May { who, steps } => {
                self.term(who);
                self.word("may");
                self.body(None, steps);
            }
            StatementKind::Repeat { times, steps } => {
                self.word("repeat");
                self.term(times);
                self.word("times");
                self.body(None, steps);
            }
            StatementKind::RepeatWhile { condition, steps } => {
                self.word("repeat while");
                self.condition(condition);
                self.body(None, steps);
            }
            StatementKind::AtOnce(steps) => {
                self.word("at once");
                self.body(None, steps);
            }
            StatementKind::ChooseOne { who, branches } => {
                self.term(who);
                self.word(if who.is_pronoun("you") || who.is_pronoun("they") {
                    "choose one:\n"
                } else {
                    "chooses one:\n"
                });
                self.indented(|printer| branches.iter().for_each(|steps| printer.bulleted(|inner| inner.steps(steps))));
            }
            StatementKind::Establish { limits, lasting, members } => {
                self.arguments(limits);
                if let Some(condition) = lasting {
                    self.word("for as long as");
                    self.condition(condition);
                }
                self.text.push_str(":\n");
                self.indented(|printer| printer.members(members));
            }
            StatementKind::AsEnters(steps) => {
                self.word("as this enters");
                self.body(Some(","), steps);
            }
            StatementKind::Error => self.word("?\n"),
        }
    }

    /// Writes steps under a colon; or, if `inline` gives a separator, one plain step on the same line.
    fn body(&mut self, inline: Option<&str>, steps: &[Statement]) {
        match (inline, steps) {
            (Some(separator), [Statement { kind: StatementKind::Sentence(only), .. }])
                if only.members.is_empty() && only.guard.is_none() =>
            {
                self.text.push_str(separator);
                self.sentence(only, false);
            }
            _ => {
                self.text.push_str(":\n");
                self.indented(|printer| printer.steps(steps));
            }
        }
    }

    fn steps(&mut self, steps: &[Statement]) {
        steps.iter().for_each(|step| self.labelled_statement("", step));
    }

    fn sentence(&mut self, sentence: &Sentence, is_static: bool) {
        self.clause(&sentence.clause);
        self.name(sentence.name.as_ref());
        if let Some(guard) = &sentence.guard {
            let (word, condition) = match guard {
                Guard::If(condition) => ("if", condition),
                Guard::Unless(condition) => ("unless", condition),
                Guard::While(condition) => (if is_static { "as long as" } else { "for as long as" }, condition),
            };
            self.word(word);
            self.condition(condition);
        }
        for (letter, value) in &sentence.bindings {
            self.word(&format!("where {} is", letter.text));
            self.term(value);
        }
        if sentence.members.is_empty() {
            return self.text.push('\n');
        }
        let last = sentence.clause.phrases.last();
        if !last.is_some_and(|phrase| matches!(phrase.verb.as_str(), "have" | "gain") && phrase.object.is_none()) {
            self.word("with");
        }
        self.text.push_str(":\n");
        self.indented(|printer| printer.members(&sentence.members));
    }
}
