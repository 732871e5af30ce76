#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/core/score.hpp"

// A guide knows a game only as words of bits, so that its code is compiled once, for this
// processor, whatever the game.
namespace gamesolve::detail::guide {

using Word = std::uint64_t;

/// A state's bytes, then `move_words` about its legal moves, and last one word of context.
using Input = std::span<const Word>;
inline constexpr int move_words = 4;

/// How much an input tells of the legal moves. Less is quicker.
enum class MoveDetail { none, count, each };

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

  MoveDetail detail = MoveDetail::each;
  std::vector<Word> inputs{};
  std::vector<Branch> branches{};

  int size() const { return static_cast<int>(branches.size()); }
  Input input(int index) const {
    const std::size_t width = inputs.size() / branches.size();
    return Input(inputs).subspan(index * width, width);
  }
  void clear() {
    inputs.clear();
    branches.clear();
  }
};

struct Network;

/// How a search orders moves: by history or as the rules list them, and a network adds to either.
struct Order {
  bool by_history = false;
  std::shared_ptr<const Network> network{};
};

/// What the game's author has left to a guide.
struct Duties {
  bool order = false;
  bool proof_numbers = false;  ///< whether to use them
  bool evaluation = false;
};

/// A game's rules, and what its search has proven. Threads may share it.
class Tree {
 public:
  /// Gives the nodes that it took, which are fewer than the budget only if it has the answer. Asked
  /// again, it resumes.
  using Search = std::function<std::uint64_t(const Question&, const Order&, std::uint64_t budget)>;

  virtual ~Tree() = default;

  virtual Scoring scoring() const = 0;
  virtual Duties duties() const = 0;
  /// Empty if the game is over at once.
  virtual std::vector<Word> start() const = 0;

  // These two add to `moves`, with a target of 1. Only the game's end has an exact `known`.
  virtual void play_all(Input input, Branches& moves) const = 0;
  virtual void play_one(Input input, Random& random, Branches& moves) const = 0;
  /// Adds the moves that the search would try. True, in place of them, if one reaches the target.
  virtual bool expand(Input input, Score target, Branches& moves) const = 0;

  // Searches that know what is proven, but write to small tables of their own.
  virtual Search alpha_beta() const = 0;
  virtual Search proof_numbers() const = 0;
};

}  // namespace gamesolve::detail::guide
