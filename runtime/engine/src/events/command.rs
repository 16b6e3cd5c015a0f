//! Commanders (903), designations (725, 726) and dungeons (309).

use cardwright_ir::{Symbol, Zone};

use crate::floors::World;
use crate::state::command::{Commander, Designation, Venture};
use crate::state::env::{Binding, Env};

use crate::state::masks::Changes;
use crate::state::object::{Flags, Identity, PUBLIC};
use crate::state::stack::Waiting;
use crate::{CardId, Entity, FaceId, LogEntry, Player};

impl World<'_> {
    /// 903.6
    pub(crate) fn introduce_commander(&mut self, owner: Player, card: CardId) {
        let (commander, colors) =
            (self.introduce(owner, Zone::Command, &[card]), self.pool.card(card).color_identity());
        let state = self.state_mut();
        state.object_mut(commander).flags |= Flags::COMMANDER;
        state.seat_mut(owner).color_identity |= colors;
        state.commanders.push(Commander::new(owner, card));
    }

    /// Counts a spell that has been cast, if that makes a commander cost more (903.8).
    pub(crate) fn note_command_cast(&mut self, spell: Entity) {
        if let Some(at) = self.taxed_commander(self.record(spell)) {
            let caster = self.record(spell).controller();
            self.state_mut().commanders[at].count_cast(caster);
            self.touch(Changes::MEMORY);
        }
    }

    /// 903.10a
    pub(crate) fn note_commander_damage(&mut self, source: Entity, recipient: Entity, amount: i32) {
        if let Some((at, player)) = self.commander_in(source).zip(recipient.player()) {
            let state = self.state_mut();
            let total = &mut state.commanders[at].damage[player.index()];
            (*total, state.is_endangered) = (total.saturating_add(amount), true);
        }
    }

    /// Its abilities are linked to those of its maker (114.2, 607.2).
    pub(crate) fn give_emblem(&mut self, player: Player, face: FaceId, maker: Option<Entity>) {
        let form = self.edited(face.into(), |details| details.abilities.iter_mut().for_each(|it| it.granter = maker));
        let record = self.blank(Identity::Emblem, form, player, None, PUBLIC);
        let emblem = self.store(record);
        self.state_mut().emblems.push(emblem);
        self.relist(emblem);
    }

    /// Gives a player with rad counters what holds the inherent ability of those, if they lack it (728.1).
    pub(crate) fn irradiate(&mut self, player: Player) {
        let face = crate::pool::builtin::RADIATION;
        if !self.state.emblems.iter().map(|&it| self.record(it)).any(|it| (it.base.face, it.owner) == (face, player)) {
            self.give_emblem(player, face, None);
        }
    }

    /// Makes a designation known, with the face that holds its inherent abilities.
    pub(crate) fn define_designation(&mut self, name: Symbol, action: Symbol, face: FaceId) {
        if self.state.designations.iter().all(|it| it.action != action) {
            self.state_mut().designations.push(Designation { name, action, face, source: None });
        }
    }

    /// Gives a player the designation that an action of theirs confers, if it does (725.3, 726.3).
    pub(crate) fn designate(&mut self, player: Player, action: Option<Symbol>) {
        let Some(at) = self.state.designations.iter().position(|it| Some(it.action) == action) else { return };
        let name = self.state.designations[at].name;
        self.vacate(at);
        let record = self.blank(Identity::Designation, self.state.designations[at].face.into(), player, None, PUBLIC);
        let source = self.store(record);
        self.state_mut().designations[at].source = Some(source);
        self.relist(source);
        self.remember(player.entity(), name, Binding::Number(1));
    }

    /// Takes one of the game's designations from whoever has it.
    pub(crate) fn vacate(&mut self, at: usize) {
        let designation = &mut self.state_mut().designations[at];
        if let (name, Some(source)) = (designation.name, designation.source.take()) {
            self.remember(self.record(source).owner.entity(), name, Binding::Number(0));
            self.remove_from_game(source);
        }
    }

    /// Ends an object that is in no zone's list.
    pub(crate) fn remove_from_game(&mut self, entity: Entity) {
        self.state_mut().object_mut(entity).flags |= Flags::GONE;
        self.relist(entity);
    }

    /// 309.4a
    pub(crate) fn enter_dungeon(&mut self, player: Player, face: FaceId) {
        let record = self.blank(Identity::Dungeon, face.into(), player, None, PUBLIC);
        let dungeon = self.store(record);
        self.enter_room(player, Venture { dungeon, room: 0 });
    }

    /// Moves a venture marker, which triggers the room's ability (309.4c).
    pub(crate) fn enter_room(&mut self, player: Player, venture: Venture) {
        let (room, state) = (self.room(venture), self.state_mut());
        state.seat_mut(player).venture = Some(venture);
        state.waiting.push(Waiting { ability: room.ability, env: Env::new(venture.dungeon, player) });
        state.is_endangered = true;
        state.log(|| LogEntry::Ventured(player, venture.dungeon, room.name.to_owned()));
    }

    /// 309.7
    pub(crate) fn complete_dungeon(&mut self, player: Player) {
        let seat = self.state_mut().seat_mut(player);
        if let Some(venture) = seat.venture.take() {
            seat.dungeons_completed += 1;
            let mark = cardwright_ir::Symbol::of(&format!("completed {}", self.name_for(None, venture.dungeon)));
            self.remember(player.entity(), mark, crate::state::env::Binding::Number(1));
            self.remove_from_game(venture.dungeon);
            self.touch(Changes::MEMORY);
        }
    }
}
