#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <utility>

#include "gamesolve/search/hinted.hpp"
#include "gamesolve/tablebase/sweeper.hpp"
#include "gamesolve/tablebase/tablebase_set.hpp"

namespace gamesolve::detail {

/// Joins a game's endgame hints to the code that all games share. `rules` must outlive it.
template <class R>
class TypedTablebaseRules final : public TablebaseRules {
 public:
  using Hints = EndgameHintsOf<R>;
  static_assert(scoring_of<R> == Scoring::outcome, "endgame tables need Scoring::outcome");

  /// The DTZ table of a class has its number plus this.
  static constexpr int dtz_offset = Hints::material_limit;

  explicit TypedTablebaseRules(const R& rules) : rules_(rules), hints_(rules.endgames()) {}

  const Hints& hints() const { return hints_; }

  std::string name() const override { return hints_.name(); }
  int version() const override { return Hints::version; }
  int usual_pieces() const override { return Hints::usual_pieces; }
  int material_limit() const override { return (HasDtz<R> ? 2 : 1) * dtz_offset; }
  std::vector<Material> materials() const override { return hints_.materials(); }
  std::vector<Material> exits(Material material) const override {
    std::vector<Material> all = hints_.exits(material % dtz_offset);
    // A zeroing move may keep the material, as a pawn's does.
    if (material >= dtz_offset) all.push_back(hints_.twin(material - dtz_offset));
    return all;
  }
  MaterialClass describe(Material material) const override {
    const Material own = material % dtz_offset;
    return {material, hints_.twin(own) + material - own, hints_.pieces(own), hints_.size(own),
            name() + '-' + hints_.material_name(own) + (material == own ? "" : "dtz")};
  }
  std::unique_ptr<Sweeper> sweeper(Material material) const override {
    return std::make_unique<TypedSweeper<R>>(rules_, hints_, material % dtz_offset,
                                             material >= dtz_offset);
  }

 private:
  const R& rules_;
  Hints hints_;
};

/// A game's tablebases as a search sees them. Scores take no account of a turn counter.
template <class R>
class TablebaseProber {
 public:
  using State = typename R::State;

  /// Without a store, tables are built in memory and not kept.
  TablebaseProber(const R& rules, std::shared_ptr<TableStore> store,
                  std::shared_ptr<TablebaseMemory> memory = nullptr)
      : rules_(rules),
        tables_(rules_, std::move(store), hinted::memory_share<R>, std::move(memory)) {}

  /// Builds whatever has become worth building. No probe may run meanwhile.
  void prepare(const State& root, const Effort& effort, Monitor& monitor, bool wants_dtz = false) {
    const std::optional<Material> material = rules_.hints().material(root);
    if (!material) return tables_.build_wanted(std::nullopt, effort, monitor);
    // Probing shows any damage there.
    const bool decided = probe(root).value_or(0) != 0;
    const int offset = HasDtz<R> && wants_dtz && decided ? dtz_offset : 0;
    tables_.build_wanted({{*material + offset, rules_.hints().twin(*material) + offset}}, effort,
                         monitor);
  }

  /// The exact score of an unfinished state, if a table has it. Safe on several threads.
  std::optional<Score> probe(const State& state) const { return look_up(state, 0); }
  std::optional<Score> probe_dtz(const State& state) const { return look_up(state, dtz_offset); }

  /// The longest win in the tables that a zeroing move can lead to, from a state in a DTZ table.
  int longest_after_zeroing(const State& state) const {
    const Material material = *rules_.hints().material(state);
    std::atomic<int>& longest = longest_after_zeroing_[material];
    if (longest == 0) {
      int plies = 1;
      for (const Material exit : exits_of(rules_, pair_of(rules_, material + dtz_offset))) {
        const Tablebase* table = tables_.find(exit);
        plies = std::max(plies, table != nullptr ? table->longest() : R::draw_rules.claim_clock);
      }
      longest = plies;
    }
    return longest;
  }

 private:
  static constexpr int dtz_offset = TypedTablebaseRules<R>::dtz_offset;

  std::optional<Score> look_up(const State& state, int offset) const {
    const std::optional<Material> material = rules_.hints().material(state);
    if (!material) return std::nullopt;
    const Tablebase* table = tables_.find(*material + offset);
    if (table == nullptr) return std::nullopt;
    const std::optional<Code> code = table->at(rules_.hints().index(*material, state));
    if (!code) return std::nullopt;
    return score_of_code(*code);
  }

  mutable std::array<std::atomic<int>, HasDtz<R> ? dtz_offset : 0> longest_after_zeroing_{};
  TypedTablebaseRules<R> rules_;
  TablebaseSet tables_;
};

}  // namespace gamesolve::detail
