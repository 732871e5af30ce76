#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gamesolve/core/result.hpp"

namespace gamesolve {

/// Keeps endgame tables between runs, as named strings of bytes. The library checks every byte
/// that it reads back, so a store may lose or damage them. Several threads may call it at once.
class TableStore {
 public:
  struct Item {
    std::string name;
    std::uint64_t bytes = 0;
  };

  virtual ~TableStore() = default;

  virtual Result<std::vector<Item>> list() const = 0;
  /// False unless all of `into` was filled.
  virtual bool read(const std::string& name, std::uint64_t offset,
                    std::span<std::byte> into) const = 0;
  /// Puts `head` and then `body` in the place of whatever had the name.
  virtual Result<void> write(const std::string& name, std::span<const std::byte> head,
                             std::span<const std::byte> body) = 0;
  /// The same for any number of parts. Unless a store overrides it, it joins them in memory.
  virtual Result<void> write_parts(const std::string& name,
                                   std::span<const std::span<const std::byte>> parts) {
    std::vector<std::byte> all;
    for (const auto part : parts) all.insert(all.end(), part.begin(), part.end());
    return write(name, all, {});
  }
  /// Succeeds if nothing had the name.
  virtual Result<void> remove(const std::string& name) = 0;
};

}  // namespace gamesolve
