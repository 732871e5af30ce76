#include "gamesolve/formats/batch/row_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/checksum.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string id_text(const JsonValue& id) {
  return id.kind == JsonValue::Kind::string ? id.text : id.dump();
}

/// Whether a spreadsheet keeps these digits as they are.
bool is_small_number(std::string_view text) {
  return text.size() < 12 && !text.starts_with('0') && std::ranges::all_of(text, is_digit);
}

std::string_view name_of(Agreement agreement) {
  return agreement == Agreement::agrees    ? "agrees"
         : agreement == Agreement::differs ? "differs"
                                           : "";
}

/// What stands before and after `2/8` at the end of a row. A spreadsheet would make it a date.
std::pair<std::string_view, std::string_view> around_shard(RowForm form) {
  if (form == RowForm::json) return {R"(,"shard":")", "\""};
  return {form == RowForm::csv ? ",'" : "\tshard=", ""};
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
                     Shard shard)
    : form_(form),
      query_(query),
      columns_(game.solo ? game.solo->columns : solution_columns(query)),
      checks_(checks) {
  if (shard.count == 1) return;
  const auto [before, after] = around_shard(form);
  shard_mark_ = fmt::format("{}{}/{}{}", before, shard.index, shard.count, after);
}

std::string RowWriter::header() const {
  if (form_ != RowForm::csv) return "";
  return "line_number,id,input," + joined(columns_, ",") + ",status,error" +
         (shard_mark_.empty() ? "\n" : ",shard\n");
}

/// Ends with a separator, so that no row's beginning begins another's.
void RowWriter::begin(std::string& text, const BatchEntry& entry) const {
  if (form_ == RowForm::json) {
    JsonWriter json(text);
    json.begin_object().field("input", entry.input).field("line_number", entry.line_number);
    if (entry.id) json.key("id").raw(entry.id->dump());
    text += ',';
  } else if (form_ == RowForm::csv) {
    const std::string id = entry.id ? id_text(*entry.id) : "";
    CsvWriter(text)
        .number(entry.line_number)
        .text(id, !is_small_number(id))
        .text(entry.input, true);
    text += ',';
  } else {
    (text += std::to_string(entry.line_number)) += '\t';
    if (entry.id) text += printable(id_text(*entry.id)) + '\t';
    (text += printable(entry.input)) += '\t';
  }
}

void RowWriter::end(std::string& text, RowStatus status, std::string_view error) const {
  const std::string_view check = name_of(status.agreement);
  const std::string_view word = status.failed    ? "error"
                                : !check.empty() ? check
                                : status.stopped ? "stopped"
                                                 : "";
  if (form_ == RowForm::json) {
    if (checks_)
      text += check.empty() ? R"(,"check":null)" : fmt::format(R"(,"check":"{}")", check);
  } else if (form_ == RowForm::csv) {
    CsvWriter(text += ',').plain(word).text(error);
  } else if (!word.empty()) {
    (text += text.ends_with('\t') ? "" : "\t") += word;
  }
  text += shard_mark_;
  text += form_ == RowForm::json ? "}\n" : "\n";
}

void RowWriter::write(std::string& text, const BatchEntry& entry, const Position& position,
                      const Solution& solution, Agreement agreement) const {
  begin(text, entry);
  if (form_ == RowForm::json) {
    JsonWriter json(text);
    write_solution(json, position, solution, query_);
    if (entry.window) {
      write_bounds(json, "window", *entry.window);
      write_bounds(json, "value", solution.value);
      json.field("fingerprint", fingerprint(position));
    }
  } else if (form_ == RowForm::csv) {
    CsvWriter csv(text);
    write_solution(csv, position, solution, query_);
  } else {
    write_table_cells(text, solution, query_);
  }
  end(text, {.stopped = !solution.exact, .agreement = agreement});
}

void RowWriter::write(std::string& text, const BatchEntry& entry, const Report& report) const {
  begin(text, entry);
  if (form_ == RowForm::json) {
    JsonWriter(text).members_of(report.body);
  } else if (form_ == RowForm::csv) {
    CsvWriter csv(text);
    for (const std::string& field : report.row) csv.text(field);
  } else {
    text += joined(report.row, "\t");
  }
  end(text, {.stopped = !report.exact});
}

void RowWriter::write(std::string& text, const BatchEntry& entry, const Error& error) const {
  begin(text, entry);
  if (form_ == RowForm::json) {
    JsonWriter json(text);
    write_error(json, error);
  } else if (form_ == RowForm::csv) {
    text.append(columns_.size() - 1, ',');
  }
  end(text, {.failed = true}, error.message);
}

std::optional<RowStatus> RowWriter::recognise(std::string_view row, const BatchEntry& entry) const {
  std::string lead;
  begin(lead, entry);
  // The row has been read back as text, which makes all kinds of space alike.
  lead = decode_text(lead, Encoding::bytes);
  if (!row.starts_with(lead)) return std::nullopt;
  row.remove_prefix(lead.size() - 1);
  if (row.ends_with(shard_mark_)) row.remove_suffix(shard_mark_.size());
  const auto says = [&](std::string_view word, std::string_view in_json) {
    if (form_ == RowForm::json) return row.find(in_json) != none;
    if (form_ == RowForm::csv) return row.find(fmt::format(",{},", word)) != none;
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
    if (at == none) return std::nullopt;
    row.remove_prefix(at + key.size());
  }
  return parse_integer(row.substr(0, row.find_first_of(",\t")));
}

std::optional<Shard> take_shard_mark(std::string& row, RowForm form) {
  const auto [before, after] = around_shard(form);
  const std::size_t begin = row.rfind(before);
  const std::size_t end =
      row.size() - std::string_view(form == RowForm::json ? "}\n" : "\n").size();
  if (begin == none || begin + before.size() + after.size() > end) return std::nullopt;
  const std::size_t first = begin + before.size();
  const std::optional<Shard> shard = parse_shard(row.substr(first, end - after.size() - first));
  if (shard) row.erase(begin, end - begin);
  return shard;
}

std::string fingerprint(const Position& position) {
  const std::string text = write_json(position.setup(), position.info());
  return fmt::format("{:016x}", checksum(std::as_bytes(std::span(text))));
}

}  // namespace gamesolve::detail
