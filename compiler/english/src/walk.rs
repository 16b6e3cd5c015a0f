//! Visits the parts of statements. It goes into delayed triggers and shields, but not into granted abilities, whose
//! words are their own.

use cardwright_grammar::ast::*;

pub type OnTerm<'a> = dyn FnMut(&mut Term) + 'a;

/// The steps indented under a statement; for a delayed trigger or a shield, none.
pub fn inner_steps(statement: &mut Statement) -> Option<&mut Vec<Statement>> {
    match statement.under_mut() {
        Under::Steps(steps) => Some(steps),
        _ => None,
    }
}

/// The fields of the blocks that a statement establishes.
pub fn established(statement: &mut Statement) -> impl Iterator<Item = &mut Vec<Field>> {
    let members = match &mut statement.kind {
        StatementKind::Establish { members, .. } => &mut members[..],
        _ => &mut [],
    };
    members.iter_mut().filter_map(|member| match member {
        Member::Ability(ability) => Some(&mut ability.fields),
        _ => None,
    })
}

pub fn field_statement(field: &mut Field) -> Option<&mut Statement> {
    match &mut field.kind {
        FieldKind::Resolve(statement) | FieldKind::Instead(statement) | FieldKind::Effect(statement) => Some(statement),
        _ => None,
    }
}

/// Visits each statement, and then those inside it.
pub fn statements(steps: &mut [Statement], visit: &mut dyn FnMut(&mut Statement)) {
    for step in steps {
        visit(step);
        if let StatementKind::ChooseOne { branches, .. } = &mut step.kind {
            branches.iter_mut().for_each(|branch| statements(branch, visit));
        }
        inner_steps(step).into_iter().for_each(|inner| statements(inner, visit));
        for inner in established(step).flatten().filter_map(field_statement) {
            statements(std::slice::from_mut(inner), visit);
        }
    }
}

pub fn sentences(steps: &mut [Statement], visit: &mut dyn FnMut(&mut Sentence)) {
    statements(steps, &mut |statement| {
        if let StatementKind::Sentence(sentence) = &mut statement.kind {
            visit(sentence);
        }
    });
}

/// Visits every term, at any depth, after the terms inside it.
pub fn terms(steps: &mut [Statement], visit: &mut OnTerm) {
    statements(steps, &mut |statement| match &mut statement.kind {
        StatementKind::Sentence(sentence) => {
            clause_terms(&mut sentence.clause, visit);
            if let Some(Guard::If(test) | Guard::Unless(test) | Guard::While(test)) = &mut sentence.guard {
                condition_terms(test, visit);
            }
            sentence.bindings.iter_mut().for_each(|(_, amount)| term(amount, visit));
        }
        StatementKind::If { condition, .. } | StatementKind::RepeatWhile { condition, .. } => {
            condition_terms(condition, visit);
        }
        StatementKind::ForEach { over: only, .. }
        | StatementKind::May { who: only, .. }
        | StatementKind::Repeat { times: only, .. }
        | StatementKind::ChooseOne { who: only, .. } => term(only, visit),
        StatementKind::Establish { limits, lasting, .. } => {
            limits.iter_mut().filter_map(|limit| limit.object.as_mut()).for_each(|object| term(object, visit));
            lasting.iter_mut().for_each(|test| condition_terms(test, visit));
            for field in established(statement).flatten() {
                heading_terms(&mut field.kind, visit);
            }
        }
        StatementKind::Otherwise(_) | StatementKind::AtOnce(_) | StatementKind::AsEnters(_) | StatementKind::Error => {}
    });
}

/// The terms of a field that is not a statement.
pub fn heading_terms(field: &mut FieldKind, visit: &mut OnTerm) {
    match field {
        FieldKind::If(test) | FieldKind::Trigger(test) => condition_terms(test, visit),
        FieldKind::Event(event) => clause_terms(event, visit),
        FieldKind::Target { what, .. } => term(what, visit),
        FieldKind::Only(limits) => {
            limits.iter_mut().filter_map(|limit| limit.object.as_mut()).for_each(|time| term(time, visit))
        }
        FieldKind::Cost(costs) => costs.iter_mut().for_each(|cost| cost_terms(cost, visit)),
        _ => {}
    }
}

fn cost_terms(cost: &mut Cost, visit: &mut OnTerm) {
    match &mut cost.kind {
        CostKind::Term(only) => term(only, visit),
        CostKind::Action(action) => clause_terms(action, visit),
    }
}

pub fn condition_terms(condition: &mut Condition, visit: &mut OnTerm) {
    match condition {
        Condition::Clause(clause) => clause_terms(clause, visit),
        Condition::Joined(_, parts) => parts.iter_mut().for_each(|part| condition_terms(part, visit)),
        Condition::Not(inner) => condition_terms(inner, visit),
    }
}

pub fn clause_terms(clause: &mut Clause, visit: &mut OnTerm) {
    clause.subject.iter_mut().for_each(|subject| term(subject, visit));
    for phrase in &mut clause.phrases {
        phrase_children(phrase, &mut |child| term(child, visit));
    }
}

pub fn term(whole: &mut Term, visit: &mut OnTerm) {
    children(whole, &mut |child| term(child, visit));
    visit(whole);
}

fn phrase_children(phrase: &mut VerbPhrase, visit: &mut OnTerm) {
    let arguments = phrase.arguments.iter_mut().filter_map(|argument| argument.object.as_mut());
    phrase.object.iter_mut().chain(arguments).for_each(visit);
}

fn clause_children(clause: &mut Clause, visit: &mut OnTerm) {
    clause.subject.iter_mut().for_each(&mut *visit);
    clause.phrases.iter_mut().for_each(|phrase| phrase_children(phrase, visit));
}

fn condition_children(condition: &mut Condition, visit: &mut OnTerm) {
    match condition {
        Condition::Clause(clause) => clause_children(clause, visit),
        Condition::Joined(_, parts) => parts.iter_mut().for_each(|part| condition_children(part, visit)),
        Condition::Not(inner) => condition_children(inner, visit),
    }
}

fn cost_children(costs: &mut [Cost], visit: &mut OnTerm) {
    for cost in costs {
        match &mut cost.kind {
            CostKind::Term(only) => visit(only),
            CostKind::Action(action) => clause_children(action, visit),
        }
    }
}

pub fn quantity_child(quantity: &mut Quantity) -> Option<&mut Term> {
    match quantity {
        Quantity::Exactly(term)
        | Quantity::UpTo(term)
        | Quantity::AtMost(term)
        | Quantity::OrLess(term)
        | Quantity::OrMore(term)
        | Quantity::MoreThan(term)
        | Quantity::FewerThan(term) => Some(term),
        Quantity::Between(..) | Quantity::AnyNumber => None,
    }
}

pub fn descriptor_children(descriptor: &mut Descriptor, visit: &mut OnTerm) {
    match descriptor {
        Descriptor::Group(inner) => visit(inner),
        Descriptor::Non(inner) => descriptor_children(inner, visit),
        Descriptor::Joined(_, parts) => parts.iter_mut().for_each(|part| descriptor_children(part, visit)),
        Descriptor::Word { .. } | Descriptor::Size(_) => {}
    }
}

pub fn modifier_children(modifier: &mut Modifier, visit: &mut OnTerm) {
    match modifier {
        Modifier::Link { object, .. } => visit(object),
        Modifier::Measure(quantity) => quantity_child(quantity).into_iter().for_each(visit),
        Modifier::Relative { subject, .. } => visit(subject),
        Modifier::That(phrase) => phrase_children(phrase, visit),
    }
}

/// Visits the terms directly inside a term, in the order of their words.
pub fn children(whole: &mut Term, visit: &mut OnTerm) {
    match &mut whole.kind {
        TermKind::Noun(noun) => {
            match &mut noun.determiner {
                Some(Determiner::Possessive(inner) | Determiner::Edge(_, Some(inner))) => visit(inner),
                Some(Determiner::Count(quantity)) => quantity_child(quantity).into_iter().for_each(&mut *visit),
                _ => {}
            }
            noun.words.iter_mut().for_each(|word| descriptor_children(word, visit));
            noun.modifiers.iter_mut().for_each(|modifier| modifier_children(modifier, visit));
        }
        TermKind::Quantity(quantity) => quantity_child(quantity).into_iter().for_each(visit),
        TermKind::Keywords(_, keywords) => {
            keywords.iter_mut().for_each(|each| cost_children(&mut each.arguments, visit))
        }
        TermKind::Joined(_, terms) => terms.iter_mut().for_each(visit),
        TermKind::Arithmetic(_, left, right) => {
            visit(left);
            visit(right);
        }
        TermKind::Twice(inner) | TermKind::Half { of: inner, .. } => visit(inner),
        TermKind::Clause(condition) => condition_children(condition, visit),
        TermKind::Costs(costs) => cost_children(costs, visit),
        TermKind::Pronoun(_)
        | TermKind::Name(_)
        | TermKind::Number(_)
        | TermKind::Variable(_)
        | TermKind::Mana(_)
        | TermKind::Loyalty(_)
        | TermKind::Text(_) => {}
    }
}

/// Whether any term in the steps passes the test.
pub fn any_term(steps: &mut [Statement], test: impl Fn(&Term) -> bool) -> bool {
    let mut found = false;
    terms(steps, &mut |term| found |= test(term));
    found
}

/// Whether the term itself is the variable, or has it in a size or in mana.
pub fn uses_variable(term: &Term, letter: char) -> bool {
    let in_size = |word: &Descriptor| matches!(word, Descriptor::Size(size) if size.text.contains(letter));
    match &term.kind {
        TermKind::Variable(variable) => *variable == letter,
        TermKind::Noun(noun) => noun.words.iter().any(in_size),
        TermKind::Mana(mana) => mana.symbols.iter().any(|symbol| symbol.text.starts_with(letter)),
        _ => false,
    }
}
