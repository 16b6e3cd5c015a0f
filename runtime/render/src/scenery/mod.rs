//! Art for a card that has none, from its name, colors and types. One card always gets the same picture.
//!
//! A scene is 100 units from the top of a usual window to its bottom, with x = 0 in the middle. A window of another
//! shape shows more or less of the same scene.

mod creatures;
mod land;
mod things;

use cardwright_ir::{ManaType, Symbol, Types};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Panel;
use crate::canvas::{Canvas, Rect, circle};
use crate::palette::{BLACK, Color, WHITE, colors_shown};

/// For each type of mana, a few skies: at the sun, near it, and far from it.
const SKIES: [[[u32; 3]; 3]; 6] = [
    [[0xfffbe6, 0xf6dc9c, 0x8fb0cf], [0xfffae8, 0xf7cf94, 0xc98f78], [0xffffff, 0xe9e6cf, 0x86a9c4]],
    [[0xe6fbff, 0x6fc0e0, 0x143a78], [0xfdf3df, 0x7fb6dc, 0x27408b], [0xdcfff6, 0x4fb5c4, 0x0f3a60]],
    [[0xf0e4f5, 0x8d6fa6, 0x1b1230], [0xe9f3d0, 0x7d8f7a, 0x191626], [0xf7d9d2, 0x96587a, 0x1c1024]],
    [[0xfff0b8, 0xf58a3c, 0x6b1620], [0xffe6b0, 0xe8603a, 0x3d1230], [0xfff3cf, 0xf2a54a, 0x94301f]],
    [[0xfbfbd0, 0xa9d17c, 0x24665c], [0xfff2c0, 0xc9cf72, 0x3a7048], [0xeafbe4, 0x84c79c, 0x1b4f52]],
    [[0xfff2dc, 0xc9b59c, 0x44566b], [0xf4f6f2, 0xa5b8bd, 0x39465c], [0xffe9d0, 0xcf9f88, 0x504a68]],
];

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.next_u32() as usize % options.len()]
    }

    /// Left or right.
    fn sign(&mut self) -> f32 {
        self.pick(&[-1.0, 1.0])
    }
}

struct Scene<'a> {
    dice: Dice,
    panel: &'a Panel,
    /// The part that shows.
    view: Rect,
    /// The middle of the sky, or the sun.
    focus: (f32, f32),
    light: Color,
    haze: Color,
    /// Of what stands against the light.
    dark: Color,
}

pub fn draw(canvas: &mut Canvas, panel: &Panel, window: Rect) {
    let scale = (window.height() / 100.0).min(window.width() / 76.0).max(window.width() / 180.0);
    let (half, height) = (window.width() / scale / 2.0, window.height() / scale);
    let bottom = 100.0 + (height - 100.0).max(0.0) * 0.2;
    let view = Rect::new(-half, bottom - height, half, bottom);
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(Symbol::of(&panel.name).to_bits()));
    let colors = colors_shown(panel);
    let [first, last] = [colors.first(), colors.last()].map(|it| it.copied().unwrap_or(ManaType::Colorless));
    let [light, haze, _] = dice.pick(&SKIES[first as usize]).map(Color);
    let [_, tint, far] = dice.pick(&SKIES[last as usize]).map(Color);
    let is_land = panel.types.contains(Types::LAND);
    let is_night = !is_land && !panel.types.intersects(Types::DAMAGEABLE | Types::ARTIFACT);
    let (haze, far) = if is_night { (haze.mix(far, 0.35), far.mix(BLACK, 0.55)) } else { (haze, far) };
    let x = if is_night { 0.0 } else { dice.between(-1.0, 1.0) * if is_land { 30.0 } else { 14.0 } };
    let focus = (x, if is_night { view.top * 0.55 + 42.0 } else { view.top * 0.2 + dice.between(32.0, 46.0) });
    let mut scene = Scene { dice, panel, view, focus, light, haze, dark: far.mix(tint, 0.1).mix(BLACK, 0.78) };
    canvas.at((window.center().0, window.bottom - bottom * scale), (scale, scale), |canvas| {
        scene.sky(canvas, far, is_night || last == ManaType::Black);
        match is_night {
            true => scene.magic(canvas),
            false => scene.sun(canvas),
        }
        scene.land(canvas, last, if is_night { 15.0 } else { 0.0 });
        if panel.types.intersects(Types::CREATURE | Types::PLANESWALKER) {
            scene.creature(canvas);
        } else if !is_land && !is_night {
            scene.thing(canvas);
        }
    });
}

impl Scene<'_> {
    fn sky(&mut self, canvas: &mut Canvas, far: Color, has_stars: bool) {
        let shades = [self.light.mix(self.haze, 0.3), self.haze, self.haze.mix(far, 0.6), far, far.mix(BLACK, 0.2)];
        let paint = canvas.glow(self.focus, 112.0, &shades);
        canvas.fill(&self.view.inset(-1.0, -1.0).outline(), paint);
        if has_stars {
            let star = |_| {
                let place = (self.dice.between(-90.0, 90.0), self.dice.between(self.view.top, 70.0));
                circle(place, self.dice.between(0.1, 0.42))
            };
            let stars: String = (0..70).map(star).collect();
            canvas.wash(&stars, WHITE, 0.75);
        }
    }

    fn sun(&mut self, canvas: &mut Canvas) {
        let radius = self.dice.between(9.0, 21.0);
        for ring in [1.7, 1.3] {
            canvas.wash(&circle(self.focus, radius * ring), self.light, 0.16);
        }
        canvas.fill(&circle(self.focus, radius), self.light);
        for _ in 0..7 {
            let (x, y) = (self.dice.between(-100.0, 50.0), self.dice.between(self.view.top + 6.0, 52.0));
            let (length, rise) = (self.dice.between(12.0, 28.0), self.dice.between(2.0, 5.0));
            let cloud = format!(
                "M{x:.1} {y:.1}q{0:.1} -0.5 {1:.1} -{rise:.1}t{1:.1} {2:.1}t{length:.1} {2:.1}z",
                length * 0.6,
                length * 0.8,
                rise / 2.0
            );
            canvas.wash(&cloud, self.light.mix(self.haze, 0.45), 0.4);
        }
    }

    /// Specks of light about a point.
    fn sparks(&mut self, canvas: &mut Canvas, (x, y): (f32, f32), reach: f32) {
        let spark = |_| {
            let ((sin, cos), away) = (self.dice.between(0.0, 6.3).sin_cos(), self.dice.between(0.3, 1.0) * reach);
            circle((x + away * cos * 1.3, y + away * sin), self.dice.between(0.2, 0.75))
        };
        let sparks: String = (0..22).map(spark).collect();
        canvas.wash(&sparks, self.light, 0.85);
    }

    /// A line that shines.
    fn beam(&self, canvas: &mut Canvas, path: &str, width: f32) {
        canvas.stroke(path, self.haze.mix(self.light, 0.4), width * 2.4);
        canvas.stroke(path, self.light.mix(WHITE, 0.5), width);
    }
}
