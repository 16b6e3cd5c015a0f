//! Voting (701.38).

use cardwright_ir::{Ballot, Quantity, Selector, newer_node};

use super::Script;
use crate::procedures::{Engine, Flow};
use crate::queries::value::length;
use crate::state::env::Binding;
use crate::state::ids::{Set, TurnOrder};
use crate::{Choice, LogEntry, Player, Purpose};

impl Script {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn vote(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        first: &Selector,
        ballot: &Ballot,
    ) -> Flow<()> {
        let scope = game.scope(&self.iterations[iteration]);
        let order = TurnOrder::new(game.state.present, scope.player(first).unwrap_or(scope.you));
        let votes_of = |voter: Player| game.quantity(voter.entity(), Quantity::Votes, 1).max(0) as usize;
        let voters: Vec<(Player, usize)> = order.map(|voter| (voter, votes_of(voter))).collect();
        let voters = voters.into_iter().flat_map(|(voter, votes)| std::iter::repeat_n(voter, votes));
        for voter in voters.skip(self.progress.votes.len()) {
            let question = self.question(iteration, voter, Purpose::Vote);
            let vote = match ballot {
                Ballot::Words(words) => game
                    .ask_labelled(question, (0..=u8::MAX).map(Choice::Mode).zip(words.iter().map(|it| it.0.clone())))?,
                Ballot::Among { candidates, .. } => {
                    let candidates = game.scope(&self.iterations[iteration]).found(candidates);
                    game.ask_among(question, candidates.into_iter().map(Choice::Entity))?
                }
                _ => newer_node(),
            };
            if let (Choice::Mode(at), Ballot::Words(words)) = (vote, ballot) {
                game.state_mut().log(|| LogEntry::Voted(voter, words[usize::from(at)].0.clone()));
            } else if let Choice::Entity(candidate) = vote {
                game.state_mut().log(|| LogEntry::VotedFor(voter, candidate));
            }
            self.progress.votes.push(vote);
            game.spend_work()?;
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
            let most = votes.iter().map(|&vote| tally(vote)).max();
            let mut leaders: Set = game.scope(&self.iterations[iteration]).found(candidates);
            leaders.retain(|it| Some(tally(Choice::Entity(*it))) == most);
            self.bind(game, iteration, winners, Binding::Set(leaders));
        }
    }
}
