#include "gamesolve/cli/printing.hpp"

#include <algorithm>

#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {

using namespace detail;

void print_game(Invocation& invocation, const SavedGame& game, Form form) {
  const GameInfo& info = game.entry->info();
  const Setup setup = game.setup();
  invocation.print_line(form == Form::json ? write_json(setup, info, game.annotations)
                                           : write_text(setup, info, game.annotations));
}

namespace {

void add_written_formats(const CatalogEntry& entry, std::vector<std::string>& names) {
  for (const RecordFormat& format : entry.notation.formats) {
    if (format.write && std::ranges::count(names, format.name) == 0) names.push_back(format.name);
  }
}

}  // namespace

Flag to_flag(const Catalog& catalog) {
  Flag to = {"to", "FORM", "The form to write", {"text", "json", "line"}};
  for (const CatalogEntry* entry : catalog.entries()) add_written_formats(*entry, to.choices);
  return to;
}

Result<void> print_game_as(Invocation& invocation, const std::string& form, const SavedGame& game,
                           const Input& origin) {
  const std::string output = invocation.arguments.text("output");
  if (form == "line") {
    if (would_replace(output, origin))
      return usage_error("-o needs a file of its own: one line cannot hold all of " + origin.name);
    invocation.print_line(printable(write_line(game)));
    return {};
  }
  if (form == "text" || form == "json") {
    if (Result<void> safe = check_rewrite(output, origin, true); !safe) return safe;
    const std::string number = std::to_string(origin.number);
    if (form == "json" && origin.in_collection) {
      const std::string object = write_json(game.setup(), game.entry->info(), game.annotations);
      invocation.print_line("{\"record\":" + number +
                            (game.annotations.tags.empty() ? ",\"tags\":{}," : ",") +
                            object.substr(1));
      return {};
    }
    if (origin.is_one_of_many)
      invocation.print_line((origin.number > 1 ? "\nrecord: " : "record: ") + number);
    print_game(invocation, game, form == "json" ? Form::json : Form::text);
    return {};
  }
  const std::vector<RecordFormat>& formats = game.entry->notation.formats;
  const auto format = std::ranges::find_if(
      formats, [&](const RecordFormat& each) { return each.name == form && each.write; });
  if (format == formats.end() || !game.record) {
    std::vector<std::string> names = {"text", "json", "line"};
    add_written_formats(*game.entry, names);
    return usage_error(game.entry->info().name + " cannot be written as " + form +
                       "; its forms are " + joined(names, ", "));
  }
  if (would_replace(output, origin) && !format->reads_all)
    return usage_error("-o needs a file of its own: " + form + " cannot hold all of " +
                       origin.name);
  if (Result<void> safe = check_rewrite(output, origin, true); !safe) return safe;
  const Result<std::string> text = format->write(*game.record, game.annotations);
  if (!text) return text.error();
  if (!format->writes_notes && !(game.annotations.notes.empty() && game.record->comments.empty()))
    invocation.warn_at_once(form + " has no comments or variations, so they are left out");
  invocation.print(*text);
  return {};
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
