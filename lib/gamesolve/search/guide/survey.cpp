#include "gamesolve/search/guide/survey.hpp"

#include <unordered_set>
#include <utility>

namespace gamesolve::detail::guide {
namespace {

constexpr int longest_random_game = 200;

/// Shows `see` each state of a random game, with two of its moves. The game follows the first.
void play_randomly(const Tree& tree, std::vector<Word> state, Random& random, const auto& see) {
  Branches moves;
  for (int ply = 0; ply < longest_random_game && !state.empty(); ++ply) {
    moves.clear();
    tree.play_one(state, random, moves);
    tree.play_one(state, random, moves);
    see(Input(state), moves);
    if (moves.branches[0].known.exact()) return;
    std::ranges::copy(moves.input(0), state.begin());
  }
}

}  // namespace

Survey::Survey(const Tree& tree, Input root) : columns_(64 * (root.size() - 1)) {
  constexpr int sampled_states = 4000;
  Random random(1);
  const auto see = [&](Input before, const Branches& moves) {
    add(moves.input(0), before, random.next());
    const std::size_t count_word = before.size() - 2;
    moves_ += std::popcount(before[count_word]);
    if (const Bounds end = moves.branches[0].known; end.exact()) {
      ++endings_;
      scores_ += std::abs(end.lower);
    } else if (!moves.branches[1].known.exact()) {
      uneven_ += int{moves.input(0)[count_word] != moves.input(1)[count_word]};
    }
  };
  while (states_ < sampled_states) {
    play_randomly(tree, {root.begin(), root.end()}, random, see);
    play_randomly(tree, tree.start(), random, see);
  }
}

void Survey::add(Input state, Input before, std::uint64_t number) {
  ++states_;
  all_ones_ += number;
  for (std::size_t word = 0; word + 1 < state.size(); ++word) {
    Column* first = &columns_[64 * word];
    for (Word bits = state[word]; bits != 0; bits &= bits - 1) {
      first[std::countr_zero(bits)].signature += number;
      ++first[std::countr_zero(bits)].ones;
    }
    for (Word bits = state[word] ^ before[word]; bits != 0; bits &= bits - 1)
      ++first[std::countr_zero(bits)].flips;
  }
}

/// Whether every move changes about half of these 32 bits.
bool Survey::is_hash(int first) const {
  const auto is_noise = [&](const Column& column) {
    return std::abs(2 * column.flips - states_) < states_ / 3;
  };
  return std::ranges::count_if(std::span(columns_).subspan(first, 32), is_noise) >= 24;
}

Features Survey::features(MoveDetail detail, bool with_target) const {
  std::vector<Features::Part> parts(columns_.size() / 64 + 1);
  if (with_target) parts.back().mask = ~Word{0} >> 1;
  std::unordered_set<std::uint64_t> seen = {0};
  int room = Features::most - std::popcount(parts.back().mask);
  const auto choose = [&](int first, int end) {
    for (int bit = first; bit < end && room > 0; ++bit) {
      const Column& column = columns_[bit];
      const bool usually_set = 2 * column.ones > states_;
      if (!seen.insert(usually_set ? all_ones_ - column.signature : column.signature).second)
        continue;
      parts[bit / 64].mask |= Word{1} << bit % 64;
      parts[bit / 64].usual |= Word{usually_set} << bit % 64;
      --room;
    }
  };
  const int end = static_cast<int>(columns_.size());
  const int state_end = end - 64 * move_words;
  if (4 * uneven_ < states_) detail = MoveDetail::none;
  if (detail != MoveDetail::none) choose(end - 64, end);
  for (int first = 0; first < state_end; first += 32) {
    if (!is_hash(first)) choose(first, first + 32);
  }
  if (detail == MoveDetail::each) choose(state_end, end - 64);
  return Features(std::move(parts));
}

int Survey::usual_score() const {
  return static_cast<int>(std::max<std::int64_t>(scores_ / std::max(endings_, 1), 1));
}

std::uint64_t fingerprint_of(const Tree& tree) {
  constexpr int games = 8;
  Random random(1);
  auto sum = static_cast<std::uint64_t>(tree.scoring());
  for (int game = 0; game < games; ++game) {
    play_randomly(tree, tree.start(), random, [&](Input before, const Branches& moves) {
      // Only changes count, since a state may hold an address.
      for (std::size_t word = 0; word < before.size(); ++word)
        sum = scramble(sum + 1 + (before[word] ^ moves.input(0)[word]));
      sum = scramble(sum + static_cast<std::uint64_t>(moves.branches[0].known.lower));
    });
  }
  return sum;
}

}  // namespace gamesolve::detail::guide
