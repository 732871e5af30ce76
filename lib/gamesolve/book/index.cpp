#include "gamesolve/book/index.hpp"

#include <utility>
#include <vector>

#include <typeinfo>
#include <unordered_map>

#include "gamesolve/book/replay.hpp"
#include "gamesolve/platform/shared_work.hpp"
#include "gamesolve/search/draw_bounds.hpp"
#include "gamesolve/search/mtdf.hpp"

namespace gamesolve::detail {

struct BookIndex::Entries {
  /// Scores are stored without their banked parts.
  struct Known {
    Score value;
    std::string best_key;  ///< of the position after the best move
    Score best_value;
  };

  std::shared_ptr<const Book> book;  ///< null for the built-in one
  std::unordered_map<std::string, Known> by_key;
};

void BookIndex::load(const Position& any) {
  if (!std::exchange(pending_, false) || (!book_ && engine_.built_in_book().empty())) return;
  static SharedWork<std::weak_ptr<const Entries>> latest;
  const auto turn = latest.take_turn(typeid(engine_).name() + any.variant(), [] { return true; });
  entries_ = turn->product.lock();
  if (entries_ && entries_->book == book_) return;
  const auto indexed = index(any);
  turn->product = entries_ = indexed ? *indexed : nullptr;
  if (!indexed) fault_ = indexed.error();
}

Result<std::shared_ptr<const BookIndex::Entries>> BookIndex::index(const Position& any) const {
  const auto bytes = engine_.built_in_book();
  const Result<Book> built_in =
      book_ ? Book() : Book::parse({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  if (!built_in) return built_in.error();
  const Book& book = book_ ? *book_ : *built_in;
  Entries entries{book_, {}};
  entries.by_key.reserve(book.lines.size());
  const auto add = [&](const Book::Line& line, const Position& position, const Successor& best) {
    CanonicalKey here = engine_.canonical_key(position.state());
    Entries::Known known{line.value - here.banked, "", 0};
    if (!best.position.ending()) {
      CanonicalKey after = engine_.canonical_key(best.position.state());
      known.best_key = std::move(after.key);
      known.best_value = bounds_after(best.step, Bounds::exactly(line.value)).lower - after.banked;
    }
    entries.by_key.emplace(std::move(here.key), std::move(known));
  };
  if (const Result<void> replayed = replay(book, any, add); !replayed) return replayed.error();
  return std::make_shared<const Entries>(std::move(entries));
}

std::optional<Answer> BookIndex::find(const Position& position) const {
  if (!entries_) return std::nullopt;
  const CanonicalKey here = engine_.canonical_key(position.state());
  const auto found = entries_->by_key.find(here.key);
  if (found == entries_->by_key.end()) return std::nullopt;
  const Entries::Known& known = found->second;
  const Score value = known.value + here.banked;
  if (!under_draw_rules(position, Bounds::exactly(value)).exact() || position.claimable_draw())
    return std::nullopt;
  for (Successor& next : position.successors()) {
    if (next.position.state().final_value()) continue;
    const CanonicalKey after = engine_.canonical_key(next.position.state());
    if (after.key == known.best_key && next.step.back(known.best_value + after.banked) == value) {
      return Answer{value, std::move(next.move)};
    }
  }
  return Answer{value};
}

}  // namespace gamesolve::detail
