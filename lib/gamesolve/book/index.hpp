#pragma once

#include <memory>
#include <optional>

#include "gamesolve/search/any_engine.hpp"
#include "gamesolve/search/book.hpp"

namespace gamesolve::detail {

/// Finds positions in a book, and those that the game's table key makes equal to them.
class BookIndex {
 public:
  /// Without a book of the user's, the game's own is used if `use_built_in`.
  BookIndex(const AnyEngine& engine, std::shared_ptr<const Book> book, bool use_built_in)
      : engine_(engine), book_(std::move(book)), pending_(book_ || use_built_in) {}

  /// Replays the book, once for all the solvers that use it. That takes milliseconds, so it waits
  /// until a search has proven long.
  /// `any` is any position of the variant.
  void load(const Position& any);
  /// Why a loaded book is not used.
  const std::optional<Error>& fault() const { return fault_; }

  /// The exact counter-free value, with a move that reaches it if one can be told.
  std::optional<Answer> find(const Position& position) const;

 private:
  struct Entries;

  Result<std::shared_ptr<const Entries>> index(const Position& any) const;

  const AnyEngine& engine_;
  std::shared_ptr<const Book> book_;
  bool pending_;
  std::optional<Error> fault_;
  std::shared_ptr<const Entries> entries_;
};

}  // namespace gamesolve::detail
