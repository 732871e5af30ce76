#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "gamesolve/tablebase/retrograde.hpp"

namespace gamesolve::detail {

class BlockCache;

/// The memory for the tables of one solver, or of several that work side by side. Each has a
/// `share`, but a build may take the shares of all: their caches make way, and other builds wait.
class TablebaseMemory {
 public:
  /// Its bytes count as held for as long as it lasts.
  using Charge = std::shared_ptr<const void>;

  /// What a build asks for.
  struct Need {
    std::string game;
    std::string table;  ///< of a paused build to go on with
    std::size_t bytes = 0;
    std::size_t share = 0;
    /// Whether the game's other paused builds may be given up for it.
    bool has_priority = false;
  };
  struct Room {
    enum Verdict { granted, after_running_builds, after_paused_builds, refused };

    Verdict verdict = refused;
    Charge charge{};
    std::unique_ptr<Retrograde> paused{};
  };

  explicit TablebaseMemory(int solvers = 1) : solvers_(solvers) {}

  bool is_shared() const { return solvers_ > 1; }
  std::size_t cap(std::size_t share) const { return share * solvers_; }
  /// By whole tables and by builds.
  std::size_t held() const { return held_; }
  bool has_room(const Need& need) const;

  Room reserve(const Need& need);
  /// Counts a whole table, once however many of the solvers have it.
  Charge hold(const Pages& codes);
  bool holds(const Pages& codes) const;

  /// Keeps a build that was stopped, for whichever solver comes to it next.
  void pause(const std::string& game, std::unique_ptr<Retrograde> analysis);
  /// `visit` must not call this object.
  void for_each_paused(const std::string& game, const std::function<void(Retrograde&)>& visit);
  void give_up(const std::string& table);

  // For BlockCache:
  void add(BlockCache& cache);
  void remove(BlockCache& cache);
  /// False if there is no room.
  bool cache(std::size_t bytes, std::size_t share);
  void uncache(std::size_t bytes) { cached_ -= bytes; }

 private:
  struct Paused {
    std::string game;
    Charge charge;
    std::unique_ptr<Retrograde> analysis;
  };

  Charge charge(std::size_t bytes, int builds = 0);
  bool fits(const Need& need) const;

  int solvers_;
  std::atomic<std::size_t> held_ = 0;
  std::atomic<std::size_t> cached_ = 0;
  std::atomic<int> running_builds_ = 0;

  mutable std::mutex mutex_;
  std::vector<BlockCache*> caches_;
  std::map<const Pages*, std::weak_ptr<const void>> wholes_;
  std::map<std::string, Paused> paused_;  ///< by the name of the pair's first table
};

}  // namespace gamesolve::detail
