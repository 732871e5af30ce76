#pragma once

#include <optional>
#include <vector>

#include "gamesolve/minesweeper/strategy/endgame.hpp"
#include "gamesolve/minesweeper/strategy/guesser.hpp"
#include "gamesolve/minesweeper/view.hpp"

namespace gamesolve::minesweeper::detail {

/// How long to think about one guess. The defaults suit playing many games.
struct Effort {
  int search_layouts = 1000;
  std::uint64_t search_work = 1'000'000;
  Breadth breadth;
};

/// A cell to uncover, and the chance of winning after it with perfect play.
struct ProvenPlay {
  int cell = 0;
  double win_chance = 0;
};

/// Where to start on a covered board.
Cell first_move(Size size, int mines, FirstClick promise);

/// Chooses moves on a field that `counter` has just counted. Throws OverBudget.
class Strategy {
 public:
  Strategy(Counter& counter, const Budget& budget, const Effort& effort,
           const Judgement& judgement = Judgement::built_in())
      : counter_(counter), budget_(budget), effort_(effort), guesser_(counter, judgement) {}

  /// The best guess that the effort finds. No cell may be certain.
  int guess(const Field& field);
  /// The same without a search to the end.
  int judged_guess(const Field& field);

  /// The steps of guess(), in order. First, a guess that no other move can help with.
  std::optional<int> unavoidable_guess(const Field& field);
  /// Second, a search to the end. `safe` lists the cells that are known safe but still covered.
  std::optional<ProvenPlay> search(const Field& field, std::span<const int> safe = {});
  /// Last, the guesser, made ready for the field that unavoidable_guess() saw.
  Guesser& guesser(const Field& field);

 private:
  std::optional<int> guess_in_isolation(const Field& field, int region);
  bool can_search(double log_layouts, std::size_t cells) const;

  Counter& counter_;
  Budget budget_;
  Effort effort_;
  Guesser guesser_;
  std::vector<Trap> traps_;
  std::vector<int> onlookers_;
};

}  // namespace gamesolve::minesweeper::detail
