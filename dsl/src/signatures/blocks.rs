//! What each kind of block takes.

use super::{Form, tables};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub heading: &'static str,
    /// The labels of its lines, besides those of [`Block::COMMON`].
    pub fields: &'static [&'static str],
    /// What its `Only:` lines take.
    pub limits: &'static [Form],
    /// What its `How:` lines take.
    pub manner: &'static [Form],
}

const fn cost(heading: &'static str) -> Block {
    Block { heading, fields: &["How"], limits: &[], manner: tables::CastingManner::FORMS }
}

impl Block {
    pub const COMMON: &[&str] = &["If", "Zone", "Text", "Todo"];

    pub const ALL: &[Self] = &[
        Self {
            heading: "Spell",
            fields: &["Cost", "Only", "How", "Target", "Resolve", "Choose"],
            limits: tables::SpellLimits::FORMS,
            manner: tables::Choosing::FORMS,
        },
        Self {
            heading: "Activated Ability",
            fields: &["Cost", "Only", "How", "Target", "Resolve", "Choose"],
            limits: tables::ActivationLimits::FORMS,
            manner: tables::ActivationManner::FORMS,
        },
        Self {
            heading: "Triggered Ability",
            fields: &["Trigger", "Only", "How", "Target", "Resolve", "Choose"],
            limits: tables::TriggerLimits::FORMS,
            manner: tables::TriggerManner::FORMS,
        },
        Self { heading: "Static Ability", fields: &["Effect"], limits: &[], manner: &[] },
        Self { heading: "Replacement Ability", fields: &["Event", "Instead"], limits: &[], manner: &[] },
        cost("Additional Cost"),
        cost("Alternative Cost"),
        cost("Optional Cost"),
    ];

    /// The block with this heading, in any letter case.
    pub fn of(heading: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|block| block.heading.eq_ignore_ascii_case(heading))
    }
}
