#include <algorithm>
#include <chrono>
#include <thread>
#include <typeinfo>

#include "gamesolve/platform/shared_work.hpp"
#include "gamesolve/tablebase/half_built.hpp"
#include "gamesolve/tablebase/tablebase_set.hpp"

// The part of TablebaseSet that builds the tables which have been chosen.
namespace gamesolve::detail {
namespace {

/// The classes of a pair, for as long as any solver has them in memory.
using SolvedPair = std::map<Material, std::weak_ptr<const SolvedClass>>;

auto take_turn(const TablebaseRules& rules, const MaterialPair& pair,
               const std::function<bool()>& go_on) {
  static SharedWork<SolvedPair> pairs;
  return pairs.take_turn(typeid(rules).name() + pair[0].name, go_on);
}

}  // namespace

bool TablebaseSet::Job::go_on(double more) const {
  if (report) report((static_cast<double>(done) + more) / static_cast<double>(total));
  return !effort.stop || !effort.stop();
}

Result<bool> TablebaseSet::store_all(const std::vector<Material>& goals, const Effort& effort,
                                     const TaskReport& report, std::optional<Seconds> save_every) {
  cache_.allow(effort.memory);
  Job job{effort, report, save_every, true, true};
  std::vector<Material> all;
  for (const MaterialPair& pair :
       in_building_order(rules_, goals, [](const auto&) { return false; })) {
    all.push_back(pair[0].material);
    for (const MaterialClass& one : pair) {
      if (!overhaul(one, job)) return false;
    }
    // A kill just after a table was stored leaves this behind.
    if (store_ && has_pair(pair))
      (void)store_->remove(half_built_name(std::min(pair.front().name, pair.back().name)));
  }
  return build(all, job);
}

bool TablebaseSet::overhaul(const MaterialClass& material, Job& job) {
  Tablebase* table = at_hand(material.material);
  if (table == nullptr || table->whole() != nullptr) return true;
  const auto go_on = [&] { return job.go_on(); };
  if (table->is_stored_plain() &&
      memory_->has_room({.bytes = 2 * material.size, .share = job.effort.memory})) {
    const Result<bool> loaded = table->load(go_on);
    // If this fails, the plain copy serves as before.
    if (loaded && *loaded) (void)table->save(*store_, rules_.version(), job.effort.threads);
    table->unload();
    if (loaded) return *loaded || table->damaged();
  }
  return table->check(go_on) || table->damaged();
}

Result<bool> TablebaseSet::build(const std::vector<Material>& goals, Job& job) {
  std::vector<MaterialPair> pairs = missing_for(goals);
  for (const MaterialPair& pair : pairs) job.total += entries_in(pair);
  for (MaterialPair& pair : pairs) {
    // A build goes on from where another stopped, whichever twin either was asked for.
    std::ranges::sort(pair, {}, &MaterialClass::name);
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

  Classes classes;
  for (const MaterialClass& one : pair) {
    if (auto solved = turn->product[one.material].lock()) classes.push_back(std::move(solved));
  }
  if (classes.size() < pair.size()) classes.clear();
  for (std::size_t mended = 0; mended <= 2 * exits_of(rules_, pair).size(); ++mended) {
    Result<TablebaseMemory::Room> room = make_room(pair, classes, job);
    if (!room) return room.error();
    if (!room->charge) return false;
    std::optional<Material> damaged;
    Result<bool> built = classes.empty()
                             ? solve(pair, std::move(room->paused), classes, damaged, job)
                             : Result<bool>(true);
    if (built && *built) built = adopt(pair, classes, job);
    for (std::size_t i = 0; i < classes.size(); ++i) turn->product[pair[i].material] = classes[i];
    // No other solver could unload these, and it may need the room.
    for (std::size_t i = 0; memory_->is_shared() && i < slots_.size(); ++i) {
      if (Tablebase* table = slots_[i].table) table->unload();
    }
    if (!damaged) return built;
    room->charge.reset();
    built = build({*damaged}, job);
    if (!built || !*built) return built;
  }
  return Error{"stored tables do not read back as they were written", {}, Fault::system};
}

Result<bool> TablebaseSet::adopt(const MaterialPair& pair, const Classes& classes, const Job& job) {
  for (std::size_t i = 0; i < classes.size(); ++i) {
    auto table = std::make_unique<Tablebase>(pair[i], classes[i], *memory_, cache_);
    const Result<void> saved =
        store_ ? table->save(*store_, rules_.version(), job.effort.threads) : Result<void>{};
    if (!saved && job.must_store) return saved.error();
    replace(pair[i].material, std::move(table));
  }
  if (store_) (void)store_->remove(half_built_name(pair[0].name));
  return true;
}

Result<bool> TablebaseSet::solve(const MaterialPair& pair, std::unique_ptr<Retrograde> analysis,
                                 Classes& classes, std::optional<Material>& damaged, Job& job) {
  std::vector<const Code*> finished(slots_.size());
  Result<bool> solved = load_exits(pair, finished, damaged, job);
  if (solved && *solved) {
    if (!analysis) {
      Result<std::unique_ptr<Retrograde>> begun = Retrograde::begin(pair);
      if (!begun) return begun.error();
      analysis = *std::move(begun);
      if (store_) restore_half_built(*store_, *analysis, rules_.version());
    }
    solved = run_and_save(*analysis, finished, job);
  }
  if (solved && *solved) {
    for (SolvedClass& one : analysis->take_classes())
      classes.push_back(std::make_shared<SolvedClass>(std::move(one)));
  } else if (solved && analysis && !damaged) {
    memory_->pause(rules_.name(), std::move(analysis));
  }
  return solved;
}

Result<bool> TablebaseSet::run_and_save(Retrograde& analysis, std::span<const Code* const> finished,
                                        const Job& job) {
  constexpr Seconds usual_period{10};
  constexpr int work_for_a_save = 10;
  const auto entries = static_cast<double>(entries_in(analysis.pair()));
  for (Seconds period = job.save_every.value_or(usual_period);;) {
    const Limits until_save(store_ ? std::optional(period - analysis.unsaved) : std::nullopt);
    bool stopped = false;
    Result<bool> solved = analysis.run(rules_, finished, job.effort.threads, [&](double fraction) {
      stopped = !job.go_on(fraction * entries);
      return !stopped && !until_save.reached();
    });
    analysis.unsaved += until_save.elapsed();
    if (!solved || *solved || stopped) return solved;
    // The tables themselves will tell whether the store can be written.
    const Limits saving;
    (void)save_half_built(*store_, analysis, rules_.version());
    period = std::max(period, work_for_a_save * saving.elapsed());
  }
}

Result<bool> TablebaseSet::load_exits(const MaterialPair& pair, std::vector<const Code*>& finished,
                                      std::optional<Material>& damaged, Job& job) {
  for (const Material exit : exits_of(rules_, pair)) {
    Tablebase* table = at_hand(exit);
    Result<bool> sound = table != nullptr ? table->load([&] { return job.go_on(); }) : false;
    if (sound && !*sound && job.go_on()) damaged = exit;
    if (!sound || !*sound) return sound;
    finished[exit] = table->whole();
  }
  return job.go_on();
}

Result<TablebaseMemory::Room> TablebaseSet::make_room(const MaterialPair& pair,
                                                      const Classes& solved, Job& job) {
  using Room = TablebaseMemory::Room;
  TablebaseMemory::Need need{rules_.name(), pair[0].name,
                             solved.empty() ? memory_to_solve(pair) : 0, job.effort.memory,
                             job.has_priority};
  for (const auto& one : solved) need.bytes += memory_->holds(one->codes) ? 0 : one->codes.size();
  const std::vector<Material> exits =
      solved.empty() ? exits_of(rules_, pair) : std::vector<Material>();
  for (const Material exit : exits) {
    const Tablebase* table = slots_[exit].table;
    if (table == nullptr || table->whole() == nullptr) need.bytes += rules_.describe(exit).size;
  }
  for (Material other = 0; other < std::ssize(slots_); ++other) {
    Tablebase* table = slots_[other].table;
    if (table == nullptr || std::ranges::binary_search(exits, other)) continue;
    if (memory_->has_room(need)) break;
    table->unload();
  }
  Room room = memory_->reserve(need);
  while (room.verdict == Room::after_running_builds && job.go_on()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    room = memory_->reserve(need);
  }
  if (room.verdict != Room::refused) return room;
  job.out_of_room = true;
  return Error{"building the table " + pair[0].name + " takes " +
                   in_mebibytes(memory_->held() + need.bytes) + " of memory, and the cap is " +
                   in_mebibytes(memory_->cap(need.share)),
               {},
               Fault::system};
}

}  // namespace gamesolve::detail
