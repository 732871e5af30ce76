#pragma once

#include "gamesolve/games/mnk/evaluation.hpp"
#include "gamesolve/games/mnk/gomoku/rules.hpp"
#include "gamesolve/games/mnk/gomoku/threat_space.hpp"
#include "gamesolve/games/mnk/symmetry.hpp"
#include "gamesolve/games/mnk/tactics.hpp"
#include "gamesolve/search/proof_hints.hpp"

namespace gamesolve::mnk {

template <int Words>
class Hinted : public Rules<Words> {
  using Plain = Rules<Words>;

 public:
  using Cells = CellSet<Words>;
  using Move = typename Plain::Move;
  using State = RoleState<Words>;

  static constexpr bool uses_proof_numbers = Words > 1;

  Hinted(Size size, int k) : Plain(size, k), lines_(size, k), symmetries_(size) {}

  Options options() const {
    return {{"size", {to_string(this->size())}}, {"k", {std::to_string(this->k())}}};
  }

  static Result<Size> size_of(const Setup& setup) {
    return setup.size({3, 3}, {1, 1}, {max_side, max_side});
  }
  static Result<Hinted> create(const Setup& setup) {
    const Result<Size> size = size_of(setup);
    if (!size) return size.error();
    const Result<int> k = setup.number("k", 3, 1, max_side);
    if (!k) return k.error();
    return Hinted(*size, *k);
  }

  State start() const { return {Plain::start()}; }
  State play(const State& state, Move move) const { return {Plain::play(state, move)}; }
  Result<State> read(const Setup& setup) const {
    const auto state = Plain::read(setup);
    if (!state) return state.error();
    return State{*state};
  }

  auto table_key(const State& state) const {
    struct Key {
      std::array<Cells, 2> sets;
      std::uint64_t role;
    };
    const Key key{image_of(state), static_cast<std::uint64_t>(state.role)};
    return std::bit_cast<std::array<std::uint64_t, 2 * Words + 1>>(key);
  }
  /// Tactics lists its best move first. That serves better than a move from the table, which may
  /// only have been good enough for a few plies, so every move gets the same code.
  int move_code(const State&, Move) const { return 0; }
  /// There are many, and a defender's first move seldom fails.
  bool looks_up_children(const State&) const { return false; }

  // Out of line, so that its large lists are not on the stack at every depth.
  [[gnu::noinline]] CellVerdict expand(const State& state, Score target,
                                       RoleChildren<Words>& children) const {
    const CellVerdict found =
        Tactics(lines_, state, this->empty_cells(state)).expand(target, children);
    const auto best =
        std::ranges::max_element(children, {}, [](auto& child) { return child.priority; });
    if (best != children.end()) std::iter_swap(children.begin(), best);
    return found;
  }

  /// Steers proof-number search to the attacker's strongest moves, and into the game of threats
  /// before the real one.
  ProofCost proof_cost(const State& state, Score target) const {
    if (target > 0) return {};
    const float cost = 1 + 64 / (1 + static_cast<float>(state.promise));
    return {1, state.role == Role::player ? 200 * cost : cost};
  }

  std::unique_ptr<detail::ThreatSpace> threat_space(std::size_t memory) const {
    if (this->k() != 5) return nullptr;
    return gomoku::make_threat_space(this->size(), gomoku::Rule::freestyle, memory);
  }
  std::unique_ptr<detail::ZoneRules> zone_rules(const State& state) const {
    if (this->k() != 5) return nullptr;
    return gomoku::make_zone_rules(this->size(), gomoku::Rule::freestyle,
                                   gomoku::mailbox_of<Plain>(*this, state));
  }

  Threats<Words> threats(const State& state) const {
    return {lines_, state, this->empty_cells(state)};
  }
  [[gnu::noinline]] Score evaluate(const State& state) const {
    return trained_evaluation()(threats(state));
  }
  [[gnu::noinline]] void rank_moves(const State& state, RankedMoves<Plain>& moves) const {
    threats(state).rank_moves(moves);
  }
  [[gnu::noinline]] bool is_forced(const State& state) const {
    return lines_.count(lines_.prospects(state.other, state.own).within(1)) > 0;
  }

 private:
  /// On a large board, later positions are hardly ever images of each other.
  static constexpr int most_symmetric_stones = 3;

  std::array<Cells, 2> image_of(const State& state) const {
    if constexpr (Words == 1) {
      // A cell on no live line is dead, and what stands on it makes no difference.
      const Cells live =
          lines_.cells_of(lines_.live(state.own)) | lines_.cells_of(lines_.live(state.other));
      return symmetries_.least_image(live - state.other, live - state.own);
    }
    if (state.own.size() > most_symmetric_stones) return {state.own, state.other};
    return symmetries_.least_image(state.own, state.other);
  }

  Lines<Words> lines_;
  Symmetries<Words> symmetries_;
};

}  // namespace gamesolve::mnk
