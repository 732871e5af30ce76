#include "gamesolve/games/mnk/gomoku/zone_rules.hpp"

#include <map>

#include "gamesolve/games/mnk/gomoku/renju.hpp"
#include "gamesolve/games/mnk/gomoku/symmetry.hpp"

namespace gamesolve::gomoku {
namespace {

/// Its points are numbered in reading order.
class FiveInARow final : public detail::ZoneRules {
 public:
  FiveInARow(Size size, Rule rule, const Mailbox& stones)
      : size_(size), rule_(rule), board_(stones) {
    for (int cell = 0; cell < size.cells(); ++cell) {
      points_.push_back(point_at(size.cell_at(cell)));
      cells_[points_.back()] = cell;
      names_.emplace(gomoku::name_of(points_.back(), size), cell);
      sets_[static_cast<int>(board_[points_.back()])].set(cell);
    }
  }

  std::optional<int> point_of(std::string_view move) const override {
    const auto found = names_.find(move);
    return found == names_.end() ? std::nullopt : std::optional(found->second);
  }
  std::string name_of(int cell) const override { return gomoku::name_of(points_[cell], size_); }
  Points stones(Player side) const override { return sets_[static_cast<int>(stone_of(side))]; }
  Points empty_points() const override { return sets_[static_cast<int>(Stone::none)]; }
  void put(int cell, Player side) override { set(cell, stone_of(side)); }
  void take_back(int cell) override { set(cell, Stone::none); }

  bool wins(int cell, Player side) const override {
    return makes_five(board_, points_[cell], stone_of(side), rule_);
  }

  bool is_allowed(int cell, Player side, Points& grounds) override {
    if (rule_ != Rule::renju || stone_of(side) != Stone::black) return true;
    std::vector<Point> read;
    const Foul foul = foul_at(board_, points_[cell], &read);
    for (const Point point : read) grounds.set(cells_[point]);
    return foul == Foul::none;
  }

  std::vector<int> images_of(int cell) const override {
    std::vector<int> images;
    for (int symmetry = 1; symmetry < symmetry_count(size_); ++symmetry) {
      const auto is_kept = [&](Point point) {
        return board_[image_of(point, symmetry, size_)] == board_[point];
      };
      if (std::ranges::all_of(points_, is_kept))
        images.push_back(cells_[image_of(points_[cell], symmetry, size_)]);
    }
    return images;
  }

  Danger danger(Player defender) const override {
    Danger found{.is_monotone = rule_ != Rule::renju};
    for (const Point point : points_) {
      if (board_[point] != stone_of(defender)) continue;
      for (const int step : steps) {
        for (int before = 0; before < 5; ++before)
          add_window(point - before * step, step, board_[point], found);
      }
    }
    return found;
  }

 private:
  void set(int cell, Stone stone) {
    sets_[static_cast<int>(board_[points_[cell]])].reset(cell);
    sets_[static_cast<int>(stone)].set(cell);
    board_[points_[cell]] = stone;
  }

  void add_window(Point first, int step, Stone own, Danger& found) const {
    int stones = 0;
    for (int i = 0; i < 5; ++i) {
      const Stone stone = board_[first + i * step];
      if (stone != own && stone != Stone::none) return;
      stones += int{stone == own};
    }
    found.is_monotone = found.is_monotone && stones < 4;
    for (int level = std::max(3 - stones, 0); level < 3; ++level) {
      for (int i = 0; i < 5; ++i) found.levels[level].set(cells_[first + i * step]);
    }
  }

  Size size_;
  Rule rule_;
  Mailbox board_;
  std::array<Points, 3> sets_;  ///< by Stone
  std::vector<Point> points_;
  PointMap<int> cells_;
  std::map<std::string, int, std::less<>> names_;
};

}  // namespace

std::unique_ptr<detail::ZoneRules> make_zone_rules(Size size, Rule rule, const Mailbox& stones) {
  return std::make_unique<FiveInARow>(size, rule, stones);
}

}  // namespace gamesolve::gomoku
