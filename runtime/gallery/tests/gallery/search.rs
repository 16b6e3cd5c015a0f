use cardwright_gallery::{Gallery, Glossary, Query, join_shell_words};

use crate::{GALLERY, set_of};

/// Each line is a query, then `=>` and the first word of each card that it finds.
#[track_caller]
fn assert_finds(table: &str) {
    let wrong = table.trim().lines().filter_map(|line| {
        let (query, expected) = line.rsplit_once("=>").unwrap();
        let found = GALLERY.search(&query.parse().unwrap_or_else(|error| panic!("{query}: {error}")));
        let found: Vec<&str> = found.iter().filter_map(|entry| entry.name().split(' ').next()).collect();
        (found.join(" ") != expected.trim()).then(|| format!("{line}, and not {found:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn names_and_types() {
    assert_finds(
        r#"
        IMP => Cinder
        herald ash => Ash
        "herald ash" =>
        “ash her” => Ash
        seers => Séer's
        seer’s => Séer's
        horror => Reed
        !soak => Spark
        !"spark // soak" => Spark
        !ash =>
        name:/^s.*k$/ => Spark
        t:legend => Ash
        t:orc => Ash
        t:"creature elf" => Reed
        t:horror => Reed
        t:instant or t:sorcery => Muster Spark
        "#,
    );
}

#[test]
fn colors() {
    assert_finds(
        "
        c:r => Ash Cinder Spark
        c=red => Cinder
        c:gruul => Ash
        c>r => Ash Spark
        c<=rg t:creature => Ash Cinder Dune Pale Reed
        c<rg t:creature => Cinder Dune Pale Reed
        c!=g t:creature => Ash Cinder Pale Reed Salt
        c:b => Reed
        c:c => Pale Quiet Séer's
        c:m => Ash Spark
        c=2 => Ash Spark
        id:g => Dune Quiet
        id:u => Séer's
        id>=b => Pale Reed
        id=dimir => Pale
        id:c =>
        ",
    );
}

#[test]
fn costs_and_numbers() {
    assert_finds(
        "
        mv=3 => Spark
        cmc>=5 => Muster Salt
        mv<2 => Quiet Reed
        mv:odd => Muster Reed Spark
        m:WW => Muster
        m:2W => Muster Salt
        m=1r => Cinder
        m={1}{U}{R} => Spark
        m<1G => Reed
        m>{R} => Ash Cinder Spark
        m:{b/u}x => Pale
        pow>tou => Cinder
        pow>=5 => Reed
        pow!=2 => Pale Reed Salt
        pt=7 => Salt
        tou>mv => Pale Reed
        loy>=0 =>
        cn:10 => Ash Dune
        cn:10A => Dune
        cn<10 => Cinder
        r:c => Cinder Dune Quiet
        r>=rare => Ash Muster Pale
        r>special => Muster
        r<u => Cinder Dune Quiet
        r:none => Broken Reed Salt Spark
        ",
    );
}

#[test]
fn texts_and_keywords() {
    assert_finds(
        r#"
        o:smolder => Ash Cinder
        o:"~ deals" => Spark
        o:"transform ~" => Reed
        o:"turn it over" =>
        fo:"turn it over" => Reed
        o:/^{U}, {T}:/ => Séer's
        o:/\spt white/ => Muster
        ft:"sit still" a:zoe => Cinder
        kw:flying => Cinder
        kw:smolder => Cinder
        kw:landwalk kw:swampwalk => Pale
        kw:chart => Salt Séer's
        kw:scry or kw:mill =>
        kw:investigate => Muster
        kw:landfall kw:menace => Reed
        kw:mirage kw:noon kw:vigilance => Salt
        "#,
    );
}

#[test]
fn qualities() {
    assert_finds(
        "
        is:unfinished => Broken Salt
        is:vanilla => Dune
        is:frenchvanilla => Cinder Pale
        is:bear => Dune
        is:split => Spark
        is:dfc is:transform has:indicator => Reed
        is:permanent not:spell => Quiet
        is:spell -is:permanent => Muster Spark
        is:hybrid => Pale
        is:historic => Ash Séer's
        is:commander => Ash
        has:flavor s:slt => Cinder
        s:xyz =>
        ",
    );
}

#[test]
fn terms_combine_and_results_are_ordered() {
    assert_finds(
        "
        t:imp or c:g pow=2 => Ash Cinder Dune
        (t:imp OR c:g) and -t:legendary => Cinder Dune Reed
        -(t:creature or is:spell) => Broken Quiet
        -imp c:r => Ash Spark
        has:number order:set => Cinder Ash Dune Séer's
        c:r order:cmc direction:desc => Ash Spark Cinder
        order:power c:w => Salt Muster
        c:r order:rarity dir:desc => Ash Cinder Spark
        mv<=2 order:color => Cinder Dune Reed Pale Séer's Quiet
        ",
    );
}

#[test]
fn a_fault_is_named_and_placed() {
    let deep = "(".repeat(100_000);
    for (query, place, message) in [
        ("c:r tpye:elf", "tpye", "is not a search word"),
        ("f:modern", "f", "does not record"),
        ("c:purple", "purple", "is not a color"),
        ("r:épic", "épic", "is not a rarity"),
        ("is:big", "big", "is not a word for `is:`"),
        ("mv>two", "two", "is not a number"),
        ("m:é", "é", "is not a mana cost"),
        ("t>elf", "t>", "cannot be compared"),
        ("t: elf", "t:", "needs a value"),
        ("mv > 3", ">", "no spaces"),
        ("o:\"draw", "\"", "never closed"),
        ("o:/(/", "(", "regular expression"),
        ("(a or b", "(", "never closed"),
        ("a)", ")", "closes nothing"),
        ("()", "()", "hold no test"),
        ("or a", "or", "before it"),
        ("a or", "or", "after it"),
        ("a and ", "and", "on each side"),
        ("- a", "-", "rules out"),
        ("order:price", "price", "is not an order"),
        (&deep, "(", "nest only"),
    ] {
        let error = query.parse::<Query>().unwrap_err();
        assert!(error.message.contains(message) && query[error.span.clone()] == *place, "{query}: {error:?}");
    }
}

#[test]
fn any_short_query_is_read_or_has_its_fault_in_place() {
    let pieces = ["", " ", "(", ")", "-", "!", "\"", "”", "/", "\\", "é", "or", "and", "o:", "m<", "{", "~"];
    let longer = |texts: Vec<String>, _| texts.iter().flat_map(|text| pieces.map(|it| format!("{text}{it}"))).collect();
    for text in (0..4).fold(vec![String::new()], longer) {
        let text = join_shell_words(&[text.as_str(), "x"]);
        assert!(text.parse::<Query>().err().is_none_or(|error| text.get(error.span).is_some()), "{text}");
    }
}

#[test]
fn quotes_that_a_shell_took_are_put_back() {
    for (words, query) in [
        (&["o:draw a card", "-c:u"][..], "o:\"draw a card\" -c:u"),
        (&["(o:one or more", "or", "war chief)"], "(o:\"one or more\" or \"war chief\")"),
        (&["!Hill Giant"], "!\"Hill Giant\""),
        (&["t:goblin war"], "t:goblin war"),
        (&["t:elf c:g", " -mv>2"], "t:elf c:g -mv>2"),
        (&["imp or bear", "o:\"a b\""], "imp or bear o:\"a b\""),
    ] {
        assert_eq!(join_shell_words(words), query);
    }
}

#[test]
fn a_later_card_hides_an_earlier_one_even_while_it_is_unfinished() {
    let sets = ["Ox\nG\nCreature Ox\n1/1\n\nElk\nG\nCreature Elk\n1/1", "OX\nW\nCreature Ox\n1/1\nTodo: Moo."];
    let gallery = Gallery::new(sets.map(set_of), Glossary::default());
    assert_eq!(Vec::from_iter(gallery.entries().iter().map(|entry| entry.name())), ["Elk", "OX"]);
}
