#include "gamesolve/tablebase/block_cache.hpp"

#include <algorithm>

#include "gamesolve/tablebase/memory.hpp"

namespace gamesolve::detail {

BlockCache::BlockCache(TablebaseMemory& memory) : memory_(memory) {
  memory_.add(*this);
}

BlockCache::~BlockCache() {
  memory_.remove(*this);
  memory_.uncache(owners_.size() * block_size);
}

void BlockCache::allow(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  allowed_ = bytes;
}

void BlockCache::keep(Tag& tag, const Block& block) {
  const std::lock_guard lock(mutex_);
  if (tag != 0) return;
  const std::optional<std::size_t> slot = free_slot();
  if (!slot) return;
  for (std::size_t word = 0; word < block.size(); ++word)
    word_at(*slot, word).store(block[word], std::memory_order_release);
  owners_[*slot] = &tag;
  serial_ = serial_ % UINT32_MAX + 1;
  tag.store(serial_ << 32 | *slot, std::memory_order_release);
}

std::optional<std::size_t> BlockCache::free_slot() {
  // Where addresses are scarce, a smaller cache is better than none.
  for (std::size_t bytes = std::min<std::size_t>(allowed_, block_size * UINT32_MAX);
       slots_.data() == nullptr && bytes >= block_size; bytes /= 8) {
    slots_ = Pages(bytes);
    // Zeroing a huge page would show in the time of a stored answer.
    slots_.prefer_huge_pages(std::size_t{2} << 20);
  }
  const bool may_grow = (owners_.size() + 1) * block_size <= std::min(allowed_, slots_.size());
  if (may_grow && memory_.cache(block_size, allowed_)) {
    owners_.push_back(nullptr);
    return owners_.size() - 1;
  }
  if (owners_.empty()) return std::nullopt;
  const std::size_t slot = oldest_++ % owners_.size();
  if (owners_[slot] != nullptr) *owners_[slot] = 0;
  return slot;
}

void BlockCache::forget(std::span<Tag> tags) {
  const std::lock_guard lock(mutex_);
  for (Tag& tag : tags) {
    if (tag.load(std::memory_order_relaxed) != 0)
      owners_[static_cast<std::uint32_t>(tag.exchange(0))] = nullptr;
  }
}

void BlockCache::clear() {
  const std::lock_guard lock(mutex_);
  if (owners_.empty()) return;
  for (Tag* owner : owners_) {
    if (owner != nullptr) *owner = 0;
  }
  slots_.discard();
  memory_.uncache(owners_.size() * block_size);
  owners_.clear();
  oldest_ = 0;
}

}  // namespace gamesolve::detail
