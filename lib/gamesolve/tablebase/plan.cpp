#include "gamesolve/tablebase/plan.hpp"

#include <algorithm>
#include <iterator>

namespace gamesolve::detail {

TablePair pair_of(const TableRules& rules, Material material) {
  TablePair pair = {rules.describe(material)};
  if (pair[0].twin != material) pair.push_back(rules.describe(pair[0].twin));
  return pair;
}

std::vector<Material> exits_of(const TableRules& rules, const TablePair& pair) {
  std::vector<Material> exits;
  for (const MaterialClass& one : pair) {
    std::ranges::copy(rules.exits(one.material), std::back_inserter(exits));
  }
  std::ranges::sort(exits);
  exits.erase(std::unique(exits.begin(), exits.end()), exits.end());
  return exits;
}

std::size_t entries_in(const TablePair& pair) {
  std::size_t entries = 0;
  for (const MaterialClass& one : pair) entries += one.size;
  return entries;
}

std::vector<TablePair> in_building_order(const TableRules& rules,
                                         const std::vector<Material>& goals,
                                         const std::function<bool(const TablePair&)>& at_hand) {
  std::vector<TablePair> order;
  std::vector<bool> seen(rules.material_limit());
  const std::function<void(Material)> visit = [&](Material material) {
    if (seen[material]) return;
    TablePair pair = pair_of(rules, material);
    for (const MaterialClass& one : pair) seen[one.material] = true;
    if (at_hand(pair)) return;
    for (const Material exit : exits_of(rules, pair)) visit(exit);
    order.push_back(std::move(pair));
  };
  for (const Material goal : goals) visit(goal);
  return order;
}

}  // namespace gamesolve::detail
