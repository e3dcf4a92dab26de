//! A battle simulator that shares nothing with the engine: it moves every object by 1/6 s at a time.

use std::fmt::Write;

/// Lengths are in sixths of a pixel.
const EDGE: i64 = 6 * 120;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Move,
    Stop,
    Shoot,
    Turn(i64),
}

#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    /// x, y and facing. Tank `n` is named `Tn`.
    pub(crate) tanks: Vec<[i64; 3]>,
    /// Second, tank and action.
    pub(crate) orders: Vec<(i64, usize, Action)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub(crate) sixth: i64,
    pub(crate) tank: String,
    pub(crate) place: [i64; 2],
    /// Each shot's tank, second and line.
    pub(crate) by: Vec<(String, i64, usize)>,
}

#[derive(Clone, Copy)]
struct Body {
    place: [i64; 2],
    facing: i64,
    speed: i64,
}

impl Body {
    fn moved(mut self) -> Self {
        let (axis, sign) =
            [(0, 1), (1, 1), (0, -1), (1, -1)][usize::try_from(self.facing / 90).unwrap()];
        self.place[axis] += sign * self.speed;
        self
    }

    fn is_on_field(self) -> bool {
        self.place.iter().all(|coordinate| (0..=EDGE).contains(coordinate))
    }
}

impl Scenario {
    /// In the counted form, so order `n` is on line `tanks + n + 2`.
    pub(crate) fn script(&self) -> String {
        let mut script = format!("{} {}\n", self.tanks.len(), self.orders.len());
        for (n, [x, y, facing]) in self.tanks.iter().enumerate() {
            writeln!(script, "T{n} {x} {y} {facing}").unwrap();
        }
        for (second, n, action) in &self.orders {
            let action = format!("{action:?}").to_uppercase().replace('(', " ").replace(')', "");
            writeln!(script, "{second} T{n} {action}").unwrap();
        }
        script
    }

    /// The survivors and the hits.
    pub(crate) fn play(&self) -> (Vec<String>, Vec<Hit>) {
        let body =
            |&[x, y, facing]: &[i64; 3]| Some(Body { place: [6 * x, 6 * y], facing, speed: 0 });
        let mut tanks: Vec<_> = self.tanks.iter().map(body).collect();
        let (mut shots, mut hits) = (Vec::new(), Vec::new());
        for sixth in 0..6 * (self.orders.last().map_or(0, |order| order.0) + 10) {
            for (index, &(second, n, action)) in self.orders.iter().enumerate() {
                let Some(tank) = tanks[n].as_mut().filter(|_| 6 * second == sixth) else {
                    continue;
                };
                match action {
                    Action::Move => tank.speed = 10,
                    Action::Stop => tank.speed = 0,
                    Action::Turn(angle) => tank.facing = (tank.facing + angle).rem_euclid(360),
                    Action::Shoot => shots.push((
                        Body { speed: 20, ..*tank },
                        (format!("T{n}"), second, self.tanks.len() + index + 2),
                    )),
                }
            }
            for tank in tanks.iter_mut().flatten() {
                *tank = if tank.moved().is_on_field() {
                    tank.moved()
                } else {
                    Body { speed: 0, ..*tank }
                };
            }
            shots.retain_mut(|(shot, _)| {
                *shot = shot.moved();
                shot.is_on_field()
            });
            for (n, slot) in tanks.iter_mut().enumerate() {
                let Some(Body { place, .. }) = *slot else { continue };
                let by: Vec<_> = shots
                    .extract_if(.., |(shot, _)| shot.place == place)
                    .map(|(_, by)| by)
                    .collect();
                if !by.is_empty() {
                    hits.push(Hit { sixth: sixth + 1, tank: format!("T{n}"), place, by });
                    *slot = None;
                }
            }
        }
        let survivors = tanks.iter().enumerate().filter(|(_, tank)| tank.is_some());
        (survivors.map(|(n, _)| format!("T{n}")).collect(), hits)
    }
}
