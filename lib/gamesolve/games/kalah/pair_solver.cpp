#include "gamesolve/games/kalah/pair_solver.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace gamesolve::kalah {
namespace {

constexpr std::int8_t lowest = -127;
constexpr std::int8_t highest = 127;

/// Adds every way to put `stones` in the first `pits` pits of `row`, in order of rank.
void list_rows(int pits, int stones, SmallRow row, std::vector<SmallRow>& rows) {
  if (pits == 1) return rows.push_back(row + SmallRow::only(0, stones));
  for (int here = stones; here >= 0; --here) {
    list_rows(pits - 1, stones - here, row + SmallRow::only(pits - 1, here), rows);
  }
}

void raise(std::int8_t& entry, int value) {
  entry = std::max(entry, static_cast<std::int8_t>(value));
}

constexpr std::size_t tile = 16;
/// The lines of a matrix that are transposed together. They fill whole cache lines of the result.
constexpr std::size_t band = 64;

void transpose_tile(const std::int8_t* from, std::size_t width, std::int8_t* to,
                    std::size_t height) {
  using Bytes = std::int8_t __attribute__((vector_size(tile)));
  std::array<Bytes, tile> lines;
#pragma GCC unroll 16
  for (std::size_t i = 0; i < tile; ++i) std::memcpy(&lines[i], from + i * width, tile);
#pragma GCC unroll 4
  for (int round = 0; round < 4; ++round) {
    const std::array<Bytes, tile> old = lines;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < tile / 2; ++i) {
      lines[2 * i] = __builtin_shufflevector(old[i], old[i + 8], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                             5, 21, 6, 22, 7, 23);
      lines[2 * i + 1] = __builtin_shufflevector(old[i], old[i + 8], 8, 24, 9, 25, 10, 26, 11, 27,
                                                 12, 28, 13, 29, 14, 30, 15, 31);
    }
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < tile; ++i) std::memcpy(to + i * height, &lines[i], tile);
}

/// Transposes band number `index` of a matrix of `height` lines and `width` columns.
void transpose_band(const std::int8_t* from, std::size_t height, std::size_t width, std::int8_t* to,
                    std::size_t index) {
  const std::size_t end = std::min(height, (index + 1) * band);
  if (height < tile || width < tile) {
    for (std::size_t line = index * band; line < end; ++line) {
      for (std::size_t column = 0; column < width; ++column)
        to[column * height + line] = from[line * width + column];
    }
    return;
  }
  // The last tiles overlap those before them.
  for (std::size_t x = 0; x < width; x += tile) {
    const std::size_t column = std::min(x, width - tile);
    for (std::size_t y = index * band; y < end; y += tile) {
      const std::size_t line = std::min(y, height - tile);
      transpose_tile(from + line * width + column, width, to + column * height + line, height);
    }
  }
}

}  // namespace

// Against a row with a stone in each pit, a move shows all that it can do.
PairSolver::Side::Side(const Rules<SmallRow>& rules, int stones) {
  list_rows(rules.pits(), stones, {}, rows);
  const Numbering& numbering = Numbering::of(rules.pits());
  for (std::uint32_t rank = 0; rank < rows.size(); ++rank) {
    for (const int pit : rules.legal_moves({.own = rows[rank]})) {
      const auto sown = rules.sow(rows[rank], SmallRow::ones(rules.pits()), pit);
      if (sown.moves_again) continue;
      auto kind = std::ranges::find_if(kinds, [&](const Kind& known) {
        return known.sample.other.lanes == sown.other.lanes && known.sample.banked == sown.banked;
      });
      if (kind == kinds.end()) kind = kinds.insert(kind, {rows[rank], pit, sown});
      const auto link_to = [&](SmallRow row) {
        return Link{rank, static_cast<std::uint32_t>(numbering.rank(row))};
      };
      if (sown.banked > 0) kind->links.push_back(link_to(sown.own));
      if (const auto unopposed = rules.sow(rows[rank], {}, pit); unopposed.banked == 0)
        kind->quiet_links.push_back(link_to(unopposed.own));
    }
  }
}

PairSolver::PairSolver(const Rules<SmallRow>& rules, std::int8_t* table, std::int8_t* scratch,
                       int smaller, int larger)
    : rules_(rules),
      numbering_(Numbering::of(rules.pits())),
      table_(table),
      scratch_(scratch),
      smaller_(rules, smaller),
      larger_(rules, larger),
      if_empty_(rules.pits()) {
  for (int pit = 0; pit < rules.pits(); ++pit) {
    for (const SmallRow row : larger_.rows)
      if_empty_[pit].push_back(row[pit] == 0 ? highest : lowest);
  }
}

// A move that passes the turn swaps lines for columns, so it is worked out on a transposed matrix.
bool PairSolver::run(const std::function<bool()>& stop) {
  const std::size_t few = smaller_.size();
  const std::size_t many = larger_.size();
  const int lead = smaller_.rows[0].stones() - larger_.rows[0].stones();
  std::int8_t* first = line_of(smaller_.rows[0], larger_.rows[0].stones());
  std::int8_t* second = line_of(larger_.rows[0], smaller_.rows[0].stones());
  if (smaller_.rows[0].empty()) {
    std::fill_n(first, many, lead);
    std::fill_n(second, many, -lead);
    return true;
  }

  int stage = 0;
  const auto for_lines = [&](const Side& side, const std::function<void(std::size_t)>& step) {
    return in_steps(stage++, side.size(), few * many / side.size(), step, stop);
  };
  const auto transpose = [&](const std::int8_t* from, std::size_t height, std::int8_t* to) {
    const std::size_t width = few * many / height;
    return in_steps(
        stage++, (height + band - 1) / band, band * width,
        [&](std::size_t index) { transpose_band(from, height, width, to, index); }, stop);
  };
  const auto bank_with_smaller = [&] {
    return for_lines(larger_,
                     [&](std::size_t rank) {
                       std::fill_n(scratch_ + rank * few, few, lowest);
                       bank_and_pass(smaller_, larger_.rows[rank], scratch_ + rank * few);
                     }) &&
           transpose(scratch_, many, first) &&
           for_lines(smaller_, [&](std::size_t rank) { repeat_moves(smaller_, larger_, rank); });
  };
  const auto bank_with_larger = [&] {
    if (first == second) return transpose(first, many, scratch_);
    return for_lines(larger_,
                     [&](std::size_t rank) {
                       std::fill_n(second + rank * few, few, lowest);
                       repeat_moves(larger_, smaller_, rank);
                     }) &&
           transpose(second, many, scratch_) && for_lines(smaller_, [&](std::size_t rank) {
             bank_and_pass(larger_, smaller_.rows[rank], scratch_ + rank * many);
           });
  };
  return bank_with_smaller() && bank_with_larger() &&
         for_lines(smaller_, [&](std::size_t rank) { play_quietly(rank); }) &&
         (first == second || transpose(scratch_, few, second));
}

/// Takes the steps of a stage that an earlier call has not.
bool PairSolver::in_steps(int stage, std::size_t count, std::size_t entries_each,
                          const std::function<void(std::size_t)>& step,
                          const std::function<bool()>& stop) {
  if (stage < stage_) return true;
  for (; steps_done_ < count; unchecked_ += entries_each + 256) {
    if (unchecked_ > 1 << 19) {
      unchecked_ = 0;
      if (stop()) return false;
    }
    step(steps_done_++);
  }
  ++stage_;
  steps_done_ = 0;
  return true;
}

/// The entries of `own` against every row of so many stones.
std::int8_t* PairSolver::line_of(SmallRow own, int other_stones) const {
  return table_ + numbering_.number(own, SmallRow::only(rules_.pits() - 1, other_stones));
}

/// Raises one line of the table by the moves that end in the store.
void PairSolver::repeat_moves(const Side& mover, const Side& waiting, std::size_t rank) {
  const SmallRow own = mover.rows[rank];
  const std::size_t size = waiting.size();
  const int stones = waiting.rows[0].stones();
  std::int8_t* line = line_of(own, stones);
  for (const int pit : rules_.legal_moves({.own = own})) {
    const auto sown = rules_.sow(own, {}, pit);
    if (!sown.moves_again) continue;
    if (sown.other.empty()) {
      const std::int8_t* next = line_of(sown.own, stones);
      for (std::size_t i = 0; i < size; ++i) raise(line[i], 1 + next[i]);
      continue;
    }
    // It has gone round the board.
    for (std::size_t i = 0; i < size; ++i) {
      raise(line[i],
            sown.banked + table_[numbering_.number(sown.own, waiting.rows[i] + sown.other)]);
    }
  }
}

/// Raises the entries of all the mover's rows against one, by the moves that bank and pass the
/// turn.
void PairSolver::bank_and_pass(const Side& mover, SmallRow waiting, std::int8_t* column) const {
  for (const Kind& kind : mover.kinds) {
    const auto sown = rules_.sow(kind.own, waiting, kind.pit);
    if (sown.banked == 0) continue;
    const std::int8_t* replies = line_of(sown.other, sown.own.stones());
    for (const Link link : kind.links) raise(column[link.from], sown.banked - replies[link.to]);
  }
}

/// Completes both sides' entries for one of the smaller rows. A move that banks nothing lowers the
/// rank of the mover's row and leaves the other alone, so all that these need is complete.
void PairSolver::play_quietly(std::size_t rank) {
  const SmallRow own = smaller_.rows[rank];
  const std::size_t size = larger_.size();
  std::int8_t* line = line_of(own, larger_.rows[0].stones());
  for (const int pit : rules_.legal_moves({.own = own})) {
    const auto sown = rules_.sow(own, {}, pit);
    if (sown.banked > 0) continue;
    const std::int8_t* replies = scratch_ + numbering_.rank(sown.own) * size;
    if (const int last = pit + own[pit]; own[last] > 0) {
      for (std::size_t i = 0; i < size; ++i) raise(line[i], -replies[i]);
    } else {
      // It captures unless the opposite pit is empty.
      const std::int8_t* limits = if_empty_[rules_.pits() - 1 - last].data();
      for (std::size_t i = 0; i < size; ++i)
        raise(line[i], std::min(static_cast<std::int8_t>(-replies[i]), limits[i]));
    }
  }
  std::int8_t* column = scratch_ + rank * size;
  for (const Kind& kind : larger_.kinds) {
    if (rules_.sow(kind.own, own, kind.pit).banked > 0) continue;
    for (const Link link : kind.quiet_links) raise(column[link.from], -line[link.to]);
  }
}

}  // namespace gamesolve::kalah
