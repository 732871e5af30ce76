#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gamesolve/core/score.hpp"

// A guide knows a game only as words of bits, so that its code is compiled once, for this
// processor, whatever the game.
namespace gamesolve::detail::guide {

using Word = std::uint64_t;

/// A state's bytes, then `move_words` about its legal moves, and last one word of context.
using Input = std::span<const Word>;
inline constexpr int move_words = 4;

/// The side to move in the top bit, and below it the target as a thermometer code, in which near
/// targets differ by few bits.
inline Word context_of(Scoring scoring, Player side, Score target) {
  const auto run = [](int length) { return (Word{1} << std::clamp(length, 0, 30)) - 1; };
  int length = target > 0 ? target - 1 : -target;
  if (scoring == Scoring::outcome && length != 0) {
    const int plies = plies_of(target);
    length = plies < 24 ? 30 - plies : std::max(9 - plies / 8, 1);
  } else if (length > 16) {
    length = 12 + length / 4;
  }
  return static_cast<Word>(side) << 63 | (target > 0 ? run(length) : (2 * run(length) + 1) << 30);
}

inline int side_of(Input input) {
  return static_cast<int>(input.back() >> 63);
}

/// "Is the score of this state at least `target`?"
struct Question {
  std::vector<Word> input;
  Score target = 1;
};

/// The states that moves lead to.
struct Branches {
  struct Branch {
    Step step;
    Bounds known;  ///< for the side that moved
  };

  bool with_moves = true;  ///< false leaves the words about legal moves empty, which is quicker
  int width = 0;
  std::vector<Word> inputs;
  std::vector<Branch> branches;

  int size() const { return static_cast<int>(branches.size()); }
  Input input(int index) const { return Input(inputs).subspan(index * width, width); }
};

class Network;

/// How a search orders moves. With neither member set, as the rules list them.
struct Order {
  bool by_history = false;
  std::shared_ptr<const Network> network;
};

/// A game's rules, and what its search has proven.
class Tree {
 public:
  virtual ~Tree() = default;

  virtual Scoring scoring() const = 0;
  virtual std::vector<Word> start() const = 0;
  /// Every legal move, with a target of 1. Only one that ends the game has an exact `known`.
  virtual void play_all(Input input, Branches& moves) const = 0;
  /// The moves that the search would try. True, in place of them, if one reaches the target.
  virtual bool expand(Input input, Score target, Branches& moves) const = 0;

  /// Gives the nodes that an answer took, or else the budget.
  using Search = std::function<std::uint64_t(const Question&, std::uint64_t budget)>;
  /// A search with a small table of its own.
  virtual Search trial(const Order& order) const = 0;
};

}  // namespace gamesolve::detail::guide
