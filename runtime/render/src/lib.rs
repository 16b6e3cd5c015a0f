//! Draws cards.
