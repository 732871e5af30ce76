#include "gamesolve/formats/minesweeper/solo_game.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/minesweeper/foreign.hpp"
#include "gamesolve/formats/minesweeper/game_file.hpp"
#include "gamesolve/formats/minesweeper/heat_map.hpp"
#include "gamesolve/formats/minesweeper/options.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/minesweeper/problem.hpp"

namespace gamesolve::minesweeper {
namespace {

using namespace gamesolve::detail;
using detail::HeatMap;
using detail::percent;

constexpr std::array<std::string_view, 3> status_names = {"active", "won", "lost"};

std::vector<std::string> names_of(const std::vector<Cell>& cells) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(name_of(cell));
  return names;
}

std::string describe_layouts(const std::string& layouts) {
  if (const auto count = parse_integer<unsigned long long>(layouts);
      count && layouts.size() <= 12) {
    return with_commas(*count);
  }
  return "about " + layouts.substr(0, 1) + '.' + layouts.substr(1, 2) + 'e' +
         std::to_string(layouts.size() - 1);
}

std::string describe(const Analysis& analysis, bool first_click) {
  if (analysis.probabilities.size().cells() == 0)
    return "A limit stopped the count of the layouts.";
  std::vector<std::string> lines;
  if (analysis.best_move) {
    const double risk = first_click ? 0 : *analysis.probabilities.at(*analysis.best_move);
    const bool proven = analysis.win_probability || !analysis.safe.empty();
    lines.push_back(
        (proven ? "Best move: " : "Best guess: ") + name_of(*analysis.best_move) +
        (risk == 0 ? ", which is safe" : ", with a " + percent(risk, 1) + " chance of a mine"));
  }
  if (!analysis.safe.empty()) {
    constexpr std::size_t most_listed = 20;
    std::vector<std::string> names = names_of(analysis.safe);
    if (names.size() > most_listed) {
      names.resize(most_listed);
      names.push_back("and " + with_commas(analysis.safe.size() - most_listed) + " more");
    }
    lines.push_back("Safe: " + joined(names, " "));
  }
  if (!analysis.layouts.empty()) lines.push_back("Layouts: " + describe_layouts(analysis.layouts));
  if (analysis.win_probability) {
    lines.push_back("Chance of winning with best play: " + percent(*analysis.win_probability, 2));
  } else if (!analysis.exact) {
    lines.emplace_back("A limit stopped the search for the best move.");
  }
  return joined(lines, "\n");
}

void write_probabilities(JsonWriter& json, const Grid<std::optional<double>>& chances) {
  if (chances.size().cells() == 0) {
    json.value(nullptr);
    return;
  }
  json.begin_array();
  for (int row = 0; row < chances.size().rows; ++row) {
    json.begin_array();
    for (int column = 0; column < chances.size().columns; ++column)
      json.value(chances.at({Row{row}, Column{column}}));
    json.end_array();
  }
  json.end_array();
}

class MinesweeperPosition final : public SoloPosition {
 public:
  MinesweeperPosition(detail::Contents contents, const Setup& source)
      : contents_(std::move(contents)),
        problem_(contents_.view, contents_.state.has_value(), progress() == Status::lost) {
    places_.reserve(source.rows.empty() ? 0 : size().cells());
    for (const auto& row : source.rows) {
      for (const Token& cell : row) places_.push_back(cell.place);
    }
  }

  Setup setup() const override { return contents_.canonical; }

  std::string line() const override {
    std::string text;
    for (int i = 0; i < size().cells(); ++i) {
      if (i > 0 && i % size().columns == 0) text += '/';
      text += detail::symbol_of(face(size().cell_at(i)));
    }
    return text;
  }

  std::string show(ReportForm form) const override {
    return draw(HeatMap{.symbols = symbols(), .caption = status(ReportForm::text)}, form);
  }

  std::string status(ReportForm form) const override {
    const int flags = count(Face::flag);
    const int safe_left = count(Face::covered) + flags - contents_.view.mines;
    if (form == ReportForm::json) {
      std::string text;
      JsonWriter json(text);
      json.begin_object().field("game", detail::info().name).field("valid", true);
      json.field("over", progress() != Status::active).field("status", status_name());
      json.field("mines", contents_.view.mines)
          .field("flags", flags)
          .field("safe_cells_left", safe_left);
      json.end_object();
      return text;
    }
    if (progress() == Status::won) return "Won: every safe cell is uncovered";
    if (progress() == Status::lost)
      return "Lost: " + name_of(*contents_.state->exploded()) + " was a mine";
    return "In play: " + counted(contents_.view.mines, "mine") + ", " + counted(flags, "flag") +
           ", " + counted(safe_left, "safe cell") + " to uncover";
  }

  std::vector<std::string> legal_moves() const override {
    std::vector<std::string> moves;
    if (progress() != Status::active) return moves;
    const bool flag_to_spare = count(Face::flag) < contents_.view.mines;
    for (const Move::Kind kind : {Move::Kind::uncover, Move::Kind::flag}) {
      for (int i = 0; i < size().cells(); ++i) {
        const Move move{kind, size().cell_at(i)};
        const bool flagging = kind == Move::Kind::flag;
        const bool plausible = face(move.cell) == Face::covered
                                   ? !flagging || flag_to_spare
                                   : flagging && face(move.cell) == Face::flag;
        if (contents_.state ? bool(contents_.state->allows(move)) : plausible)
          moves.push_back(name_of(move));
      }
    }
    return moves;
  }

  const SoloProblem& problem() const override { return problem_; }

  Report report(const SoloSolution& solution, ReportForm form) const override {
    const auto& analysis = std::any_cast<const Analysis&>(solution.answer);
    return {form == ReportForm::json ? as_json(analysis) : as_heat_map(analysis, form),
            as_row(analysis), solution.exact};
  }

  Error placed(Error error) const override {
    const Cell cell{Row{error.place.line - 1}, Column{error.place.column - 1}};
    error.place =
        size().contains(cell) && !places_.empty() ? places_[size().index_of(cell)] : Place{};
    return error;
  }

 private:
  Size size() const { return contents_.view.faces.size(); }
  Face face(Cell cell) const { return contents_.view.faces.at(cell); }
  std::string_view status_name() const { return status_names[static_cast<int>(progress())]; }

  int count(Face wanted) const {
    int found = 0;
    for (int i = 0; i < size().cells(); ++i) found += face(size().cell_at(i)) == wanted;
    return found;
  }

  Status progress() const {
    if (contents_.state) return contents_.state->status();
    return count(Face::covered) + count(Face::flag) == contents_.view.mines ? Status::won
                                                                            : Status::active;
  }

  /// The mines show only once the game is over.
  Grid<char> symbols() const {
    const std::optional<State>& state = contents_.state;
    const bool reveal = state && state->status() != Status::active;
    return Grid<char>::generate(size(), [&](Cell cell) {
      if (!reveal || !state->has_mine(cell) || face(cell) == Face::flag)
        return detail::symbol_of(face(cell));
      return cell == state->exploded() ? 'X' : '*';
    });
  }

  std::string as_heat_map(const Analysis& analysis, ReportForm form) const {
    if (progress() != Status::active) return show(form);
    return draw(HeatMap{symbols(), analysis.probabilities, analysis.best_move,
                        describe(analysis, contents_.view.first_click.has_value())},
                form);
  }

  std::string as_json(const Analysis& analysis) const {
    std::string text;
    JsonWriter json(text);
    json.begin_object().field("game", detail::info().name).field("status", status_name());
    json.field("exact", analysis.exact);
    json.field("best_move",
               analysis.best_move ? std::optional(name_of(*analysis.best_move)) : std::nullopt);
    json.field("win_probability", analysis.win_probability);
    json.field("layouts",
               analysis.layouts.empty() ? std::nullopt : std::optional(analysis.layouts));
    const bool has_chances = analysis.probabilities.size().cells() > 0;
    json.field("safe", has_chances ? std::optional(names_of(analysis.safe)) : std::nullopt);
    write_probabilities(json.key("probabilities"), analysis.probabilities);
    json.end_object();
    return text;
  }

  std::vector<std::string> as_row(const Analysis& analysis) const {
    const auto number = [](std::optional<double> value) {
      std::string text;
      if (value) JsonWriter(text).value(*value);
      return text;
    };
    const std::optional<Cell> move = analysis.best_move;
    return {move ? name_of(*move) : "",
            number(move ? analysis.probabilities.at(*move) : std::nullopt),
            number(analysis.win_probability),
            analysis.layouts,
            joined(names_of(analysis.safe), " "),
            analysis.exact ? "true" : "false"};
  }

  detail::Contents contents_;
  Problem problem_;
  std::vector<Place> places_;  ///< of the cells in the file, if it has a board
};

Result<std::shared_ptr<const SoloPosition>> open_position(const Setup& setup) {
  Result<detail::Contents> contents = detail::read_contents(setup);
  if (!contents) return contents.error();
  return {std::make_shared<const MinesweeperPosition>(*std::move(contents), setup)};
}

/// A line is always a board, even one row of digits.
Result<void> read_line(const Token& line, const GameInfo& info, Setup& setup) {
  const bool one_row = line.text.find('/') == std::string::npos;
  return read_common_line(one_row ? Token{line.text + '/', line.place} : line, info, setup);
}

/// Cells may be digits with spaces between, so only a semicolon or a tab starts a label.
Result<LabelledLine> split_label(std::string_view line) {
  const std::size_t end =
      std::min(line.find_first_of(";\t", line.find_first_not_of(" \t")), line.size());
  return LabelledLine{trim(line.substr(0, end)), trim(line.substr(end))};
}

}  // namespace

SoloGame solo_game() {
  return {
      .info = detail::info(),
      .notation = {.line_example = "??\?/121",
                   .move_example = "c3",
                   .read_line = read_line,
                   .split_label = split_label,
                   .cell_aliases = {{"#", '?'}},
                   .formats = {{.name = "mine",
                                .recognises = [](std::string_view text,
                                                 bool) { return detail::is_mine_text(text); },
                                .read =
                                    [](std::string_view text, Draft& draft) {
                                      return detail::read_mine_text(text, draft.setup);
                                    }}}},
      .switches = {{"trust-flags", "Take every flag for a mine"}},
      .columns = {"best_move", "mine_probability", "win_probability", "layouts", "safe", "exact"},
      .open = open_position,
      .read_binary = detail::read_mbf};
}

}  // namespace gamesolve::minesweeper
