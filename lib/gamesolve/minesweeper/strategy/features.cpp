#include "gamesolve/minesweeper/strategy/features.hpp"

#include <algorithm>

namespace gamesolve::minesweeper::detail {
namespace {

/// Training boards are no larger, so larger ones are described as if they were this size.
constexpr double most_cells = 480;

template <class... Values>
std::array<float, sizeof...(Values)> inputs(Values... values) {
  return {static_cast<float>(values)...};
}

/// Grows like a logarithm at first, and levels off at 1.
double damped(double amount, double half_way) {
  return amount / (amount + half_way);
}

bool is_whole(double sum) {
  return std::abs(sum - std::rint(sum)) < 1e-9;
}

double rough_loss(const Trap& trap, const Counter& counter) {
  double loss = 1;
  for (const int cell : trap.cells) {
    loss = std::min({loss, counter.chance(cell), 1 - counter.chance(cell)});
  }
  for (const int wall : trap.walls) loss *= counter.chance(wall);
  return loss;
}

}  // namespace

/// A cell's neighbours that may or may not be mines.
struct Describer::Surroundings {
  int loose = 0;
  int bound = 0;
  double mines = 0;  ///< expected
  double spread = 0;
  double none = 1;  ///< roughly the chance that none is a mine
  double all = 1;

  /// A whole number of expected mines is a good sign that the cell can show only one number.
  bool tells_nothing(double own_chance) const { return loose == 0 && is_whole(mines + own_chance); }
};

/// One pass over the boxes.
struct Describer::Survey {
  struct Guess {
    double risk = 0.5;
    double opening = 0;
    int neighbours = 8;
    int box_size = 1;
  };

  std::array<Guess, 3> guesses;  ///< the safest first
  int new_mines = 0;
  int tosses = 0;
  double debt = 0;  ///< the least risks of the regions that have no safe cell
  double sealed_debt = 0;
  double exposed_spread = 0;
  double hidden_spread = 0;

  void offer(const Guess& guess) {
    guesses.back() = guess;
    for (int i = 2; i > 0 && guesses[i].risk < guesses[i - 1].risk; --i) {
      std::swap(guesses[i], guesses[i - 1]);
    }
  }
};

void Describer::prepare(const Field& field, const Counter& counter,
                        const std::vector<Trap>& traps) {
  field_ = &field;
  counter_ = &counter;
  traps_ = &traps;
  reliefs_.assign(field.extent(), {});
  trap_shapes_.clear();
  trap_loss_ = 0;
  for (const Trap& trap : traps) {
    const auto loss = static_cast<float>(-std::log1p(-trap.loss));
    trap_loss_ += loss;
    trap_shapes_.push_back(trap.loss / rough_loss(trap, counter));
    for (const int cell : trap.cells) reliefs_[cell].as_cell += loss;
    for (const int wall : trap.walls) reliefs_[wall].as_wall += loss;
  }
  least_risk_ = counter.loose_cells() > 0 ? counter.loose_chance() : 1;
  for (const Region* region : counter.regions()) {
    for (const Region::Box& box : region->boxes) least_risk_ = std::min(least_risk_, box.chance);
  }
  const Size size = field.size();
  const auto unknown_at = [&](int row, int column) {
    return field.is_unknown(field.index_of({Row{row}, Column{column}})) ? 1 : 0;
  };
  rim_cells_ = 0;
  for (int x = 0; x < size.columns; ++x)
    rim_cells_ += unknown_at(0, x) + unknown_at(size.rows - 1, x);
  for (int y = 0; y < size.rows; ++y)
    rim_cells_ += unknown_at(y, 0) + unknown_at(y, size.columns - 1);
}

Describer::Surroundings Describer::surroundings(int cell) const {
  Surroundings near;
  field_->for_each(cell, (*field_)[cell].unknown, [&](int other) {
    const double chance = counter_->chance(other);
    if (chance == 0 || chance == 1) return;
    const bool loose = counter_->is_loose(other);
    near.loose += loose;
    near.bound += !loose;
    near.mines += chance;
    near.spread += chance * (1 - chance);
    near.none *= 1 - chance;
    near.all *= chance;
  });
  return near;
}

Glance Describer::glance(int cell) const {
  const Field& field = *field_;
  const Window self = Window{1} << window_centre;
  const Window ours = in_window(field[cell].unknown, window_centre);
  // Rough chances that this cell's number and one other will settle a cell between them.
  double best_pair = 0;
  double all_pairs = 0;
  int covered = 0;
  int covering = 0;
  int completed = 0;
  for (Window rest = field.numbers_touching(cell, ours | self); rest != 0; rest &= rest - 1) {
    const int bit = std::countr_zero(rest);
    const Field::Site number = field[field.in_reach(cell, bit)];
    const Window theirs = in_window(number.unknown, bit) & ~self;
    completed += number.need == std::popcount(theirs);
    if (std::popcount(theirs & ours) < 2) continue;
    covered += (theirs & ~ours) == 0;
    covering += (ours & ~theirs) == 0;
    double low = 1;
    double high = 1;
    field.for_each_in(cell, ours & ~theirs, [&](int other) {
      low *= 1 - counter_->chance(other);
      high *= counter_->chance(other);
    });
    field.for_each_in(cell, theirs & ~ours, [&](int other) {
      low *= counter_->chance(other);
      high *= 1 - counter_->chance(other);
    });
    const double settles = ours == theirs ? 0 : low + high;
    best_pair = std::max(best_pair, settles);
    all_pairs += settles;
  }
  const Surroundings near = surroundings(cell);
  const double risk = counter_->chance(cell);
  const double progress = std::max(near.none + near.all, best_pair);
  return {inputs(risk, least_risk_, counter_->is_loose(cell), near.loose, near.bound, near.spread,
                 near.none, near.all, best_pair, damped(all_pairs, 1), covered > 0, covering > 0,
                 completed > 0, std::popcount(field[cell].numbers), reliefs_[cell].as_cell,
                 reliefs_[cell].as_wall, near.tells_nothing(risk), progress,
                 damped(field.unknown_cells(), 60),
                 counter_->loose_chance() * (counter_->loose_cells() > 0)),
          static_cast<float>(log_safety(cell) + 0.1 * progress)};
}

void Describer::focus(int cell) {
  focus_ = cell;
  exposed_.clear();
  for (const Region* region : counter_->regions()) {
    for (const Region::Box& box : region->boxes) {
      // Loose cells touch no number, and bound ones do.
      bool exposed = false;
      const int first = region->cells[box.first];
      field_->for_each(first, (*field_)[first].unknown,
                       [&](int other) { exposed |= (*field_)[other].numbers == 0; });
      exposed_.push_back(static_cast<char>(exposed));
    }
  }
}

Describer::Survey Describer::survey() {
  Survey found;
  safe_cells_.clear();
  if (counter_->loose_cells() > 0) {
    const double risk = counter_->loose_chance();
    const int neighbours = loose_corners() > 0 ? 3 : 5;
    double opening = 1;
    for (int i = 0; i < neighbours; ++i) opening *= 1 - risk;
    for (int i = 0; i < std::min(counter_->loose_cells(), 3) && risk < 0.5; ++i) {
      found.offer({risk, opening, neighbours, 1});
    }
  }
  const char* exposed = exposed_.data();
  for (const Region* region : counter_->regions()) {
    double least = 1;
    bool sealed = true;
    for (const Region::Box& box : region->boxes) {
      const double risk = box.chance;
      const bool open = *exposed++ != 0;
      (open ? found.exposed_spread : found.hidden_spread) += box.size * risk * (1 - risk);
      found.new_mines += risk == 1 ? box.size : 0;
      found.tosses += std::abs(risk - 0.5) < 1e-9 ? box.size : 0;
      sealed &= !open;
      least = std::min(least, risk);
      if (risk == 0) {
        for (const int cell : region->cells_of(box)) safe_cells_.push_back(cell);
      } else if (risk < found.guesses.back().risk) {
        const Surroundings near = surroundings(region->cells[box.first]);
        if (box.size == 1 && near.tells_nothing(risk)) continue;
        found.offer({risk, near.none, near.loose + near.bound, box.size});
      }
    }
    if (least < 1) (sealed ? found.sealed_debt : found.debt) += least;
  }
  return found;
}

double Describer::trap_loss_now() const {
  double sum = 0;
  for (std::size_t i = 0; i < traps_->size(); ++i) {
    const Trap& trap = (*traps_)[i];
    if (std::count(trap.cells.begin(), trap.cells.end(), focus_) > 0 ||
        std::count(trap.walls.begin(), trap.walls.end(), focus_) > 0) {
      continue;
    }
    const double loss = std::min(0.5, trap_shapes_[i] * rough_loss(trap, *counter_));
    sum += loss - trap.loss;
  }
  return std::clamp(sum, -0.5, 0.5);
}

int Describer::loose_corners() const {
  const Size size = field_->size();
  int corners = 0;
  for (const int row : {0, size.rows - 1}) {
    for (const int column : {0, size.columns - 1}) {
      const int cell = field_->index_of({Row{row}, Column{column}});
      corners += field_->is_unknown(cell) && counter_->is_loose(cell);
    }
  }
  return corners;
}

Outlook Describer::outlook() {
  const Survey found = survey();
  int telling = 0;
  int exposed = 0;
  int fewest_loose = 8;
  int most_bound = 0;
  double no_opening = 1;
  double no_ring = 1;
  for (const int cell : safe_cells_) {
    const Surroundings near = surroundings(cell);
    if (near.tells_nothing(0)) continue;
    ++telling;
    exposed += near.loose > 0;
    fewest_loose = std::min(fewest_loose, near.loose);
    most_bound = std::max(most_bound, near.bound);
    no_opening *= 1 - near.none;
    no_ring *= 1 - near.all;
  }
  const auto& [first, second, third] = found.guesses;
  double best_promise = -1;
  for (const Survey::Guess& guess : found.guesses) {
    best_promise = std::max(best_promise, 0.15 * guess.opening - guess.risk);
  }
  const double stuck = telling == 0 ? 1 : 0;
  const double unknown = field_->unknown_cells();
  const double density = std::min(field_->mines_left() / std::max(unknown, 1.0), 0.6);
  const int loose = counter_->loose_cells();
  const double log_layouts = std::clamp(counter_->log_layouts(), 0.0, 250.0);
  const int corners = loose_corners();
  const Relief relief = reliefs_[focus_];
  const double next_risks = telling == 0   ? 0.8 * first.risk + 0.2 * second.risk
                            : telling == 1 ? 0.2 * first.risk
                                           : 0;
  const double trap_loss = std::min(trap_loss_, 1.0);
  return {
      inputs(std::min(unknown, most_cells), damped(unknown, 40), density,
             loose > 0 ? std::min(counter_->loose_chance(), 0.6) : density, damped(loose, 20),
             loose == 0, damped(log_layouts, 10), log_layouts, damped(unknown - loose, 30),
             damped(rim_cells_, 40), corners, corners > 0,
             // The cells that would be safe.
             stuck, telling == 1, telling == 2, damped(telling, 3), 1 - no_opening, 1 - no_ring,
             damped(exposed, 2), telling > 0 ? fewest_loose : 0, most_bound,
             damped(static_cast<double>(safe_cells_.size()) - telling, 2),
             damped(found.new_mines, 2),
             // The guess that would come next.
             first.risk, second.risk, third.risk, stuck * first.risk, stuck * second.risk,
             (telling == 1) * first.risk, stuck * first.opening, stuck * first.neighbours,
             stuck * (first.box_size > 1), stuck * best_promise, no_opening * best_promise,
             // The guesses that would be left for later.
             relief.as_cell, relief.as_wall, trap_loss, trap_loss_now(), damped(found.debt, 1),
             damped(found.sealed_debt, 1), damped(found.tosses, 4), damped(found.exposed_spread, 5),
             damped(found.hidden_spread, 2), damped(field_->mines_left(), 6)),
      static_cast<float>(std::log1p(-next_risks) +
                         0.9 * (relief.as_cell + relief.as_wall - trap_loss) +
                         0.002 * damped(telling, 3) - 0.3)};
}

}  // namespace gamesolve::minesweeper::detail
