#include "gamesolve/formats/protocols/gomocup.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/protocols/times.hpp"

namespace gamesolve::gomocup {
namespace {

using namespace detail;

/// Far more than any board holds.
constexpr std::size_t most_stones = 10'000;

/// The first word in small letters, and the rest.
std::pair<std::string, std::string_view> split_word(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  return {lowercase(word), trim(text.substr(word.size()))};
}

/// Exactly so many, between commas.
template <std::size_t count>
std::optional<std::array<int, count>> read_numbers(std::string_view text) {
  if (std::ranges::count(text, ',') != count - 1) return std::nullopt;
  std::array<int, count> numbers{};
  for (int& number : numbers) {
    const std::string_view field = text.substr(0, text.find(','));
    const std::optional<int> value = parse_integer(trim(field));
    if (!value) return std::nullopt;
    number = *value;
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
  return numbers;
}

Result<Command> read_move(Verb verb, Stone stone, std::string_view text) {
  const auto numbers = read_numbers<2>(text);
  if (!numbers) return Error{"a move is x,y, not " + in_quotes(text)};
  return Command{verb, {}, {{{Row{(*numbers)[1]}, Column{(*numbers)[0]}}, stone}}};
}

Result<Command> read_line(std::string_view word, std::string_view rest) {
  static const std::map<std::string_view, Verb> bare = {{"restart", Verb::restart},
                                                        {"begin", Verb::begin},
                                                        {"about", Verb::about},
                                                        {"end", Verb::end}};
  if (word == "turn") return read_move(Verb::turn, Stone::opponents, rest);
  if (word == "play") return read_move(Verb::play, Stone::own, rest);
  if (word == "takeback") return read_move(Verb::takeback, Stone::none, rest);
  if (word != "start" && word != "rectstart")
    return Command{bare.contains(word) ? bare.at(word) : Verb::unknown};
  if (const auto side = parse_integer(rest)) return Command{Verb::start, {*side, *side}};
  if (const auto sides = read_numbers<2>(rest))
    return Command{Verb::start, {(*sides)[0], (*sides)[1]}};
  return Error{in_quotes(rest) + " is not a size"};
}

/// Zero means no limit.
template <class T>
std::optional<T> limit_of(std::optional<T> value) {
  return value > T{} ? value : std::nullopt;
}

}  // namespace

std::optional<Result<Command>> Reader::read(std::string_view line) {
  line = trim(line);
  if (line.empty()) return std::nullopt;
  const auto [word, rest] = split_word(line);
  if (word == "info") {
    const auto [key, value] = split_word(rest);
    read_info(key, value);
  } else if (word == "board" || word == "swap2board") {
    open_ = Command{word == "board" ? Verb::board : Verb::unknown};
  } else if (open_ && word == "done") {
    return std::exchange(open_, std::nullopt);
  } else if (Result<Command> command = read_line(word, rest);
             !open_ || !command || command->verb != Verb::unknown) {
    // A lost DONE must not swallow the commands after it.
    open_.reset();
    return command;
  } else {
    read_stone(line);
  }
  return std::nullopt;
}

void Reader::read_stone(std::string_view line) {
  if (!*open_ || (*open_)->verb != Verb::board) return;
  std::vector<Placement>& stones = (*open_)->stones;
  const auto [x, y, owner] = read_numbers<3>(line).value_or(std::array<int, 3>{});
  if (owner != 1 && owner != 2) {
    open_ = Error{"a stone is x,y,1 or x,y,2, not " + in_quotes(line)};
  } else if (stones.size() < most_stones) {
    stones.push_back({{Row{y}, Column{x}}, owner == 1 ? Stone::own : Stone::opponents});
  }
}

void Reader::read_info(std::string_view key, std::string_view value) {
  const std::optional<Seconds> time = read_milliseconds(value);
  if (!time) return;
  if (key == "timeout_turn") settings.turn_time = time;
  if (key == "timeout_match") settings.time_left = settings.match_time = limit_of(time);
  if (key == "time_left") {
    const bool is_unlimited = parse_integer(value) == std::numeric_limits<std::int32_t>::max();
    settings.time_left = is_unlimited ? std::nullopt : time;
  }
  if (key == "max_memory") settings.max_memory = limit_of(parse_integer<std::uint64_t>(value));
  if (key == "rule") settings.rule = parse_integer(value).value_or(settings.rule);
  // These three are Yixin's additions, which c-gomoku-cli sends.
  if (key == "max_node") settings.max_nodes = limit_of(parse_integer<std::uint64_t>(value));
  if (key == "max_depth") settings.max_depth = limit_of(parse_integer(value));
  if (key == "thread_num") settings.threads = limit_of(parse_integer(value));
}

Result<Board> placed(Board board, const std::vector<Placement>& stones) {
  for (const auto& [cell, stone] : stones) {
    const Stone* old = board.find(cell);
    if (old == nullptr) return Error{write_cell(cell) + " is not on the board"};
    if ((*old == Stone::none) == (stone == Stone::none))
      return Error{write_cell(cell) + (stone == Stone::none ? " is empty" : " is taken")};
    board.set(cell, stone);
  }
  return board;
}

Result<Position> position_of(const Game& game, const Board& board, int rule) {
  constexpr int exactly_five = 1;
  constexpr int renju = 4;
  if ((rule & ~(exactly_five | renju)) != 0)
    return Error{"rule " + std::to_string(rule) + " is not played"};
  std::map<Stone, int> counts;
  for (int i = 0; i < board.size().cells(); ++i) ++counts[board.at(board.size().cell_at(i))];
  const int behind = counts[Stone::opponents] - counts[Stone::own];
  if (behind != 0 && behind != 1) {
    return Error{"it cannot be the turn of a side with " + counted(counts[Stone::own], "stone") +
                 " against " + std::to_string(counts[Stone::opponents])};
  }
  Setup setup;
  setup.options["rule"] = (rule & renju) != 0 ? "renju" : rule != 0 ? "standard" : "freestyle";
  const std::string_view symbols = behind == 0 ? ".XO" : ".OX";
  setup.draw(board.size(), [&](Cell cell) { return symbols[static_cast<int>(board.at(cell))]; });
  const Result<Record> record = game.open(setup);
  if (!record) return record.error();
  return record->position;
}

std::string write_cell(Cell cell) {
  return std::to_string(cell.column.index) + ',' + std::to_string(cell.row.index);
}

}  // namespace gamesolve::gomocup
