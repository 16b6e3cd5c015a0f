//! The choices that were made for a spell or ability as it was put on the stack (601.2b), in words.

use cardwright_ir::{CastingKind, Zone};

use super::casting::ways::casting_of;
use crate::Entity;
use crate::floors::Position;
use crate::pool::builtin::MUTATION;

impl Position<'_> {
    /// Every player may be told these.
    pub(crate) fn announced_choices(&self, entity: Entity) -> Vec<String> {
        let Some(item) = self.state.item(entity) else { return Vec::new() };
        let (record, mut choices) = (self.record(entity), Vec::new());
        let details = self.details_of(record);
        let own = record.ability().or(details.digest.spell);
        for part in &item.parts {
            let (ability, body) = (self.pool.ability(part.ability), self.pool.body(part.ability));
            let modes = body.filter(|body| body.choose.is_some()).map(|body| &body.modes);
            choices.extend(match modes.and_then(|modes| modes.get(usize::from(part.mode))) {
                _ if part.ability == MUTATION => Some("mutating".to_owned()),
                Some(mode) if mode.text.is_empty() => Some(format!("mode {}", u32::from(part.mode) + 1)),
                Some(mode) => Some(mode.text.replace('\n', " ")),
                None => (Some(part.ability) != own).then(|| format!("also: {}", ability.text.replace('\n', " "))),
            });
        }
        let mut marks = Vec::new();
        for ability in details.abilities.iter().map(|held| self.pool.ability(held.ability)) {
            let Some((mark, casting)) = casting_of(ability).and_then(|it| Some((it.mark.as_ref()?, it))) else {
                continue;
            };
            let times = self.state.recall_number(entity, mark.symbol());
            if times == 0 || marks.contains(&mark) {
                continue;
            }
            marks.push(mark);
            let name = match (ability.tags.first(), &casting.kind) {
                (Some(keyword), _) => keyword.as_str(),
                // A card's several kickers, or its gift, are written as a keyword is.
                (None, _) if !ability.text.is_empty() && !ability.text.contains('.') => &ability.text,
                (None, CastingKind::Alternative) => "alternative cost",
                (None, _) => "additional cost",
            };
            choices.push(match casting.kind {
                CastingKind::Optional { repeatable: true } if times == 1 => format!("{name} paid once"),
                _ if times > 1 => format!("{name} paid {times} times"),
                _ => format!("{name} paid"),
            });
        }
        choices.extend(item.env.x.filter(|_| !self.is_trigger(entity)).map(|x| format!("X = {x}")));
        if choices.is_empty() && record.cast_from == Some(Zone::Graveyard) {
            choices.push("cast from the graveyard".to_owned());
        }
        choices
    }

    fn is_trigger(&self, entity: Entity) -> bool {
        self.record(entity).ability().is_some_and(|ability| self.activated(ability).is_none())
    }

    /// Each target that has a share of what is divided.
    pub(crate) fn shares_of(&self, entity: Entity) -> Vec<(Entity, i32)> {
        let aims = self.state.item(entity).into_iter().flat_map(|item| &item.parts).flat_map(|part| &part.aims);
        aims.filter(|aim| aim.share > 0).map(|aim| (aim.entity, aim.share)).collect()
    }
}
