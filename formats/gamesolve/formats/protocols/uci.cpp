#include "gamesolve/formats/protocols/uci.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/protocols/times.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::uci {
namespace {

using namespace detail;
using Words = std::span<const std::string_view>;

std::string text_of(Words words) {
  return joined({words.begin(), words.end()}, " ");
}

SetOption read_option(Words words) {
  if (!words.empty() && words.front() == "name") words = words.subspan(1);
  const auto value = std::ranges::find(words, "value");
  return {lowercase(text_of({words.begin(), value})),
          value == words.end() ? "" : text_of({value + 1, words.end()})};
}

bool looks_like_move(std::string_view word) {
  return word.size() >= 4 && is_letter(word[0]) && is_digit(word[1]);
}

std::optional<int> read_count(std::string_view word) {
  const auto count = parse_integer<long long>(word);
  if (!count || *count < 0) return std::nullopt;
  return static_cast<int>(std::min<long long>(*count, max_plies_left / 2));
}

Go read_go(Words words) {
  Go go;
  const std::map<std::string_view, std::optional<Seconds>*> times = {{"wtime", &go.time[0]},
                                                                     {"btime", &go.time[1]},
                                                                     {"winc", &go.increment[0]},
                                                                     {"binc", &go.increment[1]},
                                                                     {"movetime", &go.move_time}};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view key = words[i];
    const std::string_view value = i + 1 < words.size() ? words[i + 1] : "";
    const std::optional<int> count = read_count(value);
    if (times.contains(key)) *times.at(key) = read_milliseconds(value);
    if (key == "movestogo" && count > 0) go.moves_to_go = count;
    if (key == "mate" && count > 0) go.mate = count;
    if (key == "depth" && count) go.depth = std::max(*count, 1);
    if (key == "nodes") go.nodes = parse_integer<std::uint64_t>(value);
    go.infinite = go.infinite || key == "infinite";
    go.ponder = go.ponder || key == "ponder";
    while (key == "searchmoves" && i + 1 < words.size() && looks_like_move(words[i + 1]))
      go.moves.emplace_back(words[++i]);
  }
  return go;
}

std::string write_move(const Position& position, std::string_view san) {
  std::string text;
  for (const Cell cell : position.move_cells(san))
    text += column_letters(cell.column) + std::to_string(8 - cell.row.index);
  if (const auto sign = san.find('='); sign != std::string_view::npos)
    text += to_lower(san[sign + 1]);
  return text;
}

}  // namespace

std::optional<Command> read_command(std::string_view line) {
  static const std::map<std::string_view, Signal> signals = {{"uci", Signal::uci},
                                                             {"isready", Signal::isready},
                                                             {"ucinewgame", Signal::ucinewgame},
                                                             {"stop", Signal::stop},
                                                             {"ponderhit", Signal::ponderhit},
                                                             {"quit", Signal::quit},
                                                             {"debug", Signal::ignored},
                                                             {"register", Signal::ignored}};
  const std::vector<std::string_view> words = parse_words(line);
  for (auto word = words.begin(); word != words.end(); ++word) {
    const Words rest(word + 1, words.end());
    if (signals.contains(*word)) return signals.at(*word);
    if (*word == "setoption") return read_option(rest);
    if (*word == "position") return SetPosition{text_of(rest)};
    if (*word == "go") return read_go(rest);
  }
  return std::nullopt;
}

Result<Position> position_of(const SetPosition& command, const Catalog& catalog) {
  if (!command.text.starts_with("startpos") && !command.text.starts_with("fen "))
    return Error{"a position begins with startpos or fen"};
  const Result<Record> record = read_position(game_name, command.text, {}, catalog);
  if (!record) return record.error();
  return record->position.played_on();
}

std::vector<std::string> write_moves(Position position, const std::vector<std::string>& moves) {
  std::vector<std::string> written;
  for (const std::string& move : moves) {
    const Result<Successor> next = position.play(move);
    if (!next) break;
    written.push_back(write_move(position, next->move));
    position = next->position;
  }
  return written;
}

std::string write_score(const Valuation& valuation) {
  if (valuation.outcome == Outcome::tie) return "cp 0";
  const std::optional<int> plies = valuation.plies ? valuation.plies : valuation.plies_at_most;
  const bool wins = valuation.outcome == Outcome::win;
  if (valuation.outcome && plies)
    return "mate " + std::to_string(wins ? (*plies + 1) / 2 : -(*plies / 2));
  // As on the Elo scale, 400 stands for odds of ten to one.
  constexpr double least_doubt = 0.001;
  const double expected =
      valuation.outcome ? wins : valuation.estimate.value_or(Estimate{}).expectation;
  const double chance = std::clamp(expected, least_doubt, 1 - least_doubt);
  return "cp " + std::to_string(std::lround(400 * std::log10(chance / (1 - chance))));
}

}  // namespace gamesolve::uci
