//! Help for a field that may be found wrong either as it is parsed or once it is computed.

pub(crate) const FACINGS: &str = "facing 0 is right, 90 up, 180 left and 270 down";
pub(crate) const TURNS: &str = "`TURN 90` turns left, `TURN -90` right and `TURN 180` around";

/// For a word that is not a move, given the move that it resembles.
pub(crate) fn for_move(meant: Option<&str>) -> String {
    match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "the moves are `rock`, `paper` and `scissors`".to_owned(),
    }
}
