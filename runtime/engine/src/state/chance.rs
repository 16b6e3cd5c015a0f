//! What a game leaves to chance. A replay holds only the seed, so these must give the same results in every release,
//! which is more than `rand` promises of its own.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Fisher and Yates's shuffle. One number serves for three places, each taken from what the one before leaves over; for
/// a thousand cards that is fair to one part in ten billion.
pub(crate) fn shuffle<T>(items: &mut [T], rng: &mut Xoshiro256PlusPlus) {
    let mut left = items.len();
    while left > 1 {
        let mut bits = rng.next_u64();
        for _ in 0..3.min(left - 1) {
            let product = u128::from(bits) * left as u128;
            (bits, left) = (product as u64, left - 1);
            items.swap(left, (product >> 64) as usize);
        }
    }
}

/// From 1 to `sides`. For a hundred sides that is fair to one part in 10^17.
pub(crate) fn roll_die(sides: u8, rng: &mut Xoshiro256PlusPlus) -> u8 {
    ((u128::from(rng.next_u64()) * u128::from(sides)) >> 64) as u8 + 1
}

pub(crate) fn flip_coin(rng: &mut Xoshiro256PlusPlus) -> bool {
    rng.next_u64() >> 63 == 1
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::SeedableRng;

    use super::*;

    #[test]
    fn every_order_is_about_as_likely() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut counts: HashMap<[u8; 5], u32> = HashMap::new();
        for _ in 0..120_000 {
            let mut cards = [0, 1, 2, 3, 4];
            shuffle(&mut cards, &mut rng);
            *counts.entry(cards).or_default() += 1;
        }
        assert_eq!(counts.len(), 120);
        assert!(counts.values().all(|count| (870..1130).contains(count)), "{counts:?}");
    }
}
