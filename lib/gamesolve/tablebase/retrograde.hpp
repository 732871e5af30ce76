#pragma once

#include <array>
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
  /// How far it has come. With the arrays, this is all that it knows.
  struct Place {
    std::uint64_t round = 0;
    std::uint64_t gathered = 0;  ///< the size of the frontier that is being spread
    std::uint64_t steps = 0;     ///< entries seeded, and entries settled
    std::uint64_t next = 0;      ///< among the blocks of the pass in hand
    std::uint64_t sum = 0;       ///< of that pass so far
    std::array<TableTotals, 2> totals{};
  };

  static Result<std::unique_ptr<Retrograde>> begin(const MaterialPair& pair);
  ~Retrograde();

  const MaterialPair& pair() const { return pair_; }

  /// `finished` has the codes of the pair's exits. `go_on` hears what fraction is done, often and
  /// on the calling thread; if it says no, the result is false. Any other result ends the analysis.
  Result<bool> run(const TablebaseRules& rules, std::span<const Code* const> finished, int threads,
                   const std::function<bool(double)>& go_on);
  /// Once it has run to its end.
  std::vector<SolvedClass> take_classes();

  // Between runs:
  Place place() const;
  std::vector<std::span<std::byte>> arrays() const;
  void go_to(const Place& place);

  Seconds unsaved{};  ///< the work since it was last stored

 private:
  class Passes;

  explicit Retrograde(MaterialPair pair);

  MaterialPair pair_;
  std::unique_ptr<Passes> passes_;
};

}  // namespace gamesolve::detail
