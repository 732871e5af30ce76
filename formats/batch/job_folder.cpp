#include "gamesolve/formats/batch/job_folder.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <unordered_set>

#include "gamesolve/core/checksum.hpp"
#include "gamesolve/formats/batch/row_writer.hpp"
#include "gamesolve/formats/text/files.hpp"

namespace gamesolve::detail {
namespace {

namespace fs = std::filesystem;
constexpr std::size_t most_moves_in_job = 1000;

std::string plan_path(const std::string& folder) {
  return fs::path(folder) / "plan.json";
}

fs::path results_path(const std::string& folder) {
  return fs::path(folder) / "results";
}

Error in_file(const std::string& path, int line, const std::string& message) {
  return {path + ':' + std::to_string(line) + ": " + message};
}

std::string text_of(const JsonValue& object, std::string_view name) {
  const JsonValue* member = object.find(name);
  return member != nullptr ? member->text : "";
}

template <class Number>
Number number_of(const JsonValue& object, std::string_view name) {
  const std::string text = text_of(object, name);
  Number number{};
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string game_json(const Record& record, const std::vector<std::string>& more_moves) {
  Setup setup = record.setup();
  setup.comments.clear();
  for (const std::string& move : more_moves) setup.moves.push_back({move});
  return write_json(setup, record.position.info());
}

Result<std::vector<std::string>> result_files(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code problem;
  for (const auto& file : fs::directory_iterator(results_path(folder), problem)) {
    if (file.path().extension() == ".jsonl") paths.push_back(file.path());
  }
  if (problem && problem != std::errc::no_such_file_or_directory) {
    return Error{"cannot read " + results_path(folder).string() + ": " + problem.message(),
                 {},
                 Fault::system};
  }
  std::ranges::sort(paths);
  return paths;
}

class Gatherer {
 public:
  explicit Gatherer(const SplitPosition& split)
      : root_(split.record.position), tree_(root_, split.plan) {}

  Result<void> read_file(const std::string& path) {
    Result<LineReader> lines = LineReader::open(path);
    if (!lines) return lines.error();
    // A worker that is killed, or still at work, may leave half a line at the end.
    std::optional<Error> broken;
    while (const std::optional<Line> line = lines->next()) {
      if (line->error && line->error->fault == Fault::system) return *line->error;
      if (line->error) return in_file(path, line->number, line->error->message);
      if (line->text.empty()) continue;
      if (broken) return *broken;
      const Result<JsonValue> json = read_json(line->text);
      const Result<void> added = json ? add(*json, line->text) : not_a_result();
      if (added) continue;
      broken = in_file(path, line->number, added.error().message);
      if (json || line->text[0] != '{') return *broken;
    }
    return {};
  }

  Result<Standing> standing() {
    Result<std::vector<Job>> needed = tree_.needed();
    if (!needed) return needed.error();
    Standing standing{tree_.solution(), seen_.size(), *std::move(needed)};
    standing.solution.nodes = nodes_;
    standing.solution.seconds = seconds_;
    return standing;
  }

 private:
  static Error not_a_result() { return {"this is not what `batch --json` gives for a job"}; }

  Result<void> add(const JsonValue& result, std::string_view text) {
    if (const JsonValue* error = result.find("error")) {
      return Error{"this job failed: " + text_of(*error, "message")};
    }
    const JsonValue* id = result.find("id");
    const JsonValue* bounds = result.find("value");
    if (id == nullptr || bounds == nullptr || id->items.size() > most_moves_in_job) {
      return not_a_result();
    }
    const Result<Bounds> value = read_bounds(*bounds);
    if (!value) return value.error();

    std::vector<std::string> moves;
    Result<Position> position = root_;
    for (const JsonValue& move : id->items) {
      moves.push_back(move.text);
      if (position) position = position->after(move.text);
    }
    if (!position || fingerprint(*position) != text_of(result, "fingerprint")) {
      return Error{"this result belongs to another position, or to other rules"};
    }
    if (seen_.insert(checksum(std::as_bytes(std::span(text)))).second) {
      nodes_ += number_of<std::uint64_t>(result, "nodes");
      seconds_ += number_of<double>(result, "seconds");
    }
    return tree_.add(moves, *value, text_of(result, "exact") == "false");
  }

  Position root_;
  JobTree tree_;
  std::unordered_set<std::uint64_t> seen_;  ///< so that a copied result is counted once
  std::uint64_t nodes_ = 0;
  double seconds_ = 0;
};

}  // namespace

Result<std::optional<SplitPosition>> load_plan(const Catalog& catalog, const std::string& folder) {
  const std::string path = plan_path(folder);
  std::error_code problem;
  if (!fs::exists(path, problem) && !problem) return std::optional<SplitPosition>();
  const Result<std::string> bytes = read_bytes(path);
  if (!bytes) return bytes.error();
  const Result<JsonValue> json = read_json(decode_text(*bytes));
  if (!json) return in_file(path, json.error().place.line, json.error().message);
  const JobPlan plan{number_of<int>(*json, "depth"), text_of(*json, "weak") == "true",
                     text_of(*json, "all") == "true"};
  const JsonValue* root = json->find("root");
  if (text_of(*json, "format") != "1" || root == nullptr || plan.depth < 1 ||
      plan.depth > JobPlan::most_depth) {
    return in_file(path, 1, "this is not a plan in format 1, which is all that this version reads");
  }
  const Result<SavedGame> game = read_saved_json(catalog, *root);
  if (!game) return in_file(path, game.error().place.line, game.error().message);
  if (!game->record) return in_file(path, 1, "only games for two players can be split");
  return std::optional(SplitPosition{*game->record, plan});
}

Result<void> save_plan(const std::string& folder, const SplitPosition& split) {
  std::error_code problem;
  fs::create_directories(results_path(folder), problem);
  if (problem) return Error{"cannot make " + folder + ": " + problem.message(), {}, Fault::system};
  std::string text;
  JsonWriter json(text);
  json.begin_object().field("format", 1).field("depth", split.plan.depth);
  json.field("weak", split.plan.weak).field("all", split.plan.all);
  json.key("root").raw(game_json(split.record, {})).end_object();
  return replace_file(plan_path(folder), text + '\n');
}

Result<Standing> gather_results(const std::string& folder, const SplitPosition& split) {
  const Result<std::vector<std::string>> paths = result_files(folder);
  if (!paths) return paths.error();
  Gatherer gatherer(split);
  for (const std::string& path : *paths) {
    if (Result<void> read = gatherer.read_file(path); !read) return read.error();
  }
  return gatherer.standing();
}

std::string write_job(const Record& root, const Job& job) {
  std::string text;
  JsonWriter json(text);
  write_bounds(json.begin_object().field("id", job.moves), "window", job.window);
  json.members_of(game_json(root, job.moves)).end_object();
  return text;
}

}  // namespace gamesolve::detail
