#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/search/hint_check.hpp"
#include "gamesolve/search/typed_hints.hpp"
#include "gamesolve/tablebase/prober.hpp"

namespace gamesolve::detail {

template <class R>
class Engine;
template <class R>
class DrawRulesEngine;

template <class R>
Options options_of(const R& rules) {
  if constexpr (requires { rules.options(); }) {
    return rules.options();
  } else {
    return {};
  }
}

template <class R>
struct TypedVariant : Variant {
  TypedVariant(const std::shared_ptr<const GameInfo>& game, R made)
      : Variant(game, options_of(made), scoring_of<R>), rules(std::move(made)) {
    can_cycle = Cyclic<R>;
    if constexpr (HasDrawRules<R>) draw_rules = R::draw_rules;
  }

  R rules;
};

template <class R>
std::vector<std::string> move_names(const R& rules, const typename R::State& state) {
  std::vector<std::string> names;
  for (const auto& move : rules.legal_moves(state)) names.push_back(rules.move_name(state, move));
  return names;
}

/// The legal move that a text names, in an unfinished game.
template <class R>
Result<typename R::Move> find_move(const R& rules, const typename R::State& state,
                                   std::string_view text) {
  if constexpr (HasParseMove<R>) {
    return rules.parse_move(state, text);
  } else {
    // Letter case decides only between names that differ in nothing else.
    std::optional<typename R::Move> alike;
    int likenesses = 0;
    for (const auto& move : rules.legal_moves(state)) {
      const std::string name = rules.move_name(state, move);
      if (name == text) return move;
      if (differs_only_in_case(name, text) && ++likenesses == 1) alike = move;
    }
    if (likenesses == 1) return *alike;
    return no_such_move(text, move_names(rules, state));
  }
}

template <class R>
Result<typename R::State> read_state(const R& rules, const Setup& setup,
                                     [[maybe_unused]] std::vector<Error>& warnings) {
  if (setup.rows.empty()) return rules.start();
  if constexpr (requires { rules.read(setup, warnings); }) {
    return rules.read(setup, warnings);
  } else {
    return rules.read(setup);
  }
}

template <class R>
class TypedState final : public AnyState {
 public:
  using State = typename R::State;
  using Rules = std::shared_ptr<const TypedVariant<R>>;

  TypedState(Rules variant, const State& state) : variant_(std::move(variant)), state_(state) {}

  const State& value() const { return state_; }
  Pointer with(const State& state) const { return std::make_shared<TypedState>(variant_, state); }

  const Variant& variant() const override { return *variant_; }
  std::vector<std::string_view> hints() const override { return checked_hints<R>(); }
  Pointer start() const override { return with(rules().start()); }
  Player turn() const override { return rules().turn(state_); }
  std::optional<Score> final_value() const override { return final_score(rules(), state_); }
  Setup setup() const override { return rules().write(state_); }
  std::string key() const override { return bytes_of(rules().key(state_)); }
  std::vector<std::string> legal_moves() const override { return move_names(rules(), state_); }
  int move_count() const override { return rules().legal_moves(state_).size(); }
  Next successor(int index) const override { return next(rules().legal_moves(state_)[index]); }

  std::string bytes() const override {
    State state = state_;
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&state);
#endif
    return bytes_of(state);
  }

  Result<Pointer> read(const Setup& setup) const override {
    std::vector<Error> warnings;
    const Result<State> state = read_state(rules(), setup, warnings);
    if (!state) return state.error();
    return with(*state);
  }

  std::unique_ptr<AnyHints> make_hints() const override {
    return std::make_unique<TypedHints<R>>(rules(), state_);
  }

  bool is_dead() const override {
    if constexpr (HasDrawRules<R>) return rules().is_dead(state_);
    return false;
  }

  Picture picture() const override {
    if constexpr (HasPicture<R>) {
      return rules().picture(state_);
    } else {
      return picture_of(setup(), *variant_->info);
    }
  }

  std::optional<std::vector<std::string>> moves_reaching() const override {
    std::vector<std::string> names;
    State state = rules().start();
    if constexpr (HasMovesReaching<R>) {
      const auto moves = rules().moves_reaching(state_);
      if (!moves) return std::nullopt;
      for (const auto& move : *moves) {
        names.push_back(rules().move_name(state, move));
        state = rules().play(state, move);
      }
    }
    if (rules().key(state) != rules().key(state_)) return std::nullopt;
    return names;
  }

  int plies_to_end([[maybe_unused]] Score score) const override {
    if constexpr (scoring_of<R> == Scoring::speed) {
      return rules().plies_to_end(state_, score);
    } else {
      return 0;
    }
  }

  std::optional<std::uint64_t> perft(int plies, const std::function<bool()>& stop) const override {
    Tally tally{stop};
    count(state_, plies, tally);
    return tally.stopped ? std::nullopt : std::optional(tally.sequences);
  }

  std::unique_ptr<AnyEngine> make_engine(const SolverOptions& options) const override {
    return std::make_unique<std::conditional_t<HasDrawRules<R>, DrawRulesEngine<R>, Engine<R>>>(
        rules(), options);
  }

  std::unique_ptr<ThreatSpace> make_threat_space(
      [[maybe_unused]] std::size_t memory) const override {
    if constexpr (HasThreatSpace<R>) return rules().threat_space(memory);
    return nullptr;
  }

  std::unique_ptr<ZoneRules> make_zone_rules() const override {
    if constexpr (HasZoneRules<R>) return rules().zone_rules(state_);
    return nullptr;
  }

  std::shared_ptr<const TablebaseRules> tablebase_rules() const override {
    if constexpr (HasEndgames<R>) return std::make_shared<TypedTablebaseRules<R>>(rules());
    return nullptr;
  }

  std::optional<Material> material() const override {
    if constexpr (HasEndgames<R>) return rules().endgames().material(state_);
    return std::nullopt;
  }

  std::vector<Next> successors() const override {
    std::vector<Next> all;
    for (const auto& move : rules().legal_moves(state_)) all.push_back(next(move));
    return all;
  }

  Result<Next> play(std::string_view text) const override {
    const auto move = find_move(rules(), state_, text);
    if (!move) return move.error();
    return next(*move);
  }

  std::optional<std::vector<Cell>> move_cells(std::string_view text) const override {
    [[maybe_unused]] const auto move = find_move(rules(), state_, text);
    if constexpr (HasMoveCells<R>) {
      if (move) return rules().move_cells(state_, *move);
    }
    return std::nullopt;
  }

 private:
  struct Tally {
    const std::function<bool()>& stop;
    std::uint64_t sequences = 0;
    std::uint64_t visits = 0;
    bool stopped = false;
  };

  const R& rules() const { return variant_->rules; }
  Next next(const typename R::Move& move) const {
    Next made{rules().move_name(state_, move), with(rules().play(state_, move))};
    if constexpr (HasDrawRules<R>) made.zeroing = rules().is_zeroing(state_, move);
    return made;
  }

  void count(const State& state, int plies, Tally& tally) const {
    if (plies == 0) ++tally.sequences;
    if (plies == 0 || tally.stopped || rules().result(state)) return;
    if (++tally.visits % 4096 == 0 && tally.stop) tally.stopped = tally.stop();
    const auto moves = rules().legal_moves(state);
    if (plies == 1) {
      tally.sequences += moves.size();
      return;
    }
    for (const auto& move : moves) count(rules().play(state, move), plies - 1, tally);
  }

  Rules variant_;
  State state_;
};

}  // namespace gamesolve::detail
