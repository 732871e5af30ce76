#include <filesystem>
#include <mutex>

#include "gamesolve/analysis/memory_shares.hpp"
#include "gamesolve/cli/batch/line_solver.hpp"
#include "gamesolve/cli/batch/tally.hpp"
#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/progress.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/batch/resume.hpp"
#include "gamesolve/platform/resources.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

RowForm row_form(Form form) {
  return form == Form::json ? RowForm::json : form == Form::csv ? RowForm::csv : RowForm::table;
}

using Names = std::set<std::string_view>;

/// The flags as one text, apart from `ignored` and those that change only a run's speed.
std::string shaping_options(const Arguments& arguments, const CatalogEntry& game,
                            const Names& ignored = {}) {
  const Names free = {"game", "threads", "memory", "output", "resume", "quiet"};
  std::string text = "--game " + game.info().name;
  for (const auto& [name, value] : arguments.flags) {
    if (free.contains(name) || ignored.contains(name)) continue;
    text += " --" + name + (value.empty() ? "" : ' ' + decode_text(value));
  }
  return text;
}

std::optional<ShardMark> mark_of(std::optional<Shard> shard, const Arguments& arguments,
                                 const CatalogEntry& game) {
  if (!shard) return std::nullopt;
  // These may differ from machine to machine, and change no exact answer.
  const Names local = {"shard", "time", "book", "no-book", "encoding"};
  return shard_mark(*shard, shaping_options(arguments, game, local));
}

TableRequest table_request(const Arguments& arguments, const Given& given) {
  return {decode_text(arguments.text("column")), given.options, arguments.has("keep-columns")};
}

RowStyle row_style(const Arguments& arguments) {
  const bool may_estimate = arguments.has("time") || arguments.has("estimate");
  return {.raw = arguments.has("raw"),
          .per_move = arguments.has("per-move"),
          .estimates = may_estimate && !arguments.has("no-estimate")};
}

/// One run, from opening its output to its summary.
class Batch {
 public:
  Batch(Invocation& invocation, const Given& given, const Search& search, LineReader lines,
        std::optional<Shard> shard)
      : invocation_(invocation),
        game_(*given.game),
        resumes_(invocation.arguments.has("resume")),
        output_(invocation.arguments.text("output")),
        reader_(std::move(lines), game_, shard, table_request(invocation.arguments, given)),
        parser_(invocation.catalog, given, table_request(invocation.arguments, given)),
        rows_(row_form(invocation.form()), game_, search.query, invocation.arguments.has("check"),
              mark_of(shard, invocation.arguments, game_), row_style(invocation.arguments)),
        orders_{parser_, rows_, search, {}, invocation.arguments.has("check")},
        pipeline_(search.options.threads),
        tally_(reader_.lines().file().size(), orders_.checks),
        header_(rows_.header()) {
    Given with_encoding = given;
    with_encoding.encoding = invocation.arguments.text("encoding");
    const std::vector<std::string>& files = invocation.arguments.operands;
    reader_.allow_records(invocation.catalog, with_encoding, files.empty() ? "-" : files[0]);
    Query& query = orders_.search.query;
    query.progress = nullptr;
    query.stop = &pipeline_.stopping();
    query.threads = [this] { return pipeline_.threads_each(); };
  }

  Result<void> run(const std::string& input_path) {
    if (game_.solo) {
      const Result<SoloQuery> query = solo_query(invocation_, orders_.search, *game_.solo);
      if (!query) return query.error();
      orders_.solo = *query;
    }
    if (Result<void> kept = keep_columns(); !kept) return kept;
    if (Result<void> resumed = resumes_ ? resume(input_path) : Result<void>(); !resumed)
      return resumed;
    if (invocation_.should_stop()) return {};
    std::once_flag divided;
    SolverOptions share;
    const auto make_worker = [&](int workers) -> Pipeline::Worker {
      std::call_once(divided, [&] { share = share_of(orders_.search.options, workers); });
      const auto solver = std::make_shared<LineSolver>(orders_, share);
      return [solver](BatchItem& item) { solver->answer(item); };
    };
    pipeline_.run(reader_, {make_worker, [this](const BatchItem& item) { return deliver(item); },
                            [this] { return pause(); }});
    if (reader_.refusal()) failure_ = reader_.refusal();
    if (!failure_) invocation_.print(header_);
    invocation_.flush();
    if (resumes_) {
      if (Result<void> kept = drop_partial_result(output_); !kept && !failure_) return kept;
    }
    if (failure_) return *failure_;
    conclude();
    return {};
  }

 private:
  Result<void> keep_columns() {
    if (!invocation_.arguments.has("keep-columns")) return {};
    const CsvHeader* input = reader_.header();
    if (reader_.refusal()) return *reader_.refusal();
    if (input != nullptr) {
      rows_.keep_columns(*input);
      header_ = rows_.header();
    } else if (rows_.form() == RowForm::csv && !invocation_.should_stop()) {
      return usage_error(
          "--keep-columns with --csv needs a CSV as input; use --json for other input");
    }
    return {};
  }

  Result<void> resume(const std::string& input_path) {
    const ResumeRequest request{output_, input_path, shaping_options(invocation_.arguments, game_)};
    Result<platform::File> file = resume_results(
        request, reader_, parser_, rows_,
        [this](const BatchLine& line, RowStatus status) { tally_.count(line, status); });
    if (!file) return file.error();
    if (file->size() > 0) header_.clear();
    invocation_.append_results_to(*std::move(file));
    tally_.start_clock();
    return {};
  }

  bool deliver(const BatchItem& item) {
    // The next run is to answer it in full.
    if (item.cut_short && resumes_) return false;
    const Source source{reader_.lines().name(), item.line.text, item.line.number};
    for (const Error& warning : item.warnings) invocation_.warn(warning, source);
    if (item.error) {
      // Flags that are wrong for the very first position are most likely wrong for all.
      const Fault fault = item.error->fault;
      if (fault == Fault::system || (fault == Fault::usage && tally_.rows() == 0)) {
        failure_ = Error{item.error->message, {}, fault};
        return false;
      }
      invocation_.report_aside({item.error->message, item.error->place}, source);
    }
    if (!header_.empty()) invocation_.print(std::exchange(header_, {}));
    invocation_.print(item.row);
    tally_.count(item.line, item.status);
    return !item.cut_short;
  }

  bool pause() {
    invocation_.flush();
    if (invocation_.shows_progress() && !is_quiet() && !reader_.lines().file().is_terminal() &&
        ticker_.due()) {
      invocation_.show_progress(tally_.progress());
    }
    return !invocation_.should_stop();
  }

  void conclude() {
    if (tally_.has_faults()) invocation_.note_fault(Fault::input);
    if (tally_.has_stopped_searches()) invocation_.note_inexact();
    if (!resumes_ && !output_.empty() && !invocation_.should_stop()) {
      // The file is about to be replaced, so what is said of its making no longer holds.
      std::error_code problem;
      std::filesystem::remove(resume_state_path(output_), problem);
    }
    if (is_quiet()) return;
    if (!invocation_.should_stop()) return invocation_.say(tally_.summary());
    invocation_.say(resumes_ ? "Not finished. The same command goes on from here."
                             : "Not finished: " + tally_.summary());
  }

  bool is_quiet() const { return invocation_.arguments.has("quiet"); }

  Invocation& invocation_;
  const CatalogEntry& game_;
  bool resumes_;
  std::string output_;
  BatchReader reader_;
  EntryParser parser_;
  RowWriter rows_;
  BatchOrders orders_;
  Pipeline pipeline_;
  Tally tally_;
  std::string header_;  ///< until it is printed
  std::optional<Error> failure_;
  Ticker ticker_;
};

Result<void> check_flags(const Invocation& invocation, const Given& given) {
  const Arguments& arguments = invocation.arguments;
  if (given.game == nullptr) return usage_error("batch needs --game GAME");
  if (arguments.has("resume") && arguments.text("output", "-") == "-") {
    return usage_error("--resume needs -o FILE");
  }
  for (const std::string flag : {"check", "per-move"}) {
    if (!arguments.has(flag) || !given.game->solo) continue;
    return usage_error("--" + flag + " is for games of two players, and " +
                       given.game->info().name + " is for one");
  }
  if (arguments.has("raw") && !arguments.has("csv")) return usage_error("--raw needs --csv");
  if (arguments.has("per-move") && !arguments.has("all"))
    return usage_error("--per-move needs --all");
  if (arguments.has("per-move") && (arguments.has("resume") || arguments.has("shard"))) {
    return usage_error(
        "--resume and --shard need one row for each position, so leave out --per-move; --all gives "
        "the same values");
  }
  return check_option_flags(invocation.catalog, *given.game, given.options);
}

Result<void> run_batch(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const Result<Given> given = given_game(invocation);
  if (!given) return given.error();
  if (Result<void> checked = check_flags(invocation, *given); !checked) return checked;
  const std::optional<Shard> shard = parse_shard(arguments.text("shard"));
  if (!shard && arguments.has("shard")) {
    return usage_error("--shard takes I/N with I from 1 to N, such as 2/8, not " +
                       in_quotes(arguments.text("shard")));
  }
  Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  search->query.best_line = arguments.has("best-line");
  const Result<Estimating> estimating = read_estimating(arguments);
  if (!estimating) return estimating.error();
  search->query.estimating = *estimating;
  if (search->options.threads == 0) search->options.threads = platform::usable_cores();

  const std::string path = arguments.operands.empty() ? "-" : arguments.operands[0];
  if (platform::would_replace(resume_state_path(arguments.text("output")), path) &&
      arguments.has("output")) {
    return usage_error("the input has the name of the file that --resume keeps beside -o");
  }
  const Result<std::string> encoding = read_encoding(arguments);
  if (!encoding) return encoding.error();
  if (arguments.operands.empty()) invocation.announce_standard_input();
  Result<LineReader> lines = LineReader::open(path, max_line_bytes, *encoding);
  if (!lines) return lines.error();
  return Batch(invocation, *given, *search, *std::move(lines), shard).run(path);
}

}  // namespace

Command batch_command(const Catalog& catalog) {
  const Flag best_line = search_flag("best-line", "", "Give the best line too");
  Flags own = {
      {"check", "", "Compare each answer with the label on its line, and exit 1 if any differs"},
      {"column", "NAME",
       "The column of positions; NAME+MOVES plays another column's moves from them"},
      {"keep-columns", "", "Copy each row's other columns into its result"},
      {"raw", "", "With --csv: for programs, so no cell gets an apostrophe"},
      {"per-move", "", "With --all: a row for each move"},
      {"resume", "", "Let the file of -o grow, and go on from where it ends"},
      {"shard", "I/N",
       "Take every Nth position, beginning with the Ith; `merge` joins the results"},
      {"quiet", "", "Show no progress and no summary"}};
  for (Flag& flag : own) flag.group = "Batch";
  return {
      .name = "batch",
      .summary = "Solve one position a line, in order",
      .operands =
          {"[FILE]",
           "Plain lines, JSON Lines, a data set in CSV, or records such as PGN; standard input by "
           "default. Blank lines, lines that start with # and a label after a position "
           "are skipped.",
           0, 1},
      .flags = {own,
                question_flags(catalog),
                threat_flags(catalog),
                {best_line},
                estimate_flags(),
                solo_flags(catalog),
                resource_flags(),
                book_flags(),
                game_flags(catalog),
                {encoding_flag()},
                output_flags({Form::json, Form::csv})},
      .examples = {"batch --game {game} positions.txt --json -o results.jsonl --resume",
                   "batch --game {game} labelled.txt --check",
                   "batch --game {game} positions.csv --csv --shard 2/8 -o part2.csv"},
      .run = run_batch};
}

}  // namespace gamesolve::cli
