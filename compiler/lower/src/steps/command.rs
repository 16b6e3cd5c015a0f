//! Designations (725, 726) and dungeons (309).

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, fail};

use super::actors::Player;
use crate::state::Lowerer;
use crate::terms::Description;

/// What the blocks under `claim` and `descend into` have to know of the line above them.
#[derive(Default)]
pub(crate) struct Command<'a> {
    /// The action that is being written out.
    pub action: Option<Doing>,
    /// A definition is being lowered by itself.
    is_definition: bool,
    /// The designation whose blocks are being lowered.
    claimed: Option<&'a Name>,
    /// The rooms so far of the dungeon that is being lowered, each with those that it leads to.
    rooms: Option<Vec<(&'a Name, Option<&'a t::Names>)>>,
    /// The latest event was the reaching of a room.
    reached: Option<&'a t::Names>,
}

pub(crate) struct Doing {
    name: Name,
    pub claims: bool,
}

impl Command<'_> {
    pub fn within(definition: &t::Definition) -> Self {
        let is_action = matches!(definition.body, t::DefinitionBody::Action(_));
        Self { action: is_action.then(|| Doing::new(&definition.name)), is_definition: true, ..Self::default() }
    }
}

impl Doing {
    pub fn new(name: &Name) -> Self {
        Self { name: name.clone(), claims: false }
    }
}

pub(crate) fn only_name(names: &t::Names) -> Checked<&Name> {
    match &names.names[..] {
        [only] => Ok(only),
        _ => fail!(ExtraWords, names.span, "only one name can stand here", "remove the others"),
    }
}

/// One venture into any of several dungeons, if that is what some branches offer. A player who is in one has no choice.
pub(crate) fn choice_of_dungeon(player: &Selector, branches: &[Branch]) -> Option<Action> {
    let mut all = Vec::new();
    for branch in branches {
        let [Effect::Do { action: Action::Venture { players, dungeons }, .. }] = &branch.steps[..] else { return None };
        all.extend((players == player).then_some(dungeons)?);
    }
    Some(Action::Venture { players: player.clone(), dungeons: all })
}

impl<'a> Lowerer<'a> {
    pub(super) fn claim(
        &mut self,
        player: Player<'a>,
        designation: &'a t::Names,
        blocks: Option<&'a [t::Member]>,
    ) -> Checked<()> {
        let (player, name, span) = (self.actor(player)?, only_name(designation)?, designation.span);
        let Some(action) = self.command.action.as_mut() else {
            fail!(
                Misplaced,
                span,
                "only an action can give a designation",
                "put this under `Define Action:`, and use that"
            );
        };
        action.claims = true;
        let action = action.name.clone();
        let face = match blocks {
            None if self.command.claimed == Some(name) => None,
            None => fail!(
                MissingWords,
                span,
                "this doesn't say what its holder has",
                "end the line in `with:`, and add blocks"
            ),
            Some(blocks) => {
                let outer = self.command.claimed.replace(name);
                let face = self.bodiless_face(name.clone(), "a designation", blocks);
                self.command.claimed = outer;
                Some(self.output.add_token(face?))
            }
        };
        self.emit(Action::Designate { player, name: name.clone(), action, face });
        Ok(())
    }

    /// `holding "Monarch"`. Nothing checks the spelling, so cards use an adjective that is defined beside the `claim`.
    pub(crate) fn holding(&self, designation: &t::Names, holder: &Description<'_>) -> Checked<Filter> {
        if !(self.is_expanding() || self.command.is_definition) || holder.sort.kinds != Kinds::PLAYER {
            let help = "write an adjective such as `monarch`, or define one with `Means: player holding …`";
            fail!(Misplaced, designation.span, "only a definition can say which player holds this", "{help}");
        }
        Ok(Filter::Marked(only_name(designation)?.clone()))
    }

    pub(super) fn descend(
        &mut self,
        player: Player<'a>,
        dungeon: &'a t::Names,
        blocks: &'a [t::Member],
    ) -> Checked<()> {
        let (players, name) = (self.actor(player)?, only_name(dungeon)?);
        let outer = self.command.rooms.replace(Vec::new());
        let face = self.bodiless_face(name.clone(), "a dungeon", blocks);
        let (rooms, face) = (std::mem::replace(&mut self.command.rooms, outer).unwrap_or_default(), face?);
        if rooms.len() != face.abilities.len() || !face.keywords.is_empty() || !(1..=255).contains(&rooms.len()) {
            let help = "give each block the line `Trigger: you reach room \"NAME\"`";
            fail!(WrongType, dungeon.span, "a dungeon has nothing but rooms", "{help}");
        }
        for (at, ((_, next), &index)) in rooms.iter().zip(&face.abilities).enumerate() {
            let mut positions = Vec::new();
            for (later, span) in next.iter().flat_map(|next| next.names.iter().map(|it| (it, next.span))) {
                let Some(position) = rooms.iter().rposition(|room| room.0 == later).filter(|&it| it > at) else {
                    fail!(
                        UnboundReference,
                        span,
                        "no later room is called \"{later}\"",
                        "a room leads only further down"
                    );
                };
                positions.push(position as u8);
            }
            if let AbilityKind::Triggered { trigger: Trigger::Room { leads_to, .. }, .. } =
                &mut self.output.ability_mut(index).kind
            {
                *leads_to = positions;
            }
        }
        let dungeons = vec![self.output.add_token(face)];
        self.emit(Action::Venture { players, dungeons });
        Ok(())
    }

    /// Notes a room of the dungeon that is being lowered.
    pub(crate) fn reach_room(&mut self, room: &'a t::Names, next: Option<&'a t::Names>) -> Checked<()> {
        let Some(rooms) = &mut self.command.rooms else {
            fail!(
                Misplaced,
                room.span,
                "this room is in no dungeon",
                "put its block under `descend into \"NAME\" with:`"
            );
        };
        rooms.push((only_name(room)?, next));
        self.command.reached = Some(room);
        Ok(())
    }

    /// The trigger of a room, if that is what these events came to.
    pub(crate) fn room_trigger(&mut self, patterns: &[EventPattern]) -> Checked<Option<Trigger>> {
        let Some(room) = self.command.reached.take() else { return Ok(None) };
        if patterns != [EventPattern::new(EventKind::Action).with_role(Role::Actor, Filter::Is(Selector::You))] {
            fail!(
                ExtraWords,
                room.span,
                "a room has one trigger, with nothing added",
                "write `you reach room \"NAME\"`"
            );
        }
        Ok(Some(Trigger::Room { name: only_name(room)?.to_string(), leads_to: Vec::new() }))
    }
}
