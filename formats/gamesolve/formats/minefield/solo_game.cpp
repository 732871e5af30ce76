#include "gamesolve/formats/minefield/solo_game.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/minefield/line.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/minefield/problem.hpp"

namespace gamesolve::minefield {
namespace {

using detail::counted;

Picture picture_of(const Walk& walk) {
  const Size size = walk.size();
  Picture picture;
  picture.tiles = Grid<Tile>::generate(size, [&](Cell square) {
    const std::string text(1, symbol_at(walk, square, true));
    const bool dark = (size.rows - square.row.index + square.column.index) % 2 == 1;
    if (text == ".") return Tile{.dark = dark};
    return Tile{.kind = Tile::Kind::glyph, .text = text, .glyph = text, .dark = dark};
  });
  for (int column = 0; column < size.columns; ++column) {
    picture.column_labels.push_back(column_name(Column{column}));
  }
  for (int rank = size.rows; rank > 0; --rank) picture.row_labels.push_back(std::to_string(rank));
  return picture;
}

std::string draw(const Walk& walk, const std::vector<Cell>& marked, const std::string& caption,
                 ReportForm form) {
  if (form == ReportForm::svg) return detail::draw_svg(picture_of(walk), marked, caption);
  return detail::draw_text(picture_of(walk), marked, form == ReportForm::coloured_text) + caption +
         '\n';
}

const char* outcome_name(const Solution& solution) {
  return solution.won ? "win" : "loss";
}

std::optional<std::string> best_move_name(const Solution& solution) {
  if (!solution.best_move) return std::nullopt;
  return std::string(name_of(*solution.best_move));
}

std::vector<std::string> names_of(const std::vector<Direction>& steps) {
  std::vector<std::string> names;
  names.reserve(steps.size());
  for (const Direction step : steps) names.emplace_back(name_of(step));
  return names;
}

std::string as_json(const Solution& solution) {
  const Crossing& crossing = solution.crossing;
  std::string text;
  detail::JsonWriter json(text);
  json.begin_object().field("game", "minefield").field("outcome", outcome_name(solution));
  json.field("exact", crossing.exact).field("best_move", best_move_name(solution));
  json.field("plies", solution.plies);
  if (!crossing.exact) json.field("plies_at_most", crossing.route.steps.size());
  if (solution.best_line) json.field("best_line", names_of(*solution.best_line));
  json.field("lives_needed", crossing.lives_needed).field("nodes", crossing.nodes);
  json.field("seconds", solution.seconds).end_object();
  return text;
}

std::string as_drawing(const Walk& walk, const Solution& answer, ReportForm form) {
  const Crossing& crossing = answer.crossing;
  if (walk.status() != Status::active) return draw(walk, {}, describe(walk), form);
  std::vector<Cell> route;
  route.reserve(crossing.route.steps.size());
  for (const Direction step : crossing.route.steps) {
    route.push_back(next_to(route.empty() ? walk.at() : route.back(), step));
  }
  if (!answer.won) {
    return draw(walk, route,
                "Loss: the safest crossing needs " +
                    counted(crossing.lives_needed, "life", "lives") + ", and you have " +
                    std::to_string(walk.lives()),
                form);
  }
  const std::string verdict = (crossing.exact ? "Win in " : "Win in at most ") +
                              counted(std::ssize(route), "move") + ", setting off " +
                              counted(crossing.route.mines, "mine");
  if (form == ReportForm::svg) return draw(walk, route, verdict, form);
  return draw(walk, route,
              "Best move: " + *best_move_name(answer) + '\n' + verdict +
                  "\nLine: " + detail::joined(names_of(crossing.route.steps), " "),
              form);
}

class MinefieldPosition final : public SoloPosition {
 public:
  MinefieldPosition(Walk walk, std::vector<std::string> comments)
      : walk_(std::move(walk)), comments_(std::move(comments)) {}

  Setup setup() const override {
    Setup setup = setup_of(walk_);
    setup.comments = comments_;
    return setup;
  }
  std::string line() const override { return write_line(walk_); }
  std::string show(ReportForm form) const override {
    return draw(walk_, {}, describe(walk_), form);
  }

  std::string status(ReportForm form) const override {
    if (form != ReportForm::json) return describe(walk_);
    constexpr std::array statuses = {"active", "won", "lost"};
    constexpr std::array events = {"moved", "exploded", "out of bounds"};
    std::string text;
    detail::JsonWriter json(text);
    json.begin_object().field("game", "minefield").field("valid", true);
    json.field("over", walk_.status() != Status::active);
    json.field("status", statuses[static_cast<int>(walk_.status())]);
    json.field("at", square_name(walk_.at(), walk_.size())).field("lives", walk_.lives());
    json.field("moves_taken", walk_.moves()).key("history").begin_array();
    for (const Stride stride : walk_.history()) json.value(events[static_cast<int>(stride.event)]);
    json.end_array().end_object();
    return text;
  }

  std::vector<std::string> legal_moves() const override {
    std::vector<std::string> moves;
    for (const Direction direction : directions) {
      if (walk_.status() == Status::active &&
          walk_.size().contains(next_to(walk_.at(), direction))) {
        moves.emplace_back(name_of(direction));
      }
    }
    return moves;
  }

  const SoloProblem& problem() const override { return problem_; }

  Report report(const SoloSolution& solution, ReportForm form) const override {
    const auto& answer = std::any_cast<const Solution&>(solution.answer);
    return {form == ReportForm::json ? as_json(answer) : as_drawing(walk_, answer, form),
            {outcome_name(answer), best_move_name(answer).value_or(""),
             answer.plies ? std::to_string(*answer.plies) : "",
             std::to_string(answer.crossing.lives_needed), solution.exact ? "true" : "false"},
            solution.exact,
            solution.nodes};
  }

 private:
  Walk walk_;
  Problem problem_{walk_};
  std::vector<std::string> comments_;
};

Result<std::shared_ptr<const SoloPosition>> open_position(const Setup& setup) {
  Result<Walk> walk = resume(setup);
  if (!walk) return walk.error();
  return {std::make_shared<const MinefieldPosition>(*std::move(walk), setup.comments)};
}

}  // namespace

char symbol_at(const Walk& walk, Cell square, bool reveal) {
  if (square == walk.at()) return '@';
  if (walk.is_spent(square)) return 'x';
  if (reveal && walk.has_live_mine(square)) return '*';
  return square == walk.field().goal ? 'G' : '.';
}

std::string describe(const Walk& walk) {
  constexpr std::array openings = {"At ", "Won at ", "Lost at "};
  return openings[static_cast<int>(walk.status())] + square_name(walk.at(), walk.size()) +
         " with " + counted(walk.lives(), "life", "lives") + " after " +
         counted(walk.moves(), "move");
}

SoloGame solo_game() {
  return {
      .info = {.name = "minefield",
               .summary = "Cross a chessboard past hidden mines",
               .options = {{"size", "Columns x rows", "8x8"},
                           {"mines", "How many mines", "16", true},
                           {"lives", "The mine that takes the last one loses", "3", true},
                           {"at", "The square to start from", "A1"},
                           {"goal", "The square to reach, in place of the top row", "H8"},
                           {"seed", "Chooses the board that is dealt", "1"}},
               .cells = {.symbols = ".*", .aliases = {{"0-_", '.'}, {"1X", '*'}}}},
      .notation = notation(),
      .columns = {"outcome", "best_move", "plies", "lives_needed", "exact"},
      .open = open_position,
  };
}

}  // namespace gamesolve::minefield
