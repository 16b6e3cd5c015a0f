//! Showing users' text on a terminal.

use std::borrow::Cow;

/// `text` with each character that could steer a terminal replaced by `�`. Line ends and tabs are kept.
///
/// One character stands for one, so columns do not shift.
pub fn terminal_safe(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t'));
    if !is_plain && text.contains(steers) { text.replace(steers, "\u{fffd}").into() } else { text.into() }
}

fn steers(character: char) -> bool {
    let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders_text || character.is_control() && !matches!(character, '\n' | '\t')
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_are_defused() {
        assert_eq!(super::terminal_safe("Æ\x1b[2J\u{202e}\tb\n"), "Æ�[2J�\tb\n");
    }
}
