#include "gamesolve/games/mnk/tactics.hpp"

#include <doctest/doctest.h>

#include <map>

#include "gamesolve/core/random.hpp"

using namespace gamesolve;
using namespace gamesolve::mnk;

namespace {

/// Holds every claim of Tactics, at every target, to plain minimax. With two words it plays the
/// game of threats as on a large board.
template <int Words>
class Audit {
 public:
  using State = RoleState<Words>;

  Audit(Size size, int k) : rules_(size, k), lines_(size, k) {}

  /// Random moves that make no four, so that the game is not decided at once.
  std::optional<State> quiet_position(int empties, Random& random) const {
    State state;
    while (rules_.empty_cells(state).size() > empties) {
      auto moves = rules_.legal_moves(state);
      random.shuffle(moves);
      const auto* quiet = std::ranges::find_if(moves, [&](int cell) {
        return lines_.reach(cell, state.own.with(cell), state.other).wins.empty();
      });
      if (quiet == moves.end()) return std::nullopt;
      state = {rules_.play(state, *quiet)};
    }
    return state;
  }

  /// The position, and so many plies of all that follow it.
  void check(const State& state, int plies) {
    if (rules_.result(state)) return;
    const int empties = rules_.empty_cells(state).size();
    check_target(state, 0);
    check_target(state, 1);
    for (int length = 1; length <= empties; ++length) {
      check_target(state, length % 2 == 1 ? win_in(length) : loss_in(length) + 1);
    }
    if (plies == 0) return;
    for (const auto move : rules_.legal_moves(state)) check({rules_.play(state, move)}, plies - 1);
  }

 private:
  Score value(const State& state) {
    if (const auto over = detail::final_score(rules_, state)) return *over;
    const auto [known, added] = values_.try_emplace(rules_.key(state), -max_score);
    if (!added) return known->second;
    for (const auto move : rules_.legal_moves(state)) {
      if (known->second < win_in(1)) known->second = std::max(known->second, value(state, move));
    }
    return known->second;
  }
  Score value(const State& state, std::int16_t move) {
    return Step{.plies = 1}.back(value({rules_.play(state, move)}));
  }

  void check_target(State state, Score target) {
    for (const Role role : {Role::player, target > 0 ? Role::threatener : Role::threatened}) {
      state.role = role;
      RoleChildren<Words> children;
      auto best = Tactics(lines_, state, rules_.empty_cells(state)).expand(target, children);
      if (best.score < target) {
        for (const auto& child : children) {
          REQUIRE(!rules_.result(rules_.play(state, child.move)));
          if (role == Role::player && child.state.role != role) continue;
          if (const Score score = value(state, child.move); score > best.score) {
            best = {score, child.move};
          }
        }
      }
      // Under the handicap, only a win for the attacker is a claim.
      const bool reached = best.score >= target;
      if (role != Role::player && reached != (target > 0)) continue;
      REQUIRE((reached ? best.score <= value(state, best.move) : best.score >= value(state)));
    }
  }

  Rules<Words> rules_;
  Lines<Words> lines_;
  std::map<std::array<std::uint64_t, 2 * Words>, Score> values_;
};

template <int Words>
void audit(Size size, int k, int empties, int positions) {
  Random random(size.cells() + k);
  while (positions > 0) {
    Audit<Words> auditor(size, k);
    const auto state = auditor.quiet_position(empties, random);
    if (!state) continue;
    auditor.check(*state, 2);
    --positions;
  }
}

using Cells = CellSet<1>;

LineList<1> list_of(std::initializer_list<std::uint64_t> masks) {
  LineList<1> lines;
  for (const std::uint64_t mask : masks) lines.push_back(Cells{{mask}});
  return lines;
}

}  // namespace

TEST_CASE("every pruning rule agrees with minimax at every target") {
  audit<1>({4, 3}, 3, 10, 6);
  audit<1>({4, 4}, 4, 10, 4);
  audit<1>({5, 4}, 4, 11, 8);
  audit<2>({5, 4}, 4, 11, 8);
  audit<2>({5, 5}, 4, 11, 8);
  audit<2>({6, 5}, 5, 11, 4);
}

TEST_CASE("a chain of fours that needs every empty cell is no threat") {
  const auto read = [](std::string_view board, char side) {
    Cells stones;
    for (int cell = 0; cell < 20; ++cell) stones |= board[cell] == side ? Cells::of(cell) : Cells{};
    return stones;
  };
  constexpr std::string_view board = "OXOX......O.X.O..X.X";
  Audit<1>({5, 4}, 4).check({{read(board, 'O'), read(board, 'X')}}, 0);
}

TEST_CASE("a pairing needs two cells for each line, but lines may share a pair") {
  CHECK(Pairing(list_of({0b0111, 0b1110})).unpaired() == 0);
  CHECK(Pairing(list_of({0b011, 0b110})).unpaired() == 1);
  CHECK(Pairing(list_of({0b011, 0b110})).unpaired(Cells::of(0)) == 0);
  CHECK(Pairing(list_of({0b1})).unpaired() == 1);
}

TEST_CASE("no move that is left out as a defence stops the chain of fours") {
  constexpr Size size{9, 9};
  const Rules<2> rules(size, 5);
  const Lines<2> lines(size, 5);
  Random random(3);
  int chains = 0;
  for (int round = 0; round < 10000; ++round) {
    RoleState<2> state;
    for (int stone = 0; stone < 22; ++stone) {
      const auto moves = rules.legal_moves(state);
      state = {rules.play(state, moves[random.below(moves.size())])};
    }
    const auto fours = [&](const auto& own, const auto& foe, int need) {
      return lines.cells_of(lines.prospects(own, foe).within(need)) - own;
    };
    if (lines.count(lines.prospects(state.own, state.other).within(1)) > 0) continue;
    if (lines.count(lines.prospects(state.other, state.own).within(1)) > 0) continue;
    const auto chain = [&](const auto& defender) {
      return FourChain(lines).find(state.other, defender, fours(state.other, defender, 2), 4);
    };
    const auto win = chain(state.own);
    if (!win || win->moves < 3) continue;
    RoleChildren<2> children;
    const Tactics tactics(lines, state, rules.empty_cells(state));
    if (tactics.expand(loss_in(8) + 1, children).score > loss_in(8)) continue;
    ++chains;
    auto left_out = rules.empty_cells(state);
    for (const auto& child : children) left_out = left_out.without(child.move);
    for (const int cell : left_out) {
      REQUIRE(fours(state.own.with(cell), state.other, 1).empty());
      REQUIRE(chain(state.own.with(cell)));
    }
  }
  CHECK(chains > 100);
}
