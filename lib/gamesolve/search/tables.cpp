#include "gamesolve/search/tables.hpp"

#include <algorithm>
#include <tuple>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/platform/resources.hpp"
#include "gamesolve/search/monitor.hpp"
#include "gamesolve/tablebase/half_built.hpp"
#include "gamesolve/tablebase/tablebase_set.hpp"

namespace gamesolve {
namespace {

Error misuse(std::string message) {
  return {std::move(message), {}, Fault::usage};
}

Result<std::vector<Material>> goals_for(const Position& position,
                                        const detail::TablebaseRules& rules,
                                        std::optional<int> pieces) {
  const int most = table_reach(position)->most;
  const std::string limit = rules.name() + " tables hold up to " + std::to_string(most) + " pieces";
  if (pieces > most) return misuse(limit);
  if (!pieces) {
    const std::optional<Material> material = position.state().material();
    if (!material) return Error{"no table holds this position; " + limit};
    return std::vector{*material};
  }
  std::vector<Material> goals = rules.materials();
  const auto pieces_in = [&](Material material) { return rules.describe(material).pieces; };
  std::erase_if(goals, [&](Material material) { return pieces_in(material) > *pieces; });
  std::ranges::stable_sort(goals, {}, pieces_in);
  return goals;
}

}  // namespace

Result<std::vector<StoredTable>> stored_tables(const TableStore& store) {
  const auto items = store.list();
  if (!items) return items.error();
  std::vector<StoredTable> tables;
  for (const auto& [name, bytes] : *items) {
    const std::size_t dash = name.rfind('-');
    if (dash == std::string::npos) continue;
    StoredTable table{name, name.substr(0, dash), name.substr(dash + 1), bytes};
    if (const auto head = detail::TablebaseHead::read(store, name)) {
      table.pieces = static_cast<int>(head->pieces);
      table.totals = head->totals;
    }
    tables.push_back(std::move(table));
  }
  std::ranges::sort(tables, {}, [](const StoredTable& table) {
    return std::tie(table.game, table.pieces, table.material);
  });
  return tables;
}

Result<std::vector<StoredTable>> half_built_tables(const TableStore& store) {
  const auto items = store.list();
  if (!items) return items.error();
  std::vector<StoredTable> tables;
  for (const auto& [name, bytes] : *items) {
    const std::optional<std::string> table = detail::table_of_half_built(name);
    if (!table) continue;
    const std::size_t dash = table->rfind('-');
    tables.push_back({name, table->substr(0, dash), table->substr(dash + 1), bytes});
  }
  std::ranges::sort(tables, {}, &StoredTable::name);
  return tables;
}

std::optional<TableReach> table_reach(const Position& position) {
  const auto rules = position.state().tablebase_rules();
  if (!rules) return std::nullopt;
  TableReach reach{.usual = rules->usual_pieces()};
  for (const Material material : rules->materials()) {
    reach.most = std::max(reach.most, rules->describe(material).pieces);
  }
  return reach;
}

Result<bool> build_tables(const Position& position, std::optional<int> pieces,
                          const SolverOptions& options, const Query& query) {
  const auto rules = position.state().tablebase_rules();
  if (!rules) return misuse(position.info().name + " has no endgame tables");
  if (!options.tables) return misuse("there is no store to keep the tables in");
  const auto goals = goals_for(position, *rules, pieces);
  if (!goals) return goals.error();

  detail::Monitor monitor(query);
  const Effort effort{
      .memory = options.memory != 0 ? options.memory : platform::usable_memory() / 2,
      .threads = options.threads > 0 ? options.threads : platform::usable_cores(),
      .stop = [&] { return monitor.expired(); }};
  return detail::TablebaseSet(*rules, options.tables)
      .store_all(
          *goals, effort,
          [&](double fraction) { monitor.report(detail::building_task(*rules), fraction); },
          query.checkpoint_every);
}

}  // namespace gamesolve
