#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gamesolve/platform/pages.hpp"
#include "gamesolve/search/tables.hpp"
#include "gamesolve/tablebase/plan.hpp"

namespace gamesolve::detail {

struct SolvedClass {
  Pages codes;
  TableTotals totals;
};

/// The bytes that solving a pair takes, its result included.
std::size_t memory_to_solve(const MaterialPair& pair);

/// Values every state of a pair. It can be stopped, and goes on from there when it is run again.
class Retrograde {
 public:
  /// `rules` must outlive it.
  Retrograde(const TablebaseRules& rules, MaterialPair pair);
  ~Retrograde();

  const MaterialPair& pair() const { return pair_; }

  /// `finished` has the codes of the pair's exits. `go_on` hears what fraction is done, often and
  /// on the calling thread; if it says no, the list that comes back is empty. Any other result
  /// ends its use.
  Result<std::vector<SolvedClass>> run(std::span<const Code* const> finished, int threads,
                                       const std::function<bool(double)>& go_on);

 private:
  class Passes;

  const TablebaseRules& rules_;
  MaterialPair pair_;
  std::unique_ptr<Passes> passes_;
};

}  // namespace gamesolve::detail
