//! The reminders of keywords that are not built in. The IR has none, so they are read from the definitions' text.

use cardwright_engine::{AbilityId, Decision, Game, KeywordView, Player, Pool, View};

/// A player's view, in which every keyword has its reminder if its definition gives one.
pub(crate) fn explained(game: &Game<'_>, viewer: Player) -> View {
    let mut view = game.view(viewer);
    for object in view.objects_mut() {
        let is_face_down = object.is_face_down;
        for KeywordView { name, reminder, ability, .. } in
            object.card.iter_mut().flat_map(|it| &mut it.keyword_abilities)
        {
            // The ability is taken away, since it would say which card a face-down one is.
            if let Some(found) = ability.take().and_then(|it| reminder_of(game.pool(), it, name, is_face_down)) {
                *reminder = found;
            }
        }
    }
    view
}

/// A question that can only quote a keyword gets the keyword's reminder too.
pub(super) fn with_reminder(game: &Game<'_>, decision: &Decision, question: String) -> String {
    let Some(ability) = decision.ability else { return question };
    let keyword = &game.pool().ability(ability).text;
    let quoted = format!("\"{keyword}\"");
    let is_quoted = !keyword.ends_with('.') && question.contains(&quoted);
    match is_quoted.then(|| reminder_of(game.pool(), ability, keyword, false)).flatten() {
        Some(reminder) => question.replace(&quoted, &format!("{quoted} ({reminder})")),
        None => question,
    }
}

/// `name` is the keyword with its arguments, as the card has it.
fn reminder_of(pool: &Pool, ability: AbilityId, name: &str, is_face_down: bool) -> Option<String> {
    let card = pool.card(pool.origin(ability)?.0);
    // A card that explains the keyword itself has the numbers and costs filled in.
    let opening = format!("{} (", name.to_ascii_lowercase());
    let printed = card.faces.iter().chain(&card.tokens).flat_map(|face| face.text.lines()).find_map(|line| {
        let start = line.to_ascii_lowercase().find(&opening)? + opening.len();
        Some(line[start..].split_once(')')?.0.to_owned())
    });
    let own = card.provenance.definitions.iter().flat_map(|all| all.iter().rev()).map(|blocks| &*blocks.text);
    // Swampwalk has no reminder of its own, and is a landwalk.
    let defined = || {
        pool.ability(ability).tags.iter().find_map(|tag| match tag.in_full() == tag.as_str() {
            true => cardwright_cards::STD.iter().find_map(|file| defined_in(file.text, tag.as_str(), name)),
            false => own.clone().find_map(|text| defined_in(text, tag.as_str(), name)),
        })
    };
    printed.filter(|_| !is_face_down).or_else(defined)
}

/// The `Reminder:` of a keyword's definition, with the number in `name` for its parameter.
fn defined_in(source: &str, keyword: &str, name: &str) -> Option<String> {
    let mut lines = source.lines().map(str::trim);
    let parameters = lines.find_map(|line| {
        let heading = line.strip_prefix("Define Keyword:")?;
        let (word, parameters) = heading.split_once('(').unwrap_or((heading, ""));
        word.trim().eq_ignore_ascii_case(keyword).then_some(parameters)
    })?;
    let mut block = lines.take_while(|line| !line.is_empty() && !line.starts_with("Define "));
    let reminder = block.find_map(|line| line.strip_prefix("Reminder:"))?.trim();
    let mut declared = parameters.split(',').filter_map(|parameter| parameter.split_once(':'));
    let letter = declared.find(|(_, kind)| kind.trim().starts_with("number")).map(|(letter, _)| letter.trim());
    let number = name.split([' ', '—']).find(|word| *word == "X" || word.parse::<u32>().is_ok());
    let Some((letter, number)) = letter.zip(number) else { return Some(reminder.to_owned()) };
    let fill = |piece: &str| match piece.strip_prefix(letter) {
        Some(rest) if !rest.starts_with(char::is_alphabetic) => format!("{number}{rest}"),
        _ => piece.to_owned(),
    };
    Some(reminder.split_inclusive(|it: char| !it.is_alphabetic()).map(fill).collect())
}
