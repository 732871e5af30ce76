#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/solo_game.hpp"

namespace gamesolve::python {

/// What the keywords of one call ask for. Its searches run on threads that never take the GIL, so
/// they are stopped by a flag, and their warnings wait for the caller.
class Search {
 public:
  Search();

  SolverOptions options;
  Query query;
  std::optional<int> mate;
  std::vector<std::string> switches;  ///< of the games for one player
  std::atomic<bool> stop = false;

  /// The position with the turn counter that `mate` stands for.
  Result<Position> posed(const Position& position) const;
  /// The result as a JSON object.
  Result<std::string> solve(const SoloPosition& position, const SolverOptions& resources) const;

  /// Needs the GIL. Passes on the warnings so far, and throws after Ctrl-C.
  void attend();

 private:
  std::mutex lock_;
  std::vector<std::string> warnings_;
};

/// A result as a JSON object.
std::string solution_json(const Position& position, const Solution& solution, const Query& query);

}  // namespace gamesolve::python
