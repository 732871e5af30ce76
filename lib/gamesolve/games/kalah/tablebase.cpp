#include "gamesolve/games/kalah/tablebase.hpp"

#include <algorithm>
#include <vector>

namespace gamesolve::kalah {
namespace {

/// Adds every way to put `stones` in the first `pits` pits of `row`, in order of rank.
void list_rows(int pits, int stones, SmallRow row, std::vector<SmallRow>& rows) {
  if (pits == 1) return rows.push_back(row + SmallRow::only(0, stones));
  for (int here = stones; here >= 0; --here) {
    list_rows(pits - 1, stones - here, row + SmallRow::only(pits - 1, here), rows);
  }
}

}  // namespace

EndgameTable::EndgameTable(const Variant& variant, std::size_t memory)
    : rules_(variant),
      numbering_(Numbering::of(variant.pits)),
      pages_(memory),
      values_(reinterpret_cast<std::int8_t*>(pages_.data())) {
  pages_.prefer_huge_pages(std::size_t{2} << 20);
}

void EndgameTable::grow(int stones, std::uint64_t entries, const std::function<bool()>& stop) {
  while (stones_ < std::min(stones, Numbering::most_stones) &&
         numbering_.boards_up_to(stones_ + 1) <= std::min<std::uint64_t>(entries, pages_.size()) &&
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

// A move that banks a stone leads to a board that is already solved. One that banks none only
// lowers the rank of the mover's row, so pairs of rows can be solved in order of rank.
bool EndgameTable::add_boards_with(int stones, const std::function<bool()>& stop) {
  std::size_t unchecked = 0;
  for (; 2 * smaller_row_stones_ <= stones; ++smaller_row_stones_) {
    std::vector<SmallRow> smaller;
    std::vector<SmallRow> larger;
    list_rows(rules_.pits(), smaller_row_stones_, {}, smaller);
    list_rows(rules_.pits(), stones - smaller_row_stones_, {}, larger);
    for (; smaller_rows_done_ < smaller.size(); ++smaller_rows_done_) {
      if (unchecked > 1 << 16) {
        if (stop()) return false;
        unchecked = 0;
      }
      // With as many stones in each row, the later pairs come up again the other way round.
      const bool even = 2 * smaller_row_stones_ == stones;
      const std::size_t count = even ? smaller_rows_done_ + 1 : larger.size();
      for (std::size_t i = 0; i < count; ++i) {
        solve(smaller[smaller_rows_done_], larger[i]);
        solve(larger[i], smaller[smaller_rows_done_]);
      }
      unchecked += count;
    }
    smaller_rows_done_ = 0;
  }
  smaller_row_stones_ = 0;
  return true;
}

void EndgameTable::solve(SmallRow own, SmallRow other) {
  int best = own.stones() - other.stones();
  if (!own.empty() && !other.empty()) {
    best = -max_score;
    for (int pit = 0; pit < rules_.pits(); ++pit) {
      if (own[pit] == 0) continue;
      const auto sown = rules_.sow(own, other, pit);
      const int rest = sown.moves_again ? values_[numbering_.number(sown.own, sown.other)]
                                        : -values_[numbering_.number(sown.other, sown.own)];
      best = std::max(best, sown.banked + rest);
    }
  }
  values_[numbering_.number(own, other)] = static_cast<std::int8_t>(best);
}

}  // namespace gamesolve::kalah
