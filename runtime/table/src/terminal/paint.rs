//! Colors. All text passes through here on its way out, so that a card cannot steer the terminal.

use anstyle::{AnsiColor, Style};
use cardwright_engine::CardView;
use cardwright_files::terminal_safe;

fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", terminal_safe(text))
}

pub fn strong(text: &str) -> String {
    styled(Style::new().bold(), text)
}

pub fn faint(text: &str) -> String {
    styled(Style::new().dimmed(), text)
}

pub fn warning(text: &str) -> String {
    styled(AnsiColor::Red.on_default().bold(), text)
}

fn color_of(letter: char) -> Option<AnsiColor> {
    match letter {
        'W' => Some(AnsiColor::Yellow),
        'U' => Some(AnsiColor::BrightBlue),
        'B' => Some(AnsiColor::Magenta),
        'R' => Some(AnsiColor::BrightRed),
        'G' => Some(AnsiColor::Green),
        _ => None,
    }
}

/// Text with its mana symbols in their colors.
pub fn plain(text: &str) -> String {
    let paint = |piece: &str| match piece.rsplit_once('{').filter(|_| piece.ends_with('}')) {
        Some((before, symbol)) => match symbol.chars().find_map(color_of) {
            Some(color) => terminal_safe(before).into_owned() + &styled(color.on_default(), &format!("{{{symbol}")),
            None => terminal_safe(piece).into_owned(),
        },
        None => terminal_safe(piece).into_owned(),
    };
    text.split_inclusive('}').map(paint).collect()
}

/// A card's name in the card's color.
pub fn name(name: &str, card: &CardView) -> String {
    let color = match card.colors[..] {
        [] => None,
        ["blue"] => color_of('U'),
        [only] => only.chars().next().and_then(|initial| color_of(initial.to_ascii_uppercase())),
        _ => Some(AnsiColor::Cyan),
    };
    styled(Style::new().fg_color(color.map(Into::into)), name)
}
