#include "gamesolve/book/replay.hpp"

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {

Result<void> replay(const Book& book, const Position& any, const BookVisitor& visit) {
  if (book.variant != any.variant()) {
    return Error{"the book is for " + in_quotes(book.variant) + ", not " + any.variant()};
  }
  // A line shares most of its moves with the one before, so the path to that is kept.
  std::vector<Successor> path{{"", any.start().without_draw_rules(), {}}};
  for (const Book::Line& line : book.lines) {
    const auto misfit = [&](const Error& error) {
      return Error{"the book's line " + in_quotes(line.moves) + " is wrong: " + error.message};
    };
    std::size_t depth = 0;
    for (const std::string_view move : line.move_list()) {
      if (++depth < path.size() && path[depth].move == move) continue;
      path.erase(path.begin() + static_cast<std::ptrdiff_t>(depth), path.end());
      auto next = path.back().position.play(move);
      if (!next) return misfit(next.error());
      path.push_back(std::move(*next));
    }
    const Position& position = path[depth].position;
    const auto best = position.play(line.best_move);
    if (!best) return misfit(best.error());
    visit(line, position, *best);
  }
  return {};
}

}  // namespace gamesolve::detail
