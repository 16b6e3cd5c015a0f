//! `Animate`: a change of types, colors, size and abilities.

use cardwright_ir::Types;

use super::abilities;
use super::chain::Effect;
use super::effects::list;
use crate::blocker::{Attempt, Blocker};
use crate::script::{Boost, Grant, Thing};

impl Effect<'_, '_> {
    pub fn animate(&mut self, what: &Thing) -> Attempt<()> {
        let (params, host, lasting) = (self.params, self.host, self.lasting());
        let size = params.peek("Power").map(|_| Ok((self.amount("Power")?, self.amount("Toughness")?))).transpose()?;
        let (types, colors) =
            (list(params.get("Types").unwrap_or_default()), list(params.get("Colors").unwrap_or_default()));
        let sets_colors = params.flag("OverwriteColors") || colors == ["Colorless"];
        let has_card_type = types.iter().any(|word| Types::from_word(word).is_some());
        if params.flag("RemoveAllAbilities") {
            self.block.step(format!("{what} loses all abilities{}", lasting.suffix()))?;
        }
        // Today's keys name what is replaced, and are understood where that is what the rules replace.
        let replaces = |key, applies: bool| applies && params.flag(key);
        let is_subtypes_alone = !has_card_type && !types.is_empty();
        let sets_card_types = replaces("RemoveCardTypes", has_card_type);
        let sets_subtypes = replaces("RemoveCreatureTypes", is_subtypes_alone || sets_card_types)
            | replaces("RemoveLandTypes", is_subtypes_alone);
        let overwrites = params.flag("OverwriteTypes");
        let sets_types = overwrites || sets_card_types || sets_subtypes;
        // Setting a subtype leaves the card types, and setting any type leaves the supertypes (205.1).
        let keeps_card_types = params.flag("KeepCardTypes");
        if overwrites && (!params.flag("KeepSupertypes") && !has_card_type || keeps_card_types == has_card_type) {
            return Err(Blocker::new("a way of replacing types that the rules don't have"));
        }
        let (mut set, mut added) = (Vec::new(), Vec::new());
        if sets_types { &mut set } else { &mut added }.extend(types);
        if sets_colors { &mut set } else { &mut added }.extend(colors);
        let mut size = size.as_ref();
        for (verb, words) in
            [("also becomes", added), ("becomes", set)].into_iter().filter(|(_, words)| !words.is_empty())
        {
            let body = self.block.body(size.take(), &words)?;
            let article = if body.has_subtype || has_card_type { "a " } else { "" };
            self.block.step(format!("{what} {verb} {article}{}{}", body.words, lasting.suffix()))?;
        }
        if size.is_some() {
            let size = self.block.body(size, &[])?.words;
            self.block.step(format!("{what} has base size {size}{}", lasting.suffix()))?;
        }
        let mut grants = Grant::list(params.get("Keywords").unwrap_or_default(), host)?;
        grants.extend(abilities::granted(params, ["Abilities", "Triggers", "sVars"], host)?);
        self.block.boost(what, &Boost { size: None, grants }, lasting)
    }
}
