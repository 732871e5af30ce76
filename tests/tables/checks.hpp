#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/tablebase/prober.hpp"

// Checks that hold for the endgame hints of any game.
namespace gamesolve::test {

/// Calls `check(index, state)` for about `samples` states of a class, or all if it has no more.
template <class Walker, class Check>
void for_some_states(const Walker& walker, std::size_t size, std::size_t samples, Check check) {
  Random random(size);
  for (std::size_t i = 0; i < std::min(size, samples); ++i) {
    const std::size_t index = size <= samples ? i : random.next() % size;
    if (const auto state = walker.state_at(index)) check(index, *state);
  }
}

/// The number of ways in which one state's hints disagree with its legal moves.
template <class R, class Walker>
int broken_promises(Material material, const Walker& walker, const Walker& twin_walker,
                    std::size_t index) {
  using State = typename R::State;
  const R rules;
  const auto hints = rules.endgames();
  const Material twin = hints.twin(material);
  const auto quiet_successors = [&](const State& state, Material after) {
    std::vector<std::size_t> indices;
    for (const auto& move : rules.legal_moves(state)) {
      const State next = rules.play(state, move);
      if (hints.material(next) == after) indices.push_back(hints.index(after, next));
    }
    return indices;
  };
  const auto predecessors = [](const Walker& of, std::size_t at) {
    std::vector<std::size_t> indices;
    of.predecessors(at, [&](std::size_t before) { indices.push_back(before); });
    return indices;
  };
  const State state = *walker.state_at(index);
  int broken = hints.material(state) != material || hints.index(material, state) != index;

  std::vector<State> played;
  std::vector<State> hinted;
  broken += detail::split_by_playing(rules, hints, twin, state, [&](const State& next) {
              played.push_back(next);
            }) != hints.split_moves(state, [&](const State& next) { hinted.push_back(next); });
  broken += !std::ranges::is_permutation(played, hinted);
  for (const State& next : played) {
    const auto exit = hints.material(next);
    broken += exit ? std::ranges::count(hints.exits(material), *exit) == 0 : !rules.result(next);
  }

  const auto later = quiet_successors(state, twin);
  for (const std::size_t next : later) {
    broken += std::ranges::count(later, next) !=
              std::ranges::count(predecessors(twin_walker, next), index);
  }
  const auto earlier = predecessors(walker, index);
  for (const std::size_t before : earlier) {
    broken += before >= hints.size(twin);
    const auto source = twin_walker.state_at(before);
    const auto moves = source ? quiet_successors(*source, material) : std::vector<std::size_t>();
    broken +=
        !moves.empty() && std::ranges::count(moves, index) != std::ranges::count(earlier, before);
  }
  return broken;
}

template <class R>
void check_hints(Material material, std::size_t samples) {
  const auto hints = R().endgames();
  const auto walker = hints.walker(material);
  const auto twin_walker = hints.walker(hints.twin(material));
  int broken = 0;
  for_some_states(walker, hints.size(material), samples, [&](std::size_t index, const auto&) {
    broken += broken_promises<R>(material, walker, twin_walker, index);
  });
  CHECK_MESSAGE(broken == 0, hints.material_name(material));
}

/// Each state's stored score must be the best of its moves'. Only the true scores are like that.
template <class R>
void check_scores(const std::shared_ptr<TableStore>& store, Material material,
                  std::size_t samples) {
  const R rules;
  const auto hints = rules.endgames();
  detail::TablebaseProber<R> tables(rules, store);
  const Query no_limits;
  detail::Monitor monitor(no_limits);
  tables.prepare(rules.start(), {.memory = std::size_t{1} << 30}, monitor);
  int wrong = 0;
  const auto check = [&](std::size_t, const auto& state) {
    if (rules.result(state)) return;
    Score best = -max_score;
    for (const auto& move : rules.legal_moves(state)) {
      const auto next = rules.play(state, move);
      const std::optional<Score> over = detail::final_score(rules, next);
      best = std::max(best, Step{false, 1}.back(over ? *over : tables.probe(next).value()));
    }
    wrong += tables.probe(state) != best;
  };
  for_some_states(hints.walker(material), hints.size(material), samples, check);
  CHECK_MESSAGE(wrong == 0, hints.material_name(material));
}

}  // namespace gamesolve::test
