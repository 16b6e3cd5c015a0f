//! From pieces that were joined to the card that an author would have written.

use cardwright_dsl::ast::{
    Ability, AbilityKind, Card, Face, Field, FieldKind, Member, Mood, Statement, StatementKind, Term,
};
use cardwright_dsl::vocabulary::Noun;
use cardwright_english::{Star, define_star_once};

pub fn tidy(card: &mut Card) {
    for face in &mut card.faces {
        gather(face);
        face.members.iter_mut().for_each(shorten_member);
        star_size(face);
        define_star_once(face);
    }
}

/// Puts keywords before blocks, the plain ones on one line, and makes one `Spell` block.
fn gather(face: &mut Face) {
    let (mut fields, mut plain, mut keywords, mut blocks) = (Vec::new(), Vec::new(), Vec::new(), Vec::<Ability>::new());
    // Backup grants what is below it (702.165a), and a level bar heads it (716.2).
    let heads_the_rest = |member: &Member| matches!(member, Member::Keywords(line) if line.iter().any(|it| matches!(it.name.as_str(), "backup" | "level bar")));
    let mut below = face.members.iter().position(heads_the_rest).map_or_else(Vec::new, |at| face.members.split_off(at));
    face.members.extend(below.extract_if(.., |it| !matches!(it, Member::Keywords(_) | Member::Ability(_))));
    for member in face.members.drain(..) {
        match member {
            Member::Keywords(line) => {
                for keyword in line {
                    if keyword.arguments.is_empty() {
                        plain.push(keyword)
                    } else {
                        keywords.push(Member::Keywords(vec![keyword]))
                    }
                }
            }
            Member::Ability(ability) => match blocks.iter_mut().find(|block| block.kind == AbilityKind::Spell) {
                Some(spell) if ability.kind == AbilityKind::Spell => spell.fields.extend(ability.fields),
                _ => blocks.push(ability),
            },
            Member::Color(more)
                if let Some(Member::Color(colors)) =
                    fields.iter_mut().find(|field| matches!(field, Member::Color(_))) =>
            {
                colors.extend(more)
            }
            other => fields.push(other),
        }
    }
    fields.extend((!plain.is_empty()).then_some(Member::Keywords(plain)));
    face.members =
        fields.into_iter().chain(keywords).chain(blocks.into_iter().map(Member::Ability)).chain(below).collect();
}

fn shorten_member(member: &mut Member) {
    if let Member::Ability(ability) = member {
        ability.fields.iter_mut().for_each(|field| shorten_field(&mut field.kind));
    }
}

fn shorten_field(field: &mut FieldKind) {
    match field {
        FieldKind::Resolve(statement) | FieldKind::Effect(statement) => shorten(statement),
        FieldKind::Mode(fields) => fields.iter_mut().for_each(|field| shorten_field(&mut field.kind)),
        _ => {}
    }
}

/// Writes `you may:` and one step of yours as `you may STEP`.
fn shorten(statement: &mut Statement) {
    match &mut statement.kind {
        StatementKind::Sentence(sentence) => sentence.members.iter_mut().for_each(shorten_member),
        StatementKind::Establish { members, .. } => members.iter_mut().for_each(shorten_member),
        StatementKind::If { steps, .. } | StatementKind::Otherwise(steps) => steps.iter_mut().for_each(shorten),
        StatementKind::May { who, steps } => {
            if let [Statement { kind: StatementKind::Sentence(sentence), .. }] = &mut steps[..]
                && let [phrase, others @ ..] = &mut sentence.clause.phrases[..]
                && (others.is_empty() || phrase.mood == Mood::May)
                && sentence.guard.is_none()
                && *who == Term::you()
                && sentence.clause.subject.as_ref().is_none_or(|subject| subject == who)
                && matches!(phrase.mood, Mood::Plain | Mood::May)
            {
                phrase.mood = Mood::May;
                sentence.clause.subject = Some(who.clone());
                *statement = steps.remove(0);
            }
        }
        _ => {}
    }
}

/// Old records hold a placeholder where the size is `*`.
fn star_size(face: &mut Face) {
    let Some(size) = face.size.as_mut().filter(|size| !size.text.contains('*')) else { return };
    let Some((power, toughness)) = size.text.split_once('/') else { return };
    let fields = face.members.iter().flat_map(|member| match member {
        Member::Ability(Ability { kind: AbilityKind::Static, fields, .. }) => &fields[..],
        _ => &[] as &[Field],
    });
    let stars: Vec<Star> = fields.filter_map(Star::defined_by).collect();
    let defines = |stat| stars.iter().any(|star| star.stat.is_none_or(|own| own == stat));
    let starred = |number, stat| if defines(stat) { "*" } else { number };
    let adds_one = |stat| stars.iter().any(|star| star.stat == Some(stat) && star.adds_one);
    let extra = if adds_one(Noun::Toughness) && !adds_one(Noun::Power) { "1+" } else { "" };
    size.text = format!("{}/{extra}{}", starred(power, Noun::Power), starred(toughness, Noun::Toughness)).into();
}
