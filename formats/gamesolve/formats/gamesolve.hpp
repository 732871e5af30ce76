#pragma once

#include <string>
#include <string_view>

#include "gamesolve/core/game.hpp"
#include "gamesolve/formats/catalog.hpp"
#include "gamesolve/search/solver.hpp"

// Games from and to text and files.
namespace gamesolve {

enum class GameForm { text, json };

/// Reads a game file, its JSON form or a game's own kind of record, in any common encoding.
Result<Record> read_game(std::string_view text, const Catalog& catalog = standard_catalog());

/// Reads a position on one line: `read_position("connect4", "3344")`.
Result<Record> read_position(std::string_view game, std::string_view line,
                             const Options& options = {},
                             const Catalog& catalog = standard_catalog());

/// The canonical text that read_game reads back.
std::string show_game(const Record& record, GameForm form = GameForm::text);

Result<Record> load_game(const std::string& path, const Catalog& catalog = standard_catalog());

/// Writes the file whole or not at all.
Result<void> write_game(const Record& record, const std::string& path,
                        GameForm form = GameForm::text);

/// As read_game, for a game of one player: Minesweeper, Minefield or bowling.
Result<std::shared_ptr<const SoloPosition>> read_solo_game(
    std::string_view text, const Catalog& catalog = standard_catalog());

/// A picture of the board for people.
std::string draw(const Position& position);

}  // namespace gamesolve
