#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "gamesolve/search/hinted.hpp"
#include "gamesolve/tablebase/sweeper.hpp"
#include "gamesolve/tablebase/tablebase_set.hpp"

namespace gamesolve::detail {

/// Joins a game's endgame hints to the code that all games share. `rules` must outlive it.
template <class R>
class TypedTableRules final : public TableRules {
 public:
  using Hints = EndgameHintsOf<R>;
  static_assert(scoring_of<R> == Scoring::outcome, "endgame tables need Scoring::outcome");

  explicit TypedTableRules(const R& rules) : rules_(rules), hints_(rules.endgames()) {}

  const Hints& hints() const { return hints_; }

  std::string name() const override { return hints_.name(); }
  int version() const override { return Hints::version; }
  int usual_pieces() const override { return Hints::usual_pieces; }
  int material_limit() const override { return Hints::material_limit; }
  std::vector<Material> materials() const override { return hints_.materials(); }
  std::vector<Material> exits(Material material) const override { return hints_.exits(material); }
  MaterialClass describe(Material material) const override {
    return {material, hints_.twin(material), hints_.pieces(material), hints_.size(material),
            name() + '-' + hints_.material_name(material)};
  }
  std::unique_ptr<Sweeper> sweeper(Material material) const override {
    return std::make_unique<TypedSweeper<R>>(rules_, hints_, material);
  }

 private:
  const R& rules_;
  Hints hints_;
};

/// A game's endgame tables as a search sees them. Scores take no account of a turn counter.
template <class R>
class Endgames {
 public:
  using State = typename R::State;

  /// Without a store, tables are built in memory and not kept.
  Endgames(const R& rules, std::shared_ptr<TableStore> store)
      : rules_(rules), tables_(rules_, std::move(store), hinted::memory_share<R>) {}

  /// Builds whatever has become worth building. No probe may run meanwhile.
  void prepare(const State& root, const Effort& effort, Watch& watch) {
    const std::optional<Material> material = rules_.hints().material(root);
    if (!material) return tables_.build_wanted(std::nullopt, effort, watch);
    probe(root);  // shows any damage there
    tables_.build_wanted({{*material, rules_.hints().twin(*material)}}, effort, watch);
  }

  /// The exact score of an unfinished state, if a table has it. Safe on several threads.
  std::optional<Score> probe(const State& state) const {
    const std::optional<Material> material = rules_.hints().material(state);
    if (!material) return std::nullopt;
    const EndgameTable* table = tables_.find(*material);
    if (table == nullptr) return std::nullopt;
    const std::optional<Code> code = table->at(rules_.hints().index(*material, state));
    if (!code) return std::nullopt;
    return score_of_code(*code);
  }

 private:
  TypedTableRules<R> rules_;
  TableSet tables_;
};

}  // namespace gamesolve::detail
