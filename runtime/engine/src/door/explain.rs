//! Decisions, options and refusals in words.

use cardwright_ir::{Keywords, Zone};

use crate::{AbilityId, Choice, Entity, Game, Illegal, Obstacle, Player, Quality};

impl<'p> Game<'p> {
    pub(crate) fn quality_word(&self, quality: Quality) -> String {
        match quality {
            Quality::Color(colors) => colors.words().collect::<Vec<_>>().join(" and "),
            Quality::Type(types) => types.words().collect::<Vec<_>>().join(" "),
            Quality::Subtype(symbol) | Quality::Name(symbol) => self.engine.pool.spelling(symbol).to_owned(),
        }
    }

    fn quote(&self, viewer: Option<Player>, source: Entity, ability: AbilityId) -> String {
        // The text of a hidden card's ability would say which card it is.
        let record = self.engine.record(source);
        let is_hidden = record.zone.is_some_and(|zone| !matches!(zone, Zone::Battlefield | Zone::Stack))
            && viewer.is_some_and(|it| !self.knows(it, source) && record.link.is_none_or(|next| !self.knows(it, next)));
        match if is_hidden { String::new() } else { self.text_on(source, ability) }.as_str() {
            "" => self.name_for(viewer, source),
            text => format!("{} (\"{}\")", self.name_for(viewer, source), text.replace('\n', " ")),
        }
    }

    /// An option of the present decision in a few words, for one player or for someone who sees everything.
    pub fn describe(&self, choice: Choice, viewer: Option<Player>) -> String {
        let decision = &self.engine.control.decision;
        if let Some((_, label)) = decision.options.iter().zip(&decision.labels).find(|it| *it.0 == choice) {
            return label.clone();
        }
        if let Some(crate::procedures::Frame::Payment(payment)) = self.engine.control.frames.last()
            && let Some(words) = payment.describe(&self.engine, choice)
        {
            return words;
        }
        let face_name = |card: Entity, face: u8| {
            let info = self.engine.pool.face_info(self.engine.record(card).base.face);
            let second =
                self.engine.pool.card(info.card).faces.get(usize::from(face)).filter(|_| info.is_whole || face > 0);
            second.unwrap_or(&info.face).name.as_str()
        };
        match choice {
            Choice::Pass => "pass".to_owned(),
            Choice::Yes => "yes".to_owned(),
            Choice::No => "no".to_owned(),
            Choice::Done => "done".to_owned(),
            Choice::Entity(entity) => self.name_for(viewer, entity),
            Choice::PlayLand { card, face } => format!("play {}", face_name(card, face)),
            Choice::Cast { card, face: 1 } if self.object(card).face().prototype.is_some() => {
                format!("cast {} prototyped", face_name(card, 0))
            }
            Choice::Cast { card, face } => format!("cast {}", face_name(card, face)),
            Choice::Activate { source, ability, .. } => format!("activate {}", self.quote(viewer, source, ability)),
            Choice::ManaCost => "its mana cost".to_owned(),
            Choice::Ability { source, ability, .. } => self.quote(viewer, source, ability),
            Choice::Mode(mode) => {
                let text =
                    decision.ability.and_then(|ability| self.engine.pool.body(ability)?.modes.get(usize::from(mode)));
                text.map(|it| it.text.clone())
                    .filter(|text| !text.is_empty())
                    .unwrap_or_else(|| format!("mode {}", u32::from(mode) + 1))
            }
            Choice::Number(number) => number.to_string(),
            Choice::Mana(mana) => format!("{{{}}}", mana.letter()),
            Choice::Quality(quality) => self.quality_word(quality),
            Choice::Higher => "higher".to_owned(),
            Choice::Payment(index) => format!("payment {}", u32::from(index) + 1),
        }
    }

    /// Why a move is illegal, as a clause, for someone who sees everything.
    pub fn explain(&self, reason: Illegal) -> String {
        self.explain_to(None, reason)
    }

    /// Likewise, without telling the viewer what they do not know.
    pub fn explain_to(&self, viewer: Option<Player>, reason: Illegal) -> String {
        let name = |entity| self.name_for(viewer, entity);
        let quote = |obstacle: Obstacle| self.quote(viewer, obstacle.source, obstacle.ability);
        match reason {
            Illegal::Timing => "that can be done only in its player's main phase, with the stack empty".to_owned(),
            Illegal::WrongZone(Some(zone)) => format!("nothing allows that from the {} zone", zone.word()),
            Illegal::WrongZone(None) | Illegal::NoSuchMove => "there is no such move".to_owned(),
            Illegal::NotYours(entity) => format!("another player controls {}", name(entity)),
            Illegal::NoManaCost => "it has no mana cost, which cannot be paid (118.6)".to_owned(),
            Illegal::NoLandPlays => "the player has no land play left this turn".to_owned(),
            Illegal::Condition(obstacle) => format!("the condition of {} does not hold", quote(obstacle)),
            Illegal::Forbidden(obstacle) => format!("{} forbids it", quote(obstacle)),
            Illegal::Protection(obstacle) => format!("protection forbids it: {}", quote(obstacle)),
            Illegal::Keyword(entity, Keywords::FLYING) => {
                format!("{} has flying, and the blocker has neither flying nor reach", name(entity))
            }
            Illegal::Keyword(entity, keyword) => {
                format!("{} has {}", name(entity), keyword.words().collect::<String>())
            }
            Illegal::NoTargets => "there are not enough legal targets".to_owned(),
            Illegal::WrongTarget(entity) => format!("{} does not fit the description of the target", name(entity)),
            Illegal::Mana => "there is not enough mana of the right types".to_owned(),
            Illegal::Declined => "the player chose not to pay".to_owned(),
            Illegal::Loop => "it only goes round a loop, which its player has to leave (732.3)".to_owned(),
            Illegal::Cost => "its cost cannot be paid".to_owned(),
            Illegal::Tapped(entity) => format!("{} is tapped", name(entity)),
            Illegal::Untapped(entity) => format!("{} is untapped", name(entity)),
            Illegal::SummoningSick(entity) => format!("{} is summoning sick (302.6)", name(entity)),
            Illegal::AlreadyUsed => "it has been activated as often as it can be this turn".to_owned(),
            Illegal::NotACreature(entity) => format!("{} is not a creature on the battlefield", name(entity)),
            Illegal::NotAttackable(entity) => {
                format!(
                    "{} is not a defending player, a planeswalker of one, or a battle that one protects",
                    name(entity)
                )
            }
            Illegal::NotAttacking(entity) => format!("{} is not attacking", name(entity)),
            Illegal::AttacksAnother(entity) => format!("{} is attacking another player (802.4a)", name(entity)),
            Illegal::NotCompanion(entity) => format!("{} was not revealed as a companion", name(entity)),
            Illegal::Overcommitted(entity) => format!("{} cannot be declared that many times", name(entity)),
            Illegal::Blockers { attacker, fewest, .. } if fewest > 1 => {
                format!("{} can be blocked only by {fewest} or more creatures", name(attacker))
            }
            Illegal::Blockers { attacker, most, .. } => {
                format!("{} can have no more blockers than {most}", name(attacker))
            }
            Illegal::Requirement(obstacle) => format!("it does not obey the requirement of {}", quote(obstacle)),
        }
    }
}
