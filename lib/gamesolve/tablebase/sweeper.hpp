#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <utility>

#include "gamesolve/tablebase/rules.hpp"

// Inlining all of a move generator pays in a release, but takes minutes to compile with sanitizers.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define GAMESOLVE_FLATTEN
#else
#define GAMESOLVE_FLATTEN [[gnu::flatten]]
#endif

namespace gamesolve::detail {

template <class R>
using EndgameHintsOf = std::remove_cvref_t<decltype(std::declval<const R&>().endgames())>;

/// What split_moves() does in endgame_hints.hpp, by playing every move.
template <class R, class Visit>
int split_by_playing(const R& rules, const EndgameHintsOf<R>& hints, Material twin,
                     const typename R::State& state, Visit visit) {
  if (rules.result(state)) return 0;
  int quiet = 0;
  for (const auto& move : rules.legal_moves(state)) {
    const auto next = rules.play(state, move);
    if (hints.material(next) == twin) {
      ++quiet;
    } else {
      visit(next);
    }
  }
  return quiet;
}

template <class R>
class TypedSweeper final : public Sweeper {
 public:
  TypedSweeper(const R& rules, const EndgameHintsOf<R>& hints, Material material, bool dtz)
      : rules_(rules),
        hints_(hints),
        twin_(hints.twin(material)),
        dtz_(dtz),
        walker_(make_walker(material)) {}

  GAMESOLVE_FLATTEN std::size_t seed(Sheet sheet, std::size_t block,
                                     std::span<const Code* const> finished) const override {
    std::size_t states = 0;
    const std::size_t end = std::min(sheet.size, (block + 1) * block_size);
    for (std::size_t index = block * block_size; index < end; ++index) {
      const std::optional<State> state = walker_.state_at(index);
      if (!state) continue;
      ++states;
      Score best = no_exit;
      const int quiet = split(*state, [&](const State& next) {
        best = std::max(best, Step{false, 1}.back(score_after_exit(next, finished)));
      });
      if (best == no_exit && quiet == 0) best = final_score(rules_, *state).value();
      const int code = best == no_exit ? 0 : code_of_score(best);
      if (code >= max_code || quiet >= max_code) throw std::length_error("an entry overflows");
      // An exit that does not lose counts as a move that is never refuted.
      sheet.open[index] = static_cast<std::uint8_t>(quiet + int{quiet != 0 && best >= 0});
      sheet.set_code(index, code);
    }
    return states;
  }

  void spread(Sheet sheet, std::size_t block, int code, Sheet twin, bool shared) const override {
    // A move to a loss wins at once. A move to a win is one more that is refuted.
    if (shared && is_win(code)) {
      tell(sheet, block, code, twin, [](std::uint8_t& open) {
        const std::atomic_ref count(open);
        return count.load(relaxed) != 0 && count.fetch_sub(1, relaxed) == 1;
      });
    } else if (shared) {
      tell(sheet, block, code, twin, [](std::uint8_t& open) {
        const std::atomic_ref count(open);
        return count.load(relaxed) != 0 && count.exchange(0, relaxed) != 0;
      });
    } else if (is_win(code)) {
      tell(sheet, block, code, twin,
           [](std::uint8_t& open) { return std::exchange(open, open - int{open != 0}) == 1; });
    } else {
      tell(sheet, block, code, twin,
           [](std::uint8_t& open) { return std::exchange(open, 0) != 0; });
    }
  }

 private:
  using State = typename R::State;
  using Walker = decltype(std::declval<const EndgameHintsOf<R>&>().walker(Material{}));
  static constexpr Score no_exit = -max_score - 1;
  static constexpr auto relaxed = std::memory_order_relaxed;

  Walker make_walker(Material material) const {
    if constexpr (HasDtz<R>) {
      return hints_.walker(material, dtz_);
    } else {
      return hints_.walker(material);
    }
  }

  template <class Visit>
  int split(const State& state, Visit visit) const {
    if constexpr (HasDtz<R>) {
      return hints_.split_moves(state, visit, dtz_);
    } else if constexpr (requires { hints_.split_moves(state, visit); }) {
      return hints_.split_moves(state, visit);
    } else {
      return split_by_playing(rules_, hints_, twin_, state, visit);
    }
  }

  Score score_after_exit(const State& next, std::span<const Code* const> finished) const {
    const std::optional<Material> material = hints_.material(next);
    if (!material) return final_score(rules_, next).value();
    const Code* codes = finished[*material];
    if (codes == nullptr) throw std::logic_error("a move leads to a class that exits() left out");
    const Score score = score_of_code(codes[hints_.index(*material, next)]);
    if constexpr (HasDtz<R>) {
      if (dtz_ && score != 0) {
        if (plies_of(score) > R::draw_rules.claim_clock)
          throw std::length_error("a win outlasts the clock");
        // The count ends here, with the least distance that a code can hold.
        return score > 0 ? win_in(1) : loss_in(0);
      }
    }
    return score;
  }

  /// Whether an entry closes is too hard for the processor to guess. So predecessors are gathered
  /// 64 at a time and told without a branch, and those that closed get their codes afterwards.
  template <class Closes>
  GAMESOLVE_FLATTEN void tell(Sheet sheet, std::size_t block, int code, Sheet twin,
                              Closes closes) const {
    std::array<std::size_t, 64> gathered;
    std::size_t count = 0;
    const auto tell_gathered = [&] {
      std::uint64_t closed = 0;
      while (count > 0) closed = 2 * closed + closes(twin.open[gathered[--count]]);
      // A loser may hold out for longer by an exit. A winner's exit is no quicker than this.
      const int exit_mask = is_win(code) ? max_code : 0;
      for (; closed != 0; closed &= closed - 1) {
        const std::size_t index = gathered[std::countr_zero(closed)];
        twin.set_code(index, std::max(code + 1, twin.codes[index] & exit_mask));
      }
    };
    for (std::size_t first = block * block_size; first < (block + 1) * block_size; first += 64) {
      for (auto bits = std::exchange(sheet.frontier[first / 64], 0); bits != 0; bits &= bits - 1) {
        walker_.predecessors(first + std::countr_zero(bits), [&](std::size_t index) {
          gathered[count++] = index;
          if (count == gathered.size()) [[unlikely]] {
            tell_gathered();
          }
        });
      }
    }
    tell_gathered();
  }

  const R& rules_;
  const EndgameHintsOf<R>& hints_;
  Material twin_;
  bool dtz_;
  Walker walker_;
};

}  // namespace gamesolve::detail
