#include "gamesolve/formats/batch/job_folder.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <unordered_set>

#include "gamesolve/analysis/job_rounds.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/checksum.hpp"
#include "gamesolve/formats/batch/feed_json.hpp"
#include "gamesolve/formats/batch/row_writer.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/search/draw_bounds.hpp"

namespace gamesolve::detail {
namespace {

namespace fs = std::filesystem;
constexpr int plan_format = 1;
constexpr std::size_t most_plan_bytes = std::size_t{1} << 30;

std::string plan_path(const std::string& folder) {
  return fs::path(folder) / "plan.json";
}

fs::path results_path(const std::string& folder) {
  return fs::path(folder) / "results";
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

Result<SplitPosition> read_plan(const Catalog& catalog, std::string_view text) {
  const std::string_view body = below_titles(text);
  const Result<JsonValue> json = read_json(body, place_after({text.data(), body.data()}));
  if (!json) return json.error();
  if (auto known = check_format("plan", *json, plan_format); !known) return known.error();
  for (const char* key : {"format", "root", "depth", "weak", "all"}) {
    if (json->find(key) == nullptr) return Error{"this plan has no " + in_quotes(key), json->place};
  }
  const JsonValue& depth = *json->find("depth");
  if (depth.integer() < 1 || depth.integer() > JobPlan::most_depth) {
    return Error{"'depth' must be from 1 to " + std::to_string(JobPlan::most_depth), depth.place};
  }
  for (const JsonValue* choice : {json->find("weak"), json->find("all")}) {
    if (choice->kind == JsonValue::Kind::boolean) continue;
    return Error{in_quotes(choice->key) + " must be true or false", choice->place};
  }
  const JsonValue& root = *json->find("root");
  const Result<SavedGame> game = read_saved_json(catalog, root);
  if (!game) return game.error();
  if (!game->record) return Error{"only games for two players can be split", root.place};
  SplitPosition split{*game->record,
                      {static_cast<int>(*depth.integer()), text_of(*json, "weak") == "true",
                       text_of(*json, "all") == "true"}};
  if (const JsonValue* stated = json->find("feed")) {
    Result<JobFeed> feed = read_feed(*stated);
    if (!feed) return feed.error();
    split.feed = *std::move(feed);
    split.plan.workers = split.feed.workers;
  }
  return split;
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
      if (line->error) return in_file(path, *line->error);
      const std::string_view text = trim(line->text);
      if (is_remark(text)) continue;
      if (broken) return *broken;
      const Result<JsonValue> json = read_json(text);
      const Result<void> added = json ? add(*json, text) : not_a_result();
      if (added) continue;
      broken = in_file(path, {added.error().message, {line->number, 1}});
      if (json || text[0] != '{') return *broken;
    }
    return {};
  }

  Result<Standing> standing(JobFeed feed) {
    Result<std::vector<Job>> needed =
        tree_.plan().workers > 0 ? feed_workers(tree_, feed) : next_round(tree_);
    if (!needed) return needed.error();
    Standing standing{tree_.solution(), seen_.size(), *std::move(needed), std::move(feed)};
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
    Result<Bounds> value = read_bounds(*bounds);
    if (!value) return value.error();

    std::vector<std::string> moves;
    Result<Position> position = root_;
    for (const JsonValue& move : id->items) {
      moves.push_back(move.text);
      if (position) position = position->after(move.text);
    }
    const std::string whose = text_of(result, "fingerprint");
    if (position && position->has_draw_rules() &&
        fingerprint(position->without_draw_rules()) == whose) {
      // Solved without the draw rules, it still gives bounds.
      value = under_draw_rules(*position, *value);
      if (position->claimable_draw()) value = Bounds{};
    } else if (!position || fingerprint(*position) != whose) {
      return Error{"this result belongs to another position, or to other rules"};
    }
    const auto nodes = number_of<std::uint64_t>(result, "nodes");
    if (seen_.insert(checksum(std::as_bytes(std::span(text)))).second) {
      nodes_ += nodes;
      seconds_ += number_of<double>(result, "seconds");
    }
    return tree_.add(moves, {*value, text_of(result, "exact") == "false", nodes});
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
  const Result<std::string> bytes = read_bytes(path, most_plan_bytes);
  Result<SplitPosition> split = bytes ? read_plan(catalog, decode_text(*bytes)) : bytes.error();
  if (!split) return in_file(path, split.error());
  return std::optional(*std::move(split));
}

Result<void> save_plan(const std::string& folder, const SplitPosition& split) {
  std::error_code problem;
  fs::create_directories(results_path(folder), problem);
  if (problem) return Error{"cannot make " + folder + ": " + problem.message(), {}, Fault::system};
  Json plan = {{"format", plan_format},
               {"depth", split.plan.depth},
               {"weak", split.plan.weak},
               {"all", split.plan.all},
               {"root", Json::parse(game_json(split.record, {}))}};
  if (split.plan.workers > 0) plan["feed"] = feed_json(split.feed);
  return replace_file(plan_path(folder), json_text(plan) + '\n');
}

Result<void> check_outside_state(const std::string& folder, const std::string& path) {
  const fs::path name = fs::path(path).filename();
  const bool is_result =
      name.extension() == ".jsonl" && platform::same_destination(path, results_path(folder) / name);
  if (!is_result && !platform::same_destination(path, plan_path(folder))) return {};
  return Error{"-o needs a file of its own: " + path + " belongs to the work in " + folder,
               {},
               Fault::usage};
}

Result<Standing> gather_results(const std::string& folder, const SplitPosition& split) {
  const Result<std::vector<std::string>> paths = result_files(folder);
  if (!paths) return paths.error();
  Gatherer gatherer(split);
  for (const std::string& path : *paths) {
    if (Result<void> read = gatherer.read_file(path); !read) return read.error();
  }
  return gatherer.standing(split.feed);
}

std::string write_job(const Record& root, const Job& job) {
  std::string text;
  JsonWriter json(text);
  write_bounds(json.begin_object().field("id", job.moves), "window", job.window);
  json.members_of(game_json(root, job.moves)).end_object();
  return text;
}

}  // namespace gamesolve::detail
