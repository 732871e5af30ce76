#include "gamesolve/games/kalah/tablebase.hpp"

#include <algorithm>

namespace gamesolve::kalah {

EndgameTable::EndgameTable(const Variant& variant, std::size_t memory)
    : rules_(variant),
      numbering_(Numbering::of(variant.pits)),
      pages_(memory),
      values_(reinterpret_cast<std::int8_t*>(pages_.data())) {
  pages_.prefer_huge_pages(std::size_t{2} << 20);
}

void EndgameTable::grow(int stones, std::uint64_t entries, const std::function<bool()>& stop) {
  while (stones_ < std::min(stones, Numbering::most_stones) &&
         numbering_.boards_up_to(stones_ + 1) <= entries && fits(stones_ + 1) &&
         add_boards_with(stones_ + 1, stop)) {
    ++stones_;
  }
}

void EndgameTable::save(const Savable::Put& put, std::size_t allowance) const {
  constexpr std::size_t piece_bytes = std::size_t{1} << 18;
  // Byte for byte, these save more work than the cheapest entries of a transposition table.
  const std::size_t bytes =
      stones_ < 0 ? 0 : std::min<std::uint64_t>(numbering_.boards_up_to(stones_), 4 * allowance);
  for (std::size_t at = 0; at < bytes; at += piece_bytes)
    put({pages_.data() + at, std::min(piece_bytes, bytes - at)});
}

bool EndgameTable::load(Savable::Piece piece) {
  piece = piece.first(std::min(piece.size(), pages_.size() - loaded_));
  std::ranges::copy(piece, pages_.data() + loaded_);
  loaded_ += piece.size();
  while (stones_ < Numbering::most_stones && numbering_.boards_up_to(stones_ + 1) <= loaded_)
    ++stones_;
  return true;
}

/// With the scratch space of the largest pair, which lies where the next boards will.
bool EndgameTable::fits(int stones) const {
  const std::uint64_t scratch =
      numbering_.rows_with(stones / 2) * numbering_.rows_with(stones - stones / 2);
  return numbering_.boards_up_to(stones) + scratch <= pages_.size();
}

bool EndgameTable::add_boards_with(int stones, const std::function<bool()>& stop) {
  for (; 2 * smaller_row_stones_ <= stones; ++smaller_row_stones_) {
    if (!pair_) {
      pair_.emplace(rules_, values_, values_ + numbering_.boards_up_to(stones), smaller_row_stones_,
                    stones - smaller_row_stones_);
    }
    if (!pair_->run(stop)) return false;
    pair_.reset();
  }
  smaller_row_stones_ = 0;
  return true;
}

}  // namespace gamesolve::kalah
