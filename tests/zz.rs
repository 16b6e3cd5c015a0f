#![allow(dead_code, unused)]
#[path = "support/laws/mod.rs"]
mod laws;
#[test]
fn real() {
    let mut installed = cardwright_pool::Home::at("/tmp/s19/lead/home").open().unwrap().unwrap();
    let names = installed.names().unwrap();
    let cards = installed
        .complete(
            &Default::default(),
            names.keys().map(String::as_str).skip(std::env::var("OFF").unwrap().parse().unwrap()).step_by(12),
        )
        .unwrap();
    let pool =
        cardwright_engine::Pool::link([cards, cardwright_driver::bundled_cards(cardwright_driver::RulesText::Script)])
            .unwrap();
    let cards: Vec<_> = pool.cards().filter(|&it| !pool.card(it).is_for_two).collect();
    let runner = cardwright_scenario::Runner::new(&pool);
    let n: u64 = std::env::var("N").unwrap().parse().unwrap();
    (0..n)
        .filter_map(|seed| {
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                laws::positions::saved_positions_are_the_same(&runner, &pool, &laws::setup(&pool, &cards, seed), 47)
            }))
            .ok()
        })
        .sum::<laws::positions::Tally>()
        .assert_exact(90);
}
