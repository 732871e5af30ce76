#include "gamesolve/search/detail/book_index.hpp"

#include <utility>
#include <vector>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/search/detail/root_search.hpp"

namespace gamesolve::detail {

void BookIndex::load(const Position& any) {
  if (!std::exchange(pending_, false)) return;
  Result<void> loaded;
  const Position start = any.start().with_plies_left(max_plies_left);
  if (book_) {
    loaded = replay(*book_, start);
  } else if (const auto bytes = engine_.built_in_book(); !bytes.empty()) {
    const auto book = Book::parse({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    loaded = book ? replay(*book, start) : book.error();
  }
  if (loaded) return;
  known_.clear();
  fault_ = loaded.error();
}

Result<void> BookIndex::replay(const Book& book, const Position& start) {
  if (book.variant != start.variant()) {
    return Error{"the book is for " + in_quotes(book.variant) + ", not " + start.variant()};
  }
  known_.reserve(book.lines.size());
  std::vector<Successor> path{{"", start, {}}};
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

    Likeness here = engine_.likeness(position.state());
    Known known{line.value - here.banked, "", 0};
    if (!best->position.ending()) {
      Likeness after = engine_.likeness(best->position.state());
      known.best_key = std::move(after.key);
      known.best_value = bounds_after(best->step, Bounds::exactly(line.value)).lower - after.banked;
    }
    known_.emplace(std::move(here.key), std::move(known));
  }
  return {};
}

std::optional<Answer> BookIndex::find(const Position& position) const {
  if (known_.empty()) return std::nullopt;
  const Likeness here = engine_.likeness(position.state());
  const auto found = known_.find(here.key);
  if (found == known_.end()) return std::nullopt;
  const Known& known = found->second;
  const Score value = known.value + here.banked;
  for (Successor& next : position.successors()) {
    if (next.position.state().final_value()) continue;
    const Likeness after = engine_.likeness(next.position.state());
    if (after.key == known.best_key && next.step.back(known.best_value + after.banked) == value) {
      return Answer{value, std::move(next.move)};
    }
  }
  return Answer{value};
}

}  // namespace gamesolve::detail
