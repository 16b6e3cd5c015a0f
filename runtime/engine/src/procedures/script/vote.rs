//! Voting (701.38).

use cardwright_ir::{Ballot, Quantity, Selector, newer_node};

use super::Script;
use crate::procedures::{Engine, Flow};
use crate::queries::value::length;
use crate::state::env::Binding;
use crate::state::ids::{Set, TurnOrder};
use crate::{Choice, LogEntry, Player, Purpose};

/// The most votes of one kind that a player is asked for.
const MAX_VOTES: usize = 1000;

fn announce(game: &mut Engine<'_>, voter: Player, vote: Choice, ballot: &Ballot) {
    if let (Choice::Mode(at), Ballot::Words(words)) = (vote, ballot) {
        game.state_mut().log(|| LogEntry::Voted(voter, words[usize::from(at)].0.clone()));
    } else if let Choice::Entity(candidate) = vote {
        game.state_mut().log(|| LogEntry::VotedFor(voter, candidate));
    }
}

impl Script {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn vote(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        first: &Selector,
        ballot: &Ballot,
        is_secret: bool,
    ) -> Flow<()> {
        let scope = game.scope(&self.iterations[iteration]);
        let order = TurnOrder::new(game.state.present, scope.player(first).unwrap_or(scope.you));
        let count = |voter: Player, kind, usual| game.quantity(voter.entity(), kind, usual).max(0) as usize;
        // Each vote to be cast: whose it is, and whether it can be declined.
        let mut voters = Vec::new();
        for voter in order {
            for (kind, usual, is_optional) in [(Quantity::Votes, 1, false), (Quantity::OptionalVotes, 0, true)] {
                voters.extend(std::iter::repeat_n((voter, is_optional), count(voter, kind, usual).min(MAX_VOTES)));
            }
        }
        for &(voter, is_optional) in &voters[self.progress.votes.len()..] {
            let done = is_optional.then_some(Choice::Done);
            let question = self.question(iteration, voter, Purpose::Vote);
            let vote = match ballot {
                Ballot::Words(words) => {
                    let words = (0..=u8::MAX).map(Choice::Mode).zip(words.iter().map(|it| it.0.clone()));
                    game.ask_labelled(question, words.chain(done.map(|it| (it, "done".to_owned()))))?
                }
                Ballot::Among { candidates, .. } => {
                    let candidates = game.scope(&self.iterations[iteration]).found(candidates);
                    game.ask_among(question, candidates.into_iter().map(Choice::Entity).chain(done))?
                }
                _ => newer_node(),
            };
            if !is_secret {
                announce(game, voter, vote, ballot);
            }
            self.progress.votes.push(vote);
            game.spend_work()?;
        }
        if is_secret {
            for (&(voter, _), &vote) in voters.iter().zip(&self.progress.votes) {
                announce(game, voter, vote, ballot);
            }
        }
        self.count_votes(game, iteration, ballot);
        Ok(())
    }

    fn count_votes(&mut self, game: &mut Engine<'_>, iteration: usize, ballot: &Ballot) {
        let votes = std::mem::take(&mut self.progress.votes);
        let tally = |choice: Choice| length(votes.iter().filter(|&&vote| vote == choice).count());
        if let Ballot::Words(words) = ballot {
            for (at, (_, slot)) in (0..=u8::MAX).zip(words) {
                self.bind(game, iteration, slot, Binding::Number(tally(Choice::Mode(at))));
            }
        } else if let Ballot::Among { candidates, winners } = ballot {
            let most = votes.iter().filter(|&&vote| vote != Choice::Done).map(|&vote| tally(vote)).max();
            let mut leaders: Set = game.scope(&self.iterations[iteration]).found(candidates);
            leaders.retain(|it| Some(tally(Choice::Entity(*it))) == most);
            self.bind(game, iteration, winners, Binding::Set(leaders));
        }
    }
}
