//! Artifacts, strongholds and spells.

use cardwright_ir::Types;

use super::Scene;
use crate::canvas::{Canvas, circle, polygon, polyline, star};
use crate::palette::WHITE;

const BLADE: &str = "M-3 2L-3.6-42H-11L-14-47-4-45.5H-1.5V-57L-3.2-60 0-64 3.2-60 1.5-57V-45.5H4L14-47 11-42H3.6L3 2Z";
const HULL: &str =
    "M-38-20L-26-18-24-13H22L44-22 30-9C24-1 14 2 0 2C-14 2-28 0-32-8ZM-9-13V-62H-7.8V-13ZM13-13V-50H14.2V-13Z";
const SAILS: &str = "M-7-58C8-50 11-30 6-17H-7ZM15-47C27-40 32-30 33-22L15-16ZM-10-54C-14-40-22-28-31-22L-10-17Z";
const FORTRESS: &str = "M-34 1V-26H-36V-33H-33V-30H-30V-33H-27V-30H-24V-33H-21V-26H-23V-17H-11V-44H-13L-5-64 3-44H1V-30H8V-38H6.5L12-52 \
    17.5-38H16V-17H22V-24H20V-31H23V-28H26V-31H29V-28H32V-31H35V-24H33V1Z";
const WINDOWS: &str = "M-6.2-34V-39L-5-41-3.8-39V-34ZM11-28V-32L12-33.5 13-32V-28ZM-5 0V-8A5 5 0 0 1 5-8V0Z";
const STARSHIP: &str =
    "M0-38C5-28 7-16 7-2L12 4 14-6 16 8 24 20 23 28 8 20 5 26H-5L-8 20-23 28-24 20-16 8-14-6-12 4-7-2C-7-16-5-28 0-38Z";
const PEDESTAL: &str = "M-13 1L-11-4H-6L-4-13-9-17H9L4-13 6-4H11L13 1Z";

impl Scene<'_> {
    pub(super) fn thing(&mut self, canvas: &mut Canvas) {
        let (panel, place, sign) = (self.panel, (0.0, 86.0), self.dice.sign());
        if panel.is_any("Spacecraft") {
            return canvas.turned(58.0 * sign, (0.0, 42.0), |canvas| {
                canvas.at((0.0, 42.0), (1.0, 1.0), |canvas| {
                    canvas.wash("M-4 24L0 90 4 24Z", self.light, 0.7);
                    canvas.fill(STARSHIP, self.dark);
                    canvas.fill(&star((0.0, -14.0), 4, &[6.0, 1.8]), self.light);
                });
            });
        }
        if panel.is_any("Vehicle") {
            return canvas.turned(-5.0 * sign, place, |canvas| {
                canvas.at((0.0, 78.0), (sign, 1.0), |canvas| {
                    canvas.fill(SAILS, self.dark.mix(self.haze, 0.25));
                    canvas.fill(HULL, self.dark);
                });
            });
        }
        self.crag(canvas, place);
        canvas.at(place, (sign, 1.0), |canvas| {
            if panel.types.contains(Types::BATTLE) {
                canvas.fill(FORTRESS, self.dark);
                canvas.fill(WINDOWS, self.light);
            } else if panel.is_any("Equipment") {
                canvas.turned(self.dice.between(2.0, 12.0), (0.0, 0.0), |canvas| {
                    canvas.fill(BLADE, self.dark);
                    canvas.stroke("M0-39V-8", self.haze, 0.7);
                });
            } else {
                canvas.fill(PEDESTAL, self.dark);
                self.device(canvas, (0.0, -43.0));
            }
            self.sparks(canvas, (0.0, -40.0), 32.0);
        });
    }

    /// A toothed ring about a jewel.
    fn device(&mut self, canvas: &mut Canvas, center: (f32, f32)) {
        let (teeth, spokes) = (self.dice.pick(&[8, 10, 12, 16]), self.dice.pick(&[3, 4, 6]));
        let rim = self.dice.pick(&[[24.0, 24.0, 20.5, 20.5], [27.0, 20.5, 20.0, 20.5]]);
        canvas.fill(&(star(center, 4 * teeth, &rim) + &circle(center, 17.0)), self.dark);
        canvas.stroke(&circle(center, 13.5), self.dark, 0.8);
        canvas.fill(&star(center, 2 * spokes, &[19.0, 5.0]), self.dark);
        canvas.plate(&star(center, 2 * spokes, &[5.0, 3.6]), self.light, self.dark, 1.4);
    }

    /// A light in the night sky.
    pub(super) fn magic(&mut self, canvas: &mut Canvas) {
        let lights: &[fn(&mut Self, &mut Canvas)] = match self.panel.types {
            types if types.contains(Types::INSTANT) => &[Self::lightning, Self::comet, Self::ripples, Self::burst],
            types if types.contains(Types::SORCERY) => &[Self::vortex, Self::pillar, Self::eclipse, Self::burst],
            _ => &[Self::sigil, Self::sigil, Self::eclipse],
        };
        self.dice.pick(lights)(self, canvas);
        self.sparks(canvas, self.focus, 40.0);
    }

    fn lightning(&mut self, canvas: &mut Canvas) {
        let (top, lean) = (self.view.top - 4.0, self.dice.between(-2.0, 2.0));
        let trunk = self.zigzag((-6.0 * lean, top), (lean, (100.0 - top) / 14.0), 14);
        for fork in [2, 4, 5, 7, 9] {
            let step = (self.dice.sign() * self.dice.between(3.0, 7.0), 4.0);
            let branch = self.zigzag(trunk[fork], step, 6);
            self.beam(canvas, &polyline(branch), 0.4);
        }
        self.beam(canvas, &polyline(trunk), 1.3);
    }

    fn zigzag(&mut self, (x, y): (f32, f32), (across, down): (f32, f32), steps: u8) -> Vec<(f32, f32)> {
        let mut point = |step: f32| (x + across * step + self.dice.between(-5.0, 5.0) * step.min(1.0), y + down * step);
        (0..=steps).map(|step| point(f32::from(step))).collect()
    }

    fn comet(&mut self, canvas: &mut Canvas) {
        let (x, y) = self.focus;
        canvas.turned(self.dice.sign() * self.dice.between(40.0, 68.0), self.focus, |canvas| {
            for (width, length, opacity) in [(13.0, 110.0, 0.18), (9.0, 85.0, 0.3), (5.5, 60.0, 0.6)] {
                let tail = polygon([(x - width, y + 8.0), (x, y - length), (x + width, y + 8.0)]);
                let head = format!("M{} {}a{width} {width} 0 0 0 {} 0Z", x - width, y + 8.0, 2.0 * width);
                canvas.wash(&(tail + &head), self.light, opacity);
            }
            canvas.fill(&star((x, y + 8.0), 16, &[15.0, 3.5, 7.0, 3.5]), WHITE);
        });
    }

    fn vortex(&mut self, canvas: &mut Canvas) {
        let ((x, y), arms, twist) =
            (self.focus, self.dice.pick(&[3_u8, 4, 5]), self.dice.sign() * self.dice.between(3.0, 7.0));
        for arm in (0..arms).map(|arm| f32::from(arm) * std::f32::consts::TAU / f32::from(arms)) {
            for (breadth, opacity) in [(0.9, 0.22), (0.35, 0.75)] {
                let edge = |breadth: f32| {
                    (0..=36_u8).map(move |step| {
                        let along = f32::from(step) / 36.0;
                        let (sin, cos) = (arm + twist * along + breadth * (1.0 - along)).sin_cos();
                        let away = 52.0 * along.powf(1.3);
                        (x + away * cos, y + away * sin * 0.66)
                    })
                };
                canvas.wash(&polygon(edge(0.0).chain(edge(2.0 * breadth).rev())), self.light, opacity);
            }
        }
        canvas.fill(&circle(self.focus, 3.5), self.light);
    }

    fn burst(&mut self, canvas: &mut Canvas) {
        for (reach, opacity) in [(90.0, 0.16), (52.0, 0.35), (26.0, 0.95)] {
            let ray = |index| reach * if index % 2 == 0 { self.dice.between(0.5, 1.1) } else { 0.16 };
            let reaches: Vec<f32> = (0..28).map(ray).collect();
            canvas.wash(&star(self.focus, 28, &reaches), self.light, opacity);
        }
        self.beam(canvas, &circle(self.focus, 27.0), 0.35);
    }

    fn ripples(&mut self, canvas: &mut Canvas) {
        canvas.turned(self.dice.between(-28.0, 28.0), self.focus, |canvas| {
            canvas.at(self.focus, (1.0, self.dice.between(0.3, 0.55)), |canvas| {
                for (radius, width) in [(16.0, 1.6), (28.0, 1.1), (42.0, 0.7), (58.0, 0.4)] {
                    self.beam(canvas, &circle((0.0, 0.0), radius), width);
                }
            });
            canvas.fill(&star(self.focus, 8, &[28.0, 3.0, 9.0, 3.0]), WHITE);
        });
    }

    fn pillar(&mut self, canvas: &mut Canvas) {
        let (top, lean) = (self.view.top - 1.0, self.dice.between(-22.0, 22.0));
        for (width, opacity) in [(20.0, 0.14), (11.0, 0.3), (4.0, 0.9)] {
            let shaft = [(lean - width / 2.0, top), (lean + width / 2.0, top), (width, 100.0), (-width, 100.0)];
            canvas.wash(&polygon(shaft), self.light, opacity);
        }
    }

    fn eclipse(&mut self, canvas: &mut Canvas) {
        let radius = self.dice.between(14.0, 21.0);
        for (reach, opacity) in [(2.0, 0.2), (1.45, 0.5)] {
            let flare = |index| radius * if index % 2 == 0 { self.dice.between(1.15, reach) } else { 1.1 };
            let reaches: Vec<f32> = (0..64).map(flare).collect();
            canvas.wash(&star(self.focus, 64, &reaches), self.light, opacity);
        }
        canvas.plate(&circle(self.focus, radius), self.dark, WHITE, 0.9);
    }

    fn sigil(&mut self, canvas: &mut Canvas) {
        let (center, corners) = (self.focus, self.dice.pick(&[4_u8, 4, 5, 6]));
        let (count, waist) = (usize::from(corners), self.dice.between(7.0, 13.0));
        canvas.wash(&circle(center, 31.0), self.dark, 0.3);
        self.beam(canvas, &[31.0, 25.0].map(|radius| circle(center, radius)).concat(), 0.4);
        for turn in [0.0, 180.0 / f32::from(corners)] {
            canvas.turned(turn, center, |canvas| self.beam(canvas, &star(center, count, &[25.0]), 0.35));
        }
        for rune in 0..6 * corners {
            let mark = self.dice.pick(&["m-1-1l2 2", "m0-1.4v2.8", "m-1 1l1-2 1 2", "m-1-1h2v2", "m-1 0h2"]);
            canvas.turned(60.0 * f32::from(rune) / f32::from(corners), center, |canvas| {
                canvas.stroke(&format!("M{:.1} {:.1}{mark}", center.0, center.1 - 28.0), self.light, 0.45);
            });
        }
        canvas.fill(&star(center, 2 * count, &[waist + 4.0, waist * 0.4]), self.light);
    }
}
