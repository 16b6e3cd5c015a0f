//! Script lines that are right only with two players.
//!
//! Forge had one opponent, so its scripts say `opponent` for the defending player, for the player who was dealt damage,
//! and for the other half of `each player`. Only a line's description says who is meant.

/// What takes in every opponent, each with the English that does mean them all.
const OF_ANY_OPPONENT: &[(&[&str], &[&str])] = &[
    (
        &["an opponent controls", "your opponents control"],
        &["opponent control", "opponents control", "opponent's control", "don't control", "another player"],
    ),
    (&["an opponent's graveyard", "an opponent's hand"], &["an opponent's", "opponents'"]),
    (&["on your opponents"], &["your opponents"]),
    (&["each opponent"], &["each opponent", "each player", "each other player", "opponents", "players", "all "]),
    (&["your opponent's"], &[]),
];

/// What a line's description can do for its script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// It is of this line alone, and can take its place.
    Replace,
    /// It is also of a line that does the same for you.
    Refuse,
}

/// `None` if the script means the same players as its description, however many there are.
pub fn remedy(script: &str, description: &str) -> Option<Remedy> {
    let description = description.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| description.contains(phrase));
    // A trigger tests one player at a time.
    let lines = || script.lines().filter(|line| !line.starts_with("Trigger:"));
    let has = |phrases: &[&str]| lines().any(|line| phrases.iter().any(|phrase| line.contains(phrase)));
    let is_loose = OF_ANY_OPPONENT.iter().any(|(scripted, meant)| has(scripted) && !says(meant));
    let is_halved = says(&["each player", "whenever a player"])
        && (script.starts_with("Static")
            || script.lines().any(|it| it.starts_with("Trigger:") && it.contains("opponent")));
    // Such a script never makes the choice that its other lines would need.
    if says(&["chosen player", "chosen opponent"]) && script.contains("opponent") && !script.contains("chosen") {
        return Some(Remedy::Refuse);
    }
    (is_loose && says(&["player", "opponent"])).then_some(if is_halved { Remedy::Refuse } else { Remedy::Replace })
}
