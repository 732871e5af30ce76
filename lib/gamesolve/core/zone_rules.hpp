#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/score.hpp"

namespace gamesolve::detail {

/// What checking a proof by zones of relevance needs of a game in which stones are put down and
/// never move: a board on which either side may play at any time. docs/proofs.md has the method.
class ZoneRules {
 public:
  using Points = std::bitset<400>;

  /// Where more stones would let the defender win with its next move.
  struct Danger {
    /// The points at which one, two and three of them might.
    std::array<Points, 3> levels;
    /// Fewer stones could not let it win, nor change which moves are allowed.
    bool is_monotone = true;
  };

  virtual ~ZoneRules() = default;

  /// Only by a move's canonical name.
  virtual std::optional<int> point_of(std::string_view move) const = 0;
  virtual std::string name_of(int point) const = 0;
  virtual Points stones(Player side) const = 0;
  virtual Points empty_points() const = 0;
  virtual void put(int point, Player side) = 0;
  virtual void take_back(int point) = 0;

  // Of an empty point:
  virtual bool wins(int point, Player side) const = 0;
  /// `grounds` gains the points where a stone of the defender's could change the answer.
  virtual bool is_allowed(int point, Player side, Points& grounds) = 0;
  /// Under the symmetries that the position has.
  virtual std::vector<int> images_of(int point) const = 0;

  virtual Danger danger(Player defender) const = 0;
};

}  // namespace gamesolve::detail
