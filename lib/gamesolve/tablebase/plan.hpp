#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "gamesolve/tablebase/rules.hpp"

// Which tables are built together, and in which order.
namespace gamesolve::detail {

/// A class and its twin, which are solved at once. A class that is its own twin stands alone.
using MaterialPair = std::vector<MaterialClass>;

MaterialPair pair_of(const TablebaseRules& rules, Material material);

/// The classes that a pair's exits lead to, in rising order.
std::vector<Material> exits_of(const TablebaseRules& rules, const MaterialPair& pair);

std::size_t entries_in(const MaterialPair& pair);

/// The pairs that `goals` need, each after all that it needs. The walk stops wherever `at_hand`.
std::vector<MaterialPair> in_building_order(
    const TablebaseRules& rules, const std::vector<Material>& goals,
    const std::function<bool(const MaterialPair&)>& at_hand);

}  // namespace gamesolve::detail
