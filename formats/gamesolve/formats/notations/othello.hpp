#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::othello {

/// OBF, transcripts, and records in GGF, WTHOR and the manner of PGN.
///
/// OBF is the squares a1...h1...h8, the side, and perhaps scored moves: `--XO... X; G8:+18;`. It
/// forgives `*` and `b` for X, `w` for O, `.` for `-`, either case, blanks between the rows, none
/// before the side, `Black` and `White`, and `%` comments. Plain moves after the side are played.
///
/// A transcript is the moves from the start: `f5d6c3`. It forgives either case, blanks, commas,
/// move numbers, and passes that are left out or written `pass`, `PA`, `PS` or `--`.
Notation notation();

}  // namespace gamesolve::othello
