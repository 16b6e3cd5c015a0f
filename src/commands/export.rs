//! `cardwright export`

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use cardwright_convert::{Export, Part, Subject};
use cardwright_driver::store_art;
use cardwright_engine::Pool;
use cardwright_gallery::PICTURES;
use cardwright_ir::{CardSet, Name};
use cardwright_render::{DPI, Format, Side, file_stems, store_webp_as_jpeg, write_pictures_at};
use clap::{Args, ValueEnum};

use super::Outcome;
use crate::output::{print_aside, print_verbatim};
use crate::shown::{Shown, complete};
use crate::{Options, outputs, studies};

#[derive(Args)]
pub struct Arguments {
    /// The .card files and folders of the set, or its .cardset
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also draw the cards into this folder, named as Cockatrice looks for them (cockatrice)
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Link to the pictures in the folder of `render --to html`, hosted at this address (cockatrice, draftmancer)
    #[arg(long, value_name = "URL", value_parser = folder_address)]
    hosted_at: Option<String>,
    /// Rate the cards by a result of `sim --limited --format json` (draftmancer)
    #[arg(long, value_name = "STUDY.json")]
    ratings: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// A Cockatrice card database, version 4
    Cockatrice,
    /// A list in Scryfall's field names
    Json,
    /// A spreadsheet
    Csv,
    /// A custom card list for Draftmancer
    Draftmancer,
    /// A Magic Set Editor set
    Mse,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Outcome> {
    arguments.check()?;
    if let Some(path) = &arguments.output {
        outputs::export_at(path).check(path, arguments.paths.iter().chain(&options.cards).chain(&arguments.ratings))?;
    }
    let Shown { mut set, has_errors, contested_word } = Shown::as_played(&arguments.paths, options)?;
    if has_errors {
        print_aside("The set has errors: nothing was written.\n")?;
        return Ok(Outcome::ProblemsFound);
    }
    if let Some(word) = contested_word {
        bail!("`{word}` means different things in these sets; export each by itself");
    }
    note_left_out(&set, arguments.to)?;
    // A study knows a card by its text, which has no added reminders there.
    let ratings = arguments.ratings.as_deref().map(|study| grades(&set, study)).transpose()?;
    complete(&mut set, arguments.paths.first())?;
    if arguments.to == Target::Mse {
        store_art(&mut set);
        store_webp_as_jpeg(&mut set);
    }
    let pictures = (arguments.pictures.is_some() || arguments.hosted_at.is_some()).then(|| Pictures::of(&set));
    let addresses = pictures.as_ref().map(|pictures| pictures.addresses(arguments));
    let export = addresses.as_ref().map_or(Export::of(&set), |addresses| Export::of(&set).with_pictures(addresses));
    let bytes = match arguments.to {
        Target::Cockatrice => outputs::XML_SEAL.apply(&export.to_cockatrice()).into(),
        Target::Json => outputs::JSON_SEAL.apply(&export.to_json()).into(),
        Target::Csv => outputs::CSV_SEAL.apply(&export.to_csv()).into(),
        Target::Draftmancer => {
            outputs::LIST_SEAL.apply(&export.to_draftmancer(ratings.as_ref()).map_err(|fault| anyhow!(fault))?).into()
        }
        Target::Mse => outputs::sealed_archive(export.to_mse()),
    };
    if let (Some(pictures), Some(folder)) = (&pictures, &arguments.pictures) {
        pictures.draw_for_cockatrice(export, folder)?;
    }
    match &arguments.output {
        Some(path) => outputs::export_at(path).write(path, bytes)?,
        None => print_verbatim(bytes)?,
    }
    print_aside(arguments.advice())?;
    Ok(Outcome::Fine)
}

impl Arguments {
    fn check(&self) -> Result<()> {
        match self.to {
            to if self.ratings.is_some() && to != Target::Draftmancer => bail!("--ratings is for Draftmancer"),
            Target::Cockatrice => Ok(()),
            _ if self.pictures.is_some() => bail!("--pictures is for Cockatrice; `render` draws cards for other uses"),
            Target::Draftmancer => Ok(()),
            _ if self.hosted_at.is_some() => bail!("--hosted-at is for Cockatrice and Draftmancer"),
            Target::Mse if self.output.is_none() && io::stdout().is_terminal() => {
                bail!("a Magic Set Editor set is not text: name a file, as in `-o my-set.mse-set`")
            }
            _ => Ok(()),
        }
    }

    /// What it takes for the cards to have pictures.
    fn advice(&self) -> &'static str {
        match (self.to, &self.hosted_at, &self.pictures) {
            (Target::Cockatrice, Some(_), _) => {
                "Cockatrice needs PNG files: add them to the spoiler with `render --to png -o SPOILER/cards`.\n"
            }
            _ if self.output.is_none() => "",
            (Target::Cockatrice, None, None) => "The cards have no pictures: add --pictures DIR or --hosted-at URL.\n",
            (Target::Draftmancer, None, _) => "The cards have no pictures: add --hosted-at URL.\n",
            _ => "",
        }
    }
}

/// The address of a folder, or of the page in it, as that of the folder with a last `/`.
fn folder_address(address: &str) -> Result<String, String> {
    let folder = address.strip_suffix("index.html").unwrap_or(address).trim_end_matches('/').replace(' ', "%20");
    let place = folder.strip_prefix("https://").or(folder.strip_prefix("http://")).unwrap_or_default();
    if place.is_empty() || place.contains(|it: char| it.is_control() || "?#\"<>\\".contains(it)) {
        return Err("write the address of a folder, such as https://example.org/my-set/".into());
    }
    if place.split('/').next().is_some_and(|host| host.contains('@')) {
        return Err("whoever gets the export would get the name and password in this address".into());
    }
    Ok(folder + "/")
}

/// Each finished card's rating from 0 to 5.
fn grades(set: &CardSet, study: &Path) -> Result<HashMap<Name, f32>> {
    let pool = Pool::link([set.clone()])?;
    let cards: Vec<_> = pool.cards().filter(|&card| !pool.card(card).is_basic_land()).collect();
    let ratings = studies::ratings(&pool, &cards, Some(study))?;
    Ok(pool.cards().map(|card| (pool.card(card).name.clone(), ratings.grade(card).unwrap_or_default())).collect())
}

fn note_left_out(set: &CardSet, target: Target) -> Result<()> {
    let left_out: Vec<_> = set.unfinished.iter().filter(|it| target == Target::Json || it.draft.is_none()).collect();
    if let Some(first) = left_out.first() {
        print_aside(&format!("Unfinished cards left out: {}, such as {}.\n", left_out.len(), first.name))?;
    }
    if set.cards.is_empty() && left_out.len() == set.unfinished.len() {
        bail!("there are no finished cards to export");
    }
    Ok(())
}

/// The sides that `render` draws of a set, in its order.
struct Pictures {
    sides: Vec<Side>,
    places: HashMap<Subject, usize>,
}

impl Pictures {
    fn of(set: &CardSet) -> Self {
        let (cards, mut sides, mut places) = (set.printed(), Vec::new(), HashMap::new());
        for &printed in &cards {
            for side in Side::of_card(printed, &set.edition) {
                // Until a back is met, the front serves as one: Cockatrice turns it to show a flip card's other half.
                let parts = [Part::Front, Part::Back].into_iter().skip(usize::from(side.is_back()));
                places.extend(parts.map(|part| ((printed.card.name.clone(), part), sides.len())));
                sides.push(side);
            }
        }
        let tokens = Side::of_tokens(&cards, &set.edition);
        for card in &set.cards {
            for (index, place) in Side::places_of_tokens(card, &tokens) {
                places.insert((card.name.clone(), Part::Token(index)), sides.len() + place);
            }
        }
        sides.extend(tokens);
        Self { sides, places }
    }

    fn addresses(&self, arguments: &Arguments) -> HashMap<Subject, String> {
        let Some(spoiler) = &arguments.hosted_at else { return HashMap::new() };
        let (stems, extension) =
            (file_stems(&self.sides), if arguments.to == Target::Cockatrice { "png" } else { "svg" });
        let address = |place: usize| format!("{spoiler}{PICTURES}/{}.{extension}", stems[place]);
        self.places.iter().map(|(subject, &place)| (subject.clone(), address(place))).collect()
    }

    fn draw_for_cockatrice(&self, export: Export, folder: &Path) -> Result<()> {
        let picture = |(subject, path): (Subject, String)| {
            Some((self.sides[*self.places.get(&subject)?].clone(), folder.join(path)))
        };
        let (sides, paths): (Vec<Side>, Vec<PathBuf>) =
            export.cockatrice_pictures().into_iter().filter_map(picture).unzip();
        write_pictures_at(&sides, Format::Png { dpi: DPI }, &paths)?;
        Ok(print_aside(&format!("Drew {} pictures in {}.\n", sides.len(), folder.display()))?)
    }
}
