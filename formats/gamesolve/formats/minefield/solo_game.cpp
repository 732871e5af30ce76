#include "gamesolve/formats/minefield/solo_game.hpp"

#include <chrono>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/minefield/line.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/minefield/crossing.hpp"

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

/// What `solve` found.
struct Answer {
  Crossing crossing;
  bool won = false;
  std::optional<int> plies;
  std::optional<std::string> best_move;
  std::vector<std::string> line;
  double seconds = 0;

  const char* outcome() const { return won ? "win" : "loss"; }
};

Answer answer_for(const Walk& walk, const SoloQuery& query) {
  if (walk.status() != Status::active) return {.won = walk.status() == Status::won, .plies = 0};
  const auto began = std::chrono::steady_clock::now();
  const auto elapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began);
  };
  const auto give_up = [&](std::size_t bytes) {
    const Query& limits = query.limits;
    return (limits.stop != nullptr && *limits.stop) || (limits.time && elapsed() >= *limits.time) ||
           bytes > (query.resources.memory != 0 ? query.resources.memory : default_memory());
  };
  Answer answer{shortest_crossing(walk.remainder(), give_up)};
  const Crossing& crossing = answer.crossing;
  answer.won = crossing.possible;
  answer.best_move = name_of(crossing.route.steps.front());
  if (answer.won) {
    for (const Direction step : crossing.route.steps) answer.line.emplace_back(name_of(step));
    if (crossing.exact) answer.plies = static_cast<int>(answer.line.size());
  }
  answer.seconds = elapsed().count();
  return answer;
}

std::string as_json(const Answer& answer, bool with_line) {
  std::string text;
  detail::JsonWriter json(text);
  json.begin_object().field("game", "minefield").field("outcome", answer.outcome());
  json.field("exact", answer.crossing.exact).field("best_move", answer.best_move);
  json.field("plies", answer.plies);
  if (!answer.crossing.exact) json.field("plies_at_most", answer.line.size());
  if (with_line) json.field("best_line", answer.line);
  json.field("lives_needed", answer.crossing.lives_needed).field("nodes", answer.crossing.nodes);
  json.field("seconds", answer.seconds).end_object();
  return text;
}

std::string as_drawing(const Walk& walk, const Answer& answer, ReportForm form) {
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
              "Best move: " + *answer.best_move + '\n' + verdict +
                  "\nLine: " + detail::joined(answer.line, " "),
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

  Result<Report> solve(const SoloQuery& query) const override {
    const Answer answer = answer_for(walk_, query);
    return Report{
        query.form == ReportForm::json ? as_json(answer, query.limits.best_line)
                                       : as_drawing(walk_, answer, query.form),
        {answer.outcome(), answer.best_move.value_or(""),
         answer.plies ? std::to_string(*answer.plies) : "",
         std::to_string(answer.crossing.lives_needed), answer.crossing.exact ? "true" : "false"},
        answer.crossing.exact,
        answer.crossing.nodes};
  }

 private:
  Walk walk_;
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
