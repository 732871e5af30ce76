#include "gamesolve/formats/batch/row_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/checksum.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/reports/estimates.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::detail {
namespace {

std::string id_text(const JsonValue& id) {
  return id.kind == JsonValue::Kind::string ? id.text : id.dump();
}

/// Whether a spreadsheet keeps these digits as they are.
bool is_small_number(std::string_view text) {
  return text.size() < 12 && (text.size() == 1 || !text.starts_with('0')) &&
         std::ranges::all_of(text, is_digit);
}

/// The same with a sign and a fraction.
bool is_quantity(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::string_view whole = text.substr(0, text.find('.'));
  const std::string_view fraction = text.substr(std::min(whole.size() + 1, text.size()));
  return !whole.empty() && is_small_number(whole) && std::ranges::all_of(fraction, is_digit);
}

/// `estimate_move=4`, and so on.
void write_estimate_cells(std::string& text, const Estimate& estimate) {
  std::string row;
  CsvWriter csv(row, true);
  write_estimate(csv, estimate);
  const std::vector<std::string> names = estimate_columns();
  const std::vector<Token> values = *read_csv_record(row, ',');
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!values[i].text.empty()) text += '\t' + names[i] + '=' + values[i].text;
  }
}

Query query_of_row(Query query, const RowStyle& style) {
  query.all = query.all && !style.per_move;
  return query;
}

std::string_view name_of(Agreement agreement) {
  return agreement == Agreement::agrees    ? "agrees"
         : agreement == Agreement::differs ? "differs"
                                           : "";
}

/// As in the JSON form of a game.
std::string key_of(std::string option) {
  std::ranges::replace(option, '-', '_');
  return option;
}

void write_table_cells(std::string& text, const Solution& solution, const Query& query) {
  const auto shown = [](std::optional<int> n) { return n ? std::to_string(*n) : "-"; };
  text += outcome_name(solution.outcome);
  for (const std::string& cell :
       {shown(solution.score), shown(solution.plies), solution.best_move.value_or("-")}) {
    (text += '\t') += cell;
  }
  if (query.best_line) text += '\t' + joined(solution.best_line, " ");
  for (const MoveValuation& move : solution.moves) {
    text += '\t' + move.move + '=' +
            (move.score ? shown(move.score) : std::string(outcome_name(move.outcome)));
  }
}

}  // namespace

RowWriter::RowWriter(RowForm form, const CatalogEntry& game, const Query& query, bool checks,
                     std::optional<ShardMark> mark, RowStyle style)
    : form_(form),
      style_(style),
      query_(query_of_row(query, style)),
      columns_(game.solo ? game.solo->columns : solution_columns(query_)),
      info_(game.info()),
      option_columns_(option_names(game)),
      checks_(checks),
      mark_(mark) {
  if (mark_) write_shard_mark(usual_mark_, *mark_, form_);
  if (game.solo) style_.estimates = false;
  if (style_.per_move) columns_.emplace_back("move");
}

/// A title that a result uses, or that would be read back as its position, gets `input_` before it.
std::string RowWriter::kept_name(std::string title, const std::vector<std::string>& taken,
                                 std::string_view answer) const {
  static const std::vector<std::string> own = {
      "line-number", "id",     "input", "position", "board",  "status", "error",
      "check",       "stamp",  "shard", "bounds",   "window", "value",  "fingerprint",
      "estimate",    "record", "tags",  "format",   "game",   "turn",   "move"};
  const auto is_used = [&](const std::string& name) {
    return std::ranges::count(own, key_name(name)) > 0 || name.starts_with("estimate_") ||
           std::ranges::count(columns_, key_of(key_name(name))) > 0 ||
           std::ranges::count(option_columns_, key_name(name)) > 0 ||
           std::ranges::count(taken, name) > 0 ||
           answer.find('"' + name + "\":") != std::string::npos;
  };
  if (!title.empty() && !is_used(title)) return title;
  std::string name = "input_" + title;
  for (std::size_t number = taken.size() + 1; is_used(name); ++number) {
    name = "input_" + title + '_' + std::to_string(number);
  }
  return name;
}

void RowWriter::keep_columns(const CsvHeader& input) {
  for (const std::size_t column : input.kept) {
    kept_columns_.push_back(kept_name(input.titles[column], kept_columns_, {}));
  }
}

/// In JSON and in a table, where each has its name beside it.
void RowWriter::write_kept(std::string& text, const BatchEntry& entry,
                           std::string_view answer) const {
  if (form_ == RowForm::csv) return;
  const bool are_known = answer.empty() && kept_columns_.size() == entry.kept.size();
  std::vector<std::string> names;
  for (std::size_t i = 0; i < entry.kept.size(); ++i) {
    const JsonValue& value = entry.kept[i];
    if (!are_known) names.push_back(kept_name(value.key, names, answer));
    const std::string& name = are_known ? kept_columns_[i] : names.back();
    if (form_ == RowForm::json) {
      JsonWriter(text += ',').key(name).raw(value.dump());
    } else {
      text += (text.ends_with('\t') ? "" : "\t") + printable(name + '=' + id_text(value));
    }
  }
}

std::string RowWriter::header() const {
  if (form_ != RowForm::csv) return "";
  std::string text = "line_number,id,input," + joined(columns_, ",") + ",status,error";
  for (const std::string& option : option_columns_) text += ',' + key_of(option);
  for (const std::string& name : kept_columns_) CsvWriter(text += ',', style_.raw).text(name);
  if (style_.estimates) text += ',' + joined(estimate_columns(), ",");
  if (mark_) text += shard_columns(*mark_);
  return text + '\n';
}

bool RowWriter::adopt_header(std::string_view line) {
  const std::string columns = std::string(trim(line)) + ',';
  const auto lacks = [&](const std::string& name) {
    return columns.find(',' + key_of(name) + ',') == std::string::npos;
  };
  std::erase_if(option_columns_, lacks);
  if (lacks(estimate_columns().front())) style_.estimates = false;
  if (mark_ && lacks("stamp")) mark_->stamp.reset();
  if (lacks("shard")) mark_.reset();
  usual_mark_.clear();
  if (mark_) write_shard_mark(usual_mark_, *mark_, form_);
  return trim(tidy_text(header())) == trim(line);
}

/// Ends with a separator, so that no row's beginning begins another's.
void RowWriter::begin(std::string& text, const BatchEntry& entry) const {
  if (form_ == RowForm::json) {
    JsonWriter json(text);
    json.begin_object().field("input", entry.input).field("line_number", entry.line_number);
    if (entry.id) json.key("id").raw(entry.id->dump());
    if (entry.record > 0) json.field("record", entry.record);
    if (entry.record > 0 && entry.game)
      json.key("tags").raw(write_tags_json(entry.game->annotations));
    text += ',';
  } else if (form_ == RowForm::csv) {
    const std::string id = entry.id           ? id_text(*entry.id)
                           : entry.record > 0 ? std::to_string(entry.record)
                                              : "";
    CsvWriter(text, style_.raw)
        .number(entry.line_number)
        .text(id, !is_small_number(id))
        .text(entry.input, true);
    text += ',';
  } else {
    (text += std::to_string(entry.line_number)) += '\t';
    if (entry.id) text += printable(id_text(*entry.id)) + '\t';
    if (entry.record > 0) text += std::to_string(entry.record) + '\t';
    (text += printable(entry.input)) += '\t';
  }
}

/// `answer` is JSON whose keys must not come twice.
void RowWriter::write_options(std::string& text, const BatchEntry& entry,
                              std::string_view answer) const {
  for (const auto& [name, value] : entry.options) {
    const std::string key = key_of(name);
    if (form_ == RowForm::table) {
      text += (text.ends_with('\t') ? "" : "\t") + key + '=' + printable(value.text);
    } else if (form_ == RowForm::json && answer.find('"' + key + "\":") == std::string::npos) {
      const auto option = std::ranges::find(info_.options, name, &OptionInfo::name);
      const bool is_number = option == info_.options.end() || option->is_number;
      const auto number = is_number ? parse_integer(value.text) : std::nullopt;
      JsonWriter json(text += ',');
      number ? json.field(key, *number) : json.field(key, value.text);
    }
  }
  if (!entry.kept.empty()) write_kept(text, entry, answer);
}

void RowWriter::end(std::string& text, const BatchEntry& entry, RowStatus status,
                    std::string_view error, const std::optional<Estimate>& estimate) const {
  const std::string_view check = name_of(status.agreement);
  const std::string_view word = status.failed    ? "error"
                                : !check.empty() ? check
                                : status.stopped ? "stopped"
                                                 : "";
  if (form_ == RowForm::json) {
    if (checks_)
      text += check.empty() ? R"(,"check":null)" : fmt::format(R"(,"check":"{}")", check);
  } else if (form_ == RowForm::csv) {
    CsvWriter csv(text += ',', style_.raw);
    csv.plain(word).text(error);
    for (const std::string& name : option_columns_) {
      const auto option = entry.options.find(name);
      const std::string_view value =
          option == entry.options.end() ? std::string_view() : option->second.text;
      // A spreadsheet leaves a size such as 5x4 alone.
      csv.text(value, name != "size" && !is_small_number(value));
    }
    for (std::size_t i = 0; i < kept_columns_.size(); ++i) {
      const std::string_view value =
          i < entry.kept.size() ? entry.kept[i].text : std::string_view();
      is_quantity(value) ? csv.plain(value) : csv.text(value, true);
    }
    if (style_.estimates) write_estimate(csv, estimate);
  } else {
    if (!word.empty()) (text += text.ends_with('\t') ? "" : "\t") += word;
    if (style_.estimates && estimate) write_estimate_cells(text, *estimate);
  }
  if (entry.whole_input && mark_ && mark_->stamp) {
    ShardMark last = *mark_;
    last.stamp->whole_input = entry.whole_input;
    write_shard_mark(text, last, form_);
  } else {
    text += usual_mark_;
  }
  text += form_ == RowForm::json ? "}\n" : "\n";
}

void RowWriter::write(std::string& text, const BatchEntry& entry, const Position& position,
                      const Solution& solution, Agreement agreement) const {
  const RowStatus status{.stopped = !solution.is_answered(), .agreement = agreement};
  if (!style_.per_move || solution.moves.empty()) {
    return write_answer(text, entry, position, solution, status, {});
  }
  Solution row = solution;
  for (const MoveValuation& move : solution.moves) {
    static_cast<Valuation&>(row) = move;
    row.moves.clear();
    row.winner.reset();
    if (move.outcome == Outcome::win) row.winner = solution.turn;
    if (move.outcome == Outcome::loss) row.winner = opponent(solution.turn);
    write_answer(text, entry, position, row, status, move.move);
  }
}

void RowWriter::write_answer(std::string& text, const BatchEntry& entry, const Position& position,
                             const Solution& solution, RowStatus status,
                             std::string_view move) const {
  begin(text, entry);
  if (form_ == RowForm::json) {
    JsonWriter json(text);
    write_solution(json, position, solution, query_);
    if (!move.empty()) json.field("move", move);
    if (entry.window) {
      write_bounds(json, "window", *entry.window);
      write_bounds(json, "value", solution.value);
      json.field("fingerprint", fingerprint(position));
    }
  } else if (form_ == RowForm::csv) {
    CsvWriter csv(text, style_.raw);
    write_solution(csv, position, solution, query_);
    if (style_.per_move) csv.text(move, !parse_integer(move));
  } else {
    write_table_cells(text, solution, query_);
    if (!move.empty()) (text += "\tmove=") += move;
  }
  write_options(text, entry, {});
  end(text, entry, status, {}, solution.estimate);
}

void RowWriter::write(std::string& text, const BatchEntry& entry, const Report& report) const {
  begin(text, entry);
  if (form_ == RowForm::json) {
    JsonWriter(text).members_of(report.body);
  } else if (form_ == RowForm::csv) {
    CsvWriter csv(text, style_.raw);
    for (const std::string& field : report.row) csv.text(field);
  } else {
    text += joined(report.row, "\t");
  }
  write_options(text, entry, report.body);
  end(text, entry, {.stopped = !report.exact});
}

void RowWriter::write(std::string& text, const BatchEntry& entry, const Error& error) const {
  begin(text, entry);
  if (form_ == RowForm::json) {
    JsonWriter json(text);
    write_error(json, error);
  } else if (form_ == RowForm::csv) {
    text.append(columns_.size() - 1, ',');
  }
  write_options(text, entry, {});
  end(text, entry, {.failed = true}, error.message);
}

std::optional<RowStatus> RowWriter::recognise(std::string_view row, const BatchEntry& entry) const {
  std::string unmarked = std::string(row) + '\n';
  if (mark_) take_shard_mark(unmarked, form_);
  unmarked.pop_back();
  if (const auto status = recognise_as_written(unmarked, entry)) return status;
  // Release 1.0 spelt escapes in another way, guarded the id 0, and gave a row's position without
  // its moves.
  if (const std::size_t id = unmarked.find(',');
      form_ == RowForm::csv && id != std::string::npos && unmarked.substr(id, 4) == ",'0,") {
    unmarked.erase(id + 1, 1);
  }
  if (form_ == RowForm::json) {
    if (const Result<JsonValue> json = read_json(unmarked)) unmarked = tidy_text(json->dump());
  }
  if (const auto status = recognise_as_written(unmarked, entry)) return status;
  if (entry.typed_input.empty()) return std::nullopt;
  BatchEntry typed = entry;
  typed.input = entry.typed_input;
  return recognise_as_written(unmarked, typed);
}

std::optional<RowStatus> RowWriter::recognise_as_written(std::string_view row,
                                                         const BatchEntry& entry) const {
  std::string lead;
  begin(lead, entry);
  // The row has been read back as text, which makes all kinds of space alike.
  lead = tidy_text(lead);
  if (!row.starts_with(lead)) return std::nullopt;
  row.remove_prefix(lead.size() - 1);

  std::string status_only;
  if (form_ == RowForm::table) row = row.substr(0, row.find("\testimate_move="));
  if (form_ == RowForm::csv && !kept_columns_.empty()) {
    // A kept column may hold any word.
    const Result<std::vector<Token>> fields = read_csv_record(row, ',');
    if (!fields || fields->size() <= columns_.size() + 1) return std::nullopt;
    row = status_only = ',' + (*fields)[columns_.size() + 1].text + ',';
  }
  const auto says = [&](std::string_view word, std::string_view in_json) {
    if (form_ == RowForm::json) return row.find(in_json) != std::string::npos;
    if (form_ == RowForm::csv) return row.find(fmt::format(",{},", word)) != std::string::npos;
    return row.substr(row.rfind('\t') + 1) == word;
  };
  RowStatus status{says("error", R"(,"error":{)"), says("stopped", R"(,"exact":false)")};
  if (says("agrees", R"(,"check":"agrees")")) status.agreement = Agreement::agrees;
  if (says("differs", R"(,"check":"differs")")) status.agreement = Agreement::differs;
  return status;
}

std::optional<int> line_number_of(std::string_view row) {
  if (row.starts_with('{')) {
    // Inside `input`, which comes before it, every quote is escaped.
    constexpr std::string_view key = R"(,"line_number":)";
    const std::size_t at = row.find(key);
    if (at == std::string::npos) return std::nullopt;
    row.remove_prefix(at + key.size());
  }
  return parse_integer(row.substr(0, row.find_first_of(",\t")));
}

std::string fingerprint(const Position& position) {
  Setup setup = Record::leading_to(position).setup();
  // These bear on no value.
  setup.options.erase("move-number");
  if (position.history() != nullptr && !position.has_draw_rules()) {
    setup.options.erase("halfmove-clock");
    setup.options.erase("draws");
  } else if (position.has_draw_rules()) {
    setup.options["draws"] = {"fide"};
  }
  if (position.plies_left())
    setup.options.emplace("plies-left", std::to_string(*position.plies_left()));
  const std::string text = write_json(setup, position.info());
  return fmt::format("{:016x}", checksum(std::as_bytes(std::span(text))));
}

}  // namespace gamesolve::detail
