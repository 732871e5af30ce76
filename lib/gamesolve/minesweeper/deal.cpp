#include "gamesolve/minesweeper/deal.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/setup.hpp"
#include "gamesolve/minesweeper/dealer.hpp"

namespace gamesolve::minesweeper {
namespace {

int room_round(const Deal& deal, Cell first) {
  const bool zero = deal.promise() == FirstClick::zero;
  return deal.size.cells() - 1 - (zero ? deal.size.neighbours(first).size() : 0);
}

Error no_room(const Deal& deal, int room, const std::string& where) {
  const bool zero = deal.promise() == FirstClick::zero;
  return {"a " + to_string(deal.size) + " board with a " + (zero ? "zero" : "safe cell") + where +
          " holds " + gamesolve::detail::counted(room, "mine") + ", not " +
          std::to_string(deal.mines)};
}

}  // namespace

Result<void> check(const Deal& deal) {
  if (deal.size.columns < 1 || deal.size.rows < 1 || deal.size.columns > largest_size.columns ||
      deal.size.rows > largest_size.rows) {
    return Error{"the board is " + to_string(deal.size) + ", but must be from 1x1 to " +
                 to_string(largest_size)};
  }
  if (deal.mines < 0) return Error{"the number of mines cannot be negative"};
  const int room = room_round(deal, Cell{});
  if (deal.mines > room) return no_room(deal, room, " to start on");
  return {};
}

Result<Grid<bool>> lay_mines(const Deal& deal, Cell first) {
  if (const Result<void> fits = check(deal); !fits) return fits.error();
  if (!deal.size.contains(first)) return Error{"that cell is off the board"};
  if (const int room = room_round(deal, first); deal.mines > room) {
    return no_room(deal, room, " at " + name_of(first));
  }
  detail::Dealer dealer(deal, first);
  return deal.no_guess ? dealer.deal_without_guesses() : dealer.deal();
}

}  // namespace gamesolve::minesweeper
