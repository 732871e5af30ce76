#include "gamesolve/search/detail/table_set.hpp"

#include <algorithm>

namespace gamesolve::detail {
namespace {

// Tables are built once searching without them has taken a fair part of what building them would.
// So a quick search never waits, and a hopeless one is soon cut short.
constexpr std::uint64_t entries_for_a_miss = 2;
constexpr std::uint64_t entries_for_a_root_node = 32;
/// Below this, even weighing the choice would show in a search's time.
constexpr std::uint64_t nodes_before_weighing = 500;

std::string in_mebibytes(std::size_t bytes) {
  return std::to_string((bytes + (1U << 20) - 1) >> 20) + "M";
}

}  // namespace

/// One run of building, and how far it has come.
struct TableSet::Job {
  const Effort& effort;
  const TaskReport& report;
  std::string task;
  bool must_store = false;
  std::size_t done = 0;  ///< entries
  std::size_t total = 1;

  bool go_on(double more = 0) const {
    if (report) report(task, (static_cast<double>(done) + more) / static_cast<double>(total));
    return !effort.stop || !effort.stop();
  }
};

TableSet::TableSet(const TableRules& rules, std::shared_ptr<TableStore> store)
    : rules_(rules), store_(std::move(store)), slots_(rules.material_limit()) {}

TableSet::~TableSet() {
  for (const Slot& slot : slots_) delete slot.table.load();
}

const EndgameTable* TableSet::miss(Material material) const {
  Slot& slot = slots_[material];
  if (!slot.sought.load(std::memory_order_acquire)) {
    const std::lock_guard lock(opening_);
    if (!slot.sought) {
      slot.hopeless = rules_.describe(material).pieces > rules_.usual_pieces();
      at_hand(material);
      slot.sought = true;
    }
  }
  const EndgameTable* table = slot.table.load(std::memory_order_acquire);
  if (table != nullptr && !table->damaged()) return table;
  if (slot.hopeless && table == nullptr) return nullptr;
  // Not an atomic increment: a lost count is harmless, and this is on the search's path.
  slot.misses.store(slot.misses.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  if (!missed_.load(std::memory_order_relaxed)) missed_ = true;
  return nullptr;
}

EndgameTable* TableSet::at_hand(Material material) const {
  Slot& slot = slots_[material];
  if (slot.table == nullptr && store_) {
    slot.table =
        EndgameTable::open(rules_.describe(material), rules_.version(), *store_, memory_).release();
  }
  EndgameTable* table = slot.table;
  return table != nullptr && !table->damaged() ? table : nullptr;
}

void TableSet::replace(Material material, std::unique_ptr<EndgameTable> table) const {
  delete slots_[material].table.exchange(table.release());
}

std::vector<MaterialClass> TableSet::pair_of(Material material) const {
  std::vector<MaterialClass> pair = {rules_.describe(material)};
  if (pair[0].twin != material) pair.push_back(rules_.describe(pair[0].twin));
  return pair;
}

std::vector<Material> TableSet::exits_of(const std::vector<MaterialClass>& pair) const {
  std::vector<Material> exits;
  for (const MaterialClass& one : pair) {
    std::ranges::copy(rules_.exits(one.material), std::back_inserter(exits));
  }
  std::ranges::sort(exits);
  exits.erase(std::unique(exits.begin(), exits.end()), exits.end());
  return exits;
}

bool TableSet::has_pair(Material material) const {
  return at_hand(material) != nullptr && at_hand(rules_.describe(material).twin) != nullptr;
}

std::vector<Material> TableSet::in_building_order(const std::vector<Material>& goals,
                                                  bool only_missing) const {
  std::vector<Material> order;
  std::vector<bool> seen(slots_.size());
  const std::function<void(Material)> visit = [&](Material material) {
    if (seen[material]) return;
    const std::vector<MaterialClass> pair = pair_of(material);
    for (const MaterialClass& one : pair) seen[one.material] = true;
    if (only_missing && has_pair(material)) return;
    for (const Material exit : exits_of(pair)) visit(exit);
    order.push_back(material);
  };
  for (const Material goal : goals) visit(goal);
  return order;
}

std::size_t TableSet::entries_in(const std::vector<Material>& pairs) const {
  std::size_t entries = 0;
  for (const Material material : pairs) {
    for (const MaterialClass& one : pair_of(material)) entries += one.size;
  }
  return entries;
}

bool TableSet::pays(Material material, std::uint64_t root_nodes) const {
  const auto affordable = [&](const std::vector<Material>& pairs) {
    std::uint64_t credit = root_nodes * entries_for_a_root_node;
    for (const Material needed : pairs) {
      for (const MaterialClass& one : pair_of(needed)) {
        credit += slots_[one.material].misses * entries_for_a_miss;
      }
    }
    return credit >= entries_in(pairs);
  };
  // The first test spares most classes the walk of the second, which asks the store.
  return affordable({material}) && affordable(in_building_order({material}, true));
}

void TableSet::build_wanted(std::optional<Root> root, const Effort& effort,
                            const TaskReport& report) {
  memory_.cap = effort.memory;
  const auto stopped_building = [&](Material material) {
    Job job{effort, report, rules_.name() + " endgame tables"};
    const Result<bool> built = build({material}, job);
    if (built) return !*built;
    slots_[material].hopeless = true;
    replace(material, nullptr);
    return false;
  };
  // Twins are stored together, so half a pair is damage. The search would live on the sound half
  // and never ask for the other.
  if (root && (find(root->material) == nullptr) != (find(root->twin) == nullptr)) {
    const Material lost = find(root->material) == nullptr ? root->material : root->twin;
    if (!slots_[lost].hopeless && stopped_building(lost)) return;
  }
  if (effort.nodes < nodes_before_weighing || !missed_.exchange(false)) return;
  for (Material material = 0; material < std::ssize(slots_); ++material) {
    const Slot& slot = slots_[material];
    const EndgameTable* table = slot.table;
    // A damaged table was wanted once, however large it is.
    const bool wanted = table != nullptr ? table->damaged() : slot.misses > 0 && !slot.hopeless;
    const bool at_root = root && (material == root->material || material == root->twin);
    if (wanted && pays(material, at_root ? effort.nodes : 0) && stopped_building(material)) return;
  }
}

Result<bool> TableSet::store_all(const std::vector<Material>& goals, const Effort& effort,
                                 const TaskReport& report) {
  memory_.cap = effort.memory;
  Job job{effort, report, rules_.name() + " endgame tables", true};
  const std::vector<Material> pairs = in_building_order(goals, false);
  for (const Material material : pairs) {
    for (const MaterialClass& one : pair_of(material)) {
      const EndgameTable* table = at_hand(one.material);
      if (table != nullptr && !table->check([&] { return job.go_on(); }) && !table->damaged()) {
        return false;
      }
    }
  }
  return build(pairs, job);
}

Result<bool> TableSet::build(const std::vector<Material>& goals, Job& job) {
  const std::vector<Material> pairs = in_building_order(goals, true);
  job.total += entries_in(pairs);
  for (const Material material : pairs) {
    // Another process may have stored it meanwhile.
    if (!has_pair(material)) {
      Result<bool> built = build_pair(material, job);
      if (!built || !*built) return built;
    }
    job.done += entries_in({material});
  }
  return true;
}

Result<bool> TableSet::build_pair(Material material, Job& job) {
  const std::vector<MaterialClass> pair = pair_of(material);
  const std::vector<Material> exits = exits_of(pair);
  std::vector<const Code*> finished(slots_.size());
  for (std::size_t loaded = 0, mended = 0; loaded < exits.size();) {
    if (loaded == 0) {
      if (auto room = make_room(pair, exits); !room) return room.error();
    }
    const Material exit = exits[loaded++];
    EndgameTable* table = at_hand(exit);
    Result<bool> sound = table != nullptr ? table->load([&] { return job.go_on(); }) : false;
    if (!sound) return sound;
    if (*sound) {
      finished[exit] = table->whole();
      continue;
    }
    if (!job.go_on()) return false;
    if (++mended > 2 * exits.size()) {
      return Error{"stored tables do not read back as they were written", {}, Fault::system};
    }
    // Damage has shown. Mending it may unload the other exits, so they are taken again.
    Result<bool> built = build({exit}, job);
    if (!built || !*built) return built;
    loaded = 0;
  }

  const auto entries = static_cast<double>(entries_in({material}));
  auto solved = solve_backwards(rules_, pair, finished, job.effort.threads,
                                [&](double fraction) { return job.go_on(fraction * entries); });
  if (!solved) return solved.error();
  for (std::size_t i = 0; i < solved->size(); ++i) {
    auto table =
        std::make_unique<EndgameTable>(pair[i], rules_.version(), std::move((*solved)[i]), memory_);
    const Result<void> saved = store_ ? table->save(*store_) : Result<void>{};
    if (!saved && job.must_store) return saved.error();
    replace(pair[i].material, std::move(table));
  }
  return !solved->empty();
}

Result<void> TableSet::make_room(const std::vector<MaterialClass>& pair,
                                 const std::vector<Material>& keep) {
  std::size_t needed = 0;
  for (const MaterialClass& one : pair) needed += memory_to_solve(one);
  for (const Material exit : keep) {
    const EndgameTable* table = slots_[exit].table;
    if (table == nullptr || table->whole() == nullptr) needed += rules_.describe(exit).size;
  }
  for (Material other = 0; other < std::ssize(slots_) && !memory_.has_room(needed); ++other) {
    EndgameTable* table = slots_[other].table;
    if (table != nullptr && !std::ranges::binary_search(keep, other)) table->unload();
  }
  if (memory_.has_room(needed)) return {};
  return Error{"building the table " + pair[0].name + " takes " +
                   in_mebibytes(memory_.used + needed) + " of memory, and the cap is " +
                   in_mebibytes(memory_.cap),
               {},
               Fault::system};
}

}  // namespace gamesolve::detail
