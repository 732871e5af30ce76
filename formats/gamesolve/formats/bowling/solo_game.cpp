#include "gamesolve/formats/bowling/solo_game.hpp"

#include "gamesolve/bowling/frame_error.hpp"
#include "gamesolve/bowling/problem.hpp"
#include "gamesolve/bowling/score.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/bowling/json.hpp"
#include "gamesolve/formats/bowling/marks.hpp"
#include "gamesolve/formats/bowling/marks_line.hpp"
#include "gamesolve/formats/bowling/sheet.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::bowling {
namespace {

class SavedSheet final : public SoloPosition {
 public:
  SavedSheet(const Game& game, std::string name, std::vector<std::string> comments)
      : game_(game), name_(std::move(name)), comments_(std::move(comments)) {}

  // The marks are the whole history, so moves are folded into them.
  Setup setup() const override {
    Setup setup{.game = "bowling", .comments = comments_};
    if (!name_.empty()) setup.options["name"] = {name_};
    setup.options["rules"] = {std::string(to_string(game_.scoring()))};
    if (!game_.balls().empty()) setup.options["marks"] = {write_marks(game_)};
    return setup;
  }

  std::string line() const override { return game_.balls().empty() ? "start" : write_marks(game_); }

  std::string show(ReportForm form) const override {
    if (form == ReportForm::json) return status(form);
    return form == ReportForm::svg ? draw_sheet_svg(game_, name_) : draw_sheet(game_, name_);
  }

  std::string status(ReportForm form) const override {
    if (form != ReportForm::json) return describe(game_);
    std::string text;
    detail::JsonWriter json(text);
    json.begin_object().field("game", "bowling").field("over", game_.complete());
    write_game(json, game_, score(game_), name_);
    json.end_object();
    return text;
  }

  std::vector<std::string> legal_moves() const override {
    std::vector<std::string> moves;
    const auto offer = [&](int pins, Note note) {
      if (Game next = game_; next.try_roll(pins, note)) {
        moves.push_back(write_marks(Frame{next.balls().last(1)}));
      }
    };
    for (int pins = 0; pins <= all_pins; ++pins) offer(pins, Note::none);
    offer(0, Note::foul);
    return moves;
  }

  const SoloProblem& problem() const override { return problem_; }

  Report report(const SoloSolution& solution, ReportForm form) const override {
    const auto& prospect = std::any_cast<const Prospect&>(solution.answer);
    return {show(form),
            {game_.complete() ? "true" : "false", std::to_string(prospect.total),
             std::to_string(prospect.max_possible)}};
  }

 private:
  Game game_;
  Problem problem_{game_};
  std::string name_;
  std::vector<std::string> comments_;
};

/// Adds a move, which is one ball or more, to a game.
Result<Game> play(const Game& game, const Token& move) {
  if (move.text == "10") {
    return frame_error(game, "10 could be ten pins or two balls; write X, / or 1-", move.place);
  }
  const Result<Game> next = read_marks(write_marks(game) + move.text, game.scoring());
  if (!next) return Error{next.error().message, move.place};
  return next;
}

Result<std::shared_ptr<const SoloPosition>> open(const Setup& setup) {
  if (setup.turn) return Error{"bowling has one player, and so no turn", setup.turn->place};
  if (!setup.rows.empty()) return Error{"bowling has marks, not a board", setup.board_place()};

  Scoring scoring = Scoring::traditional;
  if (const Token* rules = setup.option("rules")) {
    const Result<Scoring> parsed = parse_scoring(rules->text);
    if (!parsed) return Error{parsed.error().message, rules->place};
    scoring = *parsed;
  }
  std::string_view name;
  Result<Game> game = Game(scoring);
  if (const Token* marks = setup.option("marks")) {
    const NamedMarks parts = split_name(marks->text);
    name = parts.name;
    game = read_marks(parts.marks, scoring);
    if (!game) return placed_within(game.error(), parts.marks, marks->text, marks->place);
  }
  for (const Token& move : setup.moves) {
    game = play(*game, move);
    if (!game) return game.error();
  }
  if (const Token* given = setup.option("name")) name = given->text;
  return std::shared_ptr<const SoloPosition>(
      std::make_shared<SavedSheet>(*game, detail::printable(detail::trim(name)), setup.comments));
}

Result<void> read_line(const Token& line, const GameInfo&, Setup& setup) {
  if (setup.options.try_emplace("marks", line).second) return {};
  return Error{"a game file holds one line of marks; `bowling score --file` reads many games",
               line.place};
}

}  // namespace

SoloGame solo_game() {
  SoloGame game;
  game.info.name = "bowling";
  game.info.summary = "Ten-pin bowling: checks and scores a game";
  game.info.options = {{"name", "The bowler", "Ann"},
                       {.name = "rules",
                        .help = "How to score: traditional, world or no-tap",
                        .example = "world",
                        .choices = {"traditional", "world", "no-tap"}},
                       {"marks", "The balls so far, as on a score sheet", "X 7/ 9-"}};
  game.info.cells = {.symbols = "", .aliases = {}};
  game.info.coordinates = Coordinates::none;
  game.notation.line_example = "X 7/ 9- X -8";
  game.notation.move_example = "7";
  game.notation.read_line = read_line;
  // A last frame such as 81 would pass for a label.
  game.notation.split_label = [](std::string_view line) -> Result<LabelledLine> {
    return LabelledLine{line, line.substr(line.size())};
  };
  game.columns = {"complete", "total", "max_possible"};
  game.open = open;
  return game;
}

}  // namespace gamesolve::bowling
