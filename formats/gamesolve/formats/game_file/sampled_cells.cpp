#include "gamesolve/formats/game_file/sampled_cells.hpp"

#include <algorithm>
#include <set>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/random.hpp"

namespace gamesolve::detail {
namespace {

// A few milliseconds for each variant.
constexpr int most_positions = 2000;
constexpr std::size_t most_cells = 100'000;
constexpr int longest_game = 300;

void sample(const Position& start, std::set<std::string>& seen) {
  Random random(1);
  Position position = start;
  std::size_t cells = 0;
  for (int count = 0, ply = 0; count < most_positions && cells < most_cells; ++count) {
    for (const std::vector<Token>& row : position.setup().rows) {
      for (const Token& cell : row) seen.insert(cell.text);
      cells += row.size();
    }
    const std::vector<std::string> moves = position.legal_moves();
    const Result<Position> next = moves.empty() || ply == longest_game
                                      ? Error{}
                                      : position.after(moves[random.below(std::ssize(moves))]);
    position = next ? *next : start;
    ply = next ? ply + 1 : 0;
  }
}

/// The default options, and each value that an option's help offers.
std::vector<Options> variants_of(const GameInfo& info) {
  std::vector<Options> variants(1);
  for (const OptionInfo& option : info.options) {
    std::set<std::string> values(option.choices.begin(), option.choices.end());
    values.insert(option.is_switch ? "yes" : option.example);
    for (const std::string& value : values) variants.push_back({{option.name, value}});
  }
  return variants;
}

CellInfo cells_of(const std::set<std::string>& seen) {
  const auto is_usual = [](const std::string& cell) {
    return cell == "." || cell == "X" || cell == "O";
  };
  // Other spellings stand for the usual cells, so only a game that has those keeps them.
  const bool has_usual = std::ranges::all_of(seen, is_usual) ||
                         (seen.contains(".") && (seen.contains("X") || seen.contains("O")));
  CellInfo cells;
  if (!has_usual)
    cells = {.symbols = seen.contains(".") ? "." : "", .aliases = {}, .case_matters = true};
  for (const std::string& cell : seen) {
    if (cell.empty() || cell == "." || (has_usual && is_usual(cell))) continue;
    if (std::ranges::all_of(cell, is_digit)) {
      cells.numbers = true;
    } else if (cell.size() == 1) {
      cells.symbols += cell;
    } else {
      cells.words.push_back(cell);
    }
  }
  return cells;
}

}  // namespace

const GameInfo& SampledCells::info_of(const Game& game) {
  std::call_once(sampled_, [&] {
    std::set<std::string> seen;
    for (const Options& options : variants_of(game.info())) {
      if (const Result<Position> start = game.start(options)) sample(*start, seen);
    }
    info_ = game.info();
    info_.cells = cells_of(seen);
  });
  return info_;
}

}  // namespace gamesolve::detail
