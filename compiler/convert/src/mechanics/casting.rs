//! Keywords that are ways of casting a card: what is paid, from where, and what follows from it.

use cardwright_dsl::print::capitalized;

use super::gloss::{Gloss, unread};
use super::wording::{abilities, about_the_card, is_triggered};
use super::words::{outside_quotations, sentences, uncapitalized};
use crate::blocker::Attempt;
use crate::patterns::{naming, pattern, rewritten};

/// How a card is cast.
#[derive(Default)]
struct Way {
    /// `Alternative`, `Optional` or `Additional`.
    kind: &'static str,
    costs: Vec<String>,
    /// The lines under the heading.
    fields: Vec<String>,
    /// What the first sentence goes on to say of a card that is cast this way.
    rest: Option<String>,
}

/// What was read of a reminder, and why the rest was not.
pub struct Partial {
    pub script: String,
    pub rest: Attempt<()>,
}

impl Gloss<'_> {
    /// Nothing, if the reminder is of no way of casting.
    pub fn casting(&self, text: &str) -> Option<Partial> {
        let text = rewritten!(text, r"\b(You may|If you|As you) (?:play|cast) (?:it|CARDNAME)\b" => "$1 cast CARDNAME");
        let whole = |script: Attempt<String>| match script {
            Ok(script) => Partial { script, rest: Ok(()) },
            Err(blocker) => Partial { script: String::new(), rest: Err(blocker) },
        };
        if let Some(script) = self.helpers(&text).or_else(|| self.set_aside(&text)).or_else(|| self.in_answer(&text)) {
            return Some(whole(script));
        }
        if let Some(script) = self.cast_again(&text) {
            return Some(whole(script));
        }
        let all = sentences(&text);
        let (first, later) = all.split_first()?;
        let mut way = match self.optional(first).or_else(|| self.alternative(first))? {
            Ok(way) => way,
            Err(blocker) => return Some(whole(Err(blocker))),
        };
        let riders: Vec<String> = way.rest.take().into_iter().chain(later.iter().map(|&it| it.into())).collect();
        let mut blocks = String::new();
        let rest = self.riders(&riders, &mut way, &mut blocks);
        Some(Partial { script: self.heading(way, &blocks) + &blocks, rest })
    }

    fn heading(&self, mut way: Way, blocks: &str) -> String {
        let mark = self.mark;
        let is_marked = way.kind != "Additional" || blocks.contains(mark);
        // Only the other kinds of cost declare an adjective.
        if way.kind == "Additional" && is_marked {
            way.kind = "Alternative";
            way.costs.insert(0, "pay this's mana cost".into());
        }
        let costs = if way.costs.is_empty() { "0".into() } else { way.costs.join(", ") };
        let name = if is_marked { format!(" as {mark}") } else { String::new() };
        format!(
            "{} Cost: {costs}{name}\n{}",
            way.kind,
            way.fields.iter().map(|it| format!("{it}\n")).collect::<String>()
        )
    }

    /// `You may pay an additional {1} as you cast this spell.`
    fn optional(&self, sentence: &str) -> Option<Attempt<Way>> {
        if pattern!(r"^Choose (both|all(?: modes)?) if you pay MANA\.$").is_match(sentence) {
            let costs = self.cost(pattern!("MANA").find(sentence)?.as_str());
            let fields = vec!["How: with all modes".into()];
            return Some(costs.map(|cost| Way { kind: "Optional", costs: vec![cost], fields, rest: None }));
        }
        if let Some(found) = pattern!(r"^Pay (MANA) for each mode chosen beyond the first\.$").captures(sentence) {
            let fields = vec!["How: per extra mode".into()];
            return Some(self.cost(&found[1]).map(|cost| Way {
                kind: "Additional",
                costs: vec![cost],
                fields,
                rest: None,
            }));
        }
        let forms = [
            pattern!(r"^As an additional cost to cast CARDNAME, you may (.+)\.$"),
            pattern!(r"^(?:As you cast|While casting) CARDNAME, you may (.+)\.$"),
            pattern!(
                r"^You may (.+?)(?: in addition to any other costs)? (?:as you cast|while casting|as an additional cost to cast) (?:CARDNAME|it)\.$"
            ),
            pattern!(r"^You may (pay an additional .+) (?:to|when you) cast (?:CARDNAME|it)\.$"),
        ];
        let price = forms.into_iter().find_map(|form| form.captures(sentence))?[1].to_owned();
        let once = price.replace(" any number of times", "");
        let fields = (once != price).then(|| "How: repeatedly".to_owned()).into_iter().collect();
        let cost = self.cost(&rewritten!(once, r"^pay an (?:additional|extra) " => "pay ", r"(MANA) more$" => "$1"));
        Some(cost.map(|cost| Way { kind: "Optional", costs: vec![cost], fields, rest: None }))
    }

    /// `You may cast this card from your graveyard for {2} if …`, `If you cast this spell for {2}, …`
    fn alternative(&self, sentence: &str) -> Option<Attempt<Way>> {
        let sentence = rewritten!(sentence,
            r"^(?:If|As long as) ([^,]+), you may (cast CARDNAME.*)\.$" => "You may $2 if $1.",
            r"^During (your turn|combat|an opponent's turn), you may (cast CARDNAME.*)\.$" => "You may $2 during $1.",
            r"^You may (.+) rather than pay(?:ing)? (?:CARDNAME's|its) mana cost" => "You may cast CARDNAME by $1 rather than its mana cost",
            r"^You may cast CARDNAME by cast CARDNAME" => "You may cast CARDNAME",
        );
        if let Some(found) = pattern!(r"^If you cast CARDNAME((?: from your \w+)? for MANA), (.+)$").captures(&sentence)
        {
            let rest = Some(format!("If you do, {}", &found[2]));
            return Some(self.terms(&found[1]).map(|way| Way { rest, ..way }));
        }
        let terms = &pattern!(r"^You may cast CARDNAME(.*)\.$").captures(&sentence)?[1];
        pattern!(r" (for|by|from|if you also|without paying) ").is_match(terms).then(|| self.terms(terms))
    }

    fn terms(&self, mut terms: &str) -> Attempt<Way> {
        let mut way = Way::default();
        let (all, mut is_instead, mut is_added) = (terms, false, false);
        while !terms.is_empty() {
            let mut take = |form: &regex_lite::Regex| {
                let found = form.captures(terms)?;
                let words = found.get(1).or(found.get(0))?;
                terms = &terms[if found.name("next").is_some() { words.end() } else { found.get(0)?.end() }..];
                Some(words.as_str())
            };
            if let Some(zone) = take(pattern!(r"^ from (?:your )?(hand or graveyard|graveyard|hand|exile)")) {
                way.fields.push(format!("Zone: {zone}"));
            } else if take(pattern!(r"^ (transformed|converted)")).is_some() {
                way.fields.push("How: transformed".into());
            } else if take(pattern!(r"^ face down")).is_some() {
                way.fields.push("How: face down".into());
            } else if take(pattern!(r"^ as a 2/2 creature")).is_some() {
                all.contains(" face down").then_some(()).ok_or_else(|| unread("as a 2/2 creature"))?;
            } else if take(pattern!(r"^ (as though it had flash|any time you could cast an instant|at instant speed)"))
                .is_some()
            {
                way.fields.push("How: as an instant".into());
            } else if let Some(price) = take(pattern!(r"^ for (MANA)")) {
                way.costs.push(self.cost(price)?);
                is_instead = true;
            } else if take(pattern!(r"^,? (without paying|rather than|instead of)( paying| pay| for)? its mana cost"))
                .is_some()
            {
                is_instead = true;
            } else if take(pattern!(r"^,? in addition to (paying )?its (other costs|mana cost)")).is_some() {
                is_added = true;
            } else if let Some(stat) =
                take(pattern!(r"^,? reduced by (?:that|the sacrificed) \w+'s (mana value|power|toughness)"))
            {
                way.fields.push(format!("How: discounted by its {stat}"));
            } else if let Some(price) = take(pattern!(
                r"^ (?:by|if you also) (.+?)(?<next>$|,? (?:in addition|rather than|instead of|reduced by|if|during) )"
            )) {
                is_instead |= price.contains("paying {96}") && !all.contains(" in addition");
                way.costs.push(self.cost(&rewritten!(price, r"\b(discard|pay|return|reveal|mill)ing\b" => "$1",
                    r"\b(sacrific|exil|remov)ing\b" => "${1}e", r"\b(ta|unta)pping\b" => "${1}p", r"\bputting\b" => "put"))?);
            } else if let Some(test) = take(pattern!(r"^,? (?:only )?(?:if|as long as) (.+)$")) {
                way.fields.push(self.condition(test)?);
            } else if let Some(time) = take(pattern!(r"^ (?:only )?during (your turn|an opponent's turn)$")) {
                way.fields.push(self.condition(if time == "your turn" {
                    "it's your turn"
                } else {
                    "it's not your turn"
                })?);
            } else {
                return Err(unread(terms.trim()));
            }
        }
        let has_zone = way.fields.iter().any(|field| field.starts_with("Zone:"));
        way.kind = match (is_instead, is_added || way.costs.is_empty()) {
            (true, _) if !is_added => "Alternative",
            (false, true) if has_zone => "Additional",
            (false, true) if is_added => "Optional",
            // Nothing says whether the mana cost is paid too.
            _ => return Err(unread(all.trim())),
        };
        // The mana is last, so that `its` is what the other part takes, and the mark is of the whole.
        way.costs = way.costs.iter().flat_map(|cost| cost.split(", ")).map(Into::into).collect();
        way.costs.sort_by_key(|cost| !cost.starts_with(char::is_lowercase));
        Ok(way)
    }

    /// What follows from casting it that way.
    fn riders(&self, all: &[String], way: &mut Way, blocks: &mut String) -> Attempt<()> {
        let link = naming(
            r"^(?:Then |If you do, |If (?:you (?:cast|paid)|it was|it's|CARDNAME was|CARDNAME is)[^,]*(?:this way|\{96\}|NAME), |If \{96\} was paid, )",
            self.mark,
        );
        let mut rest: Vec<String> = all.iter().map(|it| capitalized(&link.replace(it, ""))).collect();
        let mut counter: Option<String> = None;
        while !rest.is_empty() {
            let first = rewritten!(rest.remove(0),
                r"^When you do, " => "When you cast CARDNAME, ",
                r"^(?:Also )?[Cc]opy (it|CARDNAME)\b" => "When you cast CARDNAME, copy it",
            );
            if !is_triggered(&first) {
                // Steps can refer to one another.
                let is_step =
                    |next: &String| pattern!(r"^(It's still|That|Those|You may choose|Otherwise)").is_match(next);
                let more: String =
                    rest.drain(..rest.iter().take_while(|it| is_step(it)).count()).map(|it| format!(" {it}")).collect();
                counter =
                    counter.or(pattern!(r"enters [^.]*?([a-z]+ counter)").captures(&first).map(|it| it[1].into()));
                for clause in clauses(&first) {
                    blocks.push_str(&self.rider(&(clause + &more), way)?);
                }
                continue;
            }
            let ability = abilities(&[first, rest.join(" ")].join(" ")).swap_remove(0);
            rest.drain(..(sentences(&ability).len() - 1).min(rest.len()));
            // An ability that looks for the counter needs no other test.
            let is_free = counter.as_ref().is_some_and(|counter| ability.contains(counter));
            blocks.push_str(&if is_free { self.script(&ability)? } else { self.if_marked(&ability)? });
        }
        Ok(())
    }

    /// One clause about a card that is cast this way.
    fn rider(&self, clause: &str, way: &mut Way) -> Attempt<String> {
        let clause = rewritten!(clause, r"^It also\b" => "It", r"^((?:Sacrifice|Exile|Return|Put|Shuffle|Turn)) it\b" => "$1 CARDNAME");
        let clause = rewritten!(about_the_card(&clause),
            r"^Exile CARDNAME if it would leave the battlefield\." => "If CARDNAME would leave the battlefield, exile it instead of putting it anywhere else.",
        );
        // It only names the adjective.
        if naming(r"^CARDNAME (is|becomes) NAME\.$", self.mark).is_match(&clause) {
            return Ok(String::new());
        }
        let replacement = |event: &str, step: &str| {
            format!("Replacement Ability\nEvent: this would {event}\nIf: this was {}\nInstead: {step}\n", self.mark)
        };
        let on_resolving = |steps: &str| {
            let script = self.if_marked(&format!("When CARDNAME enters, {}", uncapitalized(steps)))?;
            let at_once = format!("Trigger: this resolves\nIf: this was {}\nHow: without the stack\n", self.mark);
            let script = script.replacen(&format!("Trigger: this enters\nIf: this was {}\n", self.mark), &at_once, 1);
            if script.contains("\nTarget:") { Err(unread(steps)) } else { Ok(script) }
        };
        let is_face_down = way.fields.iter().any(|field| field == "How: face down");
        if let Some(found) =
            pattern!(r"^(?:Turn CARDNAME|You may turn it) face up (?:at )?any time for (MANA)(?: and (.+))?\.$")
                .captures(&clause)
            && is_face_down
        {
            let more =
                found.get(2).map(|more| self.steps(&more.as_str().replace(" on it", " on CARDNAME"))).transpose()?;
            let (cost, more) = (self.cost(&found[1])?, more.unwrap_or_default());
            return Ok(format!(
                "Activated Ability\nHow: as a face-down action\nCost: {cost}\nResolve: turn this face up\n{more}"
            ));
        }
        if pattern!(r"^Choose (both|all)( modes)?( instead)?\.$").is_match(&clause) {
            way.fields.push("How: with all modes".into());
            return Ok(String::new());
        }
        if let Some(found) =
            pattern!(r"^CARDNAME costs \{(\d+)\} less(?: to cast)? for each \w+ \w+ this way\.$").captures(&clause)
        {
            way.fields.push(format!("How: discounted by {}", &found[1]));
            return Ok(String::new());
        }
        if let Some(found) = pattern!(r"^(?:CARDNAME costs \{X\} less(?: to cast)?, where X is|Reduce (?:its|the|that) cost by) (?:that|the \w+) \w+'s (mana value|power|toughness)\.$").captures(&clause) {
            way.fields.push(format!("How: discounted by its {}", &found[1]));
            return Ok(String::new());
        }
        if clause.starts_with("CARDNAME costs ") {
            return self.as_kicked(&format!("{} if it was kicked.", clause.trim_end_matches('.')));
        }
        if self.is_of_spell() {
            return match pattern!(r"^(.+) as it resolves(?: instead[^.]*)?\.$").captures(&clause) {
                _ if pattern!(r"^Exile CARDNAME( afterwards?)?\.$").is_match(&clause) => {
                    Ok(replacement("leave the stack", "exile this"))
                }
                Some(found) => {
                    let step = rewritten!(&found[1], r"^(?:Put|Return) CARDNAME (?:in)?to your hand" => "Return CARDNAME to its owner's hand");
                    Ok(replacement(
                        "resolve",
                        self.steps(&step)?.replace("Resolve: ", "Instead: ").trim_start_matches("Instead: ").trim_end(),
                    ))
                }
                None if pattern!(r"^CARDNAME (has|gains|can't be countered)").is_match(&clause) => {
                    self.if_marked(&clause.replacen(" gains ", " has ", 1))
                }
                None => self.as_kicked(&format!(
                    "If CARDNAME was kicked, {}",
                    uncapitalized(clause.trim_start_matches("Also "))
                )),
            };
        }
        let timed = pattern!(r"^(.+?) (when (?:it|CARDNAME) [^,]+)\.$").captures(&clause);
        match timed {
            _ if is_triggered(&clause) && !clause.starts_with("At the beginning of the next") => {
                self.if_marked(&clause)
            }
            Some(found) => {
                self.if_marked(&about_the_card(&format!("{}, {}.", capitalized(&found[2]), uncapitalized(&found[1]))))
            }
            None if pattern!(
                r#"^[^"]*(\bat (the beginning of (the|your) next|end of combat)|^At the beginning|\buntil\b)"#
            )
            .is_match(&clause) =>
            {
                on_resolving(&clause)
            }
            None if pattern!(r"^(CARDNAME|If CARDNAME would|As long as|As CARDNAME)\b").is_match(&clause) => self
                .if_marked(&rewritten!(clause, r"^CARDNAME gains\b" => "CARDNAME has", r" and gains\b" => " and has")),
            // Nothing says when it happens.
            None => Err(unread(&clause)),
        }
    }

    /// The script of some text about a kicked card, for a card that is cast this way.
    fn as_kicked(&self, text: &str) -> Attempt<String> {
        let text =
            rewritten!(text, r"\bfor each time you paid (?:MANA|it|that cost)" => "for each time CARDNAME was kicked");
        let script = rewritten!(self.script(&text)?, r"\(the number of times (\(this was kicked\))\) copies of this" => "a copy of this for each $1");
        Ok(script.replace("kicked", self.mark))
    }

    /// An ability that works only if the card was cast this way.
    fn if_marked(&self, text: &str) -> Attempt<String> {
        let text = rewritten!(text,
            r"^(When CARDNAME enters, create) that many tokens that are copies of it" => "$1 a token that's a copy of it for each time it was kicked",
            r"(copy (?:it|CARDNAME)) and you may\b" => "$1. You may",
        );
        let (mut script, mut is_tested) = (String::new(), true);
        for line in self.as_kicked(&text)?.lines() {
            is_tested &= !line.ends_with(" Ability") || line.starts_with(' ');
            if !is_tested && pattern!(r"^(If|Target|Resolve|Effect|Instead|Choose):").is_match(line) {
                script.push_str(&format!("If: this was {}\n", self.mark));
                is_tested = true;
            }
            script.extend([line, "\n"]);
        }
        if script.contains(self.mark) { Ok(script) } else { Err(unread(&text)) }
    }

    /// `Each artifact you tap while casting this spell pays for {1}.`
    fn helpers(&self, text: &str) -> Option<Attempt<String>> {
        let found = pattern!(
            r"^(?:Your \w+ can help cast CARDNAME\. )?Each (.+?) you (tap|exile|sacrifice|discard)( from your graveyard)? (?:while casting CARDNAME|as you cast CARDNAME|after you're done activating mana abilities) pays for \{1\}( or one mana of (?:that \w+'s|its) color)?\.$"
        )
        .captures(text)?;
        let (verb, place) = match (&found[2], found.get(3), found.get(4)) {
            ("tap", None, None) => ("tapping", "you control"),
            ("tap", None, Some(_)) => ("tapping for color", "you control"),
            ("exile", Some(_), None) => ("exiling", "in your graveyard"),
            _ => return Some(Err(unread(&text[found.get(2)?.start()..]))),
        };
        let described = self.description(&format!("all {}s {place}", &found[1]));
        Some(described.map(|kind| format!("Static Ability\nEffect: you may pay for this by {verb} {kind}\n")))
    }

    /// `If you cast this spell from your hand, exile it as it resolves. At …, you may cast this card from exile for {R}.`
    fn cast_again(&self, text: &str) -> Option<Attempt<String>> {
        let found = pattern!(
            r"^If you cast CARDNAME from your hand, exile it as it resolves\. At the beginning of (your next upkeep|your next end step|the next end step), you may cast (?:CARDNAME|it) from exile (?:without paying its mana cost|for (MANA))\.$"
        )
        .captures(text)?;
        Some(self.manner_of_paying(found.get(2)).map(|price| {
            format!(
                "Replacement Ability\nEvent: this would resolve\nIf: this was cast from your hand, and this is a card\nInstead: \
                exile this\nInstead: you may cast this from exile {price} at {}\n",
                &found[1]
            )
        }))
    }

    fn manner_of_paying(&self, price: Option<regex_lite::Match>) -> Attempt<String> {
        let price = price.map(|price| self.cost(price.as_str())).transpose()?;
        Ok(price.map_or("without paying its mana cost".into(), |price| format!("by paying {price}")))
    }

    /// `You may cast this spell for {R} when a creature you control dies.`
    fn in_answer(&self, text: &str) -> Option<Attempt<String>> {
        let text = rewritten!(text, r"^When(?:ever)? ([^,]+), you may (cast CARDNAME(?: from your \w+)? for MANA)\.$" => "You may $2 when $1.");
        let found =
            pattern!(r"^You may cast CARDNAME(?: from your (hand|graveyard))? for (MANA) when(?:ever)? ([^.]+)\.$")
                .captures(&text)?;
        let zone = found.get(1).map_or("hand", |zone| zone.as_str());
        let script = || {
            let trigger = self.fields(&format!("Whenever {}, draw a card.", &found[3]), "Trigger")?;
            let step = format!("you may cast this from your {zone} by paying {}", self.cost(&found[2])?);
            Ok(format!("Triggered Ability\nZone: {zone}\n{trigger}\nResolve: {step}\n"))
        };
        Some(script())
    }

    /// `You may pay {2} and exile this card from your hand. Cast it on a later turn for {R}.`
    fn set_aside(&self, text: &str) -> Option<Attempt<String>> {
        let text = rewritten!(text, r"^(MANA), [Ee]xile CARDNAME from your hand( face down)?: " => "You may pay $1 and exile CARDNAME from your hand$2. ");
        let found = pattern!(
            r"^(?<when>During your turn, |Rather than cast CARDNAME from your hand, )?(?:[Yy]ou may )?pay (?<cost>MANA) and exile (?:CARDNAME from your hand|it)(?<hidden> face down)?(?: with (?<count>\w+) (?<kind>[a-z]+) counters? on it)?\. (?<rest>.+?)(?<slow> Activate only as a sorcery\.)?$"
        )
        .captures(&text)?;
        let group = |name| found.name(name).map_or("", |words| words.as_str());
        let limit = match group("when") {
            _ if !group("slow").is_empty() => "Only: as a sorcery\n",
            "" => "",
            "During your turn, " => "Only: during your turn\n",
            _ => "Only: as you could cast this\n",
        };
        let script = || {
            let opening = format!(
                "Activated Ability\nZone: hand\n{limit}How: as a special action\nCost: {}\n",
                self.cost(group("cost"))?
            );
            let steps = match group("kind") {
                "" => self.cast_later(group("hidden"), group("rest"))?,
                kind => self
                    .count_down(group("count"), kind, group("rest"))
                    .filter(|_| group("hidden").is_empty())
                    .ok_or_else(|| unread(group("rest")))?,
            };
            Ok(opening + &steps)
        };
        Some(script())
    }

    fn cast_later(&self, manner: &str, text: &str) -> Attempt<String> {
        let later = pattern!(
            r"^(?:You may cast CARDNAME|Cast it)(?: from exile)?( as a sorcery)? on a later turn (?:without paying its mana cost|for (MANA))\.$"
        );
        let found = later.captures(text).ok_or_else(|| unread(text))?;
        let price = self.manner_of_paying(found.get(2))?;
        let permission = match found.get(1) {
            None => format!("you may cast gone {price} for the rest of the game"),
            Some(_) => format!(
                "for the rest of the game:\n    Static Ability\n    If: it is your main phase, and there are no objects on \
                the stack other than gone\n    Effect: you may cast gone {price}"
            ),
        };
        Ok(format!(
            "Resolve: exile this{manner} as gone\nResolve: once:\n  Triggered Ability\n  Trigger: beginning of the next \
            turn\n  How: without the stack\n  Resolve: {permission}\n"
        ))
    }

    fn count_down(&self, count: &str, kind: &str, text: &str) -> Option<String> {
        let ticks = r"^(At the beginning of [^,]+|Whenever [^,]+), remove an? NAME counter from (?:CARDNAME|it)\. When the last NAME counter is removed from CARDNAME, (you may )?cast (?:CARDNAME|it) without paying its mana cost\.( It has haste\.)?$";
        let found = naming(ticks, kind).captures(text)?;
        let trigger = self.fields(&format!("{}, draw a card.", &found[1]), "Trigger").ok()?;
        let may = found.get(2).map_or("", |may| may.as_str());
        let haste = found
            .get(3)
            .map_or("", |_| " as freed\nResolve: freed gains haste for as long as freed's controller is you");
        Some(format!(
            "Resolve: exile this with {count} {kind} counters\nTriggered Ability\nZone: exile\n{trigger}\nIf: this has a {kind} \
            counter\nResolve: remove a {kind} counter from this\nTriggered Ability\nZone: exile\nTrigger: 1 or more {kind} \
            counters are removed from this\nIf: this is in exile, and this has no {kind} counters\nResolve: {may}cast this \
            without paying its mana cost{haste}\n"
        ))
    }
}

/// The clauses of a sentence, each as a sentence: `It gains haste, and you sacrifice it at …`
fn clauses(sentence: &str) -> Vec<String> {
    let is_about_the_card = pattern!(r"^(It|CARDNAME)\b").is_match(sentence);
    let parted = outside_quotations(sentence, |text| match is_about_the_card {
        true => rewritten!(text,
            r",? and (?:you )?((?:sacrifice|exile|return) (?:it|CARDNAME)|when|it|it's)\b" => ".\n$1",
            r"^((?:It|CARDNAME) enters [^,]*?),? and (gains|has|gets|can't|is|isn't)\b" => "$1.\nit $2",
        ),
        false => text.into(),
    });
    parted.lines().map(capitalized).collect()
}
