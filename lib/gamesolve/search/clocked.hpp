#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <cstring>
#include <vector>

#include "gamesolve/search/draw_bounds.hpp"
#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/proof_cost.hpp"

namespace gamesolve::detail {

/// What is known of the relaxed game, the one without draw rules.
template <class R>
class RelaxedGame {
 public:
  virtual ~RelaxedGame() = default;

  virtual Bounds relaxed_bounds(const StateOf<R>& state) const = 0;
  /// From a DTZ tablebase: like a score, but counting the plies to the next zeroing move or mate.
  /// It is one too many where the loser makes that move.
  virtual std::optional<Score> distance_to_zeroing(const StateOf<R>& state) const = 0;
  /// The most plies that a win takes after that move.
  virtual int longest_after_zeroing(const StateOf<R>& state) const = 0;
};

/// Rules R with the halfmove clock and the repeated positions in the state, so that the
/// transposition table never mixes two histories. A position where a draw can be claimed is a tie:
/// whoever would lose claims it, on his turn or with the move that leads there.
///
/// Repetitions within the search need no care, since a fastest win visits no position twice.
/// The larger members are kept out of line, which spares compiling the game's moves many times
/// over.
template <class R>
class Clocked {
 public:
  using Board = StateOf<R>;
  using Move = typename R::Move;

  /// The positions of a game's past to which one more return allows a claim.
  struct Repeated {
    std::vector<Board> boards;
    std::uint64_t number = 0;
    /// For each side, the shortest win that it might have from one of them. A shorter or equal one
    /// from elsewhere, played fastest, passes through none.
    std::array<int, 2> nearest_mate{};
    std::array<int, 2> nearest_zeroing{};
  };
  struct State {
    Board board;
    const Repeated* repeated;  ///< null if none can be reached
    int clock;
  };
  using Nodes = Children<State, Move, MoveList<R>::capacity>;

  static constexpr bool can_cycle = true;
  static constexpr bool uses_proof_numbers = hinted::UsesDfpn<R>;
  static constexpr int claim_clock = R::draw_rules.claim_clock;

  /// Both must outlive it.
  Clocked(const R& rules, const RelaxedGame<R>& relaxed) : rules_(rules), relaxed_(relaxed) {}

  Player turn(const State& state) const { return rules_.turn(state.board); }
  MoveList<R> legal_moves(const State& state) const { return rules_.legal_moves(state.board); }
  std::string move_name(const State& state, const Move& move) const {
    return rules_.move_name(state.board, move);
  }
  [[gnu::noinline]] State play(const State& state, const Move& move) const {
    const Board next = rules_.play(state.board, move);
    if (rules_.is_zeroing(state.board, move)) return {next, nullptr, 0};
    return {next, state.repeated, state.clock + 1};
  }
  [[gnu::noinline]] std::optional<Score> result(const State& state) const {
    if (const auto over = rules_.result(state.board)) return over;
    if (state.clock >= claim_clock || is_repeated(state)) return 0;
    return std::nullopt;
  }
  auto key(const State& state) const {
    const auto board = rules_.key(state.board);
    std::array<std::uint64_t, sizeof board / 8 + 1> words{};
    std::memcpy(words.data(), &board, sizeof board);
    words.back() = (state.repeated != nullptr ? state.repeated->number << 16 : 0) + state.clock;
    return words;
  }

  int move_code(const State& state, const Move& move) const {
    return std::max(hinted::move_number(rules_, state.board, move) - 1, 0);
  }

  Bounds bounds(const State& state, Score /*target*/) const { return known_bounds(state); }

  [[gnu::noinline]] Bounds known_bounds(const State& state) const {
    const Bounds relaxed = relaxed_.relaxed_bounds(state.board);
    const Bounds carried = carry_over(state, relaxed);
    if (carried == relaxed || !relaxed.exact()) return carried;
    const std::optional<Score> zeroing = relaxed_.distance_to_zeroing(state.board);
    if (!zeroing) return carried;
    if (state.clock + plies_of(*zeroing) - 1 > claim_clock) return Bounds::exactly(0);
    if (!is_safe(state, *zeroing, &Repeated::nearest_zeroing)) return carried;
    const int plies = plies_of(*zeroing) + relaxed_.longest_after_zeroing(state.board);
    return carried & (*zeroing > 0 ? Bounds{win_in(plies)} : Bounds{.upper = loss_in(plies)});
  }

  [[gnu::noinline]] Verdict<Move> expand(const State& state, Score target, Nodes& children) const {
    // The game's own routines for the last plies are far quicker, where their answer stands.
    if (plies_of(target) <= short_horizon) {
      ChildrenOf<R> open;
      const Verdict<Move> verdict = hinted::expand(rules_, state.board, target, open);
      const bool reached = verdict.score >= target;
      const Bounds carried =
          carry_over(state, reached ? Bounds{verdict.score} : Bounds{.upper = verdict.score});
      if ((reached || open.empty()) && carried.decide(target)) {
        return {carried.answer(target), verdict.move};
      }
    }
    return hinted::expand_by_bounds(*this, state, target, children);
  }

  /// The relaxed game's best moves first, and the game's own order among the rest.
  [[gnu::noinline]] void order(const State& state, Score target, Nodes& children) const {
    ChildrenOf<R> boards;
    for (const auto& child : children)
      boards.push_back({child.state.board, child.move, child.step, 0});
    hinted::order(rules_, state.board, target, boards);
    for (int i = 0; i < children.size(); ++i) {
      const Bounds known = boards[i].step.back(relaxed_.relaxed_bounds(boards[i].state));
      children[i].priority = known.lower > 0   ? INT_MAX - plies_of(known.lower)
                             : known.upper < 0 ? INT_MIN + plies_of(known.upper)
                                               : boards[i].priority;
    }
  }

  [[gnu::noinline]] ProofCost proof_cost(const State& state, Score target) const {
    constexpr float likely = 1.0F / 256;
    ProofCost cost = hinted::proof_cost(rules_, state.board, target);
    const Bounds known = relaxed_.relaxed_bounds(state.board);
    if (known.lower >= target) cost.proof *= likely;
    if (known.upper < target) cost.disproof *= likely;
    return cost;
  }

  /// Brings `nearest_mate` and `nearest_zeroing` up to what is known now.
  void measure(Repeated& repeated) const {
    repeated.nearest_mate = repeated.nearest_zeroing = {max_score, max_score};
    for (const Board& board : repeated.boards) {
      const auto note = [&](std::array<int, 2>& nearest, Bounds bounds) {
        for (const Score win : {std::max(bounds.upper, 0), std::min(bounds.lower, 0)}) {
          int& plies = nearest[winner(board, win)];
          plies = std::min(plies, plies_of(win));
        }
      };
      note(repeated.nearest_mate, relaxed_.relaxed_bounds(board));
      const std::optional<Score> zeroing = relaxed_.distance_to_zeroing(board);
      note(repeated.nearest_zeroing, zeroing ? Bounds::exactly(*zeroing) : Bounds{});
    }
  }

 private:
  static constexpr int short_horizon = 6;

  int winner(const Board& board, Score win) const {
    return int{(rules_.turn(board) == Player::first) != (win > 0)};
  }
  bool is_repeated(const State& state) const {
    if (state.repeated == nullptr) return false;
    const auto key = rules_.key(state.board);
    return std::ranges::any_of(state.repeated->boards,
                               [&](const Board& board) { return rules_.key(board) == key; });
  }
  bool is_safe(const State& state, Score win, std::array<int, 2> Repeated::*nearest) const {
    return state.clock + plies_of(win) <= claim_clock &&
           (state.repeated == nullptr ||
            plies_of(win) <= (state.repeated->*nearest)[winner(state.board, win)]);
  }
  Bounds carry_over(const State& state, Bounds relaxed) const {
    return under_draw_rules(
        relaxed, [&](Score win) { return is_safe(state, win, &Repeated::nearest_mate); });
  }

  const R& rules_;
  const RelaxedGame<R>& relaxed_;
};

}  // namespace gamesolve::detail
