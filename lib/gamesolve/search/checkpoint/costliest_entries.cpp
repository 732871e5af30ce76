#include "gamesolve/search/checkpoint/costliest_entries.hpp"

#include <algorithm>
#include <array>

#include "gamesolve/core/bytes.hpp"

namespace gamesolve::detail::checkpoint {

// From a sample, so that a large table is read only once.
CostliestEntries::Cutoff CostliestEntries::cutoff_for(std::size_t entries) const {
  constexpr std::size_t run = 256;
  constexpr std::size_t runs = 128;
  const std::size_t all = places();
  const std::size_t scale = all / (run * runs) + 1;
  std::array<std::size_t, 65> counts{};
  for (std::size_t first = 0; first < all; first += run * scale)
    visit(first, std::min(first + run, all), 0, [&](int work, Piece) { counts[work] += scale; });
  for (int work = counts.size() - 1; work >= 0; --work) {
    if (counts[work] > entries) return {work, entries};
    entries -= counts[work];
  }
  return {};
}

void CostliestEntries::save(const Put& put, std::size_t allowance) const {
  constexpr std::size_t piece_bytes = std::size_t{1} << 18;
  Cutoff cutoff = cutoff_for(allowance / record_bytes_);
  // A table no larger than these entries need is quicker to clear, and to save again.
  const std::uint64_t room = std::min<std::uint64_t>(capacity(), 4 * allowance / record_bytes_);
  ByteWriter piece;
  const Visit add = [&](int work, Piece record) {
    if (work == cutoff.work) {
      if (cutoff.quota == 0) return;
      --cutoff.quota;
    }
    if (piece.bytes().empty()) piece.number(room);
    if (piece.raw(record).bytes().size() < piece_bytes) return;
    put(piece.bytes());
    piece.clear();
  };
  constexpr std::size_t run = 4096;
  const std::size_t all = places();
  for (std::size_t first = 0; first < all; first += run)
    visit(first, std::min(first + run, all), cutoff.work + int{cutoff.quota == 0}, add);
  if (!piece.bytes().empty()) put(piece.bytes());
}

bool CostliestEntries::load(Piece piece) {
  ByteReader bytes(piece);
  const auto room = bytes.number<std::uint64_t>();
  if (!bytes.is_sound() || bytes.rest().size() % record_bytes_ != 0) return false;
  reserve(room);
  while (!bytes.is_done()) {
    if (!restore(bytes.raw(record_bytes_))) return false;
  }
  return true;
}

}  // namespace gamesolve::detail::checkpoint
