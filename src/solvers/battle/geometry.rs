//! Places, headings and exact fractions on the field.

use std::fmt;

use crate::language::tr;

/// The distance between two neighbouring crossings, which a tank drives in a second.
pub(crate) const CELL: u8 = 10;
/// The index of the last column and of the last row.
pub(crate) const LAST_LINE: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Heading {
    Right,
    Up,
    Left,
    Down,
}

impl Heading {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    /// Only 0, 90, 180 and 270 are headings.
    pub(crate) fn from_degrees(degrees: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|heading| i64::from(heading.degrees()) == degrees)
    }

    pub(crate) const fn degrees(self) -> u16 {
        self as u16 * 90
    }

    pub(crate) fn name(self) -> &'static str {
        [tr!("right"), tr!("up"), tr!("left"), tr!("down")][self as usize]
    }

    #[inline]
    pub(crate) const fn turned(self, turn: Turn) -> Self {
        match (self as u8).wrapping_add_signed(turn.0) % 4 {
            0 => Self::Right,
            1 => Self::Up,
            2 => Self::Left,
            _ => Self::Down,
        }
    }

    /// The change in column and row of one step this way.
    pub(crate) const fn step(self) -> (i8, i8) {
        [(1, 0), (0, 1), (-1, 0), (0, -1)][self as usize]
    }
}

/// Less than a full circle, in quarters; positive is anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn(i8);

impl Turn {
    pub(crate) const NONE: Self = Self(0);

    /// Any multiple of 90 is a turn.
    pub(crate) const fn from_degrees(degrees: i64) -> Option<Self> {
        if degrees % 90 == 0 { Some(Self((degrees / 90 % 4) as i8)) } else { None }
    }

    pub(crate) const fn degrees(self) -> i16 {
        self.0 as i16 * 90
    }
}

/// A point of the 13 × 13 grid. At whole seconds everything stands on one.
///
/// The column and the row share one byte, which can index a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Crossing(u8);

/// Sixteen for each heading, of which 13 are used, so that they fill whole vector registers.
pub(super) const LANES: usize = 64;

/// A crossing as something with a heading sees it.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Track {
    /// Tells apart every heading and grid line, and is less than [`LANES`].
    pub(super) lane: u8,
    /// The cells between it and the wall behind it.
    pub(super) progress: u8,
    /// The next crossing, or the same one at the wall.
    pub(super) ahead: Crossing,
}

static TRACKS: [[Track; 4]; 256] = {
    let mut tracks = [[Track { lane: 0, progress: 0, ahead: Crossing(0) }; 4]; 256];
    let mut index = 0;
    while index < u8::MAX {
        if let Some(at) = Crossing::new(index >> 4, index & 0xF) {
            let [right, up, left, down] = Heading::ALL;
            tracks[index as usize] = [
                at.compute_track(right),
                at.compute_track(up),
                at.compute_track(left),
                at.compute_track(down),
            ];
        }
        index += 1;
    }
    tracks
};

impl Crossing {
    pub(crate) const fn new(column: u8, row: u8) -> Option<Self> {
        if column <= LAST_LINE && row <= LAST_LINE { Some(Self(column << 4 | row)) } else { None }
    }

    /// Every crossing, sorted by column and row.
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=LAST_LINE)
            .flat_map(|column| (0..=LAST_LINE).filter_map(move |row| Self::new(column, row)))
    }

    /// The index of the grid line at this x or y, if one runs there.
    pub(crate) fn line_at(coordinate: i64) -> Option<u8> {
        let coordinate = u8::try_from(coordinate).ok()?;
        (coordinate % CELL == 0 && coordinate / CELL <= LAST_LINE).then_some(coordinate / CELL)
    }

    pub(crate) const fn column(self) -> u8 {
        self.0 >> 4
    }

    pub(crate) const fn row(self) -> u8 {
        self.0 & 0xF
    }

    pub(crate) const fn x(self) -> u8 {
        self.column() * CELL
    }

    pub(crate) const fn y(self) -> u8 {
        self.row() * CELL
    }

    /// The next crossing this way, unless the wall is there.
    #[inline]
    pub(crate) const fn neighbour(self, heading: Heading) -> Option<Self> {
        let (columns, rows) = heading.step();
        Self::new(self.column().wrapping_add_signed(columns), self.row().wrapping_add_signed(rows))
    }

    #[inline]
    pub(super) fn track(self, heading: Heading) -> Track {
        TRACKS[usize::from(self.0)][heading as usize]
    }

    const fn compute_track(self, heading: Heading) -> Track {
        let (line, progress) = match heading {
            Heading::Right => (self.row(), self.column()),
            Heading::Up => (self.column(), self.row()),
            Heading::Left => (self.row(), LAST_LINE - self.column()),
            Heading::Down => (self.column(), LAST_LINE - self.row()),
        };
        let ahead = if let Some(next) = self.neighbour(heading) { next } else { self };
        Track { lane: 16 * heading as u8 + line, progress, ahead }
    }

    /// The point that lies this many sixths of a cell away. It must be on the field.
    pub(crate) fn advanced(self, heading: Heading, sixths: u8) -> Point {
        let along = |line: u8, step: i8| {
            let sixths_of_cells = i64::from(line) * 6 + i64::from(step) * i64::from(sixths);
            Sixths(sixths_of_cells.unsigned_abs() * u64::from(CELL))
        };
        let (columns, rows) = heading.step();
        Point { x: along(self.column(), columns), y: along(self.row(), rows) }
    }
}

impl fmt::Display for Crossing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

/// An exact time or coordinate, counted in sixths. It displays as `7 1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sixths(pub(crate) u64);

impl Sixths {
    pub(crate) fn new(whole: u32, sixths: u8) -> Self {
        Self(u64::from(whole) * 6 + u64::from(sixths))
    }

    #[expect(clippy::cast_precision_loss, reason = "the clock stays far below 2^53")]
    pub(crate) fn to_f64(self) -> f64 {
        self.0 as f64 / 6.0
    }
}

impl fmt::Display for Sixths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = ["", "1/6", "1/3", "1/2", "2/3", "5/6"][(self.0 % 6) as usize];
        match (self.0 / 6, fraction) {
            (whole, "") => write!(f, "{whole}"),
            (0, _) => f.write_str(fraction),
            (whole, _) => write!(f, "{whole} {fraction}"),
        }
    }
}

/// An exact place on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: Sixths,
    pub(crate) y: Sixths,
}

impl From<Crossing> for Point {
    fn from(at: Crossing) -> Self {
        Self { x: Sixths::new(at.x().into(), 0), y: Sixths::new(at.y().into(), 0) }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
