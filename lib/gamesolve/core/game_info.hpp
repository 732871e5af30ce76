#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "gamesolve/core/score.hpp"

namespace gamesolve {

/// An option of a game: a flag and a file key of the same name.
struct OptionInfo {
  std::string name;
  std::string help;
  std::string example;
  bool is_number = false;              ///< written as a number in JSON
  bool is_switch = false;              ///< its flag takes no value, and means `yes`
  std::vector<std::string> choices{};  ///< the values that it takes, if they are few
};

/// How a game's board is written. Readers hand a game only its own `symbols`, `words` or numbers.
/// A game that leaves all this as it is gets the cells that its write() gives in random games.
struct CellInfo {
  /// The empty cell first, then the first player's symbol and the second's, then any others.
  std::string symbols = ".XO";
  /// Other spellings: each character of the string stands for the symbol.
  std::vector<std::pair<std::string, char>> aliases = {{"0-_", '.'}, {"1", 'X'}, {"2", 'O'}};
  bool case_matters = false;
  bool numbers = false;  ///< cells are whole numbers, which need something between them
  /// Cells of several bytes, such as `wK`, which need that too.
  std::vector<std::string> words{};

  bool operator==(const CellInfo&) const = default;
};

/// How the cells of a board lie.
enum class Tiling {
  squares,
  hexagons,  ///< each row is half a cell further right than the one above
  lattice,   ///< dots `+` and edges take turns in the even rows, edges and boxes in the odd ones
};

/// The labels round a board.
enum class Coordinates {
  rows_from_bottom,  ///< columns a, b, c; row 1 at the bottom
  rows_from_top,     ///< columns a, b, c; row 1 at the top
  column_numbers,    ///< columns 1, 2, 3; rows unnamed
  none,
};

/// What readers, writers and help texts need to know about a game.
struct GameInfo {
  std::string name;
  std::string summary;
  std::array<std::string, 2> players = {"X", "O"};
  std::vector<OptionInfo> options;
  CellInfo cells;
  Coordinates coordinates = Coordinates::rows_from_bottom;
  std::string margin_unit = "point";  ///< what a margin counts
  bool wins_are_mates = false;        ///< results carry `mate`
  Tiling tiling = Tiling::squares;
  /// The rules have passed selftest(), so a Solver need not check them before it first solves.
  bool trusted = false;
  bool has_threats = false;  ///< some of its variants take Query::threats

  const std::string& player_name(Player player) const {
    return players[player == Player::first ? 0 : 1];
  }
};

}  // namespace gamesolve
