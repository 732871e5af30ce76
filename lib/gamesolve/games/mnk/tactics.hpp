#pragma once

#include "gamesolve/games/mnk/dominance.hpp"
#include "gamesolve/games/mnk/fours.hpp"
#include "gamesolve/games/mnk/pairing.hpp"
#include "gamesolve/games/mnk/potential.hpp"
#include "gamesolve/games/mnk/roles.hpp"

namespace gamesolve::mnk {

/// Judges one position of the real game, or of the game of threats, and lists the moves that
/// need trying.
template <int Words>
class Tactics {
 public:
  using Cells = CellSet<Words>;
  using State = RoleState<Words>;

  Tactics(const Lines<Words>& board, const State& state, const Cells& empty)
      : board_(board),
        state_(state),
        empty_(empty),
        own_(board.prospects(state.own, state.other)),
        other_(board.prospects(state.other, state.own)),
        blocks_(gaps_within(other_, 1)) {}

  CellVerdict expand(Score target, RoleChildren<Words>& children) const {
    if (const Cells wins = gaps_within(own_, 1); !wins.empty()) {
      return verdict(win_in(1), wins.first());
    }
    if (blocks_.size() > 1) return verdict(loss_in(2), blocks_.first());
    const int empties = empty_.size();
    if (empties == 1) return verdict(0, empty_.first());
    // The moves that the target leaves the attacker are no limit if the board fills first.
    if (target > 0) {
      const int moves = (plies_of(target) + 1) / 2;
      return attack(2 * moves >= empties ? unlimited : moves, children);
    }
    const int moves = plies_of(target - 1) / 2;
    return defend(2 * moves + 1 >= empties ? unlimited : moves, children);
  }

 private:
  using Prospects = typename Lines<Words>::Prospects;
  /// On a small board, trying threats apart from other moves only does the work twice.
  static constexpr bool tries_threats_first = Words > 1;
  /// Above this potential there is no hope of a pairing.
  static constexpr int most_pairable = 4 * Potential<Words>::one;
  static constexpr int pairing_tries = 10;
  static constexpr int most_listed = 200;

  /// For at most 3 moves.
  Cells gaps_within(const Prospects& side, int moves) const {
    return board_.cells_of(side.within(moves)) & empty_;
  }

  /// The most moves that a line may need and still be listed. Where nearly all of a large board is
  /// open, listing every line would rule nothing out.
  int horizon_of(const Prospects& attacker, int moves) const {
    const bool open = moves >= board_.k() && board_.count(attacker.live) > most_listed;
    return state_.role != Role::player || open ? std::min(moves, 3) : moves;
  }

  auto own_chain(int moves) const {
    const Cells fours = gaps_within(own_, 2) & (blocks_.empty() ? empty_ : blocks_);
    return FourChain(board_).find(state_.own, state_.other, fours, moves);
  }

  /// Adds the defender's lines to the attacker's, where they count for less in ordering moves.
  void add_defences(const Prospects& side, const Cells& stones, int moves, LineList<Words>& lines,
                    Potential<Words>& potential) const {
    const int attacks = lines.size();
    board_.list(side.within(moves), stones, moves, lines);
    for (int i = attacks; i < lines.size(); ++i) {
      potential.add(lines[i], potential.weight_of(lines[i]) / 2);
    }
  }

  void add_children(const Cells& cells, Role role, const Potential<Words>& potential,
                    RoleChildren<Words>& children) const {
    for (const int cell : cells) {
      children.push_back(child_of(state_, cell, role, potential.weights[cell]));
    }
  }

  /// Whether the side to move wins within so many of its moves. Lines that need more are dead, and
  /// a move on no live line is a pass, which is never better than another move.
  CellVerdict attack(int moves, RoleChildren<Words>& children) const {
    if (const auto win = own_chain(moves)) return verdict(win_in(2 * win->moves - 1), win->first);
    const CellVerdict fails = verdict(moves == unlimited ? 0 : win_in(2 * moves + 1));
    if (moves <= 2) return fails;
    const bool real = state_.role == Role::player;
    const Role next = real ? Role::player : Role::threatened;
    if (!blocks_.empty()) {
      children.push_back(child_of(state_, blocks_.first(), next));
      return {};
    }

    const int horizon = horizon_of(own_, moves);
    const bool sees_all = real && horizon == moves;
    LineList<Words> lines;
    board_.list(own_.within(horizon), state_.own, horizon, lines);
    Potential<Words> potential(board_, lines);
    if (sees_all && potential.attacker_moves_and_fails()) return fails;
    if (sees_all && Pairing(lines).unpaired() == 0) return fails;
    // A win in three must begin on a line of its own, or its last two moves would win already.
    Cells candidates = potential.cells;
    add_defences(other_, state_.other, horizon - 1, lines, potential);
    if (real && moves > 3) {
      candidates = sees_all ? Dominance(lines).best_cells() : empty_;
      const int room = children.capacity - candidates.size();
      for (const int cell : tries_threats_first ? gaps_within(own_, 3) & candidates : Cells{}) {
        if (children.size() == room) break;
        children.push_back(child_of(state_, cell, Role::threatened, potential.weights[cell]));
      }
    }
    add_children(candidates, next, potential, children);
    return fails;
  }

  /// Whether the side to move outlasts so many of the other's moves.
  CellVerdict defend(int moves, RoleChildren<Words>& children) const {
    const auto holds = [&](int cell) {
      return verdict(moves == unlimited ? 0 : loss_in(2 * moves + 2), cell);
    };
    if (moves <= 1) return holds(any_defence());
    const bool real = state_.role == Role::player;
    const Role next = real ? Role::player : Role::threatener;
    if (!blocks_.empty()) {
      children.push_back(child_of(state_, blocks_.first(), next));
      return {};
    }
    // The defender's move takes a cell too.
    const int longest = std::min(moves, empty_.size() / 2);
    const auto threat =
        FourChain(board_).find(state_.other, state_.own, gaps_within(other_, 2), longest);
    if (!threat && (!real || moves == 2)) return holds(any_defence());

    const int horizon = horizon_of(other_, moves);
    const bool sees_all = real && horizon == moves;
    LineList<Words> lines;
    board_.list(other_.within(horizon), state_.other, horizon, lines);
    Potential<Words> potential(board_, lines);
    if (sees_all && potential.defender_moves_and_holds()) return holds(potential.heaviest(empty_));

    Cells candidates = threat ? defences_against(*threat) : empty_;
    if (sees_all && potential.total < most_pairable) {
      if (const auto cell = move_to_pairing(lines, candidates, potential)) return holds(*cell);
    }
    add_defences(own_, state_.own, horizon, lines, potential);
    if (!threat && sees_all) candidates = Dominance(lines).best_cells();
    add_children(candidates, next, potential, children);
    if (threat) return verdict(loss_in(2 * threat->moves));
    return moves == unlimited ? CellVerdict{} : verdict(loss_in(2 * moves));
  }

  /// Where every move holds out equally long, a person expects one that is in the attacker's way.
  int any_defence() const {
    if (!blocks_.empty()) return blocks_.first();
    return state_.searched_to ? empty_.first() : most_in_the_way();
  }

  [[gnu::noinline]] int most_in_the_way() const {
    LineList<Words> lines;
    board_.list(other_.within(3), state_.other, 3, lines);
    const Cells fours = gaps_within(other_, 2);
    return Potential<Words>(board_, lines).heaviest(fours.empty() ? empty_ : fours);
  }

  /// A move after which all the attacker's lines can be paired. Failing that, the moves that came
  /// nearest gain most weight.
  static std::optional<int> move_to_pairing(const LineList<Words>& lines, Cells candidates,
                                            Potential<Words>& potential) {
    Pairing<Words> pairing(lines);
    candidates &= potential.cells;
    for (int tries = 0; tries < pairing_tries && !candidates.empty(); ++tries) {
      const int cell = potential.heaviest(candidates);
      candidates = candidates.without(cell);
      const int unpaired = pairing.unpaired(Cells::of(cell));
      if (unpaired == 0) return cell;
      potential.weights[cell] += (pairing.most_lines - unpaired) * (potential.one / 8);
    }
    return std::nullopt;
  }

  /// A chain of fours goes through unless a stone is in its way, or makes a four of the defender's
  /// own, at once or together with the forced replies.
  Cells defences_against(const typename FourChain<Words>::Win& chain) const {
    if (chain.replies.empty()) return chain.needed | gaps_within(own_, 2);
    return chain.needed |
           gaps_within(board_.prospects(state_.own | chain.replies, state_.other), 2);
  }

  const Lines<Words>& board_;
  const State& state_;
  Cells empty_;
  Prospects own_;
  Prospects other_;
  Cells blocks_;  ///< where the other side would complete a line
};

}  // namespace gamesolve::mnk
