#include "gamesolve/games/kalah/numbering.hpp"

#include <mutex>
#include <optional>

namespace gamesolve::kalah {
namespace {

std::uint64_t choose(int from, int count) {
  std::uint64_t ways = 1;
  for (int i = 0; i < count && ways > 0; ++i) ways = ways * (from - i) / (i + 1);
  return ways;
}

}  // namespace

const Numbering& Numbering::of(int pits) {
  static std::array<std::once_flag, max_pits> flags;
  static std::array<std::optional<Numbering>, max_pits> made;
  std::call_once(flags[pits - 1], [&] { made[pits - 1] = Numbering(pits); });
  return *made[pits - 1];
}

Numbering::Numbering(int pits) {
  std::uint64_t next = 0;
  for (int stones = 0; stones <= most_stones; ++stones) {
    rows_[stones] = choose(stones + pits - 1, pits - 1);
    for (int pit = 0; pit < pits - 1; ++pit) {
      terms_[pit][stones] = static_cast<std::uint32_t>(choose(stones + pit, pit + 1));
    }
    for (int own = 0; own <= stones; ++own) {
      first_[own][stones - own] = next;
      next += rows_[own] * rows_[stones - own];
    }
  }
}

}  // namespace gamesolve::kalah
