#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/search/hints.hpp"
#include "gamesolve/search/monitor.hpp"
#include "gamesolve/tablebase/memory.hpp"
#include "gamesolve/tablebase/tablebase.hpp"

namespace gamesolve::detail {

/// Hears what fraction of the building is done.
using TaskReport = std::function<void(double fraction)>;

/// For Progress::task.
inline std::string building_task(const TablebaseRules& rules) {
  return rules.name() + " endgame tables";
}

/// Rounded up, as `--memory` takes it.
inline std::string in_mebibytes(std::size_t bytes) {
  return std::to_string((bytes + (1U << 20) - 1) >> 20) + "M";
}

/// All of one game's tablebases: which are at hand, and when to build the others.
class TablebaseSet {
 public:
  /// The class of the position being solved.
  struct Root {
    Material material;
    Material twin;
  };

  /// `store` may be null. The tables get `memory_share` percent of the cap that the user sets.
  /// `memory` is null unless other solvers share it.
  TablebaseSet(const TablebaseRules& rules, std::shared_ptr<TableStore> store,
               int memory_share = 100, std::shared_ptr<TablebaseMemory> memory = nullptr);
  /// Stores the builds that were stopped.
  ~TablebaseSet();

  /// The table of a class, or null. Threads may share this, but no other member may run meanwhile.
  const Tablebase* find(Material material) const {
    const Tablebase* table = slots_[material].table.load(std::memory_order_acquire);
    return table != nullptr && !table->damaged() ? table : miss(material);
  }

  /// Builds the tables that the search has missed often enough to pay for them. Failing to only
  /// costs time, which the monitor is warned of.
  void build_wanted(std::optional<Root> root, const Effort& effort, Monitor& monitor);
  /// Puts sound copies of these classes and all that they lead to in the store. False if stopped.
  Result<bool> store_all(const std::vector<Material>& goals, const Effort& effort,
                         const TaskReport& report, std::optional<Seconds> save_every = {});

 private:
  struct Slot {
    std::atomic<Tablebase*> table = nullptr;  ///< owned
    std::atomic<std::uint64_t> misses = 0;
    std::atomic<bool> sought = false;  ///< the store has been asked for it
    bool hopeless = false;             ///< too large, or building it failed
  };

  using Classes = std::vector<std::shared_ptr<const SolvedClass>>;

  /// One run of building, and how far it has come.
  struct Job {
    const Effort& effort;
    TaskReport report;
    std::optional<Seconds> save_every;
    bool has_priority = false;  ///< over paused builds
    bool must_store = false;
    std::size_t done = 0;  ///< entries
    std::size_t total = 1;
    bool out_of_room = false;

    bool go_on(double more = 0) const;
  };

  const Tablebase* miss(Material material) const;
  /// The table, if it is in memory or the store has it now and no damage has shown.
  Tablebase* at_hand(Material material) const;
  void replace(Material material, std::unique_ptr<Tablebase> table) const;

  bool has_pair(const MaterialPair& pair) const;
  /// In building order.
  std::vector<MaterialPair> missing_for(const std::vector<Material>& goals) const;

  bool pays(Material material, std::uint64_t root_nodes) const;
  /// False if it was stopped.
  bool build_or_warn(Material material, const Effort& effort, Monitor& monitor,
                     bool has_priority = false);
  /// False if it was stopped.
  bool finish_paused(const Effort& effort, Monitor& monitor);
  std::size_t memory_to_build(const std::vector<MaterialPair>& pairs) const;

  // These are in building.cpp. They give false, or no room, if the job was stopped.
  /// Reads a stored table through, and compresses it if it is plain.
  bool overhaul(const MaterialClass& material, Job& job);
  Result<bool> build(const std::vector<Material>& goals, Job& job);
  Result<bool> build_pair(const MaterialPair& pair, Job& job);
  /// To solve the pair, or to keep it if another solver has `solved` it.
  Result<TablebaseMemory::Room> make_room(const MaterialPair& pair, const Classes& solved,
                                          Job& job);
  /// Fills `classes`. It also gives false if it finds an exit `damaged`.
  Result<bool> solve(const MaterialPair& pair, std::unique_ptr<Retrograde> analysis,
                     Classes& classes, std::optional<Material>& damaged, Job& job);
  Result<bool> load_exits(const MaterialPair& pair, std::vector<const Code*>& finished,
                          std::optional<Material>& damaged, Job& job);
  Result<bool> run_and_save(Retrograde& analysis, std::span<const Code* const> finished,
                            const Job& job);
  Result<bool> adopt(const MaterialPair& pair, const Classes& classes, const Job& job);

  const TablebaseRules& rules_;
  std::shared_ptr<TableStore> store_;
  int memory_share_;
  std::size_t warned_of_ = 0;  ///< the most memory that a warning has asked for
  std::shared_ptr<TablebaseMemory> memory_;
  mutable BlockCache cache_;
  mutable std::vector<Slot> slots_;
  mutable std::mutex opening_;
  mutable std::atomic<bool> missed_ = false;  ///< since build_wanted last looked
};

}  // namespace gamesolve::detail
