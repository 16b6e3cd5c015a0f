//! The XML lists of Cockatrice, Magic Online and LackeyCCG. They are read as a stream, so nesting costs no stack.

use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::heading::{role_named, section_named};
use super::list::{DeckList, Entry, ListError, Role, Section, non_empty, parse_count};

/// The `Annotation` by which Magic Online tells a commander from the rest of the sideboard.
const COMMANDER_ANNOTATION: &str = "16777728";

struct Builder {
    list: DeckList,
    section: Section,
    role: Option<Role>,
    line: usize,
    depth: usize,
    /// A LackeyCCG card has begun, whose name is an element of its own.
    awaits_name: bool,
}

pub(super) fn parse(text: &str) -> Result<DeckList, ListError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut builder = Builder {
        list: DeckList::default(),
        section: Section::Main,
        role: None,
        line: 1,
        depth: 0,
        awaits_name: false,
    };
    let mut counted = 0;
    loop {
        let position = reader.buffer_position() as usize;
        builder.line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        match reader.read_event().map_err(|cause| builder.broken(cause))? {
            Event::Start(element) => builder.open(&element, &mut reader)?,
            Event::End(_) => builder.depth -= 1,
            Event::Eof if builder.depth > 0 => return Err(builder.broken("it ends in the middle")),
            Event::Eof => return Ok(builder.list),
            _ => {}
        }
    }
}

impl Builder {
    fn broken(&self, cause: impl Display) -> ListError {
        ListError::BrokenXml { line: self.line, cause: cause.to_string() }
    }

    fn open(&mut self, element: &BytesStart<'_>, reader: &mut Reader<&[u8]>) -> Result<(), ListError> {
        let tag = element.local_name().as_ref().to_lowercase();
        match tag.as_str() {
            "deck" | "cockatrice_deck" => {}
            _ if self.depth == 0 => return Err(ListError::OtherXml(tag)),
            "zone" | "superzone" => {
                let name = self.attribute(element, "name")?.unwrap_or_default();
                self.section = section_named(&name).unwrap_or(Section::Aside);
                self.role = role_named(&name);
            }
            "card" | "cards" => self.open_card(element)?,
            "deckname" | "comments" | "name" => {
                let content = reader.read_text(element.name()).map_err(|cause| self.broken(cause))?;
                let content = escape::unescape(&content).map_err(|cause| self.broken(cause))?;
                match tag.as_str() {
                    "deckname" => self.list.name = non_empty(&content),
                    "comments" => self.list.description = non_empty(&content),
                    _ if std::mem::take(&mut self.awaits_name) => self.add(1, &content, self.section, self.role)?,
                    _ => {}
                }
                return Ok(());
            }
            _ => {}
        }
        self.depth += 1;
        Ok(())
    }

    fn open_card(&mut self, element: &BytesStart<'_>) -> Result<(), ListError> {
        let count = self.attribute(element, "number")?.or(self.attribute(element, "quantity")?);
        let is_sideboard = self.attribute(element, "sideboard")?.is_some_and(|it| it.eq_ignore_ascii_case("true"));
        match self.attribute(element, "name")? {
            Some(name) => {
                let count = count.map_or(Ok(1), |count| parse_count(&count, self.line))?;
                let is_commander = self.attribute(element, "annotation")?.is_some_and(|it| it == COMMANDER_ANNOTATION);
                let section = if is_sideboard { Section::Sideboard } else { self.section };
                self.add(count, &name, section, is_commander.then_some(Role::Commander).or(self.role))
            }
            None if count.is_some() => Err(ListError::NoName(self.line)),
            None => {
                self.awaits_name = true;
                Ok(())
            }
        }
    }

    fn attribute(&self, element: &BytesStart<'_>, key: &str) -> Result<Option<String>, ListError> {
        for attribute in element.attributes() {
            let attribute = attribute.map_err(|cause| self.broken(cause))?;
            if attribute.key.as_ref().eq_ignore_ascii_case(key) {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|cause| self.broken(cause))?;
                return Ok(Some(value.into_owned()));
            }
        }
        Ok(None)
    }

    fn add(&mut self, count: u32, name: &str, section: Section, role: Option<Role>) -> Result<(), ListError> {
        let name = non_empty(name).ok_or(ListError::NoName(self.line))?;
        self.list.entries.push(Entry { section, role, ..Entry::new(self.line, count, &name) });
        Ok(())
    }
}
