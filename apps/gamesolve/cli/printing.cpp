#include "gamesolve/cli/printing.hpp"

#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"

namespace gamesolve::cli {

using namespace detail;

void print_game(Invocation& invocation, const SavedGame& game, Form form) {
  const GameInfo& info = game.entry->info();
  const Setup setup = game.setup();
  invocation.print_line(form == Form::json ? write_json(setup, info) : write_text(setup, info));
}

std::string solution_text(const Invocation& invocation, const Position& position,
                          const Solution& solution, const Query& query, std::optional<int> mate) {
  std::string text;
  if (invocation.form() == Form::json) {
    JsonWriter json(text);
    write_solution(json.begin_object(), position, solution, query);
    json.end_object();
  } else if (invocation.form() == Form::csv) {
    CsvWriter csv(text);
    write_solution(csv, position, solution, query);
  } else if (invocation.form() == Form::svg) {
    const std::optional<std::string>& move = solution.best_move;
    const std::string caption = position.ending()
                                    ? describe_status(position)
                                    : (move ? *move + ": " : "") + describe(position, solution);
    text = draw_svg(position.picture(), position.move_cells(move.value_or("")), caption);
  } else {
    text = explain(position, solution, invocation.colour(), mate);
  }
  return text;
}

}  // namespace gamesolve::cli
