//! Reminders are looser than rules text. This puts one in the words of rules text, an ability to a paragraph.

use cardwright_dsl::print::capitalized;

use super::words::{outside_quotations, sentences, without_quotations};
use crate::patterns::{naming, pattern, rewritten};

/// With `CARDNAME` for each way in which the card speaks of itself: `this`, `this creature`.
pub fn with_named_self(text: &str) -> String {
    // In quotation marks, `this` is what gets the ability.
    outside_quotations(text, with_all_named)
}

/// Likewise, even in quotation marks.
pub fn with_all_named(text: &str) -> String {
    let named = rewritten!(text,
        r"\b[Tt]his (?i:creature|spell card|spell|card|permanent|artifact|enchantment|land|planeswalker|token|aura|equipment|vehicle|mount|saga|spacecraft)\b" => "CARDNAME",
        r"\b[Tt]his(['.,:]| (?:[a-z]+s|can|can't|would|came|was|had|to|and|or|for|from|into|onto|in|on|with|face|if|until|at|instead|entered|attacked|dealt|died|may|isn't|doesn't)\b)" => "CARDNAME$1",
        r"\b[Tt]his$" => "CARDNAME",
    );
    rewritten!(named, r"CARDNAME process\b" => "this process")
}

/// What reminders of every kind leave unsaid.
pub fn spelled_out(reminder: &str, name: &str) -> String {
    let limited = naming(r"\b(?:You (?:may|can) )?NAME(?: CARDNAME| it)? only\b", name);
    let text = limited.replace_all(&with_named_self(reminder), "Activate only").into_owned();
    let text = naming(r"(Activate|Use) (?:each|this|a) NAME ability", name).replace_all(&text, "Activate");
    let text = match pattern!(r"('s|their|that) library").is_match(&text) {
        true => text.into_owned(),
        false => rewritten!(text, r"\bon (the bottom|top)([.,]| in a| and )" => "on $1 of your library$2"),
    };
    rewritten!(text,
        r"(?:You (?:may|can) )?[Oo]nly (?:activate|use)(?: this ability| CARDNAME)? " => "Activate only ",
        r"(?:You (?:may|can) activate|Activate|Use|Do)(?: this ability| this| CARDNAME) only (as|during|if|any time)" => "Activate only $1",
        r"Activate only at sorcery speed" => "Activate only as a sorcery",
        r"\b(once|twice) (?:per|a) turn" => "$1 each turn",
        r" ?(?:Timing rules still apply|This doesn't target|Damage causes loss of life)\." => "",
        r" A player with ten or more poison counters loses the game\." => "",
        r"\byou or a teammate has\b" => "you have",
        r"\bif you dealt combat damage to a player this turn with (an? [^.]+)\." => "if $1 you control dealt combat damage to a player this turn.",
        r"\b(If you (?:discarded|sacrificed|milled|exiled|revealed) an? [\w -]+? card|If you sacrificed an? \w+)," => "$1 this way,",
        r"\btarget of (\w+) spells or abilities your opponents control" => "target of $1 spells your opponents control or abilities from $1 sources your opponents control",
        r"(on the stack, \w+ can't cast spells)" => "$1 other than CARDNAME",
        r"(, except it's [^.]*?) with no mana cost" => "$1 and it has no mana cost",
        r"\bhas no color\b" => "is colorless",
        r"\bcan block or be blocked by only ([^.]+)\." => "can block only $1. CARDNAME can't be blocked except by $1.",
        r"\b(Exile (\w+) at [^.]*?) or if it would leave the battlefield\." => "$1. If it would leave the battlefield, exile it instead of putting it anywhere else.",
        r"^(When you cast CARDNAME, copy it for each time you paid (MANA))" => "You may pay an additional $2 any number of times as you cast CARDNAME. $1",
        r"^Can't\b" => "CARDNAME can't",
        r"\bwith less (power|toughness)\." => "with lesser $1.",
        r"\b(enters with \S+ \S+ counters?)([.,]| for each)" => "$1 on it$2",
        r"\bAttach to\b" => "Attach CARDNAME to",
        r"\b(un)?blocked attacker" => "${1}blocked creature",
        r"\b([Rr]eturn [^.:]*? you control) to hand\b" => "$1 to its owner's hand",
        r"\bto hand\b" => "to your hand",

        r"\bput ((?:the|that) card|it) back or put it\b" => "you may put $1",
        r"\ban? (\w+/\w+) token copy of (it|CARDNAME)\b" => "a token that's a copy of $2, except it's $1",
        r"\btoken copy of\b" => "token that's a copy of",
        r"\btoken copies of\b" => "tokens that are copies of",
        r"\b([Cc]reate (?:an?|\w+) (?:tapped )?(?:Treasure|Food|Clue|Blood|Map|Gold))s?([.,]| and| for)" => "$1 token$2",
        r"\b([Rr]emove an? [a-z]+ counter)\." => "$1 from CARDNAME.",
        r"^(.* ([a-z]+) counters?\b.*)When the last is removed," => "${1}When the last $2 counter is removed from CARDNAME,",
        r"\b(with an? ([a-z]+) counter [^.]*remove) one from\b" => "$1 a $2 counter from",
        r"\bthe amount of mana you spent\b" => "the amount of mana spent to cast that spell",
        r"\bits owner's hand from the battlefield\b" => "its owner's hand",
        r"\bit's returned (?:from the battlefield )?to\b" => "return it to",
        r"\bit's (sacrifice|exile)d\b" => "$1 it",
        r"\b(exile|sacrifice) (one|the other)( face down)?, then put the rest" => "$1 $2 of them$3, then put the rest",
    )
}

/// The reminder of a keyword that a card gives to others, as one of those would have it.
pub fn first_hand(reminder: &str, name: &str) -> String {
    let bearer = naming(
        r"\b(?:(?:[Aa]n?|[Ee]ach) )?(?i:creature|permanent|spell|card|artifact|land)s? with NAME(?: \d+)?\b",
        name,
    );
    let text = bearer.replace(reminder, "CARDNAME");
    let is_plural = pattern!(r"^(They|When(ever)? they|CARDNAME [a-z]*[^s ]) ").is_match(&text);
    let text = rewritten!(text,
        r"^(It|They|That (?:creature|permanent|spell)|Those creatures)\b" => "CARDNAME",
        r"^((?:Whenever|When|As|If|As long as|If you cast|You may cast|When you cast) )(?:it|they|one of them|that (?:creature|permanent|spell|card))\b" => "${1}CARDNAME",
    );
    if is_plural {
        rewritten!(text, r"\bthey're\b" => "it's", r"\b(they|them)\b" => "it", r"\btheir\b" => "its")
    } else {
        text
    }
}

/// The abilities of a reminder, which runs them together.
pub fn abilities(text: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for sentence in sentences(text) {
        match all.last_mut() {
            Some(last) if continues(last, sentence) => last.extend([" ", sentence]),
            _ => all.push(about_the_card(sentence)),
        }
    }
    all
}

pub fn is_triggered(text: &str) -> bool {
    pattern!(r"^(When|Whenever|At the beginning|At end|At the end) ").is_match(text)
}

fn continues(ability: &str, sentence: &str) -> bool {
    let is_activated = |text: &str| without_quotations(text).contains(':');
    let has_steps = is_triggered(ability) || is_activated(ability);
    let is_follower =
        pattern!(r"^(If you (do|don't|can't)|When you do|Otherwise|Then|Activate|This (ability|effect))\b");
    let is_delayed = pattern!(r"^[^,]*\b(next|this turn|this way|that|those)\b");
    // `it` is the card unless the ability has spoken of something else.
    let is_of_another = pattern!(r"^\w+ (it|they)\b").is_match(sentence)
        && pattern!(r"\b(target|[Cc]reate|[Rr]eturn|onto the battlefield|another)\b").is_match(ability);
    match sentence {
        _ if is_follower.is_match(sentence) => true,
        _ if is_activated(sentence) => false,
        _ if is_triggered(sentence) => has_steps && (is_delayed.is_match(sentence) || is_of_another),
        _ if has_steps => {
            let is_standing =
                pattern!(r"^(As long as|While|As CARDNAME|CARDNAME (enters|can't|has|gets)|If CARDNAME would)\b");
            !is_standing.is_match(sentence) || pattern!(r"\b(until|this turn)\b").is_match(sentence)
        }
        _ => ability.starts_with("As ") && !ability.starts_with("As long") || ability.contains(" would "),
    }
}

/// The first sentence of an ability, in which a pronoun can only be the card.
pub fn about_the_card(sentence: &str) -> String {
    let named = rewritten!(sentence,
        r"^It's\b" => "CARDNAME is",
        r"^Its\b" => "CARDNAME's",
        r"^It\b" => "CARDNAME",
        r"^(Whenever|When|As long as|While|As|If) it's\b" => "$1 CARDNAME is",
        r"^(Whenever|When|As long as|While|As|If) it\b" => "$1 CARDNAME",
        r"^While\b" => "As long as",
        r"^(At the beginning of [^,]*, (?:if|sacrifice|exile|return|tap|untap)) it\b" => "$1 CARDNAME",
        r"^(At the beginning of [^,]*, (?:put|remove) \S+ \S+ counters? (?:on|from)) it\b" => "$1 CARDNAME",
    );
    capitalized(&named)
}

/// The steps of an action that another player does, as yours.
pub fn as_yours(steps: &str) -> String {
    if pattern!(r"\b[Yy]our?\b").is_match(&without_quotations(steps)) {
        return steps.into();
    }
    outside_quotations(
        steps,
        |text| rewritten!(text, r"\b([Tt]hey|[Tt]hat player|^Its controller)\b" => "you", r"\btheir\b" => "your", r"\byou's\b" => "your"),
    )
}
