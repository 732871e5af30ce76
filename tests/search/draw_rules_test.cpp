#include <doctest/doctest.h>

#include "gamesolve/analysis/job_rounds.hpp"
#include "gamesolve/analysis/proof/checker.hpp"
#include "gamesolve/analysis/proof/prover.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/search/make_game.hpp"

using namespace gamesolve;

namespace {

/// A graph in layers, drawn from a seed. Play cycles within a layer, and a zeroing move leaves it.
struct Layers {
  struct State {
    int layer;
    int node;  ///< even on the first side's turn
  };
  using Move = int;
  static constexpr bool can_cycle = true;
  static constexpr bool uses_proof_numbers = true;
  static constexpr DrawRules draw_rules{7, 12, 3, 5};
  static constexpr int width = 12;

  int seed = 0;

  static Result<Layers> create(const Setup& setup) {
    return Layers{*setup.number("seed", 0, 0, 1 << 20)};
  }
  Options options() const { return {{"seed", {std::to_string(seed)}}}; }
  int drawn(State state, int topic, int limit) const {
    return static_cast<int>(scramble(scramble(seed * 64 + topic) + key(state)) % limit);
  }

  static State start() { return {0, 0}; }
  static Player turn(State state) { return static_cast<Player>(state.node % 2); }
  std::optional<Score> result(State state) const {
    if (state.layer < 2 && (key(state) == 0 || drawn(state, 0, 9) != 0)) return std::nullopt;
    return drawn(state, 1, 6) == 0 ? 0 : -1;
  }
  FixedList<Move, 3> legal_moves(State state) const {
    FixedList<Move, 3> moves;
    for (int move = 0; move <= drawn(state, 2, 5) / 2; ++move) moves.push_back(move);
    return moves;
  }
  bool is_zeroing(State state, Move move) const { return drawn(state, 8 + move, 8) == 0; }
  static bool is_dead(State /*state*/) { return false; }
  State play(State state, Move move) const {
    return {state.layer + int{is_zeroing(state, move)},
            2 * drawn(state, 4 + move, width / 2) + 1 - state.node % 2};
  }
  static std::uint64_t key(State state) { return state.layer * width + state.node; }
  static std::string move_name(State /*state*/, Move move) {
    return {static_cast<char>('a' + move)};
  }
  static Result<State> read(const Setup& setup) {
    const int number = std::stoi(setup.rows[0][0].text);
    return State{number / width, number % width};
  }
  static Setup write(State state) { return {.rows = {{{std::to_string(key(state))}}}}; }
};

/// The laws as they are written, over the whole history and with no table.
struct Arbiter {
  Layers rules;
  std::vector<Layers::State> past = {Layers::start()};
  int clock = 0;

  bool may_claim() const {
    const auto is_same = [&](auto state) { return Layers::key(state) == Layers::key(past.back()); };
    return clock >= Layers::draw_rules.claim_clock || std::ranges::count_if(past, is_same) >= 3;
  }
  Arbiter after(int move) const {
    Arbiter next = *this;
    next.past.push_back(rules.play(past.back(), move));
    next.clock = rules.is_zeroing(past.back(), move) ? 0 : clock + 1;
    return next;
  }
  Score value_of(int move) const {
    const Arbiter next = after(move);
    const Step step{false, 1};
    if (const auto over = rules.result(next.past.back())) return step.back(*over * win_in(0));
    return next.may_claim() ? 0 : step.back(next.value());
  }
  Score value() const {
    Score best = may_claim() ? 0 : -max_score;
    for (const int move : rules.legal_moves(past.back())) best = std::max(best, value_of(move));
    return best;
  }
};

struct Case {
  Arbiter arbiter;
  Position position;
};

/// Every unfinished position of some random games.
std::vector<Case> random_cases(int games) {
  static const Game game = make_game<Layers>({.name = "layers", .options = {{"seed"}}});
  std::vector<Case> cases;
  for (int seed = 0; seed < games; ++seed) {
    Random random(seed);
    Case now{{Layers{seed}}, *game.start(Layers{seed}.options())};
    while (!now.position.ending()) {
      // No win is longer, and a tie takes far less to prove than under the default counter.
      cases.push_back({now.arbiter, now.position.with_plies_left(2 * Layers::width)});
      const int move = random.below(static_cast<int>(now.position.legal_moves().size()));
      now = {now.arbiter.after(move), *now.position.after(Layers::move_name({}, move))};
    }
  }
  return cases;
}

Solver small_solver() {
  return Solver({.memory = 1 << 20, .threads = 1});
}

}  // namespace

TEST_CASE("values under the draw rules are those of the written laws") {
  Solver solver = small_solver();
  std::map<std::optional<DrawRule>, int> changed;
  for (const auto& [arbiter, position] : random_cases(250)) {
    CAPTURE(arbiter.rules.seed);
    CAPTURE(arbiter.past.size());
    const Score value = arbiter.value();
    const Solution solution = *solver.solve(position, {.all = true});
    REQUIRE(solution.value == Bounds::exactly(value));
    for (int move = 0; move < std::ssize(solution.moves); ++move) {
      CHECK(solution.moves[move].value == Bounds::exactly(arbiter.value_of(move)));
    }
    if (solution.best_move) {
      CHECK(arbiter.value_of((*solution.best_move)[0] - 'a') == value);
    } else {
      CHECK(arbiter.may_claim());
    }
    CHECK(small_solver().solve(position, {.weak = true})->outcome == outcome_of(value));
    CHECK(Record::leading_to(position).positions().back() == position);
    if (solver.solve(position.without_draw_rules())->value != solution.value)
      ++changed[solution.draw_rule];
  }
  CHECK(changed[DrawRule::fifty_moves] > 10);
  CHECK(changed[DrawRule::repetition] > 2);
}

TEST_CASE("proofs keep to the draw rules, and one that ignores them has a hole") {
  Solver solver = small_solver();
  int refused = 0;
  for (const auto& [arbiter, position] : random_cases(250)) {
    CAPTURE(arbiter.rules.seed);
    CAPTURE(arbiter.past.size());
    const Outcome outcome = outcome_of(arbiter.value());
    const auto attempt = detail::prove(solver, position, outcome);
    REQUIRE(attempt->proof);
    const auto hole = detail::check_proof(*attempt->proof);
    CHECK_MESSAGE(!hole, hole.value_or(detail::Hole{}).reason);

    const Position relaxed = position.without_draw_rules();
    const Outcome other = *solver.solve(relaxed)->outcome;
    if (other == outcome) continue;
    detail::Proof win = *detail::prove(solver, relaxed, other)->proof;
    win.start = position.as_root();
    CHECK(detail::check_proof(win));
    detail::Proof tie = *attempt->proof;
    tie.start = relaxed.as_root();
    CHECK(detail::check_proof(tie));
    ++refused;
  }
  CHECK(refused > 10);
}

TEST_CASE("jobs keep the clock and the history") {
  Solver solver = small_solver();
  for (const auto& [arbiter, position] : random_cases(60)) {
    CAPTURE(arbiter.rules.seed);
    detail::JobTree tree(position, {.depth = 2});
    for (auto jobs = *next_round(tree); !jobs.empty(); jobs = *next_round(tree)) {
      for (const detail::Job& job : jobs) {
        Position there = position;
        for (const std::string& move : job.moves) there = *there.after(move);
        REQUIRE(tree.add(job.moves, {solver.solve(there, {.window = job.window})->value}));
      }
    }
    CHECK(tree.solution().value == Bounds::exactly(arbiter.value()));
  }
}
