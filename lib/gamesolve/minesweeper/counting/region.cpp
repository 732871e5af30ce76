#include "gamesolve/minesweeper/counting/region.hpp"

#include <algorithm>
#include <limits>

#include "gamesolve/core/random.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

// A state packs what each open number still needs into 5 bits. The fifth catches a borrow, so one
// subtraction tests twelve numbers.
constexpr int slot_bits = 5;
constexpr int slots_in_word = 12;
constexpr std::uint64_t guards = 0x0842108421084210;

/// Budgets are checked only once a graph has this many parts, and then as often.
constexpr int check_interval = 4096;
constexpr std::size_t bytes_for_a_box = 128;

}  // namespace

void RegionBuilder::reset(const Field& field) {
  marks_.resize(field.extent());
  ++round_;
}

void RegionBuilder::begin(Region& region) {
  region.cells.clear();
  region.boxes.clear();
  touches_.clear();
  steps_.clear();
  free_slots_.clear();
  slots_ = 0;
}

void RegionBuilder::build(const Field& field, int clue, const Budget& budget, Region& region) {
  begin(region);
  gather(field, clue, budget, region);
  link(1, budget, region);
}

void RegionBuilder::build_supposed(const Field& field, int cell, const Budget& budget,
                                   Region& region) {
  reset(field);
  begin(region);
  // Opened here, it takes slot 0 and gets no opening need: the start states supply that.
  if (field[cell].unknown != 0) {
    open(field, cell);
    gather(field, cell, budget, region);
  }
  field.for_each(cell, field[cell].numbers, [&](int clue) {
    if (!has_taken(clue) && field[clue].unknown != 0) gather(field, clue, budget, region);
  });
  link(std::popcount(field[cell].unknown) + 1, budget, region);
}

// Finishing first the number with the fewest cells left keeps few open, and so the states few.
void RegionBuilder::gather(const Field& field, int clue, const Budget& budget, Region& region) {
  box_cells_of(field, clue, region);
  for (int finished = 1; !open_clues_.empty(); ++finished) {
    if (finished % (check_interval / 8) == 0) budget.check(bytes_for_a_box * region.boxes.size());
    int next = open_clues_.front();
    for (const int other : open_clues_) {
      if (marks_[other].room < marks_[next].room) next = other;
    }
    box_cells_of(field, next, region);
  }
}

void RegionBuilder::open(const Field& field, int clue) {
  if (free_slots_.empty()) free_slots_.push_back(slots_++);
  marks_[clue] = {round_, free_slots_.back(), std::popcount(field[clue].unknown)};
  free_slots_.pop_back();
  open_clues_.push_back(clue);
}

void RegionBuilder::box_cells_of(const Field& field, int clue, Region& region) {
  constexpr std::array<int, 8> shifts = {0, 1, 2, 8, 10, 16, 17, 18};
  std::array<int, 8> cells;
  std::array<std::uint64_t, 8> numbers;
  int count = 0;
  for (unsigned rest = field[clue].unknown; rest != 0; rest &= rest - 1) {
    const int way = std::countr_zero(rest);
    const int cell = field.neighbour(clue, way);
    cells[count] = cell;
    numbers[count] = patch_of(field[cell].numbers) << shifts[way];
    count += marks_[cell].round != round_;
    marks_[cell].round = round_;
  }
  while (count > 0) {
    const int first = static_cast<int>(region.cells.size());
    const std::uint64_t wanted = numbers[0];
    int kept = 0;
    for (int i = 0; i < count; ++i) {
      if (numbers[i] == wanted) {
        region.cells.push_back(cells[i]);
      } else {
        cells[kept] = cells[i];
        numbers[kept++] = numbers[i];
      }
    }
    count = kept;
    add_box(field, clue, first, region);
  }
}

void RegionBuilder::add_box(const Field& field, int clue, int first, Region& region) {
  const int size = static_cast<int>(region.cells.size()) - first;
  const int cell = region.cells[first];
  region.boxes.push_back({first, size});
  field.for_each(cell, field[cell].numbers, [&](int number) {
    const bool opening = !has_taken(number);
    if (opening) open(field, number);
    Mark& mark = marks_[number];
    mark.room -= size;
    touches_.push_back({mark.slot, opening ? field[number].need : 0, mark.room});
  });
  steps_.push_back({clue, static_cast<int>(touches_.size())});
  std::erase_if(open_clues_, [&](int number) {
    if (marks_[number].room == 0) free_slots_.push_back(marks_[number].slot);
    return marks_[number].room == 0;
  });
}

void RegionBuilder::link(int start_states, const Budget& budget, Region& region) {
  if (slots_ <= slots_in_word) {
    find_states<1>(start_states, budget, region);
  } else {
    find_states<0>(start_states, budget, region);
  }
  lay_arcs(start_states, budget, region);
}

template <int FixedWords>
void RegionBuilder::find_states(int start_states, const Budget& budget, const Region& region) {
  const int words = FixedWords > 0 ? FixedWords : (slots_ - 1) / slots_in_word + 1;
  std::array<std::uint64_t, 4> fixed_masks{};
  if (FixedWords == 0) masks_.assign(4 * words, 0);
  std::uint64_t* const room = FixedWords > 0 ? fixed_masks.data() : masks_.data();
  std::uint64_t* const opened = room + words;
  std::uint64_t* const touched = opened + words;
  std::uint64_t* const next = touched + words;

  states_.assign(start_states * words, 0);
  for (int value = 0; value < start_states; ++value) states_[value * words] = value;
  if (start_states > 1) room[0] = start_states - 1;
  layers_.assign({0, start_states});
  first_edge_.clear();
  edges_.clear();

  int count = start_states;
  int touch = 0;
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    std::fill_n(opened, 2 * words, 0);
    for (; touch < steps_[step].end_touch; ++touch) {
      const Touch& change = touches_[touch];
      const int word = FixedWords == 1 ? 0 : change.slot / slots_in_word;
      const int shift = (change.slot - word * slots_in_word) * slot_bits;
      touched[word] |= std::uint64_t{1} << shift;
      opened[word] |= static_cast<std::uint64_t>(change.opening_need) << shift;
      room[word] &= ~(std::uint64_t{15} << shift);
      room[word] |= static_cast<std::uint64_t>(change.room) << shift;
    }
    const int size = region.boxes[step].size;
    const int layer = count;
    const int most = (layer - layers_[step]) * (size + 1);
    const bool hashed = most > 24;
    if (most > check_interval)
      budget.check(16 * static_cast<std::size_t>(most) + 8 * states_.size());
    if (hashed) state_table_.assign(std::bit_ceil(2U * most), -1);
    const auto is_next = [&](int state) {
      for (int w = 0; w < words; ++w) {
        if (states_[static_cast<std::size_t>(state) * words + w] != next[w]) return false;
      }
      return true;
    };
    const auto find_or_add = [&] {
      int found = count;
      if (hashed) {
        std::uint64_t hash = 0;
        for (int w = 0; w < words; ++w) hash = scramble(hash + next[w]);
        const std::size_t last = state_table_.size() - 1;
        for (hash &= last; state_table_[hash] >= 0 && !is_next(state_table_[hash]);) {
          hash = (hash + 1) & last;
        }
        if (state_table_[hash] < 0) state_table_[hash] = count;
        found = state_table_[hash];
      } else {
        for (int state = layer; state < count; ++state) found = is_next(state) ? state : found;
      }
      if (found == count) {
        for (int w = 0; w < words; ++w) states_.push_back(next[w]);
        ++count;
      }
      return found;
    };
    for (int state = layers_[step]; state < layer; ++state) {
      if ((state + 1) % check_interval == 0) check_states(budget);
      first_edge_.push_back(static_cast<int>(edges_.size()));
      for (int mines = 0; mines <= size; ++mines) {
        std::uint64_t fits = guards;
        for (int w = 0; w < words; ++w) {
          const std::uint64_t before = states_[static_cast<std::size_t>(state) * words + w];
          const std::uint64_t left = ((before + opened[w]) | guards) - mines * touched[w];
          next[w] = left & ~guards;
          fits &= left & ((room[w] | guards) - next[w]);
        }
        if (fits == guards) edges_.push_back({find_or_add(), mines});
      }
    }
    if (count == layer && layers_[step] < layer) blamed_ = steps_[step].clue;
    layers_.push_back(count);
  }
  first_edge_.push_back(static_cast<int>(edges_.size()));
}

void RegionBuilder::check_states(const Budget& budget) {
  budget.check(16 * states_.size() + 48 * edges_.size());
  // Moving a large list to a larger place would outlast a time limit. Room that is unused is free.
  if (edges_.size() < std::size_t{1} << 18) return;
  const std::size_t bytes = std::min(budget.memory, std::size_t{1} << 30);
  states_.reserve(bytes / 15);
  edges_.reserve(bytes / 45);
}

// Works back from the end, dropping dead ends and giving each state a vertex for each mine total.
void RegionBuilder::lay_arcs(int start_states, const Budget& budget, Region& region) {
  const int boxes = static_cast<int>(region.boxes.size());
  totals_.resize(layers_.back());
  std::fill(totals_.begin() + layers_[boxes], totals_.end(), Totals{0, 1, 0});
  if (reaches_end_.empty()) reaches_end_.push_back(1);
  region.arcs.clear();
  int vertices = 1;
  std::size_t next_check = check_interval;
  for (int step = boxes - 1; step >= 0; --step) {
    Region::Box& box = region.boxes[step];
    box.first_arc = static_cast<int>(region.arcs.size());
    for (int state = layers_[step]; state < layers_[step + 1]; ++state) {
      const std::span<const Edge> edges(edges_.data() + first_edge_[state],
                                        edges_.data() + first_edge_[state + 1]);
      int least = std::numeric_limits<int>::max();
      int end = 0;
      for (const Edge& edge : edges) {
        const Totals& rest = totals_[edge.to];
        if (rest.length == 0) continue;
        least = std::min(least, rest.least + edge.mines);
        end = std::max(end, rest.least + rest.length + edge.mines);
      }
      totals_[state] = end == 0 ? Totals{} : Totals{least, end - least, vertices};
      if (end == 0) continue;
      if (vertices + end - least > std::ssize(reaches_end_))
        reaches_end_.resize(2 * (vertices + end));
      std::fill_n(reaches_end_.begin() + vertices, end - least, 0);
      for (const Edge& edge : edges) {
        const Totals rest = totals_[edge.to];
        const int from = vertices + rest.least + edge.mines - least;
        for (int i = 0; i < rest.length; ++i) {
          if (reaches_end_[rest.offset + i] == 0) continue;
          reaches_end_[from + i] = 1;
          region.arcs.push_back({from + i, rest.offset + i, static_cast<std::uint8_t>(edge.mines),
                                 choose[box.size][edge.mines]});
        }
      }
      vertices += end - least;
      if (region.arcs.size() >= next_check) {
        budget.check(36 * region.arcs.size() + 64 * static_cast<std::size_t>(vertices));
        next_check = region.arcs.size() + check_interval;
      }
    }
    box.end_arc = static_cast<int>(region.arcs.size());
  }
  region.vertices = vertices;
  region.starts.fill({});
  std::copy_n(totals_.begin(), start_states, region.starts.begin());
}

}  // namespace gamesolve::minesweeper::detail
