#include "gamesolve/formats/minefield/solo_game.hpp"

#include "gamesolve/cli/solo/extras.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/minefield/crossing.hpp"

namespace gamesolve::cli {
namespace {

using minefield::Direction;
using minefield::Event;
using terminal::Colour;
using terminal::Key;

std::optional<Direction> direction_of(const terminal::Input& input) {
  if (input.modifiers != 0) return std::nullopt;
  if (input.key == Key::up) return Direction::up;
  if (input.key == Key::down) return Direction::down;
  if (input.key == Key::left) return Direction::left;
  if (input.key == Key::right) return Direction::right;
  return minefield::parse_direction({&input.character, 1});
}

/// Reads `up` or a run of letters such as `wwd`; gives nothing for any other word.
std::vector<Direction> directions_in(std::string_view word) {
  if (const auto one = minefield::parse_direction(word)) return {*one};
  std::vector<Direction> run;
  for (const char& letter : word) {
    const auto direction = minefield::parse_direction({&letter, 1});
    if (!direction) return {};
    run.push_back(*direction);
  }
  return run;
}

class PlayableMinefield final : public Playable {
 public:
  explicit PlayableMinefield(minefield::Walk walk) : walk_(std::move(walk)) {
    Cell square = walk_.field().start;
    trodden_.insert(square);
    for (const auto [direction, event] : walk_.history()) {
      if (event != Event::out_of_bounds) square = next_to(square, direction);
      trodden_.insert(square);
    }
  }

  bool over() const override { return walk_.status() != minefield::Status::active; }
  Setup setup() const override { return minefield::setup_of(walk_); }

  std::string status() const override {
    const std::string standing = "Position: " + name_of(walk_.at()) +
                                 "  Lives: " + std::to_string(walk_.lives()) +
                                 "  Moves: " + std::to_string(walk_.moves());
    if (!over()) return standing;
    const minefield::Crossing best = shortest_crossing(walk_.field());
    return standing + (walk_.status() == minefield::Status::won ? "  You won!" : "  You lost.") +
           " Score: " + std::to_string(walk_.moves()) +
           (best.possible ? ", best possible: " + std::to_string(best.route.steps.size())
                          : "; this board cannot be won");
  }

  terminal::BoardLook look() const override {
    return {.size = walk_.size(),
            .cell = [this](Cell square) { return look_of(square); },
            .column_label = minefield::column_name,
            .row_label = [this](Row row) { return std::to_string(walk_.size().rows - row.index); },
            .cursor = walk_.at()};
  }

  std::string commands() const override {
    return "Reach " + goal() + ". Type up, down, left, right or w, s, a, d to move; also board";
  }

  Result<void> obey(std::string_view line, Host& host) override {
    bool stepped = false;
    while (!line.empty()) {
      const std::string_view word = line.substr(0, line.find_first_of(" \t,"));
      line.remove_prefix(std::min(word.size() + 1, line.size()));
      const std::vector<Direction> steps = directions_in(word);
      if (steps.empty() && !word.empty() && !over()) {
        host.say(detail::in_quotes(word) +
                 " is not a move: use up, down, left, right or w, s, a, d");
      }
      for (const Direction direction : steps) {
        if (over()) return {};
        // The host shows the status after the last step of a line.
        if (std::exchange(stepped, true)) host.say(status());
        step(direction, host);
      }
    }
    return {};
  }

  std::string keys() const override {
    return "Reach " + goal() + ".  w a s d or arrows: move  Ctrl-S: save  Esc: quit";
  }

  Result<void> press(const terminal::Input& input, std::optional<Cell> clicked,
                     Host& host) override {
    std::optional<Direction> direction = direction_of(input);
    for (const Direction way : minefield::directions) {
      if (next_to(walk_.at(), way) == clicked) direction = way;
    }
    if (!direction) return Error{"That is not a move. Use w, a, s, d or the arrows."};
    step(*direction, host);
    return {};
  }

 private:
  std::string name_of(Cell square) const { return minefield::square_name(square, walk_.size()); }
  std::string goal() const {
    return walk_.field().goal ? name_of(*walk_.field().goal) : "the top row";
  }

  void step(Direction direction, Host& host) {
    walk_ = std::move(walk_).after(direction);
    trodden_.insert(walk_.at());
    const Event event = walk_.history().back().event;
    if (event == Event::out_of_bounds) host.say("Out of bounds: that move does not count.");
    if (event == Event::exploded) host.say("A mine exploded at " + name_of(walk_.at()) + '.');
  }

  terminal::CellLook look_of(Cell square) const {
    const char symbol = symbol_at(walk_, square, over());
    if (symbol == '.') return {trodden_.contains(square) ? "o" : "."};
    const bool mine = symbol == '*' || walk_.is_spent(square);
    return {std::string(1, symbol), {.ink = mine ? Colour::red : Colour::green, .bold = true}};
  }

  minefield::Walk walk_;
  std::set<Cell> trodden_;
};

}  // namespace

Result<std::unique_ptr<Playable>> minefield_screen(const Setup& setup, std::uint64_t seed,
                                                   const Search& /*search*/) {
  Setup seeded = setup;
  seeded.options.try_emplace("seed", Token{std::to_string(seed)});
  Result<minefield::Walk> walk = minefield::resume(seeded);
  if (!walk) return walk.error();
  return {std::make_unique<PlayableMinefield>(*std::move(walk))};
}

}  // namespace gamesolve::cli
