#include "python/native/search.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/book_file.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/table_cache.hpp"
#include "gamesolve/formats/text/quantities.hpp"
#include "gamesolve/platform/resources.hpp"
#include "python/native/errors.hpp"
#include "python/native/gil.hpp"

namespace gamesolve::python {
namespace {

using namespace detail;

double quantity_for(const std::string& keyword, const Result<double>& quantity) {
  if (!quantity) throw_error(invalid(keyword + ' ' + quantity.error().message));
  return *quantity;
}

int count_for(const std::string& keyword, long long count, int most) {
  if (count >= 1 && count <= most) return static_cast<int>(count);
  throw_error(invalid(keyword + " takes a whole number from 1 to " + std::to_string(most) +
                      ", not " + std::to_string(count)));
}

void set_limits(Search& search, const std::optional<std::string>& time,
                const std::optional<std::string>& memory, std::optional<long long> threads) {
  if (time && *time != "none") search.query.time.emplace(quantity_for("time", seconds_in(*time)));
  if (memory)
    search.options.memory = static_cast<std::size_t>(quantity_for("memory", bytes_in(*memory)));
  search.options.threads =
      threads ? count_for("threads", *threads, 1024) : platform::usable_cores();
}

void set_stored(Search& search, bool use_stored, const std::optional<std::string>& book) {
  search.options.use_stored = use_stored;
  if (use_stored) search.options.tables = default_table_store();
  if (book) search.options.book = value_of(load_book(*book));
}

void set_question(Search& search, bool all, bool weak, bool best_line,
                  std::optional<long long> mate, const std::optional<std::string>& threats,
                  std::optional<bool> estimate, bool trust_flags) {
  search.query.all = all;
  search.query.weak = weak;
  search.query.best_line = best_line;
  search.query.estimating = !estimate   ? Estimating::if_stopped
                            : *estimate ? Estimating::only
                                        : Estimating::never;
  if (mate) search.mate = count_for("mate", *mate, max_plies_left / 2);
  if (threats && threats != "fours" && threats != "threes")
    throw_error(invalid("threats is fours or threes, not " + in_quotes(*threats)));
  if (threats) search.query.threats = threats == "fours" ? Threats::fours : Threats::threes;
  if (trust_flags) search.switches.emplace_back("trust-flags");
}

Error not_for_mates(const std::string& game) {
  return invalid("mate is for games that end in mate, which " + game + " does not");
}

}  // namespace

Search::Search() {
  query.stop = &stop;
  query.warn = [this](const std::string& message) {
    const std::lock_guard guard(lock_);
    warnings_.push_back(message);
  };
}

Result<Position> Search::posed(const Position& position) const {
  if (!mate) return position;
  if (!position.info().wins_are_mates) return not_for_mates(position.info().name);
  return position.with_plies_left(2 * *mate - 1);
}

Result<std::string> Search::solve(const SoloPosition& position,
                                  const SolverOptions& resources) const {
  if (mate) return not_for_mates(position.setup().game);
  const Result<Report> report = position.solve({ReportForm::json, query, resources, switches});
  if (!report) return report.error();
  return report->body;
}

void Search::attend() {
  std::vector<std::string> heard;
  {
    const std::lock_guard guard(lock_);
    heard.swap(warnings_);
  }
  for (const std::string& message : heard) warn({message});
  check_signals();
}

std::string solution_json(const Position& position, const Solution& solution, const Query& query) {
  std::string text;
  text.reserve(255);
  JsonWriter json(text);
  write_solution(json.begin_object(), position, solution, query);
  json.end_object();
  return text;
}

void bind_search(py::module_& native) {
  py::class_<Search>(native, "Search")
      .def(py::init())
      .def("set_limits", set_limits)
      .def("set_stored", set_stored)
      .def("set_question", set_question);
}

}  // namespace gamesolve::python
