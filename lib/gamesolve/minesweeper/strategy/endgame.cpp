#include "gamesolve/minesweeper/strategy/endgame.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "gamesolve/core/random.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

using Entry = Layouts::Entry;

/// A set of layouts is known by the sums of its members' random keys. Two sets share all 96 bits
/// about once in 10^28 look-ups.
struct Key {
  std::uint64_t low = 0;
  std::uint32_t high = 0;
};

/// Values of sets. When memory allows no more growth, new ones replace old.
class Memo {
 public:
  struct Slot {
    std::uint64_t low = 0;
    std::uint32_t high = 0;
    std::uint16_t wins = 0;
    bool exact = false;  ///< otherwise `wins` is an upper bound
  };

  explicit Memo(std::size_t bytes) : most_slots_(bytes / sizeof(Slot)) {}

  const Slot* find(Key key) const {
    const Slot& slot = slots_[key.low & (slots_.size() - 1)];
    return slot.low == key.low && slot.high == key.high ? &slot : nullptr;
  }
  void store(Key key, int wins, bool exact) {
    // While it grows, the old table and the new one exist together.
    if (++stored_ > slots_.size() / 2 && 5 * slots_.size() <= most_slots_) grow();
    slots_[key.low & (slots_.size() - 1)] = {key.low, key.high, static_cast<std::uint16_t>(wins),
                                             exact};
  }

 private:
  void grow() {
    std::vector<Slot> larger(4 * slots_.size());
    for (const Slot& slot : slots_) {
      if (slot.wins > 0) larger[slot.low & (larger.size() - 1)] = slot;
    }
    slots_ = std::move(larger);
  }

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::size_t most_slots_;
  std::size_t stored_ = 0;
};

class Search {
 public:
  Search(const Layouts& layouts, std::uint64_t most_work, const Budget& budget)
      : layouts_(layouts),
        most_work_(most_work),
        budget_(budget),
        memo_(budget.memory / 2),
        shown_(layouts.width),
        mines_(layouts.width) {
    Random random(0);
    for (int i = 0; i < layouts.rows; ++i) {
      members_.push_back(static_cast<std::uint16_t>(i));
      keys_.push_back({random.next(), static_cast<std::uint32_t>(random.next())});
    }
  }

  std::optional<BestPlay> run() {
    const Set all{0, layouts_.rows};
    survey(all);
    // Where no cell tells anything, any that can be safe wins one layout.
    const auto safest =
        std::min_element(mines_.begin(), mines_.begin() + std::ssize(layouts_.cells));
    int column = static_cast<int>(safest - mines_.begin());
    const int wins = best_of(all, 0, column);
    if (gave_up()) return std::nullopt;
    return BestPlay{layouts_.cells[column], wins};
  }

 private:
  /// A stretch of `members_`.
  struct Set {
    int first;
    int size;
  };
  struct Option {
    int mines;
    int column;
    auto operator<=>(const Option&) const = default;
  };

  bool gave_up() const { return work_ > most_work_; }

  /// The most layouts of the set that one way of playing wins. A result over `floor` is exact;
  /// any other is an upper bound. The same holds for best_of() and after_uncovering().
  int wins_in(Set set, int floor) {
    if (set.size == 1 || set.size <= floor) return set.size;
    if (set.size == 2) return wins_in_pair(set);
    Key key;
    for (int i = set.first; i < set.first + set.size; ++i) {
      key.low += keys_[members_[i]].low;
      key.high += keys_[members_[i]].high;
    }
    const Memo::Slot* known = memo_.find(key);
    if (known != nullptr && (known->exact || known->wins <= floor)) return known->wins;
    if (gave_up()) return 1;
    if (++visits_ % 64 == 0) budget_.check();
    int column = 0;
    survey(set);
    const int wins = best_of(set, floor, column);
    memo_.store(key, wins, wins > floor);
    return wins;
  }

  int wins_in_pair(Set set) const {
    const Entry* a = layouts_.row(members_[set.first]);
    const Entry* b = layouts_.row(members_[set.first + 1]);
    Entry differ = 0;
    for (int start = 0; start < layouts_.width; start += Layouts::block) {
      for (int i = start; i < start + Layouts::block; ++i) {
        differ |= (a[i] | b[i]) < Layouts::mine ? a[i] ^ b[i] : 0;
      }
    }
    return differ != 0 ? 2 : 1;
  }

  /// Finds what each cell can show and in how many layouts it is a mine.
  void survey(Set set) {
    work_ += set.size;
    for (int start = 0; start < layouts_.width; start += Layouts::block) {
      std::array<Entry, Layouts::block> shown{};
      std::array<Entry, Layouts::block> mines{};
      for (int member = set.first; member < set.first + set.size; ++member) {
        const Entry* row = layouts_.row(members_[member]) + start;
#pragma GCC unroll 1
        for (int i = 0; i < Layouts::block; ++i) {
          shown[i] |= row[i];
          mines[i] += row[i] / Layouts::mine;
        }
      }
      std::copy(shown.begin(), shown.end(), shown_.begin() + start);
      std::copy(mines.begin(), mines.end(), mines_.begin() + start);
    }
  }

  /// The set must just have been surveyed.
  int best_of(Set set, int floor, int& best_column) {
    const std::size_t first = options_.size();
    for (int column = 0; column < std::ssize(layouts_.cells); ++column) {
      // A cell that can show only one number tells nothing, so it can wait until it is safe.
      const int numbers = shown_[column] & ~Layouts::mine;
      if ((numbers & (numbers - 1)) == 0) continue;
      if (mines_[column] == 0) {  // knowing more for nothing never hurts
        options_.resize(first);
        best_column = column;
        return after_uncovering(set, column, floor);
      }
      options_.push_back({mines_[column], column});
    }
    const std::size_t end = options_.size();
    int best = 1;
    for (std::size_t i = first; i < end; ++i) {
      std::swap(options_[i], *std::min_element(options_.begin() + i, options_.end()));
      const Option option = options_[i];
      const int bar = std::max(best, floor);
      if (set.size - option.mines <= bar) {  // it wins no more than it survives, nor do the rest
        best = std::max(best, set.size - option.mines);
        break;
      }
      if (is_outdone(set, first, i)) continue;
      const int wins = after_uncovering(set, option.column, bar);
      if (wins > best) {
        best = wins;
        best_column = option.column;
      }
    }
    options_.resize(first);
    return best;
  }

  /// If an option already tried is safe whenever this one is, playing that first loses nothing.
  bool is_outdone(Set set, std::size_t first, std::size_t index) const {
    const int column = options_[index].column;
    for (std::size_t other = first; other < index; ++other) {
      const int rival = options_[other].column;
      const auto members = members_.begin() + set.first;
      const bool implied = std::none_of(members, members + set.size, [&](int member) {
        const Entry* row = layouts_.row(member);
        return (row[rival] & ~row[column] & Layouts::mine) != 0;
      });
      if (implied) return true;
    }
    return false;
  }

  int after_uncovering(Set set, int column, int floor) {
    work_ += set.size;
    const auto number_in = [&](int member) {
      return std::countr_zero(layouts_.row(member)[column]);
    };
    std::array<int, 16> sizes{};
    unsigned numbers = 0;
    for (int i = set.first; i < set.first + set.size; ++i) {
      const int number = number_in(members_[i]);
      ++sizes[number];
      numbers |= 1U << number;
    }
    const int base = top_;
    top_ += set.size;
    if (top_ > std::ssize(members_)) members_.resize(2 * top_);
    std::array<int, 16> next;
    FixedList<Set, 9> parts;
    int filled = base;
    for (numbers &= ~Layouts::mine; numbers != 0; numbers &= numbers - 1) {
      const int number = std::countr_zero(numbers);
      parts.push_back({next[number] = filled, sizes[number]});
      filled += sizes[number];
    }
    next.back() = filled;
    for (int i = set.first; i < set.first + set.size; ++i) {
      members_[next[number_in(members_[i])]++] = members_[i];
    }
    // Small parts first: they are cheap, and what they lose raises the floor for the large ones.
    int bound = filled - base;
    for (Set* part = parts.begin(); part != parts.end() && bound > floor; ++part) {
      std::swap(*part,
                *std::min_element(part, parts.end(), [](Set a, Set b) { return a.size < b.size; }));
      bound -= part->size;
      bound += wins_in(*part, floor - bound);
    }
    top_ = base;
    return bound;
  }

  const Layouts& layouts_;
  const std::uint64_t most_work_;
  const Budget& budget_;
  Memo memo_;
  std::vector<Key> keys_;
  std::vector<std::uint16_t> members_;  ///< a stack of sets, up to `top_`
  int top_ = layouts_.rows;
  std::vector<Option> options_;  ///< a stack too
  std::vector<Entry> shown_;
  std::vector<Entry> mines_;
  std::uint64_t work_ = 0;
  std::uint64_t visits_ = 0;
};

}  // namespace

std::optional<BestPlay> search_endgame(const Layouts& layouts, std::uint64_t most_work,
                                       const Budget& budget) {
  return Search(layouts, most_work, budget).run();
}

}  // namespace gamesolve::minesweeper::detail
