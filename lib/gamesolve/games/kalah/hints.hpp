#pragma once

#include <memory>

#include "gamesolve/games/kalah/network.hpp"
#include "gamesolve/games/kalah/tablebase.hpp"
#include "gamesolve/search/hints.hpp"

namespace gamesolve::kalah {

template <class Pits>
class Hinted : public Rules<Pits> {
  static constexpr bool small = std::is_same_v<Pits, SmallRow>;

 public:
  using typename Rules<Pits>::State;
  using typename Rules<Pits>::Move;
  using Successors = Children<State, Move, max_pits>;

  static constexpr int key_bits = small ? 50 : 256;
  static constexpr int score_limit = small ? Numbering::most_stones : max_stones;
  static constexpr int memory_share = 40;
  static constexpr bool orders_cheaply = true;

  explicit Hinted(const Variant& variant)
      : Rules<Pits>(variant), variant_(variant), numbering_(&Numbering::of(variant.pits)) {}

  static Result<Hinted> create(const Setup& setup) {
    const Result<Variant> variant = Variant::read(setup);
    if (!variant) return variant.error();
    return Hinted(*variant);
  }

  /// Whether keys and scores stay within their limits with so many stones in the pits.
  static bool holds(int pits, int stones) {
    return stones <= score_limit &&
           (!small || Numbering::of(pits).boards_up_to(stones) <= std::uint64_t{1} << 50);
  }

  /// Neither the stores nor the name of the side to move bear on the rest of the game.
  auto table_key(const State& state) const {
    if constexpr (small) {
      return numbering_->number(state.own, state.other);
    } else {
      return std::bit_cast<std::array<std::uint64_t, 4>>(std::array{state.own, state.other});
    }
  }
  Score banked(const State& state) const { return state.own_store - state.other_store; }

  /// At best, one side gets all the stones in the pits.
  Bounds score_range(const State& state) const {
    return {banked(state) - in_play(state), banked(state) + in_play(state)};
  }

  Verdict<Move> expand(const State& state, Score target, Successors& children) const {
    struct Probe {
      const std::int8_t* value;
      Score lead;
      int sign;
      Move pit;
    };
    FixedList<Probe, max_pits> probes;
    Verdict<Move> verdict;
    const int stones = in_play(state);
    for (int index = this->pits() - 1; index >= 0; --index) {
      if (state.own[index] == 0) continue;
      const auto pit = static_cast<Move>(index);
      const auto sown = this->sow(state.own, state.other, pit);
      const Score lead = banked(state) + sown.banked;
      const int left = stones - sown.banked;
      Bounds known{lead - left, lead + left};
      if (sown.own.empty()) known.upper = known.lower;
      if (sown.other.empty()) known.lower = known.upper;
      if (known.lower >= target) return {known.lower, pit};
      if (known.upper < target) {
        verdict.score = std::max(verdict.score, known.upper);
        continue;
      }
      const State next = this->after(state, sown);
      if (left <= solved_stones_) {
        const std::int8_t* value = table_->find(next.own, next.other);
        __builtin_prefetch(value);
        probes.push_back({value, lead, sown.moves_again ? 1 : -1, pit});
      } else {
        children.push_back({next, pit, {sown.moves_again}, 0});
      }
    }
    for (const Probe& probe : probes) {
      const Score score = probe.lead + probe.sign * *probe.value;
      if (score > verdict.score) verdict = {score, probe.pit};
    }
    return verdict;
  }

  void order(const State&, Score target, Successors& children) const {
    constexpr float doubt_weight = 1.2F;
    for (auto& child : children) {
      const Score asked = (child.step.same_side ? target : 1 - target) - banked(child.state);
      const Forecast next = appraise(child.state).forecast(asked, solved_stones_);
      const float cost = (child.step.same_side ? next : next.reversed()).cost(doubt_weight);
      child.priority = static_cast<int>(-256 * std::min(cost, 1000.0F));
    }
  }

  Score evaluate(const State& state) const {
    return evaluation_scale * banked(state) +
           static_cast<Score>(evaluation_scale * appraise(state).value());
  }
  int odds_unit(const State& state) const { return evaluation_scale * (in_play(state) + 6) / 40; }
  Score first_target(const State& state) const { return evaluate(state) / evaluation_scale; }

  /// Keeps the time spent on the endgame table in step with the time spent searching.
  void prepare(const State& root, const Effort& effort) {
    nodes_in_all_ += effort.nodes - std::min(effort.nodes, nodes_seen_);
    nodes_seen_ = effort.nodes;
    if (nodes_in_all_ == 0) return;
    if (!table_) table_ = std::make_shared<EndgameTable>(variant_, effort.memory);
    table_->grow(in_play(root), entries_per_node * nodes_in_all_, effort.stop, effort.threads);
    solved_stones_ = table_->stones();
  }

  std::unique_ptr<Savable> saved_tables(std::size_t memory) {
    if (!table_) table_ = std::make_shared<EndgameTable>(variant_, memory);
    return make_savable(std::bind_front(&EndgameTable::save, table_),
                        std::bind_front(&EndgameTable::load, table_));
  }

 private:
  /// That is how many cost as much as a node, or a little more.
  static constexpr std::uint64_t entries_per_node = 160;

  static int in_play(const State& state) { return (state.own + state.other).stones(); }

  Appraisal appraise(const State& state) const {
    return {*network_, variant_, state.own, state.other};
  }

  const Network* network_ = &trained_network();
  Variant variant_;
  const Numbering* numbering_;
  std::shared_ptr<EndgameTable> table_;
  int solved_stones_ = -1;
  std::uint64_t nodes_in_all_ = 0;  ///< over all positions, since a batch shares the table
  std::uint64_t nodes_seen_ = 0;
};

}  // namespace gamesolve::kalah
