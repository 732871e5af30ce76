#include "fuzz/files.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/target.hpp"
#include "gamesolve/formats/batch/job_folder.hpp"
#include "gamesolve/formats/batch/resume.hpp"
#include "gamesolve/formats/batch/shards.hpp"
#include "gamesolve/formats/bowling/league_reader.hpp"
#include "gamesolve/formats/bowling/league_report.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/text/files.hpp"

namespace gamesolve::fuzz {
namespace {

using namespace detail;

constexpr std::array forms = {RowForm::table, RowForm::json, RowForm::csv};

const CatalogEntry& tictactoe() {
  return **standard_catalog().find("tictactoe");
}

/// What `batch` would write for games of tic-tac-toe.
std::string answers(std::string_view batch, RowForm form, std::optional<Shard> shard = {}) {
  BatchReader reader(lines_of(batch), tictactoe(), shard);
  const EntryParser parser(standard_catalog(), {&tictactoe()});
  const RowWriter rows(form, tictactoe(), {}, false,
                       shard ? std::optional(shard_mark(*shard, "")) : std::nullopt);
  Solver solver({.memory = 1 << 16, .threads = 1});
  std::string text = rows.header();
  for (BatchLine line; reader.next(line);) {
    const BatchEntry entry = parser.parse(line);
    const Position& position = entry.game->record->position;
    Solution solution = *solver.solve(position, {.window = entry.window.value_or(Bounds{})});
    solution.seconds = 0;
    rows.write(text, entry, position, solution, Agreement::unchecked);
  }
  return text;
}

/// The first byte chooses the game.
bool read_batch(std::string_view bytes) {
  static const std::vector<const CatalogEntry*> games = standard_catalog().entries();
  if (bytes.empty()) return false;
  const CatalogEntry& game = *games[static_cast<unsigned char>(bytes[0]) % games.size()];
  bytes.remove_prefix(1);
  const TableRequest request{.keeps_columns = true};
  BatchReader reader(lines_of(bytes), game, {}, request);
  const EntryParser parser(standard_catalog(), {&game}, request);
  bool taken = true;
  for (BatchLine line; reader.next(line);) {
    const BatchEntry entry = parser.parse(line);
    const Error error = entry.game ? Error{"none"} : entry.game.error();
    check_printable(render_error(error, {"batch", line.text, line.number}));
    taken = taken && entry.game;
    for (const RowForm form : forms) {
      RowWriter rows(form, game, {}, true);
      if (line.header != nullptr) rows.keep_columns(*line.header);
      std::string row;
      rows.write(row, entry, error);
      form == RowForm::json ? check_json_lines(row) : check_printable(row);
      require(row.find('\n') + 1 == row.size(), "a result is not one line", row);
      require(line_number_of(row) == line.number, "a result has another line's number", row);
      row.pop_back();
      const auto status = rows.recognise(tidy_text(row), entry);
      require(status && status->failed, "a resumed run would not know its own result", row);
    }
  }
  return taken;
}

std::vector<std::string> batch_seeds() {
  std::vector<std::string> seeds;
  char choice = 0;
  for (const CatalogEntry* entry : standard_catalog().entries()) {
    const std::string& line = entry->notation.line_example;
    const SavedGame game = *read_position_line(*entry, {"start"});
    for (const std::string& batch :
         {"# A comment\n" + line + "\nstart\t1\n",
          "A title\nid;position;score\n\"a\nb\";\"" + line + "\";1\n",
          R"({"id":[1,"a"],"window":{"lower":0,"upper":1},"input":")" + line + "\"}\n" +
              write_json(game.setup(), entry->info())}) {
      seeds.push_back(choice + batch);
    }
    ++choice;
  }
  return seeds;
}

/// Data sets, each after the byte that chooses its game.
std::vector<std::string> data_set_seeds() {
  const std::vector<const CatalogEntry*> games = standard_catalog().entries();
  const auto seed = [&](std::string_view name, const std::string& text) {
    const auto game = std::ranges::find(games, *standard_catalog().find(name));
    return static_cast<char>(game - games.begin()) + text;
  };
  const std::string puzzle =
      "a1,3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 30,d8d2 e1e8,600,80,90,10,mateIn1\n";
  std::string stacked = "x,o";
  for (int cell = 2; cell < 42; ++cell) stacked += ",b";
  return {seed("chess", puzzle),
          seed("chess", "PuzzleId,FEN,Moves,Rating,Deviation,Popularity,Plays,Themes\n" + puzzle),
          seed("chess", R"({"FEN":"k7/8/2K5/8/8/8/8/1R6 w - -","note":[1]})"),
          seed("connect4", stacked + ",win\n"),
          seed("tictactoe", "a1,b1,c1,a2,b2,c2,a3,b3,c3,class\n1,-1,0,0,0,0,0,0,0,win\n"),
          seed("tictactoe", "position,moves,note\nb2,a1,error\n"),
          seed("tictactoe", "b2\tb1\ta1\n")};
}

std::vector<std::string> league_sheet_seeds() {
  std::string paired = "Bowler";
  std::string numbered = "Bowler";
  std::string row = "\nAnn";
  for (int ball = 0; ball < 21; ++ball) {
    const int frame = std::min(ball / 2, 9);
    paired += ",f" + std::to_string(frame + 1) + "_t" + std::to_string(ball - 2 * frame + 1);
    numbered += ",Ball " + std::to_string(ball + 1);
    row += ball < 20 ? ",4" : ",";
  }
  return {
      paired + row, numbered + row,
      "Week,Team,Name,Hdcp,G1,G2,Series,Total\n1,A,Zo\u00e9,9,9-9-9-9-9-9-9-9-9-9-,a120,210,228\n"};
}

bool read_league(std::string_view bytes) {
  using bowling::LeagueReport;
  const bowling::LeagueRules rules{static_cast<bowling::Scoring>(bytes.size() % 3),
                                   bytes.size() % 2 == 0};
  bowling::LeagueReader reader(lines_of(bytes), rules,
                               [](const Error& warning, const Source& source) {
                                 check_printable(render_error(warning, source));
                               });
  std::string shown;
  std::string json;
  std::array reports = {LeagueReport(LeagueReport::Form::table, shown),
                        LeagueReport(LeagueReport::Form::csv, shown),
                        LeagueReport(LeagueReport::Form::json, json)};
  const std::string text = decode_text(bytes);
  bool taken = false;
  while (const std::optional<bowling::LeagueRow> row = reader.next()) {
    require(row->game || row->error || row->is_total_only || row->is_absent(),
            "a row has neither a game nor an error");
    if (row->error) check_error(*row->error, text);
    taken = taken || !row->error;
    for (LeagueReport& report : reports) report.add(*row);
  }
  for (LeagueReport& report : reports) report.finish();
  check_printable(shown);
  check_json_lines(json);
  return taken;
}

/// A plan, then results.
bool read_job_folder(std::string_view bytes) {
  scratch_file("plan.json", take_file(bytes));
  scratch_file("results/1.jsonl", bytes);
  const auto split = load_plan(standard_catalog(), scratch_path(""));
  if (!split) return check_error(split.error(), "");
  // Planning looks ahead, which takes long in the other games.
  if ((*split)->record.position.info().name != "tictactoe") return false;
  const Result<Standing> standing = gather_results(scratch_path(""), **split);
  if (!standing) return check_error(standing.error(), "");
  for (const Job& job : standing->needed) check_json_lines(write_job((*split)->record, job));
  return true;
}

std::vector<std::string> job_folder_seeds() {
  std::vector<std::string> seeds;
  for (int kind = 0; kind < 4; ++kind) {
    SplitPosition split{*read_position("tictactoe", "b2 a1 a2 c2"),
                        {.depth = 2, .all = kind % 2 == 1, .workers = kind / 2 * 2}};
    std::string results;
    for (int round = 0; round < 3; ++round) {
      scratch_file("results/1.jsonl", results);
      const Standing standing = *gather_results(scratch_path(""), split);
      split.feed = standing.feed;
      require(static_cast<bool>(save_plan(scratch_path(""), split)), "the plan is not saved");
      for (const Job& job : standing.needed) {
        results += answers(write_job(split.record, job), RowForm::json);
      }
      seeds.push_back(*read_bytes(scratch_path("plan.json")) + between_files + results);
    }
  }
  return seeds;
}

constexpr std::string_view small_batch = "b2 a1 a2\nb2 a1 c3\nb2 a2 a1\n";

/// The state, then the results so far, whose first byte tells their form.
bool resume_batch(std::string_view bytes) {
  const std::string path = scratch_path("resumed");
  scratch_file("resumed.resume", take_file(bytes));
  scratch_file("resumed", bytes);
  const RowForm form = bytes.starts_with('{')   ? RowForm::json
                       : bytes.starts_with('l') ? RowForm::csv
                                                : RowForm::table;
  BatchReader reader(lines_of(small_batch), tictactoe());
  RowWriter rows(form, tictactoe(), {}, false);
  const bool taken = static_cast<bool>(resume_results({path, "-", "--json"}, reader,
                                                      {standard_catalog(), {&tictactoe()}}, rows,
                                                      [](const BatchLine&, RowStatus) {}));
  const std::string kept = *read_bytes(path);
  require(kept == (taken ? bytes.substr(0, bytes.rfind('\n') + 1) : bytes),
          "more than a partial result is lost", kept);
  return taken;
}

std::vector<std::string> resume_seeds() {
  const std::string state = R"({"format":1,"options":"--json","input_checksum":""})";
  std::vector<std::string> seeds;
  seeds.reserve(forms.size());
  for (const RowForm form : forms)
    seeds.push_back(state + between_files + answers(small_batch, form));
  return seeds;
}

bool merge_shards(std::string_view bytes) {
  std::vector<std::string> paths;
  do {
    paths.push_back(scratch_file("shard" + std::to_string(paths.size()), take_file(bytes)));
  } while (!bytes.empty() && paths.size() < 4);
  const Result<void> joined = join_shards(paths, [](std::string_view line) {
    check_printable(line);
    return true;
  });
  return joined || check_error(joined.error(), "");
}

std::vector<std::string> shard_seeds() {
  std::vector<std::string> seeds;
  seeds.reserve(forms.size());
  for (const RowForm form : forms) {
    seeds.push_back(answers(small_batch, form, Shard{1, 2}) + between_files +
                    answers(small_batch, form, Shard{2, 2}));
  }
  return seeds;
}

}  // namespace

std::vector<Target> stream_targets() {
  return {{"batch", read_batch, batch_seeds},
          {"data-sets", read_batch, data_set_seeds},
          {"league-sheets", read_league, league_sheet_seeds},
          {"league", read_league, [] { return samples_of("bowling"); }},
          {"jobs", read_job_folder, job_folder_seeds},
          {"resume", resume_batch, resume_seeds},
          {"shards", merge_shards, shard_seeds}};
}

}  // namespace gamesolve::fuzz
