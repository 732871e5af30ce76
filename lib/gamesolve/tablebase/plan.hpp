#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "gamesolve/tablebase/rules.hpp"

// Which tables are built together, and in which order.
namespace gamesolve::detail {

/// A class and its twin, which are solved at once. A class that is its own twin stands alone.
using TablePair = std::vector<MaterialClass>;

TablePair pair_of(const TableRules& rules, Material material);

/// The classes that a pair's exits lead to, in rising order.
std::vector<Material> exits_of(const TableRules& rules, const TablePair& pair);

std::size_t entries_in(const TablePair& pair);

/// The pairs that `goals` need, each after all that it needs. The walk stops wherever `at_hand`.
std::vector<TablePair> in_building_order(const TableRules& rules,
                                         const std::vector<Material>& goals,
                                         const std::function<bool(const TablePair&)>& at_hand);

}  // namespace gamesolve::detail
