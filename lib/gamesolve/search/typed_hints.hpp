#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/search/any_hints.hpp"
#include "gamesolve/search/hinted.hpp"

namespace gamesolve::detail {

template <class R>
class TypedState;

template <class Key>
std::string bytes_of(const Key& key) {
  return {reinterpret_cast<const char*>(&key), sizeof key};
}

/// Cold, so that it costs little to compile and leaves the search's inlining alone.
template <class R>
class TypedHints final : public AnyHints {
 public:
  [[gnu::cold]] TypedHints(const R& rules, [[maybe_unused]] const StateOf<R>& root)
      : rules_(rules) {
    if constexpr (HasPrepare<R>) {
      constexpr std::size_t memory = 16 << 20;
      rules_.prepare(root, Effort{.memory = memory, .stop = [] { return false; }});
    }
  }

  [[gnu::cold]] TableKey table_key(const AnyState& state) const override {
    return {bytes_of(hinted::table_key(rules_, typed(state))),
            hinted::banked(rules_, typed(state))};
  }

  std::optional<Packing> packing() const override {
    if constexpr (hinted::Packs<R>) return Packing{R::key_bits, R::score_limit};
    return std::nullopt;
  }

  [[gnu::cold]] Bounds score_range(const AnyState& state) const override {
    return hinted::score_range(rules_, typed(state));
  }

  [[gnu::cold]] Bounds bounds(const AnyState& state, Score target) const override {
    return hinted::bounds(rules_, typed(state), target);
  }

  [[gnu::cold]] std::optional<Selection> selection([[maybe_unused]] const AnyState& any,
                                                   [[maybe_unused]] Score target) const override {
    if constexpr (HasExpand<R>) {
      const StateOf<R>& state = typed(any);
      ChildrenOf<R> children;
      const Verdict<typename R::Move> verdict = rules_.expand(state, target, children);
      if (verdict.score >= target)
        return Selection{verdict.score, {rules_.move_name(state, verdict.move)}};
      Selection kept{verdict.score, {}};
      for (const auto& child : children) kept.moves.push_back(rules_.move_name(state, child.move));
      return kept;
    } else if constexpr (HasCandidates<R>) {
      MoveList<R> moves;
      Selection kept;
      kept.score = rules_.candidates(typed(any), target, moves);
      for (const auto& move : moves) kept.moves.push_back(rules_.move_name(typed(any), move));
      return kept;
    } else {
      return std::nullopt;
    }
  }

  [[gnu::cold]] std::vector<Finish> finishes([[maybe_unused]] const AnyState& any,
                                             [[maybe_unused]] Score target) const override {
    std::vector<Finish> all;
    if constexpr (HasFinish<R>) {
      ChildrenOf<R> children;
      if (hinted::expand(rules_, typed(any), target, children).score >= target) return all;
      for (const auto& child : children) {
        const Score asked = child.step.forward(target);
        if (hinted::unfinished<R>.decide(asked) || !hinted::near_end(rules_, child.state, asked))
          continue;
        std::uint64_t nodes = 0;
        const Score bound = rules_.finish(child.state, asked, nodes);
        all.push_back({static_cast<const TypedState<R>&>(any).with(child.state), asked, bound});
      }
    }
    return all;
  }

 private:
  static const StateOf<R>& typed(const AnyState& state) {
    return static_cast<const TypedState<R>&>(state).value();
  }

  /// prepare() needs a copy. Otherwise the rules of the root serve, which must outlast this.
  std::conditional_t<HasPrepare<R>, R, const R&> rules_;
};

}  // namespace gamesolve::detail
