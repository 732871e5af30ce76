#pragma once

#include <bit>
#include <optional>

#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/solver.hpp"
#include "gamesolve/search/transposition_table.hpp"
#include "gamesolve/tablebase/prober.hpp"

namespace gamesolve::detail {

/// Stands in for a part that a game does not use.
struct Absent {
  explicit Absent(const auto&... /*arguments*/) {}
};

/// The rules and all that is proven under them, shared by every thread.
template <class R>
struct Knowledge {
  using State = typename R::State;
  using Address = typename hinted::BucketOf<R>::Address;

  Knowledge(const R& original, std::size_t table_memory, const SolverOptions& options)
      : rules(original),
        table(table_memory),
        tablebases(rules, options.use_stored ? options.tables : nullptr, options.table_memory) {}

  /// The bounds that need no transposition table entry, for an unfinished state.
  Bounds evident([[maybe_unused]] const State& state) const {
    if constexpr (HasEndgames<R>) {
      if (const auto score = tablebases.probe(state)) return Bounds::exactly(*score);
    }
    return hinted::unfinished<R>;
  }

  [[gnu::always_inline]] Entry find(const State& state, const Address& address) const {
    Entry entry = table.find(address);
    const Score banked = hinted::banked(rules, state);
    entry.bounds = {entry.bounds.lower + banked, entry.bounds.upper + banked};
    return entry;
  }

  Bounds proven(const State& state, const Address& address) const {
    return find(state, address).bounds & evident(state);
  }
  [[gnu::noinline]] Bounds proven(const State& state) const {
    return proven(state, hinted::address(rules, state));
  }

  [[gnu::always_inline]] void store(const State& state, const Address& address, Score target,
                                    const Verdict<typename R::Move>& verdict, std::uint64_t nodes) {
    const Score rest = verdict.score - hinted::banked(rules, state);
    Entry entry{.work = static_cast<int>(std::bit_width(nodes))};
    if (verdict.score >= target) {
      entry.bounds.lower = rest;
      entry.move = hinted::move_number(rules, state, verdict.move);
    } else {
      entry.bounds.upper = rest;
    }
    table.store(address, entry);
  }

  R rules;
  TranspositionTable<hinted::BucketOf<R>> table;
  std::conditional_t<HasEndgames<R>, TablebaseProber<R>, Absent> tablebases;
};

}  // namespace gamesolve::detail
