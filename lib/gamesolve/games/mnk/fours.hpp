#pragma once

#include <optional>

#include "gamesolve/games/mnk/lines.hpp"

// As in gomoku, and whatever k is, a four is a line that needs one move and so forces the reply.
namespace gamesolve::mnk {

/// Looks for a win in which every move makes a four. It follows only fours that use the stone
/// before, and only for a while, so it may miss one. What it finds is proven.
template <int Words>
class FourChain {
 public:
  using Cells = CellSet<Words>;

  struct Win {
    int first;      ///< the move that begins it
    int moves;      ///< the winner's, up to the one that completes a line
    Cells needed;   ///< the cells where a defender's stone could be in its way
    Cells replies;  ///< the defender's forced moves
  };

  explicit FourChain(const Lines<Words>& lines) : lines_(lines) {}

  /// `own` is to move, has no four, and can make one on the cells in `fours`. The other side has
  /// none either, unless `fours` is only the cell that blocks it. A win in two is never missed.
  std::optional<Win> find(const Cells& own, const Cells& foe, const Cells& fours, int moves) {
    if (moves < 2) return std::nullopt;
    struct Four {
      int cell;
      int reply;
      Cells next;
    };
    FixedList<Four, most_followed> singles;
    std::optional<Win> win;
    for (const int cell : fours) {
      const auto [wins, next] = lines_.reach(cell, own.with(cell), foe);
      const int count = wins.size();
      if (count >= 2) {
        // A defence must stop all such moves, and one stone cannot leave less than two of three.
        const Cells needed = count == 2 ? wins.with(cell) : Cells::of(cell);
        if (!win) win = Win{cell, 2, needed, {}};
        win->needed &= needed;
      } else if (count == 1 && !next.empty() && singles.size() < most_followed) {
        singles.push_back({cell, wins.first(), next});
      }
    }
    if (win || moves == 2) return win;

    for (const auto& [cell, reply, next] : singles) {
      if (--budget_ < 0) break;
      const Cells attack = own.with(cell);
      const Cells defence = foe.with(reply);
      const Cells counter = lines_.reach(reply, defence, attack).wins;
      if (counter.size() > 1) continue;
      win = find(attack, defence, counter.empty() ? next.without(reply) : counter, moves - 1);
      if (!win) continue;
      return Win{cell, win->moves + 1, win->needed.with(cell).with(reply),
                 win->replies.with(reply)};
    }
    return std::nullopt;
  }

 private:
  static constexpr int most_followed = 16;

  const Lines<Words>& lines_;
  int budget_ = 48;
};

}  // namespace gamesolve::mnk
