#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/search/detail/endgame_table.hpp"
#include "gamesolve/search/hints.hpp"

namespace gamesolve::detail {

using TaskReport = std::function<void(const std::string& task, double fraction)>;

/// All of one game's tables: which are at hand, and when to build the others.
class TableSet {
 public:
  /// The class of the position being solved.
  struct Root {
    Material material;
    Material twin;
  };

  /// `store` may be null.
  TableSet(const TableRules& rules, std::shared_ptr<TableStore> store);
  ~TableSet();

  /// The table of a class, or null. Threads may share this, but no other member may run meanwhile.
  const EndgameTable* find(Material material) const {
    const EndgameTable* table = slots_[material].table.load(std::memory_order_acquire);
    return table != nullptr && !table->damaged() ? table : miss(material);
  }

  /// Builds the tables that the search has missed often enough to pay for them. Failing to only
  /// costs time.
  void build_wanted(std::optional<Root> root, const Effort& effort, const TaskReport& report);
  /// Puts sound copies of these classes and all that they lead to in the store. False if stopped.
  Result<bool> store_all(const std::vector<Material>& goals, const Effort& effort,
                         const TaskReport& report);

 private:
  struct Slot {
    std::atomic<EndgameTable*> table = nullptr;  ///< owned
    std::atomic<std::uint64_t> misses = 0;
    std::atomic<bool> sought = false;  ///< the store has been asked for it
    bool hopeless = false;             ///< too large, or building it failed
  };
  struct Job;

  const EndgameTable* miss(Material material) const;
  /// The table, if it is in memory or the store has it now and no damage has shown.
  EndgameTable* at_hand(Material material) const;
  void replace(Material material, std::unique_ptr<EndgameTable> table) const;

  std::vector<MaterialClass> pair_of(Material material) const;
  std::vector<Material> exits_of(const std::vector<MaterialClass>& pair) const;
  /// One class of each pair that `goals` need, after all that it needs. With `only_missing`, the
  /// walk stops at tables that are at hand.
  std::vector<Material> in_building_order(const std::vector<Material>& goals,
                                          bool only_missing) const;
  bool has_pair(Material material) const;
  std::size_t entries_in(const std::vector<Material>& pairs) const;
  bool pays(Material material, std::uint64_t root_nodes) const;

  Result<bool> build(const std::vector<Material>& goals, Job& job);
  Result<bool> build_pair(Material material, Job& job);
  Result<void> make_room(const std::vector<MaterialClass>& pair, const std::vector<Material>& keep);

  const TableRules& rules_;
  std::shared_ptr<TableStore> store_;
  mutable TableMemory memory_;
  mutable std::vector<Slot> slots_;
  mutable std::mutex opening_;
  mutable std::atomic<bool> missed_ = false;  ///< since build_wanted last looked
};

}  // namespace gamesolve::detail
