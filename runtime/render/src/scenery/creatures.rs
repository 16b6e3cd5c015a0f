//! Creatures against the light. Each outline faces right, with its feet at the origin.

use cardwright_ir::Types;

use super::Scene;
use crate::canvas::{Canvas, circle, star};
use crate::palette::WHITE;

const PEOPLE: &str = "Human Elf Giant Soldier Knight Warrior Wizard Cleric Zombie Vampire Goblin Angel Demon Dwarf \
    Skeleton Rogue Shaman Druid Merfolk Orc Ogre Faerie God Djinn Scout Monk Pirate Warlock Advisor Noble Citizen Ally \
    Artificer Assassin Archer Bard Berserker Detective Mercenary Ninja Peasant Pilot Praetor Ranger Rebel Samurai";
const HEAVY: &str = "Beast Bear Boar Rhino Ox Elephant Hippo Aurochs Yeti Lhurgoyf";
const LEAN: &str = "Wolf Cat Dog Fox Jackal Werewolf Hyena Rat Mouse Squirrel Weasel Otter Rabbit Raccoon Badger";
const HOOFED: &str = "Elk Antelope Goat Horse Unicorn Camel Sheep";
const SCALY: &str = "Lizard Dinosaur Dragon Crocodile Salamander Basilisk";

const CLOAK: &str = "M-3-47C-7-46-9-44-9.5-39C-11-28-15-14-25-5C-19-6-16-2-12-4C-9 0-4-1 0 1L9 1C7-10 6.5-22 7-32L13-29 15-32 \
    8.5-37C8.5-43 7-46 3-47A4.4 4.4 0 1 0-3-47Z";
const ARMOR: &str = "M-2.5-47L-9-46-12-40-10-39C-13-30-19-20-27-14C-20-14-14-17-7-20L-8-11-10 1-4 1-3.5-10 0-21 3.5-11 4 1 11 1 \
    8.5-2 8.5-12 5.5-27 6.5-35 13-29 15-32 10-39 12-40 9-46 2.5-47A4.3 4.3 0 1 0-2.5-47Z";
const HOOD: &str = "M-6-45C-7-51-5-56-3-60C2-57 6-53 5.5-45Z";
const HAT: &str = "M-10-51L-4-54-5-62-9-65-2-64 4-54 10-52Z";
const PLUME: &str = "M-2-53C-2-57-8-57-13-49C-12-60-1-64 3-54Z";
const CROWN: &str = "M-4-52L-5.5-59-2-55.5 0-61 2-55.5 5.5-59 4-52Z";
const HORNS: &str = "M-3-51C-9-52-10-57-8-62C-7-57-5-55 0-54C5-55 7-57 8-62C10-57 9-52 3-51Z";
const HALO: &str = "M-6-59a6 2 0 0 1 12 0a6 2 0 0 1-12 0ZM-4.6-59a4.6 1 0 0 1 9.2 0a4.6 1 0 0 1-9.2 0Z";
const SPEAR: &str = "M13.4 1V-56L11.8-58 14-68 16.2-58 14.6-56V1Z";
const BANNER: &str = "M13.4 1V-66H14.6C21-68 25-61 35-64L30-59 36-54C26-52 22-57 14.6-54V1Z";
const SWORD: &str = "M13.2-26V-33H9.5V-34.5H12.7V-58L14-62 15.3-58V-34.5H18.5V-33H14.8V-26Z";
const STAFF: &str = "M13.4 1V-53C9-55 9-60 11-63C11-58 12-56 14-56C16-56 17-58 17-63C19-60 19-55 14.6-53V1Z";

const FEATHERED: &str = "M0 0C6-10 12-22 24-26C31-28 38-31 44-36C43-30 40-27 36-24L42-25C40-20 36-18 32-17L37-16C34-12 30-11 \
    26-11L30-9C27-6 23-5 19-6L22-3C18 0 14 0 11-1L12 2C8 5 3 6 0 6Z";
const LEATHERY: &str =
    "M0 0L13-14 16-30 19-26C30-28 41-23 48-14C42-16 37-14 35-8C31-12 25-10 23-3C19-7 13-4 11 3C7 1 3 3 0 8Z";
const BIRD: &str = "M-2-6C-3-11 1-13 3-11L7-9.5 3-7.5C4.5-3 4 6 2.5 11L8 23 3 21 0 24-3 21-8 23-2.5 11C-4 6-4-2-2-6Z";
const DRAKE: &str = "M-3 0C-4-8-3-14 1-19L-4-25 3-22 2-28 7-22 14-19.5 16-16 9-17 13-13.5 6.5-15C4-12 3-7 4-1C5 5 4.5 9 4 11L9 14 \
    7 19 6 15 2.5 16C-2 27 2 32 10 31L9 28 17 31 10 36 10 33C-1 35-6 28-3.5 17L-7 16-8 20-9.5 14-3.7 11C-4 7-4 4-3 0Z";

const BEAST: &str = "M30-38L28-44 25.5-38.5 22-43 20-36C15-34 10-32 4-31C-4-29-12-31-19-29C-25-27-26-21-25-16L-29-9-28.5 1-22 1-25-2-24.5-8\
    -18-15-15-9-17-2-17 1-10 1-13-2.5-11-9-11-17C-5-17 2-13 8-13L8-2 8.5 1 15 1 12-2.5 13-13 17-9 19-1 19.5 1 26 1 22-2.5 \
    20.5-13C24-17 26-22 27-26.5L33-26.5 39-29 39.5-31.5 34-34Z";
const HULK: &str = "M28-33L25-39 22-35C16-43 6-44-2-40C-10-37-18-39-25-33C-30-28-30-20-28-13L-30 1-20 1-21-2-18-11-15-8-16 1-7 1-9-2-8-12\
    C-3-11 2-11 6-12L6 1 15 1 13-2 14-10 17-8 18 1 27 1 25-2 23-14 27-17 36-16 41-19 41-23 35-27Z";
const TAILS: [&str; 3] = [
    "M-21-28C-31-29-37-22-43-12C-35-14-29-19-24-24Z",
    "M-21-28C-32-26-36-32-35-39C-34-44-38-46-41-44C-38-49-31-46-32-39C-32-33-29-30-21-30Z",
    "M-20-30C-32-28-38-16-56-18C-42-10-32-16-24-18Z",
];
const ANTLERS: &str = "M25-38C20-44 13-46 10-56M21-42Q23-48 21-53M15-47Q17-52 15-58M28-38C32-44 37-46 38-55M31-42Q29-48 30-53M35-46L41-47";
const SPINES: &str = "M-22-26L-22-36-15-30-12-39-6-30-2-41 3-31 9-42 12-32 17-41 20-33 0-24Z";
const TUSKS: &str = "M34-19C42-18 47-23 47-31C44-25 41-23 35-23ZM28-31C34-34 36-39 35-45C32-39 29-37 24-35Z";

const COILS: &str = "M-46 8C-46-10-33-10-33 8M-22 8C-22-20-3-20-3 8M11 8C26-12 2-28 9-42C12-48 18-48 22-46";
const JAWS: &str = "M14-50L9-59 18-53 17-61 24-52 37-48 38-44 27-44.5 35-38 22-40 14-42Z";
const WRAITH: &str = "M-2-66C5-63 9-57 9-49C14-47 18-43 24-43L31-46 28-42 33-42 26-39C24-33 23-29 20-24L19-32 15-26 13-34C12-24 9-16 2-8\
    L3-17C0-10-5-4-13 1L-8-11C-12-7-17-4-24-3C-17-9-14-15-13-22L-21-17C-17-23-14-29-13-34L-27-29C-20-35-15-44-8-49C-8-56-6-61-2-66Z";
const BLAZE: &str = "M-22 1C-30-10-26-20-29-32C-24-28-22-25-19-22C-20-34-14-40-16-54C-11-50-9-46-7-43C-8-54 0-58 1-70C9-62 10-52 9-44\
    C12-46 14-50 15-54C21-44 17-34 19-24C23-26 26-30 27-35C32-22 29-10 22 1Z";
/// These three are right halves.
const TRUNK: &str = "M-0.5-46H3L12-56 14-54 7-43 9-38 21-42 27-52 25-41 31-38 22-38 8-31C6-20 7-8 18 1H-0.5Z";
const GOLEM: &str =
    "M-0.5-56L4-56 5.5-49 10-52 20-49 24-39 22-36 26-24 25-13 18-13 17-23 14-33 9-25 12-15 11-5 15 1 3 1 3-13-0.5-19Z";
const LEGS: &str = "M4-16L20-34 34-14 37 1M5-15L19-25 27-9 27 1M5-13L14-17 18 1M3-18L13-40 27-42";

impl Scene<'_> {
    pub(super) fn creature(&mut self, canvas: &mut Canvas) {
        let panel = self.panel;
        let mut keywords =
            panel.text.lines().flat_map(|line| line.split(" (").take(1)).flat_map(|line| line.split(", "));
        let flies = keywords.any(|keyword| keyword.eq_ignore_ascii_case("flying"));
        let is_person = panel.types.contains(Types::PLANESWALKER) || panel.is_any(PEOPLE);
        let is_spirit = panel.is_any("Spirit Horror Illusion Shade Specter Wraith Nightmare");
        let is_serpent = panel.is_any("Serpent Wurm Snake Leviathan Kraken Fish Hydra Worm Octopus Whale Eel");
        let (place, sign) = ((self.dice.between(-8.0, 8.0), 86.0), self.dice.sign());
        let is_aloft = !is_person && (flies || is_spirit);
        if !is_aloft && !is_serpent {
            self.crag(canvas, place);
        }
        let is_small = panel.is_any("Rat Mouse Squirrel Weasel Rabbit Goblin Dwarf Faerie Mite Saproling");
        let scale = self.dice.between(0.95, 1.1) * if is_small { 0.75 } else { 1.0 };
        let place = if is_serpent && !is_aloft && !is_person { (place.0, 94.0) } else { place };
        canvas.at(place, (sign * scale, scale), |canvas| match () {
            () if is_person => self.person(canvas, flies),
            () if is_spirit => self.spirit(canvas),
            () if flies => self.flier(canvas),
            () if is_serpent => self.serpent(canvas),

            () if panel.is_any("Spider Insect Crab Scorpion Mite") => self.crawler(canvas),
            () if [HEAVY, LEAN, HOOFED, SCALY].iter().any(|kinds| panel.is_any(kinds)) => self.beast(canvas),
            () if panel.is_any("Treefolk Plant Fungus Saproling Dryad") => self.tree(canvas),
            () if panel.is_any("Artifact Wall Golem Troll Ape") => self.golem(canvas),
            // Two subtypes are usually a race and a class.
            () if panel.type_line.split_once("— ").is_some_and(|it| it.1.contains(' ')) => self.person(canvas, false),
            () => self.elemental(canvas),
        });
    }

    /// A rock to stand on.
    pub(super) fn crag(&self, canvas: &mut Canvas, place: (f32, f32)) {
        let rock = "M-120 70L-62 16-51 11-47 7-41 7-38 2-33 0-22 0.6-12-0.6 8 0 20 0.5 31-0.5 35 2 37 6 45 7 49 12 58 16 120 70Z";
        canvas.at(place, (1.0, 1.0), |canvas| canvas.fill(rock, self.dark));
    }

    fn both_sides(canvas: &mut Canvas, place: (f32, f32), scale: f32, draw: impl Fn(&mut Canvas)) {
        for sign in [-1.0, 1.0] {
            canvas.at(place, (sign * scale, scale), &draw);
        }
    }

    fn wings(&self, canvas: &mut Canvas, place: (f32, f32), scale: f32) {
        let wing = if self.is_leathery() { LEATHERY } else { FEATHERED };
        Self::both_sides(canvas, place, scale, |canvas| canvas.fill(wing, self.dark));
    }

    fn is_leathery(&self) -> bool {
        self.panel.is_any("Dragon Drake Demon Bat Vampire Imp Devil Gargoyle Dinosaur Phyrexian")
    }

    fn eye(&self, canvas: &mut Canvas, place: (f32, f32)) {
        canvas.fill(&star(place, 4, &[0.7, 1.5]), self.light);
    }

    fn person(&mut self, canvas: &mut Canvas, flies: bool) {
        let panel = self.panel;
        let is_armed = panel.is_any("Soldier Knight Warrior Berserker Samurai Barbarian Pirate Angel Goblin Orc Giant");
        let (body, head, held) = match is_armed {
            true => (ARMOR, self.dice.pick(&[PLUME, PLUME, HORNS]), self.dice.pick(&[SPEAR, BANNER, SWORD])),
            false => (CLOAK, self.dice.pick(&[HOOD, HOOD, HAT, CROWN]), self.dice.pick(&[STAFF, STAFF, SPEAR])),
        };
        if panel.types.contains(Types::PLANESWALKER) {
            self.beam(canvas, &circle((0.0, -40.0), 30.0), 0.6);
            self.sparks(canvas, (0.0, -40.0), 36.0);
        }
        if flies {
            self.wings(canvas, (0.0, -39.0), 0.95);
        }
        let head = match () {
            () if panel.is_any("Demon Devil Minotaur") => HORNS,
            () if panel.is_any("Angel") => HALO,
            () => head,
        };
        for part in [body, head, held] {
            canvas.fill(part, self.dark);
        }
        if held == STAFF {
            canvas.wash(&circle((14.0, -60.0), 5.5), self.light, 0.4);
            canvas.fill(&star((14.0, -60.0), 8, &[4.5, 1.3]), WHITE);
        }
    }

    fn beast(&mut self, canvas: &mut Canvas) {
        let panel = self.panel;
        let (is_scaly, is_hoofed) = (panel.is_any(SCALY), panel.is_any(HOOFED));
        let is_lean = is_scaly || is_hoofed || panel.is_any(LEAN);
        canvas.at((-4.0, 0.0), if is_hoofed { (0.85, 1.2) } else { (1.0, 1.08) }, |canvas| {
            if !is_lean {
                canvas.fill(HULK, self.dark);
                if !panel.is_any("Bear") {
                    canvas.fill(TUSKS, self.dark);
                }
                return self.eye(canvas, (31.5, -26.0));
            }
            canvas.fill(BEAST, self.dark);
            if !is_hoofed {
                canvas.fill(TAILS[if is_scaly { 2 } else { usize::from(panel.is_any("Cat Rat Mouse")) }], self.dark);
            }
            if is_scaly {
                canvas.fill(SPINES, self.dark);
            } else if panel.is_any("Elk Antelope Goat") {
                canvas.stroke(ANTLERS, self.dark, 1.3);
            }
            self.eye(canvas, (30.5, -33.5));
        });
    }

    fn flier(&mut self, canvas: &mut Canvas) {
        let place = (0.0, -42.0);
        canvas.turned(self.dice.between(4.0, 22.0), place, |canvas| {
            self.wings(canvas, (0.0, if self.is_leathery() { -37.0 } else { place.1 }), 1.0);
            canvas
                .at(place, (1.0, 1.0), |canvas| canvas.fill(if self.is_leathery() { DRAKE } else { BIRD }, self.dark));
        });
    }

    fn serpent(&self, canvas: &mut Canvas) {
        canvas.at((0.0, 0.0), (1.15, 1.15), |canvas| {
            canvas.stroke(COILS, self.dark, 8.0);
            canvas.fill(JAWS, self.dark);
            self.eye(canvas, (25.0, -48.0));
        });
    }

    fn spirit(&mut self, canvas: &mut Canvas) {
        canvas.at((0.0, -6.0), (1.1, 1.05), |canvas| {
            let paint = canvas.gradient((0.0, -50.0), (0.0, 4.0), &[self.dark, self.dark.mix(self.haze, 0.55)]);
            canvas.fill(WRAITH, paint);
            [0.5, 5.0].into_iter().for_each(|x| self.eye(canvas, (x, -53.0)));
        });
        self.sparks(canvas, (0.0, -38.0), 34.0);
    }

    fn elemental(&mut self, canvas: &mut Canvas) {
        canvas.fill(BLAZE, self.dark);
        canvas.at((0.0, 0.0), (-0.55, 0.45), |canvas| canvas.wash(BLAZE, self.haze, 0.35));
        canvas.at((0.0, 0.0), (0.28, 0.25), |canvas| canvas.wash(BLAZE, self.light, 0.7));
        canvas.fill("M-7-40L-1-37-5-35.5ZM9-40L3-37 7-35.5Z", self.light);
        self.sparks(canvas, (0.0, -44.0), 30.0);
    }

    fn tree(&mut self, canvas: &mut Canvas) {
        Self::both_sides(canvas, (0.0, 0.0), 1.0, |canvas| {
            canvas.fill(TRUNK, self.dark);
            self.eye(canvas, (3.0, -34.0));
        });
        for bough in 0..22_u8 {
            let x = (f32::from(bough) - 10.5) * 2.6;
            let place = (x, -61.0 + x * x / 75.0 + self.dice.between(-6.0, 6.0));
            canvas.fill(&star(place, 14, &[self.dice.between(6.0, 9.0), 5.0]), self.dark);
        }
    }

    fn golem(&self, canvas: &mut Canvas) {
        Self::both_sides(canvas, (0.0, 0.0), 1.1, |canvas| {
            canvas.fill(GOLEM, self.dark);
            self.eye(canvas, (2.2, -52.0));
        });
        canvas.fill(&star((0.0, -42.0), 8, &[4.5, 2.0]), self.light);
    }

    fn crawler(&self, canvas: &mut Canvas) {
        Self::both_sides(canvas, (0.0, 0.0), 1.0, |canvas| {
            canvas.stroke(LEGS, self.dark, 2.2);
            canvas.fill(&circle((0.0, -25.0), 11.0), self.dark);
            canvas.fill(&circle((0.0, -14.0), 7.0), self.dark);
        });
        [-2.6, 2.6].into_iter().for_each(|x| self.eye(canvas, (x, -13.0)));
    }
}
