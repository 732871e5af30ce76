#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gamesolve/search/guide/network.hpp"
#include "gamesolve/search/table_store.hpp"

// The stored form of a guide, which docs/formats.md describes.
namespace gamesolve::detail::guide {

/// Either may be null.
struct Networks {
  std::shared_ptr<const Network> order;
  std::shared_ptr<const Network> evaluation;
};

std::vector<std::byte> encode(const Networks& networks);
/// Nothing unless they are whole networks for inputs of `width` words.
std::optional<Networks> decode(std::span<const std::byte> bytes, int width);

/// The place in a store of the guide for one variant's rules.
class Shelf {
 public:
  Shelf(TableStore& store, const std::string& variant, const Tree& tree);

  const std::string& name() const { return name_; }
  /// A damaged guide, or one in a later format, is as good as none.
  Networks read(int width) const;
  Result<void> write(const Networks& networks);

 private:
  TableStore& store_;
  std::uint64_t rules_;
  std::string name_;
};

}  // namespace gamesolve::detail::guide
