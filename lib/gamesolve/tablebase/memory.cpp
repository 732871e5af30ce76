#include "gamesolve/tablebase/memory.hpp"

#include <algorithm>

#include "gamesolve/tablebase/block_cache.hpp"

namespace gamesolve::detail {

TablebaseMemory::Charge TablebaseMemory::charge(std::size_t bytes, int builds) {
  held_ += bytes;
  running_builds_ += builds;
  return {this, [this, bytes, builds](const void* /*memory*/) {
            held_ -= bytes;
            running_builds_ -= builds;
          }};
}

bool TablebaseMemory::fits(const Need& need) const {
  const auto own = paused_.find(need.table);
  const std::size_t credit =
      own != paused_.end() ? memory_to_solve(own->second.analysis->pair()) : 0;
  return held_ + need.bytes <= cap(need.share) + credit;
}

bool TablebaseMemory::has_room(const Need& need) const {
  const std::lock_guard lock(mutex_);
  return fits(need);
}

TablebaseMemory::Room TablebaseMemory::reserve(const Need& need) {
  const std::lock_guard lock(mutex_);
  if (need.bytes > cap(need.share)) return {Room::refused};
  // Read first, since a build may end at any moment.
  const bool others_run = running_builds_ > 0;
  if (!fits(need)) {
    if (others_run) return {Room::after_running_builds};
    // Builds that took each other's place at every pause would never end.
    std::erase_if(paused_, [&](const auto& paused) {
      return paused.first != need.table && (need.has_priority || paused.second.game != need.game);
    });
    if (!fits(need))
      return {paused_.size() > paused_.count(need.table) ? Room::after_paused_builds
                                                         : Room::refused};
  }
  Room room{Room::granted, charge(need.bytes, 1)};
  if (auto own = paused_.extract(need.table)) room.paused = std::move(own.mapped().analysis);
  for (BlockCache* cache : caches_) {
    if (held_ + cached_ > cap(need.share)) cache->clear();
  }
  return room;
}

TablebaseMemory::Charge TablebaseMemory::hold(const Pages& codes) {
  const std::lock_guard lock(mutex_);
  std::erase_if(wholes_, [](const auto& whole) { return whole.second.expired(); });
  std::weak_ptr<const void>& known = wholes_[&codes];
  Charge held = known.lock();
  if (!held) known = held = charge(codes.size());
  return held;
}

bool TablebaseMemory::holds(const Pages& codes) const {
  const std::lock_guard lock(mutex_);
  const auto known = wholes_.find(&codes);
  return known != wholes_.end() && !known->second.expired();
}

void TablebaseMemory::pause(const std::string& game, std::unique_ptr<Retrograde> analysis) {
  const std::lock_guard lock(mutex_);
  Paused& place = paused_[analysis->pair()[0].name];
  place = {game, charge(memory_to_solve(analysis->pair())), std::move(analysis)};
}

void TablebaseMemory::for_each_paused(const std::string& game,
                                      const std::function<void(Retrograde&)>& visit) {
  const std::lock_guard lock(mutex_);
  for (const auto& [table, paused] : paused_) {
    if (paused.game == game) visit(*paused.analysis);
  }
}

void TablebaseMemory::give_up(const std::string& table) {
  const std::lock_guard lock(mutex_);
  paused_.erase(table);
}

void TablebaseMemory::add(BlockCache& cache) {
  const std::lock_guard lock(mutex_);
  caches_.push_back(&cache);
}

void TablebaseMemory::remove(BlockCache& cache) {
  const std::lock_guard lock(mutex_);
  std::erase(caches_, &cache);
}

bool TablebaseMemory::cache(std::size_t bytes, std::size_t share) {
  if (cached_.fetch_add(bytes) + bytes + held_ <= cap(share)) return true;
  cached_ -= bytes;
  return false;
}

}  // namespace gamesolve::detail
