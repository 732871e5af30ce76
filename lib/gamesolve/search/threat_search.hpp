#pragma once

#include <array>

#include "gamesolve/search/monitor.hpp"
#include "gamesolve/search/threat_space.hpp"

namespace gamesolve::detail {

/// A win for either side, as the side to move sees it.
struct ThreatWin {
  Bounds value;
  std::vector<std::string> line;
};

/// Shares a root search's nodes between the two sides' threat-space searches.
class ThreatSearch {
 public:
  /// `space` may be null.
  ThreatSearch(ThreatSpace* space, const Position& position, Monitor& monitor, int threads);

  /// The nodes that it deserves for each one of the other searches, while one of the `targets`
  /// could be settled by it. Else 0.
  int weight(Bounds targets) const;
  std::optional<ThreatWin> run(Bounds targets, std::uint64_t budget);

 private:
  /// Of the side to move, or else of the other.
  std::optional<double> cost(bool own, Bounds targets) const;

  ThreatSpace* space_;
  const Position& position_;
  Monitor& monitor_;
  int threads_;
  std::array<std::optional<double>, 2> costs_{1.0, 1.0};
};

/// The answer to a query that limits the attacker's moves, about an unfinished position.
Solution solve_by_threats(ThreatSpace& space, const Position& position, const Query& query,
                          Monitor& monitor, int threads);

}  // namespace gamesolve::detail
