#include "gamesolve/minesweeper/analysis.hpp"

#include <limits>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/minesweeper/counting/exact_count.hpp"
#include "gamesolve/minesweeper/strategy/strategy.hpp"

namespace gamesolve::minesweeper {
namespace {

using namespace detail;
using gamesolve::detail::counted;

constexpr double layouts_always_searched = 1000;
/// A couple of seconds: the rows that a search may read, times their cells.
constexpr std::uint64_t search_cells = 2'500'000'000;

/// A view with everything certain marked, and the rest counted. Throws OverBudget.
class Counted {
 public:
  Counted(const View& view, const Budget& budget)
      : field(view.faces.size(), view.mines),
        counter(Counter::make(view.faces.size(), budget)),
        view_(view) {}

  Result<void> count(bool trust_flags) {
    const Size size = field.size();
    if (size.cells() == 0) return Error{"the board has no cells"};
    for (int i = 0; i < size.cells(); ++i) {
      const Cell cell = size.cell_at(i);
      const Face face = view_.faces.at(cell);
      if (face == Face::flag && trust_flags) field.mark_mine(field.index_of(cell));
      if (!is_number(face)) continue;
      int covered = 0;
      for (const Cell near : size.neighbours(cell)) covered += !is_number(view_.faces.at(near));
      if (covered < static_cast<int>(face))
        return blame(cell, "touches only " + counted(covered, "covered cell"));
      field.show(field.index_of(cell), static_cast<int>(face));
    }
    do {
      do {
        field.fresh_safe().clear();
        field.deduce();
      } while (!field.fresh_safe().empty());
      if (field.contradiction() || !counter->count(field)) return contradiction(trust_flags);
    } while (counter->mark_certain(field));
    return {};
  }

  double chance(Cell cell) const {
    const int index = field.index_of(cell);
    if (field.is_unknown(index)) return counter->chance(index);
    return field[index].kind == Field::Kind::mine ? 1 : 0;
  }

  Field field;
  std::unique_ptr<Counter> counter;

 private:
  Error blame(Cell cell, const std::string& fault) const {
    return {"the " + std::to_string(static_cast<int>(view_.faces.at(cell))) + " at " +
                name_of(cell) + ' ' + fault,
            place_of(cell)};
  }

  Error contradiction(bool trust_flags) const {
    const std::string facts = trust_flags ? "numbers and flags" : "numbers";
    if (const auto number =
            field.contradiction() ? field.contradiction() : counter->contradiction()) {
      return blame(field.cell_at(*number), "contradicts the " + facts + " near it");
    }
    int least = view_.mines - field.mines_left();
    int most = least + counter->loose_cells();
    for (const Region* region : counter->regions()) {
      least += region->starts[0].least;
      most += region->starts[0].least + region->starts[0].length - 1;
    }
    const std::string given = std::to_string(view_.mines);
    if (view_.mines < least) {
      return {"the " + facts + " need at least " + counted(least, "mine") + ", not " + given};
    }
    if (view_.mines > most) {
      return {"the board has room for at most " + counted(most, "mine") + ", not " + given};
    }
    return {"no layout of exactly " + counted(view_.mines, "mine") + " fits the " + facts};
  }

  const View& view_;
};

Budget budget_of(const AnalysisOptions& options) {
  constexpr std::size_t most_memory = std::size_t{16} << 30;  // keeps a graph's indexes in an int
  return {std::min(options.memory, most_memory), Limits(options.time, {}, options.stop)};
}

void fill_chances(const View& view, const Counted& counted_view, Analysis& analysis) {
  double least = 1;
  analysis.probabilities = Grid<std::optional<double>>::generate(view.faces.size(), [&](Cell cell) {
    if (is_number(view.faces.at(cell))) return std::optional<double>();
    const double chance = counted_view.chance(cell);
    if (chance == 0) analysis.safe.push_back(cell);
    const bool spares_a_flag = chance == 0 && least == 0 && view.faces.at(cell) == Face::covered &&
                               view.faces.at(*analysis.best_move) == Face::flag;
    if (chance < least || spares_a_flag) {
      least = chance;
      analysis.best_move = cell;
    }
    return std::optional(chance);
  });
}

/// Improves on the safest cell, which stands if a limit stops this.
void choose_move(const View& view, Counted& counted_view, const AnalysisOptions& options,
                 const Budget& budget, Analysis& analysis) {
  const Field& field = counted_view.field;
  Counter& counter = *counted_view.counter;
  if (field.unknown_cells() == 0) {
    analysis.win_probability = 1;
    return;
  }
  const bool fresh = view.first_click.has_value();
  if (fresh) analysis.best_move = first_move(field.size(), view.mines, *view.first_click);
  if (view.first_click == FirstClick::zero) return;
  const bool guessing = analysis.safe.empty() && !fresh;
  const bool few = counter.log_layouts() < std::log(layouts_always_searched + 0.5);
  const std::uint64_t work = few ? std::numeric_limits<std::uint64_t>::max()
                                 : search_cells / std::max(field.unknown_cells(), 32);
  Strategy strategy(counter, budget, {options.search_layouts, work});
  if (guessing) analysis.best_move = field.cell_at(strategy.judged_guess(field));

  std::vector<int> telling;
  for (const Cell cell : analysis.safe) {
    if (field[field.index_of(cell)].unknown != 0) telling.push_back(field.index_of(cell));
  }
  if (const std::optional<ProvenPlay> play = strategy.search(field, telling)) {
    if (analysis.safe.empty()) analysis.best_move = field.cell_at(play->cell);
    analysis.win_probability =
        std::min(1.0, play->win_chance / (fresh ? 1 - counter.chance(play->cell) : 1));
  }
}

}  // namespace

Result<Analysis> analyse(const View& view, const AnalysisOptions& options) {
  const Budget budget = budget_of(options);
  Analysis analysis;
  try {
    Counted counted_view(view, budget);
    if (const Result<void> fits = counted_view.count(options.trust_flags); !fits)
      return fits.error();
    fill_chances(view, counted_view, analysis);
    analysis.layouts = exact_layouts(counted_view.field, *counted_view.counter, budget);
    choose_move(view, counted_view, options, budget, analysis);
  } catch (const OverBudget&) {
    analysis.exact = false;
  }
  return analysis;
}

Result<void> check(const View& view, const AnalysisOptions& options) {
  try {
    return Counted(view, budget_of(options)).count(options.trust_flags);
  } catch (const OverBudget&) {
    return {};
  }
}

Result<Grid<bool>> lay_mines(const View& view, std::uint64_t seed) {
  try {
    Counted counted_view(view, {});
    if (const Result<void> fits = counted_view.count(false); !fits) return fits.error();
    auto mines = Grid<bool>::generate(view.faces.size(),
                                      [&](Cell cell) { return counted_view.chance(cell) == 1; });
    Random random(scramble(seed));
    for (const int cell : counted_view.counter->sample(random))
      mines.set(counted_view.field.cell_at(cell), true);
    return mines;
  } catch (const OverBudget&) {
    return Error{"the numbers are too tangled to lay mines that fit them"};
  }
}

}  // namespace gamesolve::minesweeper
