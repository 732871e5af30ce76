#include <algorithm>
#include <typeinfo>

#include "gamesolve/platform/shared_work.hpp"
#include "gamesolve/tablebase/tablebase_set.hpp"

// The part of TablebaseSet that builds the tables which have been chosen.
namespace gamesolve::detail {
namespace {

/// The classes of a pair, for as long as any solver has them in memory.
using SolvedPair = std::map<Material, std::weak_ptr<const SolvedClass>>;

auto take_turn(const TablebaseRules& rules, const MaterialPair& pair,
               const std::function<bool()>& go_on) {
  static SharedWork<SolvedPair> pairs;
  const std::string& name = std::min(pair.front().name, pair.back().name);
  return pairs.take_turn(typeid(rules).name() + name, go_on);
}

}  // namespace

bool TablebaseSet::Job::go_on(double more) const {
  if (report) report((static_cast<double>(done) + more) / static_cast<double>(total));
  return !effort.stop || !effort.stop();
}

Result<bool> TablebaseSet::store_all(const std::vector<Material>& goals, const Effort& effort,
                                     const TaskReport& report) {
  memory_.cap = effort.memory;
  Job job{effort, report, true};
  std::vector<Material> all;
  for (const MaterialPair& pair :
       in_building_order(rules_, goals, [](const auto&) { return false; })) {
    all.push_back(pair[0].material);
    for (const MaterialClass& one : pair) {
      const Tablebase* table = at_hand(one.material);
      if (table != nullptr && !table->check([&] { return job.go_on(); }) && !table->damaged()) {
        return false;
      }
    }
  }
  return build(all, job);
}

Result<bool> TablebaseSet::build(const std::vector<Material>& goals, Job& job) {
  if (paused_ && has_pair(paused_->pair())) take_paused(paused_->pair());
  const std::vector<MaterialPair> pairs = missing_for(goals);
  for (const MaterialPair& pair : pairs) job.total += entries_in(pair);
  for (const MaterialPair& pair : pairs) {
    Result<bool> built = build_pair(pair, job);
    if (!built || !*built) return built;
    job.done += entries_in(pair);
  }
  return true;
}

Result<bool> TablebaseSet::build_pair(const MaterialPair& pair, Job& job) {
  // Turns are only ever taken in the order of exits, so no two threads wait for each other.
  const auto turn = take_turn(rules_, pair, [&] { return job.go_on(); });
  if (!turn) return false;
  // Another thread or process may have stored it meanwhile.
  if (has_pair(pair)) return true;

  std::vector<std::shared_ptr<const SolvedClass>> classes;
  for (const MaterialClass& one : pair) {
    if (auto solved = turn->product[one.material].lock()) classes.push_back(std::move(solved));
  }
  if (classes.size() == pair.size()) {
    take_paused(pair);
    if (auto room = make_room(pair, entries_in(pair), {}, job); !room) return room.error();
  } else {
    Result<std::vector<SolvedClass>> solved = solve(pair, job);
    if (!solved) return solved.error();
    classes.clear();
    for (SolvedClass& one : *solved)
      classes.push_back(std::make_shared<SolvedClass>(std::move(one)));
  }

  for (std::size_t i = 0; i < classes.size(); ++i) {
    turn->product[pair[i].material] = classes[i];
    auto table = std::make_unique<Tablebase>(pair[i], rules_.version(), classes[i], memory_);
    const Result<void> saved = store_ ? table->save(*store_) : Result<void>{};
    if (!saved && job.must_store) return saved.error();
    replace(pair[i].material, std::move(table));
  }
  return !classes.empty();
}

Result<std::vector<SolvedClass>> TablebaseSet::solve(const MaterialPair& pair, Job& job) {
  std::unique_ptr<Retrograde> analysis = take_paused(pair);
  if (!analysis) analysis = std::make_unique<Retrograde>(rules_, pair);
  std::vector<const Code*> finished(slots_.size());
  const Result<bool> loaded = load_exits(pair, finished, job);
  if (!loaded) return loaded.error();
  Result<std::vector<SolvedClass>> solved = std::vector<SolvedClass>();
  if (*loaded) {
    const auto entries = static_cast<double>(entries_in(pair));
    solved = analysis->run(finished, job.effort.threads,
                           [&](double fraction) { return job.go_on(fraction * entries); });
  }
  // Mending an exit may have left a pause of its own.
  if (solved && solved->empty() && !paused_) {
    memory_.used += memory_to_solve(pair);
    paused_ = std::move(analysis);
  }
  return solved;
}

std::unique_ptr<Retrograde> TablebaseSet::take_paused(const MaterialPair& pair) {
  std::unique_ptr<Retrograde> analysis = std::move(paused_);
  if (!analysis) return nullptr;
  memory_.used -= memory_to_solve(analysis->pair());
  return analysis->pair()[0].material == pair[0].material ? std::move(analysis) : nullptr;
}

Result<bool> TablebaseSet::load_exits(const MaterialPair& pair, std::vector<const Code*>& finished,
                                      Job& job) {
  const std::vector<Material> exits = exits_of(rules_, pair);
  for (std::size_t mended = 0; mended <= 2 * exits.size(); ++mended) {
    if (auto room = make_room(pair, memory_to_solve(pair), exits, job); !room) return room.error();
    auto exit = exits.begin();
    for (; exit != exits.end(); ++exit) {
      Tablebase* table = at_hand(*exit);
      Result<bool> sound = table != nullptr ? table->load([&] { return job.go_on(); }) : false;
      if (!sound) return sound;
      if (!*sound) break;
      finished[*exit] = table->whole();
    }
    if (exit == exits.end()) return true;
    if (!job.go_on()) return false;
    // Damage has shown. Mending it may unload the other exits, so they are taken again.
    Result<bool> built = build({*exit}, job);
    if (!built || !*built) return built;
  }
  return Error{"stored tables do not read back as they were written", {}, Fault::system};
}

Result<void> TablebaseSet::make_room(const MaterialPair& pair, std::size_t bytes,
                                     const std::vector<Material>& to_load, Job& job) {
  for (const Material material : to_load) {
    const Tablebase* table = slots_[material].table;
    if (table == nullptr || table->whole() == nullptr) bytes += rules_.describe(material).size;
  }
  for (Material other = 0; other < std::ssize(slots_) && !memory_.has_room(bytes); ++other) {
    Tablebase* table = slots_[other].table;
    if (table != nullptr && !std::ranges::binary_search(to_load, other)) table->unload();
  }
  if (memory_.has_room(bytes)) return {};
  job.out_of_room = true;
  return Error{"building the table " + pair[0].name + " takes " +
                   in_mebibytes(memory_.used + bytes) + " of memory, and the cap is " +
                   in_mebibytes(memory_.cap),
               {},
               Fault::system};
}

}  // namespace gamesolve::detail
