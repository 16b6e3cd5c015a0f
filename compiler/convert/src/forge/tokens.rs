//! `Token`: in 2011 its keys describe the token, and today they name a script of its own.

use cardwright_dsl::vocabulary::Adjective;

use super::abilities;
use super::chain::Effect;
use super::effects::list;
use crate::blocker::{Attempt, Blocker};
use crate::input::token_face;
use crate::passage::Line;
use crate::record::Rules;
use crate::script::{Amount, Grant, Place, Step, Thing, Token, joined};

/// Forge's files for the tokens that the rules define (111.10).
const PREDEFINED: &[(&str, &str)] = &[
    ("c_a_blood_draw", "Blood"),
    ("c_a_clue_draw", "Clue"),
    ("c_a_food_sac", "Food"),
    ("c_a_gold_sac", "Gold"),
    ("c_a_junk_sac_exileplay", "Junk"),
    ("c_a_lander_sac_search", "Lander"),
    ("c_a_map_sac_explore", "Map"),
    ("c_a_mutagen_sac", "Mutagen"),
    ("c_a_powerstone", "Powerstone"),
    ("c_a_treasure_sac", "Treasure"),
    ("role_cursed", "Cursed Role"),
    ("role_monster", "Monster Role"),
    ("role_royal", "Royal Role"),
    ("role_sorcerer", "Sorcerer Role"),
    ("role_virtuous", "Virtuous Role"),
    ("role_wicked", "Wicked Role"),
    ("role_young_hero", "Young Hero Role"),
];

impl Effect<'_, '_> {
    pub fn token(&mut self) -> Attempt<()> {
        let params = self.params;
        let target = self.target(Place::BATTLEFIELD)?;
        let bearer = params.get("AttachedTo").map(|name| self.defined(name)).transpose()?;
        let who = match target.filter(|_| bearer.is_none()) {
            Some(target) => self
                .defined(params.get("TokenOwner").unwrap_or("Targeted"))
                .map(|owner| if owner == Thing::YOU || *owner.root() == target { owner } else { target })?,
            None => self.defined(params.get("TokenOwner").unwrap_or("You"))?,
        };
        let states = [("TokenTapped", Adjective::Tapped), ("TokenAttacking", Adjective::Attacking)];
        let states: Vec<_> = states.into_iter().filter(|(key, _)| params.flag(key)).map(|(_, state)| state).collect();
        params.accept("TokenController", "You");
        let count = self.count("TokenAmount")?;
        let Some(files) = params.get("TokenScript") else {
            let token = self.token_from_keys(states)?;
            return self.block.create(&who, &count, &token);
        };
        for file in list(files) {
            match (PREDEFINED.iter().find(|(known, _)| *known == file), &bearer) {
                (Some((_, name)), _) => {
                    let noun = joined(states.iter().map(|state| state.text()).chain([*name, "token"]), " ");
                    let tokens = self.block.counted(&count, noun)?;
                    let step = match &bearer {
                        Some(bearer) => format!("create ({tokens}) attached to {bearer}"),
                        None => format!("create {tokens}"),
                    };
                    self.block.step_by(&who, Step::from(step))?;
                }
                (None, Some(_)) => return Err(Blocker::new("a token of the set's own that enters attached")),
                (None, None) => {
                    let token = self.token_from_script(&file, states.clone())?;
                    self.block.create(&who, &count, &token)?;
                }
            }
        }
        Ok(())
    }

    fn token_from_keys(&self, states: Vec<Adjective>) -> Attempt<Token> {
        let (params, host) = (self.params, self.host);
        let types = list(params.need("TokenTypes")?);
        let name = params.get("TokenName").and_then(|name| own_name(name, &types));
        let words = [list(params.need("TokenColors")?), types].concat();
        let mut grants = Grant::list(params.get("TokenKeywords").unwrap_or_default(), host)?;
        grants.extend(abilities::granted(params, ["TokenAbilities", "TokenTriggers", "TokenSVars"], host)?);
        let size = Some((self.amount("TokenPower")?, self.amount("TokenToughness")?))
            .filter(|_| words.iter().any(|word| word == "Creature"));
        Ok(Token { size, states, words, name, grants })
    }

    fn token_from_script(&self, file: &str, states: Vec<Adjective>) -> Attempt<Token> {
        let (params, library) = (self.params, self.host.library);
        let absent = || Blocker::new("a token whose script is not in the input").detail(file);
        let face = token_face(self.host.variables.get(file).ok_or_else(absent)?);
        let Rules::Forge(source) = &face.rules else { return Err(absent()) };
        if !matches!(&*face.cost, "" | "no cost") || face.loyalty.is_some() {
            return Err(Blocker::new("a token with a mana cost or loyalty").detail(file));
        }
        let number = |key, printed: &str| Amount::parse(params.get(key).unwrap_or(printed), self.host);
        let size = face.size.as_ref().map(|size| {
            let (power, toughness) = size.split_once('/').ok_or_else(|| Blocker::unknown("size", size))?;
            Ok((number("TokenPower", power)?, number("TokenToughness", toughness)?))
        });
        let translation = super::translate(&face, source, library);
        if !translation.text.is_empty() {
            return Err(Blocker::new("a token with rules that its script lacks").detail(file));
        }
        let grant = |line: &Line| {
            let english = || library.english(&face.name, &face.types, line.description.as_ref()?).ok();
            let script = match &line.script {
                Some(Ok(script)) => script.to_string(),
                Some(Err(blocker)) => english().filter(|_| line.known_part.is_none()).ok_or(blocker.clone())?,
                None => english().ok_or_else(|| Blocker::unknown("line of a token", &line.source))?,
            };
            Ok(if script.contains(':') { Grant::Ability(script) } else { Grant::Keyword(script.trim().into()) })
        };
        let grants = translation.lines.iter().map(grant).collect::<Attempt<_>>()?;
        let types: Vec<String> = face.types.split_whitespace().map(str::to_owned).collect();
        let name = own_name(face.name.trim_end_matches(" Token"), &types);
        let colors = Some(face.colors.clone()).filter(|colors| !colors.is_empty());
        let words = [colors.unwrap_or_else(|| vec!["Colorless".into()]), types].concat();
        Ok(Token { size: size.transpose()?, states, words, name, grants })
    }
}

/// A token that its card does not name is called after its subtypes.
fn own_name(name: &str, types: &[String]) -> Option<String> {
    (!name.split(' ').all(|word| types.iter().any(|kind| kind == word))).then(|| name.to_owned())
}
