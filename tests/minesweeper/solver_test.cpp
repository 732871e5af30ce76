#include <doctest/doctest.h>

#include "gamesolve/minesweeper/analysis.hpp"
#include "gamesolve/minesweeper/counting/playout.hpp"
#include "gamesolve/minesweeper/strategy/strategy.hpp"
#include "minesweeper/boards.hpp"
#include "minesweeper/brute_force.hpp"

using namespace gamesolve;
using namespace gamesolve::minesweeper;
using namespace gamesolve::minesweeper::detail;
using namespace gamesolve::minesweeper::testing;

namespace {

doctest::Approx about(double value) {
  return doctest::Approx(value).epsilon(1e-10);
}

/// A small board with its mines and a few other cells covered, some of them flagged.
View random_view(Random& random, int most_covered) {
  const Size size{1 + random.below(7), 2 + random.below(4)};
  const int mines = 1 + random.below(std::min(size.cells() - 1, most_covered / 2));
  const Cell first = size.cell_at(random.below(size.cells()));
  const Grid<bool> hidden =
      *lay_mines(Deal{.size = size, .mines = mines, .seed = random.next()}, first);
  View view{Grid<Face>::generate(
                size, [&](Cell cell) { return static_cast<Face>(mines_round(hidden, cell)); }),
            mines};
  int covered = 0;
  const auto cover = [&](Cell cell) {
    covered += is_number(view.faces.at(cell));
    view.faces.set(cell, random.below(12) == 0 ? Face::flag : Face::covered);
  };
  for (int i = 0; i < size.cells(); ++i) {
    if (hidden.at(size.cell_at(i))) cover(size.cell_at(i));
  }
  for (int tries = 0; tries < 5; ++tries) {
    for (const Cell near : size.neighbours(size.cell_at(random.below(size.cells())))) {
      if (covered < most_covered) cover(near);
    }
  }
  return view;
}

void check_chances(const View& view, const Analysis& analysis, const BruteForce& truth) {
  const Size size = view.faces.size();
  CHECK(analysis.layouts == std::to_string(truth.layouts.size()));
  std::vector<Cell> safe;
  for (int i = 0; i < size.cells(); ++i) {
    const std::optional<double> chance = analysis.probabilities.at(size.cell_at(i));
    REQUIRE(chance.has_value() != is_number(view.faces.at(size.cell_at(i))));
    if (!chance) continue;
    CHECK(*chance == about(truth.chance(i)));
    CHECK((*chance == 1) == (truth.chance(i) == 1));
    if (truth.chance(i) == 0) safe.push_back(size.cell_at(i));
  }
  CHECK(analysis.safe == safe);
}

/// Plays random small games, and calls `use` wherever a guess is needed among a few cells.
template <class Use>
void for_each_guess(int games, int most_unknown, Use use) {
  Random random(3);
  for (int game = 0; game < games; ++game) {
    const Size size{3 + random.below(5), 2 + random.below(4)};
    const Deal deal{
        .size = size, .mines = 2 + random.below(size.cells() / 5), .seed = random.next()};
    const Grid<bool> hidden = *lay_mines(deal, {});
    const std::unique_ptr<Counter> counter = Counter::make(size, {});
    Playout playout(size, deal.mines);
    playout.restart(hidden);
    Field& field = playout.field();
    for (int cell = field.index_of({}); !playout.won(); cell = random.below(field.extent())) {
      if (!field.is_unknown(cell) || !playout.uncover(cell)) continue;
      playout.follow_counts(*counter);
      if (playout.won() || field.unknown_cells() > most_unknown) continue;
      const View view{Grid<Face>::generate(size,
                                           [&](Cell at) {
                                             const Field::Kind kind =
                                                 field[field.index_of(at)].kind;
                                             if (kind == Field::Kind::number)
                                               return static_cast<Face>(mines_round(hidden, at));
                                             return Face::covered;
                                           }),
                      deal.mines};
      CAPTURE(rows_of(view));
      BruteForce truth(view);
      use(field, *counter, truth);
    }
  }
}

}  // namespace

TEST_CASE("chances equal brute force, and so does the refusal of numbers that cannot be") {
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 2500; ++round) {
    View view = random_view(random, 14);
    const Size size = view.faces.size();
    if (round % 4 == 0)
      view.faces.set(size.cell_at(random.below(size.cells())), static_cast<Face>(random.below(4)));
    if (round % 7 == 0) view.mines += random.below(3) - 1;
    const bool trust_flags = round % 3 == 0;
    CAPTURE(rows_of(view));
    CAPTURE(view.mines);
    const BruteForce truth(view, trust_flags);
    const Result<Analysis> analysis =
        analyse(view, {.trust_flags = trust_flags, .search_layouts = 0});
    REQUIRE(bool(analysis) == !truth.layouts.empty());
    if (analysis) check_chances(view, *analysis, truth);
    refused += !analysis;
  }
  CHECK(refused > 300);
}

TEST_CASE("the chance of winning equals brute force, and the best move reaches it") {
  Random random(2);
  int not_safest = 0;
  for (int round = 0; round < 1200; ++round) {
    const View view = random_view(random, 9);
    CAPTURE(rows_of(view));
    CAPTURE(view.mines);
    BruteForce truth(view);
    const Analysis analysis = *analyse(view);
    REQUIRE(analysis.win_probability);
    CHECK(*analysis.win_probability * static_cast<double>(truth.layouts.size()) ==
          about(truth.wins()));
    if (!analysis.best_move) continue;
    const Size size = view.faces.size();
    const int best = size.index_of(*analysis.best_move);
    CHECK(truth.wins_after(best) == truth.wins());
    for (int i = 0; i < size.cells(); ++i) {
      not_safest +=
          !is_number(view.faces.at(size.cell_at(i))) && truth.chance(i) < truth.chance(best);
    }
  }
  CHECK(not_safest > 0);
}

TEST_CASE("a guess that is called unavoidable is a best move") {
  int seen = 0;
  for_each_guess(1000, 9, [&](Field& field, Counter& counter, BruteForce& truth) {
    const std::optional<int> cell = Strategy(counter, {}, {}).unavoidable_guess(field);
    if (!cell) return;
    CHECK(truth.wins_after(field.size().index_of(field.cell_at(*cell))) == truth.wins());
    ++seen;
  });
  CHECK(seen > 100);
}

TEST_CASE("the chances after a supposed number equal brute force") {
  for_each_guess(200, 14, [](Field& field, Counter& counter, const BruteForce& truth) {
    const auto index = [&](int cell) { return field.size().index_of(field.cell_at(cell)); };
    field.for_each_unknown([&](int cell) {
      CHECK(counter.chance(cell) == about(truth.chance(index(cell))));
      const std::array<double, 9> chances = counter.suppose_safe(cell);
      for (int mines = 0; mines <= 8; ++mines) {
        BruteForce rest = truth;
        std::erase_if(rest.layouts, [&](BruteForce::Bits layout) {
          return BruteForce::has(layout, index(cell)) ||
                 truth.number(layout, index(cell)) + field[cell].need != mines;
        });
        CHECK(chances[mines] * (1 - truth.chance(index(cell))) *
                  static_cast<double>(truth.layouts.size()) ==
              about(static_cast<double>(rest.layouts.size())));
        if (rest.layouts.empty()) continue;
        counter.suppose_count(mines);
        CHECK(counter.log_layouts() == about(std::log(rest.layouts.size())));
        field.for_each_unknown(
            [&](int other) { CHECK(counter.chance(other) == about(rest.chance(index(other)))); });
      }
      counter.retract();
    });
  });
}

TEST_CASE("mines laid to fit a position follow its chances") {
  const View view = view_of("?1???2? ??????? 1??????", 5);
  const Size size = view.faces.size();
  const BruteForce truth(view);
  constexpr int samples = 4000;
  std::vector<int> hits(size.cells());
  for (std::uint64_t seed = 0; seed < samples; ++seed) {
    const Grid<bool> mines = *lay_mines(view, seed);
    REQUIRE(State::start(mines, view.faces)->view() == view);
    for (int i = 0; i < size.cells(); ++i) hits[i] += mines.at(size.cell_at(i));
  }
  for (int i = 0; i < size.cells(); ++i) CHECK(std::abs(hits[i] - samples * truth.chance(i)) < 130);
}

TEST_CASE("a large board agrees with the small one that it surrounds") {
  Random random(4);
  for (int round = 0; round < 100; ++round) {
    const View small = random_view(random, 14);
    // Mines wall it in, and every number beside them grows to match.
    const Size size{40, 30};
    View large{Grid<Face>(size, Face::flag),
               small.mines + size.cells() - small.faces.size().cells()};
    for (int i = 0; i < small.faces.size().cells(); ++i) {
      const Cell cell = small.faces.size().cell_at(i);
      const int wall = size.neighbours(cell).size() - small.faces.size().neighbours(cell).size();
      const Face face = small.faces.at(cell);
      large.faces.set(
          cell, is_number(face) ? static_cast<Face>(static_cast<int>(face) + wall) : Face::covered);
    }
    const Analysis expected = *analyse(small, {.search_layouts = 200});
    const Analysis found = *analyse(large, {.trust_flags = true, .search_layouts = 200});
    CHECK(found.layouts == expected.layouts);
    CHECK(found.win_probability == expected.win_probability);
    for (int i = 0; i < small.faces.size().cells(); ++i) {
      const Cell cell = small.faces.size().cell_at(i);
      CHECK(found.probabilities.at(cell).value_or(2) ==
            about(expected.probabilities.at(cell).value_or(2)));
    }
  }
}

TEST_CASE("counts far beyond a double's range stay exact") {
  // Each 4 has eight cells of its own, so there are 70^400 layouts.
  const View view{Grid<Face>::generate({60, 60},
                                       [](Cell cell) {
                                         return cell.row.index % 3 == 1 &&
                                                        cell.column.index % 3 == 1
                                                    ? Face{4}
                                                    : Face::covered;
                                       }),
                  1600};
  const Analysis analysis = *analyse(view);
  CHECK(analysis.layouts.size() == 739);
  CHECK(analysis.layouts.ends_with('1' + std::string(400, '0')));
  CHECK(*analysis.probabilities.at({}) == about(0.5));
}

TEST_CASE("a lattice of numbers keeps many open at once, and a limit stops its count") {
  const auto lattice = [](Size size, int mines) {
    const Grid<bool> hidden = *lay_mines(Deal{.size = size, .mines = mines, .seed = 1}, {});
    return View{Grid<Face>::generate(size,
                                     [&](Cell cell) {
                                       const bool shown = cell.row.index % 2 == 1 &&
                                                          cell.column.index % 2 == 1 &&
                                                          !hidden.at(cell);
                                       return shown ? static_cast<Face>(mines_round(hidden, cell))
                                                    : Face::covered;
                                     }),
                mines};
  };
  const View view = lattice({15, 15}, 50);
  const Analysis analysis = *analyse(view);
  REQUIRE_FALSE(analysis.layouts.empty());
  for (int i = 0; i < view.faces.size().cells(); ++i) {
    const Cell cell = view.faces.size().cell_at(i);
    if (!is_number(view.faces.at(cell))) continue;
    double expected = 0;
    for (const Cell near : view.faces.size().neighbours(cell))
      expected += *analysis.probabilities.at(near);
    CHECK(expected == about(static_cast<int>(view.faces.at(cell))));
  }
  const Analysis starved = *analyse(lattice({61, 61}, 1200), {.memory = 1 << 20});
  CHECK(!starved.exact);
  CHECK_FALSE(starved.best_move);
}

TEST_CASE("a stop is never passed off as a proof") {
  const std::atomic<bool> stop = true;
  const Analysis analysis = *analyse(view_of("???? ???? ???? ????", 3), {.stop = &stop});
  CHECK(!analysis.exact);
  CHECK_FALSE(analysis.win_probability);
}

TEST_CASE("a safe first click counts in the chance of winning") {
  const Analysis analysis = *analyse(State::start(Deal{.size = {2, 2}, .mines = 1})->view());
  CHECK(*analysis.win_probability == about(1.0 / 3));
  CHECK(*analyse(view_of("?? ??", 1))->win_probability == about(0.25));
}

TEST_CASE("the built-in judgement knows roughly how often expert is won") {
  const Level& expert = levels[2];
  Field field(expert.size, expert.mines);
  const std::unique_ptr<Counter> counter = Counter::make(expert.size, {});
  field.show(field.index_of({}), 1);
  REQUIRE(counter->count(field));
  Strategy strategy(*counter, {}, {});
  CHECK_FALSE(strategy.unavoidable_guess(field));
  const Guesser::Option option = strategy.guesser(field).choose({});
  CHECK(field[option.cell].unknown != 0xFF);
  CHECK(option.value > 0.3);
  CHECK(option.value < 0.4);
}
