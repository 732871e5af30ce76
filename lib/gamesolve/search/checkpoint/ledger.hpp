#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "gamesolve/search/mtdf.hpp"
#include "gamesolve/search/savable.hpp"

namespace gamesolve::detail::checkpoint {

/// What is proven about the root and the positions below it that have searches of their own. Each
/// goes by its line, the moves from the root, so it holds whatever becomes of the game's keys.
class Ledger final : public Savable {
 public:
  /// RootSearch::run, going on from what is known of that line.
  Finding run(RootSearch& search, const Position& position, const std::string& line,
              bool wants_move, bool reports, std::uint64_t most_nodes);

  void save(const Put& put, std::size_t allowance) const override;
  bool load(Piece piece) override;

 private:
  std::map<std::string, RootSearch::Standing> standings_;
  const RootSearch* running_ = nullptr;
  std::string running_line_;
};

}  // namespace gamesolve::detail::checkpoint
