#include "gamesolve/minefield/walk.hpp"

#include <cstdlib>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/picture.hpp"

namespace gamesolve::minefield {

std::string_view name_of(Direction direction) {
  constexpr std::array<std::string_view, 4> names = {"up", "down", "left", "right"};
  return names[static_cast<int>(direction)];
}

std::optional<Direction> parse_direction(std::string_view text) {
  constexpr std::array<std::string_view, 4> keys = {"w", "s", "a", "d"};
  for (const Direction direction : directions) {
    if (detail::same_letters(text, name_of(direction)) ||
        detail::same_letters(text, keys[static_cast<int>(direction)])) {
      return direction;
    }
  }
  return std::nullopt;
}

Cell next_to(Cell square, Direction direction) {
  square.row.index += int{direction == Direction::down} - int{direction == Direction::up};
  square.column.index += int{direction == Direction::right} - int{direction == Direction::left};
  return square;
}

std::string column_name(Column column) {
  std::string name = column_letters(column);
  for (char& letter : name) letter = detail::to_upper(letter);
  return name;
}

std::string square_name(Cell square, Size size) {
  return column_name(square.column) + std::to_string(size.rows - square.row.index);
}

std::optional<Cell> parse_square(std::string_view text, Size size) {
  constexpr std::size_t most_letters = 4;
  std::size_t letters = 0;
  int column = 0;
  while (letters < std::min(text.size(), most_letters) && detail::is_letter(text[letters])) {
    column = column * 26 + (detail::to_lower(text[letters++]) - 'a' + 1);
  }
  const auto rank = detail::parse_integer(text.substr(letters));
  if (letters == 0 || !rank || !detail::is_digit(text[letters])) return std::nullopt;
  return Cell{Row{size.rows - *rank}, Column{column - 1}};
}

int Field::distance_to_goal(Cell square) const {
  const Cell end = nearest_goal(square);
  return std::abs(end.row.index - square.row.index) +
         std::abs(end.column.index - square.column.index);
}

int Field::mine_count() const {
  int count = 0;
  for (int i = 0; i < mines.size().cells(); ++i) count += int{mines.at(mines.size().cell_at(i))};
  return count;
}

Walk::Walk(Field field)
    : field_(std::make_shared<const Field>(std::move(field))),
      at_(field_->start),
      lives_(field_->lives) {
  if (field_->mines.at(at_)) spent_.insert(at_);
}

Status Walk::status() const {
  if (lives_ <= 0) return Status::lost;
  return field_->distance_to_goal(at_) == 0 ? Status::won : Status::active;
}

Field Walk::remainder() const {
  Field rest{field_->mines, at_, field_->goal, lives_};
  for (const Cell square : spent_) rest.mines.set(square, false);
  return rest;
}

Walk Walk::after(Direction direction) && {
  if (status() != Status::active) return std::move(*this);
  const Cell next = next_to(at_, direction);
  Event event = Event::out_of_bounds;
  if (size().contains(next)) {
    event = has_live_mine(next) ? Event::exploded : Event::moved;
    at_ = next;
    ++moves_;
  }
  if (event == Event::exploded) {
    spent_.insert(next);
    --lives_;
  }
  history_.push_back({direction, event});
  return std::move(*this);
}

}  // namespace gamesolve::minefield
