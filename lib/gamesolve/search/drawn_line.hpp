#pragma once

#include <string>
#include <unordered_set>

#include "gamesolve/search/any_engine.hpp"

namespace gamesolve::detail {

/// Tells where the best line of a tied position should end. Where play can cycle it would otherwise
/// run until the turn counter does.
class DrawnLine {
 public:
  DrawnLine(const AnyEngine& engine, const Position& first) : engine_(engine), seen_{first.key()} {}

  /// Whether the draw is plain after this move: nobody can win any more, a position has come back,
  /// or both sides in turn had more than one move that holds.
  bool ends_after(const Position& before, const Position& after);

 private:
  bool has_choice(const Position& position) const;

  const AnyEngine& engine_;
  std::unordered_set<std::string> seen_;
  bool had_choice_ = false;
};

}  // namespace gamesolve::detail
