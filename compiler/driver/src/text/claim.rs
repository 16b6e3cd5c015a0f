//! `Text:` lines, and the part of the script that each describes.

use cardwright_dsl::ast::*;
use cardwright_dsl::{chapter_of, print};

/// What some `Text:` lines say, and about what.
pub struct Claim<'a> {
    pub text: String,
    /// Of the first line's words.
    pub span: Span,
    pub subject: Subject<'a>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Face(&'a [Member]),
    Block(&'a Ability),
    /// A block that is given to another object, or to a token.
    Granted(&'a Ability),
    /// A delayed trigger or a shield.
    Established(&'a Ability),
    /// All that is given to another object, or to a token.
    Grant(&'a [Member]),
    Mode(&'a [Field]),
}

/// Every claim on a face. Most faces have none, and this then allocates nothing.
pub fn all(face: &Face) -> Vec<Claim<'_>> {
    let mut claims = Vec::new();
    claims.extend(Claim::new(member_texts(&face.members), Subject::Face(&face.members)));
    for ability in abilities(&face.members) {
        in_fields(&ability.fields, Subject::Block(ability), &mut claims);
    }
    claims
}

fn abilities(members: &[Member]) -> impl Iterator<Item = &Ability> {
    members.iter().filter_map(|member| if let Member::Ability(ability) = member { Some(ability) } else { None })
}

fn member_texts(members: &[Member]) -> impl Iterator<Item = &Word> {
    members.iter().filter_map(|member| if let Member::Text(text) = member { Some(text) } else { None })
}

fn texts(fields: &[Field]) -> impl Iterator<Item = &Word> {
    fields.iter().filter_map(|field| if let FieldKind::Text(text) = &field.kind { Some(text) } else { None })
}

fn in_fields<'a>(fields: &'a [Field], subject: Subject<'a>, claims: &mut Vec<Claim<'a>>) {
    claims.extend(Claim::new(texts(fields), subject));
    for field in fields {
        match &field.kind {
            FieldKind::Mode(fields) => in_fields(fields, Subject::Mode(fields), claims),
            FieldKind::Resolve(step) | FieldKind::Effect(step) | FieldKind::Instead(step) => in_statement(step, claims),
            _ => {}
        }
    }
}

fn in_statement<'a>(statement: &'a Statement, claims: &mut Vec<Claim<'a>>) {
    match statement.under() {
        Under::Members(members) if matches!(statement.kind, StatementKind::Establish { .. }) => {
            abilities(members).for_each(|block| in_fields(&block.fields, Subject::Established(block), claims));
        }
        Under::Members(members) => {
            claims.extend(Claim::new(member_texts(members), Subject::Grant(members)));
            abilities(members).for_each(|block| in_fields(&block.fields, Subject::Granted(block), claims));
        }
        Under::Steps(steps) => steps.iter().for_each(|step| in_statement(step, claims)),
        Under::Branches(branches) => branches.iter().flatten().for_each(|step| in_statement(step, claims)),
        Under::Nothing => {}
    }
}

pub fn type_line(face: &Face) -> String {
    face.types.iter().map(Word::as_str).collect::<Vec<_>>().join(" ")
}

fn is_ability(member: &Member) -> bool {
    matches!(member, Member::Keywords(_) | Member::Ability(_) | Member::Prototype(..))
}

/// A reading without the `Chapters N` that its last chapter implies, which is true only of a whole face.
pub fn without_chapter_count(mut members: Vec<Member>) -> Vec<Member> {
    if fields_of(&members).into_iter().any(|field| chapter_of(field).is_some()) {
        members.retain(
            |member| !matches!(member, Member::Keywords(all) if all.iter().all(|it| it.name.text == "chapters")),
        );
    }
    members
}

/// Gives a face other keywords and blocks.
pub fn replace_abilities(face: &mut Face, members: Vec<Member>) {
    face.members.retain(|member| !is_ability(member));
    face.members.extend(members);
    cardwright_english::define_star_once(face);
}

impl<'a> Claim<'a> {
    fn new(lines: impl Iterator<Item = &'a Word>, subject: Subject<'a>) -> Option<Self> {
        let lines: Vec<&Word> = lines.collect();
        let span = lines.first()?.span;
        Some(Self { text: lines.into_iter().map(Word::as_str).collect::<Vec<_>>().join("\n"), span, subject })
    }

    /// The text as blocks, unless it says nothing; or why it cannot be read. `read` is given the name and the type line of
    /// what the text is printed on.
    pub fn read(
        &self,
        face: &Face,
        read: impl Fn(&str, &str) -> Result<Vec<Member>, String>,
    ) -> Result<Option<Vec<Member>>, String> {
        let name = face.name.as_str();
        let (members, kind) = match self.subject {
            Subject::Face(_) => return read(name, &type_line(face)).map(Some),
            Subject::Block(_) => (without_chapter_count(read(name, &type_line(face))?), None),
            Subject::Established(block) => (read(name, "Enchantment")?, Some(&block.kind)),
            Subject::Granted(_) | Subject::Grant(_) => (read("", "")?, None),
            Subject::Mode(_) => (read(name, "Sorcery")?, Some(&AbilityKind::Spell)),
        };
        match (&members[..], kind) {
            // Reminder text alone says nothing against a block.
            ([], _) => Ok(None),
            ([Member::Ability(only)], Some(kind)) if only.kind == *kind => Ok(Some(members)),
            (_, Some(_)) => Err("it reads as another kind of ability".to_owned()),
            (_, None) => Ok(Some(members)),
        }
    }

    /// The lines of script that it describes.
    pub fn fields(&self) -> Vec<&'a Field> {
        match self.subject {
            Subject::Face(members) | Subject::Grant(members) => fields_of(members),
            Subject::Block(ability) | Subject::Granted(ability) | Subject::Established(ability) => {
                ability.fields.iter().collect()
            }
            Subject::Mode(fields) => fields.iter().collect(),
        }
    }

    /// Whether the script is the reading, word for word. A converted card's is, and needs no compiling.
    pub fn is_scripted_as(&self, reading: &[Member]) -> bool {
        let script = match self.subject {
            Subject::Face(members) | Subject::Grant(members) => {
                members.iter().filter(|member| is_ability(member)).map(print::member).collect()
            }
            Subject::Block(ability) | Subject::Granted(ability) | Subject::Established(ability) => {
                print::member(&ability.clone().into())
            }
            Subject::Mode(_) => return false,
        };
        let reading: String = reading.iter().map(print::member).collect();
        script.lines().filter(|line| !line.starts_with("Text:")).eq(reading.lines())
    }

    /// Puts a reading in the place of what the claim describes, in a copy of its face.
    pub fn replace(&self, face: &mut Face, reading: Vec<Member>) {
        match self.subject {
            Subject::Face(_) => replace_abilities(face, reading),
            _ => self.replace_in_members(&mut face.members, &reading),
        }
    }

    fn is_among(&self, fields: &[Field]) -> bool {
        texts(fields).next().is_some_and(|text| text.span.range() == self.span.range())
    }

    fn replace_in_members(&self, members: &mut Vec<Member>, reading: &[Member]) {
        if member_texts(members).next().is_some_and(|text| text.span.range() == self.span.range()) {
            return *members = reading.to_vec();
        }
        let is_described =
            |member: &Member| matches!(member, Member::Ability(ability) if self.is_among(&ability.fields));
        if let Some(index) = members.iter().position(is_described) {
            members.splice(index..=index, reading.iter().cloned());
            return;
        }
        for member in members {
            if let Member::Ability(ability) = member {
                self.replace_in_fields(&mut ability.fields, reading);
            }
        }
    }

    fn replace_in_fields(&self, fields: &mut [Field], reading: &[Member]) {
        for field in fields {
            match &mut field.kind {
                FieldKind::Mode(mode) if self.is_among(mode) => {
                    *mode = fields_of(reading).into_iter().cloned().collect()
                }
                FieldKind::Mode(mode) => self.replace_in_fields(mode, reading),
                FieldKind::Resolve(step) | FieldKind::Effect(step) | FieldKind::Instead(step) => {
                    self.replace_in_statement(step, reading)
                }
                _ => {}
            }
        }
    }

    fn replace_in_statement(&self, statement: &mut Statement, reading: &[Member]) {
        let in_step = |step| self.replace_in_statement(step, reading);
        match statement.under_mut() {
            Under::Members(members) => self.replace_in_members(members, reading),
            Under::Steps(steps) => steps.iter_mut().for_each(in_step),
            Under::Branches(branches) => branches.iter_mut().flatten().for_each(in_step),
            Under::Nothing => {}
        }
    }
}

/// The lines of all the blocks.
pub fn fields_of(members: &[Member]) -> Vec<&Field> {
    abilities(members).flat_map(|ability| &ability.fields).collect()
}
