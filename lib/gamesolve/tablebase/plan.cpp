#include "gamesolve/tablebase/plan.hpp"

#include <algorithm>
#include <iterator>

namespace gamesolve::detail {

MaterialPair pair_of(const TablebaseRules& rules, Material material) {
  MaterialPair pair = {rules.describe(material)};
  if (pair[0].twin != material) pair.push_back(rules.describe(pair[0].twin));
  return pair;
}

std::vector<Material> exits_of(const TablebaseRules& rules, const MaterialPair& pair) {
  std::vector<Material> exits;
  for (const MaterialClass& one : pair) {
    std::ranges::copy(rules.exits(one.material), std::back_inserter(exits));
  }
  std::ranges::sort(exits);
  exits.erase(std::unique(exits.begin(), exits.end()), exits.end());
  return exits;
}

std::size_t entries_in(const MaterialPair& pair) {
  std::size_t entries = 0;
  for (const MaterialClass& one : pair) entries += one.size;
  return entries;
}

std::vector<MaterialPair> in_building_order(
    const TablebaseRules& rules, const std::vector<Material>& goals,
    const std::function<bool(const MaterialPair&)>& at_hand) {
  std::vector<MaterialPair> order;
  std::vector<bool> seen(rules.material_limit());
  const std::function<void(Material)> visit = [&](Material material) {
    if (seen[material]) return;
    MaterialPair pair = pair_of(rules, material);
    for (const MaterialClass& one : pair) seen[one.material] = true;
    if (at_hand(pair)) return;
    for (const Material exit : exits_of(rules, pair)) visit(exit);
    order.push_back(std::move(pair));
  };
  for (const Material goal : goals) visit(goal);
  return order;
}

}  // namespace gamesolve::detail
