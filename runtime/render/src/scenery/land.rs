//! Ranges of land, each nearer and darker than the last.

use cardwright_ir::ManaType;

use super::Scene;
use crate::canvas::{Canvas, Rect, polygon};

/// The land reaches this far to each side.
const REACH: f32 = 96.0;

impl Scene<'_> {
    /// The land that makes a type of mana, with its horizon lowered by `drop`.
    pub(super) fn land(&mut self, canvas: &mut Canvas, mana: ManaType, drop: f32) {
        let bottom = self.view.bottom + 1.0;
        for range in 0..4_u8 {
            let near = f32::from(range) / 3.0;
            let base = 64.0 + drop + near * (28.0 - drop);
            let color = self.haze.mix(self.dark, 0.28 + 0.64 * near);
            let mist = color.mix(self.haze.mix(self.light, 0.3), 0.5 - 0.45 * near);
            let paint = canvas.gradient((0.0, base - 8.0), (0.0, base + 12.0), &[color, mist]);
            let (height, roughness) = match mana {
                ManaType::Red => (30.0 - 14.0 * near, 0.56),
                ManaType::Blue if range == 0 => (16.0, 0.55),
                ManaType::Blue => (0.0, 0.0),
                ManaType::Colorless => (20.0 - 10.0 * near, 0.5),
                ManaType::Black => (7.0, 0.6),
                ManaType::White | ManaType::Green => (13.0 - 4.0 * near, 0.3),
            };
            let mut skyline = self.skyline(base, height, roughness);
            for (x, y) in &mut skyline {
                match mana {
                    ManaType::Blue if range > 0 => {
                        *y += 1.0 - (1.0 + 4.0 * near) * (1.0 - (*x / (3.0 + 5.0 * near) + base).sin().abs());
                    }
                    // Mesas.
                    ManaType::Colorless => *y = base + 5.0 * ((*y - base) / 2.2).tanh() * (1.4 - near),
                    _ => {}
                }
            }
            let features = self.features(mana, &skyline, near);
            canvas.fill(&polygon(skyline.into_iter().chain([(REACH, bottom), (-REACH, bottom)])), &paint);
            features.iter().for_each(|feature| canvas.fill(feature, &paint));
            if mana == ManaType::Blue && range == 0 {
                self.sea(canvas, base);
            }
        }
    }

    /// By halving each span again and again, and moving its middle less each time.
    fn skyline(&mut self, base: f32, mut height: f32, roughness: f32) -> Vec<(f32, f32)> {
        let mut ys: Vec<f32> = (0..5).map(|_| base + self.dice.between(-0.6, 0.3) * height).collect();
        for _ in 0..5 {
            let last = ys[ys.len() - 1];
            let halve = |pair: &[f32]| [pair[0], pair[0].midpoint(pair[1]) + self.dice.between(-0.5, 0.5) * height];
            ys = ys.windows(2).flat_map(halve).chain([last]).collect();
            height *= roughness;
        }
        let step = 2.0 * REACH / (ys.len() - 1) as f32;
        ys.into_iter().zip(0_u8..).map(|(y, index)| (f32::from(index) * step - REACH, y)).collect()
    }

    /// What grows or is built on a range.
    fn features(&mut self, mana: ManaType, skyline: &[(f32, f32)], near: f32) -> Vec<String> {
        let count = match mana {
            ManaType::Green => 46.0 - 36.0 * near,
            ManaType::Black => 8.0 - 5.0 * near,
            ManaType::White if near < 0.5 => 2.0,
            _ => 0.0,
        };
        let feature = |_| {
            let (mut x, y) = self.dice.pick(skyline);
            let size = self.dice.between(0.6, 1.2) * (8.0 + 30.0 * near * near);
            // The nearest stand aside, and leave the middle clear.
            if near > 0.9 && x.abs() < 42.0 {
                x += 42.0_f32.copysign(x);
            }
            let (outline, size) = match mana {
                ManaType::Green => (FIR, size),
                ManaType::Black => (DEAD_TREE, size * 1.6),
                _ => (SPIRE, size * 1.7),
            };
            let sign = self.dice.sign();
            polygon(outline.iter().map(|(across, up)| (x + sign * across * size, y + 1.0 + 7.0 * near - up * size)))
        };
        (0..count as usize).map(feature).collect()
    }

    /// Still water, with the light on it.
    fn sea(&mut self, canvas: &mut Canvas, level: f32) {
        let paint = canvas.gradient((0.0, level), (0.0, level + 20.0), &[self.haze, self.haze.mix(self.dark, 0.5)]);
        canvas.fill(&Rect::new(-REACH, level, REACH, 100.0).outline(), paint);
        for row in 0..8_u8 {
            let place = (self.focus.0 + self.dice.between(-5.0, 5.0), level + 0.8 + 1.3 * f32::from(row));
            canvas.wash(&Rect::around(place, self.dice.between(8.0, 28.0), 0.5).outline(), self.light, 0.7);
        }
    }
}

/// Outlines that are one unit high, from the ground up.
#[rustfmt::skip]
const FIR: &[(f32, f32)] = &[
    (-0.03, -0.3), (-0.03, 0.1), (-0.26, 0.08), (-0.11, 0.3), (-0.2, 0.29), (-0.07, 0.53), (-0.14, 0.52), (-0.04, 0.75),
    (-0.08, 0.74), (0.0, 1.0), (0.07, 0.76), (0.04, 0.77), (0.14, 0.55), (0.07, 0.56), (0.2, 0.32), (0.11, 0.33),
    (0.25, 0.1), (0.03, 0.1), (0.03, -0.3),
];
#[rustfmt::skip]
const DEAD_TREE: &[(f32, f32)] = &[
    (-0.1, -0.2), (-0.03, 0.15), (-0.04, 0.38), (-0.17, 0.5), (-0.33, 0.53), (-0.19, 0.53), (-0.24, 0.72), (-0.15, 0.53),
    (-0.03, 0.45), (0.0, 0.66), (-0.09, 0.8), (-0.08, 0.95), (-0.07, 0.81), (0.02, 0.71), (0.1, 1.0), (0.04, 0.66),
    (0.03, 0.56), (0.16, 0.64), (0.2, 0.82), (0.18, 0.64), (0.32, 0.66), (0.17, 0.61), (0.03, 0.49), (0.04, 0.15), (0.11, -0.2),
];
#[rustfmt::skip]
const SPIRE: &[(f32, f32)] = &[
    (-0.3, -0.2), (-0.3, 0.32), (-0.24, 0.48), (-0.18, 0.32), (-0.18, 0.2), (-0.07, 0.2), (-0.07, 0.66), (-0.09, 0.66),
    (0.0, 1.0), (0.09, 0.66), (0.07, 0.66), (0.07, 0.3), (0.14, 0.3), (0.14, 0.46), (0.2, 0.62), (0.26, 0.46), (0.26, -0.2),
];
