#pragma once

#include <algorithm>
#include <vector>

#include "gamesolve/search/checkpoint_store.hpp"

namespace gamesolve::test {

/// A checkpoint whose bytes a test can see and spoil.
class MemoryCheckpoint final : public CheckpointStore {
 public:
  using Bytes = std::vector<std::byte>;

  explicit MemoryCheckpoint(Bytes first = {}) : bytes(std::move(first)) {}

  Bytes bytes;
  int saves = 0;
  int most_saves = 1 << 30;

  std::string name() const override { return "memory"; }

  Result<Read> open() override {
    return Read([this, at = std::size_t{0}](std::span<std::byte> into) mutable {
      const std::size_t count = std::min(into.size(), bytes.size() - at);
      std::copy_n(bytes.data() + at, count, into.data());
      at += count;
      return count;
    });
  }

  Result<void> replace(const std::function<Result<void>(const Write&)>& fill) override {
    Bytes draft;
    Result<void> filled = fill([&](std::span<const std::byte> more) -> Result<void> {
      if (saves >= most_saves) return Error{"the disk is full", {}, Fault::system};
      draft.insert(draft.end(), more.begin(), more.end());
      return {};
    });
    if (!filled) return filled;
    bytes = std::move(draft);
    ++saves;
    return {};
  }
};

}  // namespace gamesolve::test
