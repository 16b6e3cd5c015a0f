//! Finds the word that a misspelt one was meant to be.

/// The candidate that `typed` is most likely a slip for, if any is near. Ties go to the first in the alphabet.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = typed.to_lowercase();
    let allowed = match typed.chars().count() {
        0..=2 => 0,
        3..=5 => 1,
        _ => 2,
    };
    let opening = |text: &str| text.chars().flat_map(char::to_lowercase).take(2).collect::<Vec<_>>();
    // A short word with another first letter is another word: `kill` is no slip for `mill`.
    let is_alike = |distance: usize, candidate: &str| {
        let (own, other) = (opening(typed), opening(candidate));
        own.first() == other.first() || own.iter().rev().eq(&other) || distance == 1 && typed.len() > 5
    };
    let similar_length = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(typed.len()) <= allowed);
    let near = similar_length.map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate));
    let near = near
        .filter(|&(distance, candidate)| distance <= allowed && candidate != typed && is_alike(distance, candidate));
    // `creaturs` is `creatures`, and not `creature`.
    let drops_s = |candidate: &str| candidate.matches('s').count() < typed.matches('s').count();
    near.map(|(distance, candidate)| (distance, strsim::osa_distance(typed, candidate), drops_s(candidate), candidate))
        .min()
        .map(|(.., candidate)| candidate)
}

/// English words that a slip would also make of a word of the language.
const LOOKALIKES: &str = "\
    adept adopt auction back bandying banning basis bean bending bight binding blacking bloc boaster bonding \
    booster bottle branding cased cash castled cats cation channeling chanter charter chatter class coasted cold \
    crate cremate daring dead decoy demotion depending detail detour discord dismount dividend doable doublet \
    drudge endue even excerpt expand expert explode extend exult fist flaking flaying flight fling flunking forge \
    form franking fright gods grafter grater hasten hate hunt inclement inflect kids lean lifeline loss loving \
    loyally manifesto meal mull noting overlord payer phrase phrasing playing populace powder praying present \
    project projection protest prow record reed remainder repeal revel revolve reward rework roach rooting sack scuffle \
    sell send sent shard shear shire shore shred skull slice slit snitch speed spice spill spit staring startling \
    starving steep stick stitch stock stored stray stroke sulk sunburnt sure swaddle tipped topped tough trailing \
    trapped trapping tree tuned unlock vale varnishing vigilante whither wind word wrap";

/// Whether `typed` is surely a slip for `meant`, and not a word in its own right. A short word with one letter changed
/// is often that: `flesh` is no slip for `flash`, nor `explode` for `explore`.
pub fn is_slip(typed: &str, meant: &str) -> bool {
    let (typed, meant) = (typed.to_lowercase(), meant.to_lowercase());
    let (own, other): (Vec<char>, Vec<char>) = (typed.chars().collect(), meant.chars().collect());
    let start = own.iter().zip(&other).take_while(|(own, other)| own == other).count();
    let end =
        own[start..].iter().rev().zip(other[start..].iter().rev()).take_while(|(own, other)| own == other).count();
    let is_vowel = |letter: char| "aeiou".contains(letter);
    let doubles =
        |word: &[char], letter: char| word[..start].ends_with(&[letter]) || word.get(start + 1) == Some(&letter);
    // How long the word must be for this difference to make no other word of it.
    let least = match (&own[start..own.len() - end], &other[start..other.len() - end]) {
        ([], []) => 0,
        ([first, second], [third, fourth]) if (first, second) == (fourth, third) => 4,
        (&[extra], []) if doubles(&own, extra) => 3,
        _ if start == 0 => return false,
        ([], &[lost]) if doubles(&other, lost) => 4,
        // An ending makes another word: `chapter`, `defenders`.
        (['s' | 'd' | 'r' | 'y'], []) | ([], ['s' | 'd' | 'r' | 'y']) if end == 0 => return false,
        ([_], [_]) if end == 0 => return false,
        (['r'], []) if typed.ends_with("ers") => return false,
        ([], [_]) => 5,
        ([_], []) => 6,
        (&[wrong], [_]) if doubles(&own, wrong) => 5,
        (&[wrong], &[right]) if is_vowel(wrong) && is_vowel(right) => 6,
        ([_], [_]) => 8,
        _ => return false,
    };
    let is_form = |word| typed.strip_prefix(word).is_some_and(|ending| matches!(ending, "" | "s" | "d" | "ed" | "es"));
    other.len() >= least && (typed == meant || !LOOKALIKES.split(' ').any(is_form))
}

/// Likewise for a label or a card type. No set can invent one, so a long one bears any one wrong letter.
pub fn is_label_slip(typed: &str, meant: &str) -> bool {
    is_slip(typed, meant)
        || typed.trim_end_matches('s').eq_ignore_ascii_case(meant.trim_end_matches('s'))
        || meant.len() > 5 && strsim::osa_distance(typed, meant) == 1
        || typed == "Colour"
}
