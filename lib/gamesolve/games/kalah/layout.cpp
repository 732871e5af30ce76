#include "gamesolve/games/kalah/layout.hpp"

#include <algorithm>
#include <numeric>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::kalah {
namespace {

constexpr int max_starting_stones = 1000;
static_assert(2 * max_pits * max_starting_stones <= max_stones);

Result<int> pits_on_board(const Setup& setup) {
  const auto& rows = setup.rows;
  if (rows.size() != 2) {
    return Error{
        "a board has two rows, south's and then north's, each with its pits in sowing order and "
        "then its store; this one has " +
            std::to_string(rows.size()),
        setup.board_place()};
  }
  const int pits = static_cast<int>(rows[0].size()) - 1;
  if (rows[1].size() != rows[0].size()) {
    return Error{"south has " + detail::counted(pits + 1, "number") + " and north has " +
                     std::to_string(rows[1].size()) + ", but the sides must have as many pits",
                 rows[1].empty() ? setup.board_place() : rows[1].back().place};
  }
  if (pits < 1 || pits > max_pits) {
    return Error{"a side has from 1 to " + std::to_string(max_pits) +
                     " pits and then its store, but these have " +
                     detail::counted(pits + 1, "number"),
                 setup.board_place()};
  }
  return pits;
}

Result<int> read_pits(const Setup& setup, int fallback) {
  Result<int> stated = setup.number("pits", fallback, 1, max_pits);
  if (!stated || setup.rows.empty()) return stated;
  Result<int> found = pits_on_board(setup);
  const Token* option = setup.option("pits");
  if (!found || option == nullptr || *found == *stated) return found;
  return Error{
      "pits is " + std::to_string(*stated) + ", but the board has " + std::to_string(*found),
      option->place.line > 0 ? option->place : setup.board_place()};
}

bool is_a_start(const Layout& layout) {
  const int stones = layout.sides[0].pits[0];
  return std::ranges::all_of(layout.sides, [&](const Layout::Side& side) {
    return side.store == 0 && std::ranges::count(side.pits, stones) == std::ssize(side.pits);
  });
}

}  // namespace

Result<Variant> Variant::read(const Setup& setup) {
  Variant variant;
  const Result<int> pits = read_pits(setup, variant.pits);
  if (!pits) return pits.error();
  variant.pits = *pits;
  const Result<int> stones = setup.number("stones", variant.stones, 1, max_starting_stones);
  if (!stones) return stones.error();
  variant.stones = *stones;
  if (const Token* capture = setup.option("capture")) {
    if (detail::same_letters(capture->text, "empty")) {
      variant.capture = Capture::empty;
    } else if (!detail::same_letters(capture->text, "standard")) {
      return Error{"capture must be standard or empty, not " + detail::in_quotes(capture->text),
                   capture->place};
    }
  }
  return variant;
}

Options Variant::options() const {
  return {{"pits", {std::to_string(pits)}},
          {"stones", {std::to_string(stones)}},
          {"capture", {capture == Capture::empty ? "empty" : "standard"}}};
}

Result<Layout> Layout::read(const Setup& setup) {
  if (const Result<int> pits = pits_on_board(setup); !pits) return pits.error();
  Layout layout;
  int total = 0;
  for (const int index : {0, 1}) {
    Side& side = layout.sides[index];
    for (const Token& token : setup.rows[index]) {
      const std::optional<int> stones = detail::parse_integer(token.text);
      if (stones ? *stones < 0 : !std::ranges::all_of(token.text, detail::is_digit)) {
        return Error{detail::in_quotes(token.text) + " is not a number of stones", token.place};
      }
      if (!stones || *stones > max_stones - total) {
        return Error{"a board holds at most " + std::to_string(max_stones) + " stones",
                     token.place};
      }
      total += *stones;
      side.pits.push_back(*stones);
    }
    side.store = side.pits.back();
    side.pits.pop_back();
  }
  const auto turn = stated_turn(setup, {"south", "north"});
  if (!turn) return turn.error();
  if (!*turn && !is_a_start(layout)) {
    return Error{"the board does not show whose turn it is: say south or north",
                 setup.rows[1].back().place};
  }
  layout.turn = turn->value_or(Player::first);
  return layout;
}

Setup Layout::write() const {
  Setup setup;
  for (const Side& side : sides) {
    std::vector<Token>& row = setup.rows.emplace_back();
    for (const int stones : side.pits) row.push_back({std::to_string(stones)});
    row.push_back({std::to_string(side.store)});
  }
  return setup;
}

int Layout::stones_in_pits() const {
  int stones = 0;
  for (const Side& side : sides) stones += std::reduce(side.pits.begin(), side.pits.end());
  return stones;
}

Picture Layout::picture() const {
  const int pits = static_cast<int>(sides[0].pits.size());
  Picture drawn{Grid<Tile>({pits + 2, 3}, {.kind = Tile::Kind::gap, .text = " "})};
  for (const Player owner : {Player::first, Player::second}) {
    const bool south = owner == Player::first;
    const Side& side = sides[south ? 0 : 1];
    const auto put = [&](Cell cell, int stones, const std::string& label) {
      drawn.tiles.set(cell, {.kind = Tile::Kind::count,
                             .text = std::to_string(stones),
                             .label = label,
                             .owner = owner});
    };
    for (int pit = 0; pit < pits; ++pit) {
      put(cell_of_pit(pits, owner, pit), side.pits[pit], std::to_string(pit + 1));
    }
    put({Row{1}, Column{south ? pits + 1 : 0}}, side.store, south ? "south" : "north");
  }
  return drawn;
}

Cell cell_of_pit(int pits, Player owner, int pit) {
  return owner == Player::first ? Cell{Row{2}, Column{1 + pit}} : Cell{Row{0}, Column{pits - pit}};
}

}  // namespace gamesolve::kalah
