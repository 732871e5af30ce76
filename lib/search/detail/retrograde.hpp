#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gamesolve/platform/detail/resources.hpp"
#include "gamesolve/search/detail/table_rules.hpp"
#include "gamesolve/search/tables.hpp"

namespace gamesolve::detail {

struct SolvedClass {
  platform::Pages codes;
  TableTotals totals;
};

/// The bytes that solving a class takes, its result included.
std::size_t memory_to_solve(const MaterialClass& material);

/// Values every state of `classes`: one that is its own twin, or two twins. `finished` has the
/// codes of their exits. `go_on` hears what fraction is done, often and on the calling thread; if
/// it says no, the list that comes back is empty.
Result<std::vector<SolvedClass>> solve_backwards(const TableRules& rules,
                                                 std::span<const MaterialClass> classes,
                                                 std::span<const Code* const> finished, int threads,
                                                 const std::function<bool(double)>& go_on);

}  // namespace gamesolve::detail
