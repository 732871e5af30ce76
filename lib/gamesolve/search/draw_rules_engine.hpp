#pragma once

#include <map>
#include <memory>
#include <string>

#include "gamesolve/core/bytes.hpp"
#include "gamesolve/core/history.hpp"
#include "gamesolve/search/clocked.hpp"
#include "gamesolve/search/engine.hpp"

namespace gamesolve::detail {

/// The engine for a game with draw rules. It searches the relaxed game, and only where a claim
/// could come before the win that it finds, the game with the clock in its state.
template <class R>
class DrawRulesEngine final : public Engine<R>, RelaxedGame<R> {
  using Relaxed = Engine<R>;
  using Board = StateOf<R>;
  using State = typename Clocked<R>::State;

 public:
  DrawRulesEngine(const R& rules, const SolverOptions& options)
      : Relaxed(rules, options), rules_(this->rules(), *this), options_(options) {
    options_.memory = Relaxed::clocked_memory(options.memory);
  }

  void begin(const Position& root, Monitor& monitor) override {
    Relaxed::begin(root, monitor);
    if (clocked_) clocked_->begin_search(State{Relaxed::typed(root), nullptr, 0}, monitor);
  }

  void prepare(const Position& root, Monitor& monitor) override {
    Relaxed::prepare_for(Relaxed::typed(root), monitor, is_touched(root));
    if (clocked_ && is_touched(root)) clocked_->prepare_for(state_of(root), monitor);
  }

  std::optional<Answer> test(const Position& position, Score target, Method method,
                             std::uint64_t budget, Monitor& monitor) override {
    if (!position.has_draw_rules()) return Relaxed::test(position, target, method, budget, monitor);
    if (target <= 0 && position.claimable_draw()) return Answer{0, holding_move(position)};
    const std::uint64_t end = monitor.nodes + budget;
    const auto ask_relaxed = [&](Score asked, std::uint64_t nodes) -> std::optional<Answer> {
      const auto answer = Relaxed::test(position, asked, method, nodes, monitor);
      if (!answer) return std::nullopt;
      const Bounds carried =
          under_draw_rules(position, answer->bound >= asked ? Bounds{answer->bound}
                                                            : Bounds{.upper = answer->bound});
      if (!carried.decide(target)) return std::nullopt;
      return Answer{carried.answer(target), answer->move};
    };
    const auto needs_clock = [&] {
      const Bounds relaxed = Relaxed::probe(position).value;
      return relaxed.decide(target) && !under_draw_rules(position, relaxed).decide(target);
    };

    const int room = position.plies_before_claim();
    if (!needs_clock()) {
      const bool shares = is_near_claim(position) && plies_of(target) > room;
      if (auto answer = ask_relaxed(target, shares ? budget - budget / 4 : budget)) return answer;
      if (!shares && !needs_clock()) return std::nullopt;
    } else if (room > 1 && !Relaxed::probe(position).value.exact()) {
      // A quicker relaxed win may yet come before any claim.
      if (auto answer = ask_relaxed(target > 0 ? win_in(room) : loss_in(room) + 1, budget / 2))
        return answer;
    }
    if (monitor.expired() || monitor.nodes >= end) return std::nullopt;
    auto answer =
        clocked().test_state(state_of(position), target, method, end - monitor.nodes, monitor);
    if (answer) answer->bound = with_claim(position, Bounds::exactly(answer->bound)).lower;
    return answer;
  }

  ProbeResult probe(const Position& position) const override {
    ProbeResult known = Relaxed::probe(position);
    const Bounds carried = under_draw_rules(position, known.value);
    if (!position.has_draw_rules() || (carried == known.value && !is_near_claim(position)))
      return known;
    const State state = state_of(position);
    known.value = rules_.known_bounds(state);
    if (clocked_) known.value = known.value & clocked_->probe_state(state).value;
    known.value = with_claim(position, known.value);
    return known;
  }

  [[gnu::cold]] Savables savables(const Position& root) override {
    Savables parts = Relaxed::savables(root);
    for (auto& [name, part] : clocked().savables(root)) parts["clocked " + name] = std::move(part);
    // The clocked keys hold these numbers.
    const auto save = [this](const Savable::Put& put, std::size_t /*allowance*/) {
      for (const auto& [keys, repeated] : repeated_)
        put(ByteWriter().text(keys).number(repeated.number).bytes());
    };
    parts["clocked repetitions"] = make_savable(save, [this](Savable::Piece piece) {
      ByteReader bytes(piece);
      auto& repeated = repeated_[bytes.text()];
      repeated.number = bytes.number<std::uint64_t>();
      return bytes.is_done();
    });
    return parts;
  }

 private:
  Engine<Clocked<R>>& clocked() {
    if (!clocked_) clocked_ = std::make_unique<Engine<Clocked<R>>>(rules_, options_);
    return *clocked_;
  }

  static bool is_near_claim(const Position& position) {
    return position.plies_before_claim() <= near_claim;
  }

  /// Whether the relaxed game has a win that the draw rules may spoil.
  bool is_touched(const Position& position) const {
    const Bounds relaxed = Relaxed::probe(position).value;
    return is_near_claim(position) || under_draw_rules(position, relaxed) != relaxed;
  }

  Bounds relaxed_bounds(const Board& board) const override {
    return this->probe_state(board).value;
  }
  std::optional<Score> distance_to_zeroing([[maybe_unused]] const Board& board) const override {
    if constexpr (HasDtz<R>) return this->known().tablebases.probe_dtz(board);
    return std::nullopt;
  }
  int longest_after_zeroing([[maybe_unused]] const Board& board) const override {
    if constexpr (HasDtz<R>) return this->known().tablebases.longest_after_zeroing(board);
    return Clocked<R>::claim_clock;
  }

  /// A root must move, so a clock beyond the claim acts like one a ply short of it.
  State state_of(const Position& position) const {
    const History& history = *position.history();
    State state{Relaxed::typed(position), nullptr,
                std::min(history.clock, Clocked<R>::claim_clock - 1)};
    if (!history.has_repeated) return state;
    const std::vector<const AnyState*> boards = history.repeated();
    std::string keys;
    for (const AnyState* board : boards) keys += board->key();
    const auto [known, is_new] = repeated_.try_emplace(std::move(keys));
    typename Clocked<R>::Repeated& repeated = known->second;
    if (is_new) repeated.number = repeated_.size();
    if (repeated.boards.empty()) {
      for (const AnyState* board : boards) repeated.boards.push_back(Relaxed::typed(*board));
    }
    rules_.measure(repeated);
    state.repeated = &repeated;
    return state;
  }

  /// A move that keeps the tie without the claim at hand, or else none.
  std::string holding_move(const Position& position) const {
    for (const Successor& next : position.as_root().successors()) {
      const std::optional<Ending> ending = next.position.ending();
      const Bounds later = ending ? Bounds::exactly(ending->value) : probe(next.position).value;
      if (next.step.back(later).lower >= 0) return next.move;
    }
    return {};
  }

  Clocked<R> rules_;
  SolverOptions options_;
  std::unique_ptr<Engine<Clocked<R>>> clocked_;
  /// By their keys. Their numbers stand in the table, so none is ever dropped.
  mutable std::map<std::string, typename Clocked<R>::Repeated> repeated_;
};

}  // namespace gamesolve::detail
