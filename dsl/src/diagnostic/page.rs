//! The page that explains each kind of diagnostic.

use super::Code;

const PAGES: &str = include_str!("pages.md");

/// What a kind of mistake is, and how to mend it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Page {
    pub text: &'static str,
    /// A script that has the mistake.
    pub wrong: Option<&'static str>,
    /// The same script, mended.
    pub right: Option<&'static str>,
}

#[doc(hidden)]
impl Code {
    pub fn page(self) -> Page {
        let is_own = |page: &&str| page.lines().next() == Some(self.as_str());
        let Some(page) = PAGES.split("\n## ").find(is_own) else { return Page::default() };
        let mut parts = page[self.as_str().len()..].split("```");
        let text = parts.next().unwrap_or_default().trim();
        let example = |kind| parts.clone().find_map(|part| part.strip_prefix(kind)).map(str::trim_start);
        Page { text, wrong: example("wrong"), right: example("right") }
    }
}
