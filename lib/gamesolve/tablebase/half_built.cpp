#include "gamesolve/tablebase/half_built.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <string_view>

#include "gamesolve/core/checksum.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::string_view half_built_prefix = "half.";

struct HalfBuiltHead {
  std::array<char, 8> magic = {'G', 'S', 'H', 'A', 'L', 'F', 'T', '\n'};
  /// To be raised with any change to the arrays or the passes of Retrograde.
  std::uint32_t format = 1;
  std::int32_t version = 0;
  std::uint64_t entries = 0;
  Retrograde::Place place;
  std::uint64_t checksum = 0;  ///< of the name, all the above and the arrays
};
static_assert(std::has_unique_object_representations_v<HalfBuiltHead>);

std::uint64_t half_built_checksum(const HalfBuiltHead& head, const Retrograde& analysis) {
  std::uint64_t sum = checksum(std::as_bytes(std::span(analysis.pair()[0].name)));
  sum = checksum(std::as_bytes(std::span(&head, 1)).first(sizeof head - sizeof sum), sum);
  for (const std::span<std::byte> array : analysis.arrays()) sum = checksum(array, sum);
  return sum;
}

}  // namespace

std::string half_built_name(std::string table) {
  std::ranges::replace(table, '-', '.');
  return std::string(half_built_prefix) + table;
}

std::optional<std::string> table_of_half_built(const std::string& name) {
  const std::size_t dot = name.rfind('.');
  if (!name.starts_with(half_built_prefix) || dot < half_built_prefix.size() ||
      name.find('-') != std::string::npos)
    return std::nullopt;
  return std::string(name).replace(dot, 1, "-").substr(half_built_prefix.size());
}

Result<void> save_half_built(TableStore& store, Retrograde& analysis, int version) {
  HalfBuiltHead head{
      .version = version, .entries = entries_in(analysis.pair()), .place = analysis.place()};
  head.checksum = half_built_checksum(head, analysis);
  analysis.unsaved = {};
  try {
    std::vector<std::span<const std::byte>> parts = {std::as_bytes(std::span(&head, 1))};
    for (const std::span<std::byte> array : analysis.arrays()) parts.emplace_back(array);
    return store.write_parts(half_built_name(analysis.pair()[0].name), parts);
  } catch (const std::bad_alloc&) {
    return Error{"out of memory for saving a half-built table", {}, Fault::system};
  }
}

void restore_half_built(const TableStore& store, Retrograde& analysis, int version) {
  const std::string name = half_built_name(analysis.pair()[0].name);
  const HalfBuiltHead current;
  HalfBuiltHead head;
  if (!store.read(name, 0, std::as_writable_bytes(std::span(&head, 1))) ||
      head.magic != current.magic || head.format != current.format || head.version != version ||
      head.entries != entries_in(analysis.pair()))
    return;
  std::uint64_t offset = sizeof head;
  bool sound = true;
  for (const std::span<std::byte> array : analysis.arrays()) {
    sound = sound && store.read(name, offset, array);
    offset += array.size();
  }
  if (sound && head.checksum == half_built_checksum(head, analysis)) {
    analysis.go_to(head.place);
    return;
  }
  for (const std::span<std::byte> array : analysis.arrays()) std::ranges::fill(array, std::byte{});
}

}  // namespace gamesolve::detail
