#include "gamesolve/tablebase/tablebase_set.hpp"

#include <algorithm>

#include "gamesolve/tablebase/half_built.hpp"

namespace gamesolve::detail {
namespace {

// Tables are built once searching without them has taken a fair part of what building them would.
// So a quick search never waits, and a hopeless one is soon cut short.
constexpr std::uint64_t entries_for_a_miss = 2;
constexpr std::uint64_t entries_for_a_root_node = 32;
/// Below this, even weighing the choice would show in a search's time.
constexpr std::uint64_t nodes_before_weighing = 500;

}  // namespace

TablebaseSet::TablebaseSet(const TablebaseRules& rules, std::shared_ptr<TableStore> store,
                           int memory_share, std::shared_ptr<TablebaseMemory> memory)
    : rules_(rules),
      store_(std::move(store)),
      memory_share_(std::max(memory_share, 1)),
      memory_(memory ? std::move(memory) : std::make_shared<TablebaseMemory>()),
      cache_(*memory_),
      slots_(rules.material_limit()) {}

TablebaseSet::~TablebaseSet() {
  for (const Slot& slot : slots_) delete slot.table.load();
  if (!store_) return;
  // Not at each stop, which would take every position of a batch past its time limit.
  memory_->for_each_paused(rules_.name(), [&](Retrograde& analysis) {
    if (analysis.unsaved > Seconds{}) (void)save_half_built(*store_, analysis, rules_.version());
  });
}

const Tablebase* TablebaseSet::miss(Material material) const {
  Slot& slot = slots_[material];
  if (!slot.sought.load(std::memory_order_acquire)) {
    const std::lock_guard lock(opening_);
    if (!slot.sought) {
      slot.hopeless = rules_.describe(material).pieces > rules_.usual_pieces();
      at_hand(material);
      slot.sought = true;
    }
  }
  const Tablebase* table = slot.table.load(std::memory_order_acquire);
  if (table != nullptr && !table->damaged()) return table;
  if (slot.hopeless && table == nullptr) return nullptr;
  // Not an atomic increment: a lost count is harmless, and this is on the search's path.
  slot.misses.store(slot.misses.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  if (!missed_.load(std::memory_order_relaxed)) missed_ = true;
  return nullptr;
}

Tablebase* TablebaseSet::at_hand(Material material) const {
  Slot& slot = slots_[material];
  if (slot.table == nullptr && store_) {
    const MaterialClass wanted = rules_.describe(material);
    if (auto file = TablebaseFile::open(*store_, wanted, rules_.version()))
      slot.table = new Tablebase(wanted, *std::move(file), *memory_, cache_);
  }
  Tablebase* table = slot.table;
  return table != nullptr && !table->damaged() ? table : nullptr;
}

void TablebaseSet::replace(Material material, std::unique_ptr<Tablebase> table) const {
  delete slots_[material].table.exchange(table.release());
}

bool TablebaseSet::has_pair(const MaterialPair& pair) const {
  return std::ranges::all_of(pair,
                             [&](const auto& one) { return at_hand(one.material) != nullptr; });
}

std::vector<MaterialPair> TablebaseSet::missing_for(const std::vector<Material>& goals) const {
  return in_building_order(rules_, goals, [&](const MaterialPair& pair) { return has_pair(pair); });
}

bool TablebaseSet::pays(Material material, std::uint64_t root_nodes) const {
  const auto affordable = [&](const std::vector<MaterialPair>& pairs) {
    std::uint64_t credit = root_nodes * entries_for_a_root_node;
    std::uint64_t entries = 0;
    for (const MaterialPair& pair : pairs) {
      entries += entries_in(pair);
      for (const MaterialClass& one : pair)
        credit += slots_[one.material].misses * entries_for_a_miss;
    }
    return credit >= entries;
  };
  // The first test spares most classes the walk of the second, which asks the store.
  return affordable({pair_of(rules_, material)}) && affordable(missing_for({material}));
}

void TablebaseSet::build_wanted(std::optional<Root> root, const Effort& effort, Monitor& monitor) {
  cache_.allow(effort.memory);
  // Twins are stored together, so half a pair is damage. The search would live on the sound half
  // and never ask for the other.
  if (root && (find(root->material) == nullptr) != (find(root->twin) == nullptr)) {
    const Material lost = find(root->material) == nullptr ? root->material : root->twin;
    if (!slots_[lost].hopeless && !build_or_warn(lost, effort, monitor, true)) return;
  }
  if (effort.nodes < nodes_before_weighing || !missed_.exchange(false)) return;
  if (!finish_paused(effort, monitor)) return;
  for (Material material = 0; material < std::ssize(slots_); ++material) {
    const Slot& slot = slots_[material];
    const Tablebase* table = slot.table;
    // A damaged table was wanted once, however large it is.
    const bool wanted = table != nullptr ? table->damaged() : slot.misses > 0 && !slot.hopeless;
    const bool at_root = root && (material == root->material || material == root->twin);
    if (!wanted) continue;
    if (monitor.expired()) return;
    if (pays(material, at_root ? effort.nodes : 0) && !build_or_warn(material, effort, monitor))
      return;
  }
}

// They come first, since they hold the memory that any other build may need.
bool TablebaseSet::finish_paused(const Effort& effort, Monitor& monitor) {
  std::vector<MaterialClass> paused;
  memory_->for_each_paused(rules_.name(),
                           [&](Retrograde& analysis) { paused.push_back(analysis.pair()[0]); });
  for (const MaterialClass& one : paused) {
    if (!build_or_warn(one.material, effort, monitor, true)) return false;
    memory_->give_up(one.name);
  }
  return true;
}

bool TablebaseSet::build_or_warn(Material material, const Effort& effort, Monitor& monitor,
                                 bool has_priority) {
  Job job{effort, [&](double fraction) { monitor.report(building_task(rules_), fraction); },
          monitor.checkpoint_every(), has_priority};
  const Result<bool> built = build({material}, job);
  monitor.report("", 0);
  if (built) return *built;
  slots_[material].hopeless = true;
  replace(material, nullptr);
  const std::string effect = "; the search goes on without it, and may not finish";
  if (!job.out_of_room) {
    monitor.warn(built.error().message + effect);
  } else if (const std::size_t bytes = memory_to_build(missing_for({material}));
             bytes > warned_of_) {
    warned_of_ = bytes;
    monitor.warn("building the endgame table " + rules_.describe(material).name +
                 " needs a memory cap of " + in_mebibytes((bytes / memory_share_ + 1) * 100) +
                 " or more" + effect);
  }
  return true;
}

std::size_t TablebaseSet::memory_to_build(const std::vector<MaterialPair>& pairs) const {
  // With a store, only a pair's exits must be in memory. Without one, every table stays.
  std::size_t staying = store_ ? 0 : memory_->held();
  std::size_t most = 0;
  for (const MaterialPair& pair : pairs) {
    std::size_t bytes = staying + memory_to_solve(pair);
    if (store_) {
      for (const Material exit : exits_of(rules_, pair))
        bytes += rules_.describe(exit).size + block_size;
    } else {
      staying += entries_in(pair) + pair.size() * block_size;
    }
    most = std::max(most, bytes);
  }
  return most;
}

}  // namespace gamesolve::detail
