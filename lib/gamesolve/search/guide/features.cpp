#include "gamesolve/search/guide/features.hpp"

#include <unordered_set>
#include <utility>

#include "gamesolve/core/random.hpp"
#include "gamesolve/search/guide/knobs.hpp"

namespace gamesolve::detail::guide {
namespace {

constexpr int sampled_states = 3000;
constexpr int longest_game = 200;

/// What one bit did in the random games.
struct Column {
  std::uint64_t signature = 0;  ///< the sum of a random number for each state that had it set
  int ones = 0;
  int flips = 0;
};

struct Survey {
  std::vector<Column> columns;
  std::uint64_t all_ones = 0;
  int states = 0;
  int uneven = 0;  ///< the states whose moves leave different numbers of replies

  void add(Input state, Input before, std::uint64_t number) {
    ++states;
    all_ones += number;
    for (std::size_t word = 0; word + 1 < state.size(); ++word) {
      Column* first = &columns[64 * word];
      for (Word bits = state[word]; bits != 0; bits &= bits - 1) {
        first[std::countr_zero(bits)].signature += number;
        ++first[std::countr_zero(bits)].ones;
      }
      for (Word bits = state[word] ^ before[word]; bits != 0; bits &= bits - 1)
        ++first[std::countr_zero(bits)].flips;
    }
  }

  /// Whether every move changes about half of these 32 bits.
  bool is_hash(int first) const {
    const auto is_noise = [&](const Column& column) {
      return std::abs(2 * column.flips - states) < states / 3;
    };
    return std::count_if(&columns[first], &columns[first] + 32, is_noise) >= 24;
  }
};

bool is_uneven(const Branches& moves) {
  std::vector<Word> counts;
  for (int i = 0; i < moves.size(); ++i) {
    if (!moves.branches[i].known.exact()) counts.push_back(moves.input(i)[moves.width - 2]);
  }
  return std::ranges::adjacent_find(counts, std::not_equal_to{}) != counts.end();
}

Survey survey_of(const Tree& tree, Input root) {
  Survey survey{std::vector<Column>(64 * (root.size() - 1))};
  Random random(1);
  Branches moves;
  for (int game = 0; survey.states < sampled_states; ++game) {
    std::vector<Word> state = game % 2 == 0 ? std::vector(root.begin(), root.end()) : tree.start();
    for (int ply = 0; ply < longest_game && !state.empty(); ++ply) {
      tree.play_all(state, moves);
      survey.uneven += int{is_uneven(moves)};
      const int chosen = random.below(moves.size());
      const Input next = moves.input(chosen);
      survey.add(next, state, random.next());
      if (moves.branches[chosen].known.exact()) break;
      state.assign(next.begin(), next.end());
    }
  }
  return survey;
}

}  // namespace

Features::Features(std::vector<Part> parts)
    : parts_(std::move(parts)), numbers_(64 * parts_.size()) {
  for (int word = 0; word < width(); ++word) {
    if (parts_[word].mask == 0) continue;
    words_.push_back(word);
    reads_moves_ = reads_moves_ || (word + 1 < width() && word + 1 + move_words >= width());
    for (Word bits = parts_[word].mask; bits != 0; bits &= bits - 1)
      numbers_[64 * word + std::countr_zero(bits)] = count_++;
  }
}

Features Features::found_in(const Tree& tree, Input root) {
  const Survey survey = survey_of(tree, root);
  std::vector<Part> parts(root.size());
  parts.back().mask = ~Word{0} >> 1;
  std::unordered_set<std::uint64_t> seen = {0};
  int room = most - 63;
  const int state_bits = static_cast<int>(survey.columns.size()) - 64 * move_words;
  const bool reads_moves = 2 * survey.uneven > survey.states && KNOB(MOVES, 2) > 0;
  // The moves go first, so that a large state cannot crowd them out.
  for (int place = reads_moves ? (KNOB(MOVES, 2) == 1 ? -64 : -64 * move_words) : 0; place < state_bits && room > 0; ++place) {
    const int bit = place < 0 ? place + state_bits + 64 * move_words : place;
    const Column& column = survey.columns[bit];
    const bool usually_set = 2 * column.ones > survey.states;
    const std::uint64_t signature =
        usually_set ? survey.all_ones - column.signature : column.signature;
    if ((place >= 0 && survey.is_hash(bit / 32 * 32)) || !seen.insert(signature).second) continue;
    parts[bit / 64].mask |= Word{1} << bit % 64;
    parts[bit / 64].usual |= Word{usually_set} << bit % 64;
    --room;
  }
  return Features(std::move(parts));
}

}  // namespace gamesolve::detail::guide
