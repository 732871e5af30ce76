#include "gamesolve/formats/protocols/gtp.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "gamesolve/cli/engine/byo_yomi.hpp"
#include "gamesolve/cli/engine/protocols.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/protocols/times.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;
using Parameters = std::vector<std::string>;
using Response = Result<std::string>;

Error syntax_error() {
  return {"syntax error"};
}

std::optional<int> read_count(std::string_view word) {
  const std::optional<int> count = parse_integer(word);
  return count >= 0 ? count : std::nullopt;
}

/// The game after a `play` or a `genmove`, which is what `undo` takes back.
struct Turn {
  Position position;
  bool moves_again = false;  ///< the side that moved last is to move
};

class GtpEngine {
 public:
  GtpEngine(Client& client, const EngineGame& game, const EngineOptions& options)
      : client_(client), game_(game), options_(options), turns_{{game.start}} {}

  void run() {
    while (const auto line = client_.receive()) {
      const std::optional<gtp::Command> command = gtp::read_command(*line);
      if (!command) continue;
      client_.send(gtp::write_response(command->id, obey(*command)));
      if (command->name == "quit") return;
    }
  }

 private:
  struct Handler {
    std::size_t arguments;  ///< the least
    std::function<Response(GtpEngine&, const Parameters&)> run;
  };

  static Handler fixed(std::string text, std::size_t arguments = 0) {
    return {arguments, [text = std::move(text)](GtpEngine&, const Parameters&) { return text; }};
  }

  Response obey(const gtp::Command& command) {
    const auto found = handlers_.find(command.name);
    if (found == handlers_.end()) return Error{"unknown command"};
    if (command.arguments.size() < found->second.arguments) return syntax_error();
    return found->second.run(*this, command.arguments);
  }

  Response known_command(const Parameters& words) const {
    return std::string(handlers_.contains(words[0]) ? "true" : "false");
  }

  Response list_commands(const Parameters& /*words*/) const {
    std::string names;
    for (const auto& [name, handler] : handlers_) names += name + '\n';
    return names;
  }

  std::string title() const {
    std::string name = game_.game.info().name;
    name.front() = to_upper(name.front());
    return name;
  }

  Response set_game(const Parameters& words) const {
    const auto entry = game_.catalog.find(joined(words, " "));
    if (!entry || (*entry)->info().name != game_.game.info().name) return Error{"unsupported game"};
    return std::string();
  }

  /// Hex programs give the columns and then the rows.
  Response boardsize(const Parameters& words) {
    const std::optional<int> columns = read_count(words.front());
    const std::optional<int> rows = read_count(words.back());
    if (!columns || !rows) return syntax_error();
    const Size size{*columns, *rows};
    const auto& known = game_.game.info().options;
    const bool has_size = std::ranges::count(known, "size", &OptionInfo::name) > 0;
    Options options = game_.options;
    if (has_size) options["size"] = to_string(size);
    const Result<Position> start = game_.game.start(options);
    if (!start || (!has_size && start->picture().tiles.size() != size))
      return Error{"unacceptable size"};
    turns_ = {{*start}};
    return clear_board(words);
  }

  Response clear_board(const Parameters& /*words*/) {
    turns_.erase(turns_.begin() + 1, turns_.end());
    clocks_ = {new_clock_, new_clock_};
    return std::string();
  }

  /// The position with that side to move. Othello programs leave out a forced pass.
  std::optional<Position> position_for(Player side) const {
    if (position().ending()) return std::nullopt;
    if (position().turn() == side) return position();
    if (position().legal_moves() != Parameters{"pass"}) return std::nullopt;
    const Position passed = *position().after("pass");
    return passed.turn() == side && !passed.ending() ? std::optional(passed) : std::nullopt;
  }

  /// A referee asks the sides in turn, also after the end and where one has earned another move.
  bool must_wait(Player side) const {
    return position().ending() || (turns_.back().moves_again && position().turn() != side);
  }

  Response make_move(Player side, const std::string& move) {
    if (same_letters(move, "resign") || (same_letters(move, "pass") && must_wait(side))) {
      turns_.push_back(turns_.back());
      return std::string();
    }
    const std::optional<Position> before = position_for(side);
    const Result<Successor> next = before ? before->play(move) : Error{};
    if (!next) return Error{"illegal move"};
    turns_.push_back({next->position, next->step.same_side});
    return std::string();
  }

  Response play(const Parameters& words) {
    const std::optional<Player> side = colour(words);
    if (!side) return syntax_error();
    return make_move(*side, joined({words.begin() + 1, words.end()}, " "));
  }

  Response reg_genmove(const Parameters& words) {
    const std::optional<Player> side = colour(words);
    if (!side) return syntax_error();
    const MoveRequest request{clock_of(*side).control()};
    if (const auto before = position_for(*side)) return driver_.think(*before, request, options_);
    if (!must_wait(*side)) return Error{"it is the other side's turn"};
    const std::optional<Ending> ending = position().ending();
    const bool has_lost = ending && ending->winner == opponent(*side);
    // A referee counts a margin itself once both sides pass.
    return std::string(has_lost && position().scoring() != Scoring::margin ? "resign" : "pass");
  }

  Response genmove(const Parameters& words) {
    const Limits stopwatch;
    Response move = reg_genmove(words);
    if (!move) return move;
    clock_of(*colour(words)).charge(stopwatch.elapsed());
    const Response made = make_move(*colour(words), *move);
    return made ? move : made;
  }

  Response undo(const Parameters& /*words*/) {
    if (turns_.size() == 1) return Error{"cannot undo"};
    turns_.pop_back();
    return std::string();
  }

  Response time_settings(const Parameters& words) {
    const std::optional<Seconds> main_time = read_time(words[0], Seconds(1));
    const std::optional<Seconds> period = read_time(words[1], Seconds(1));
    const std::optional<int> stones = read_count(words[2]);
    if (!main_time || !period || !stones) return syntax_error();
    new_clock_ = {*main_time, *period, *stones};
    clocks_ = {new_clock_, new_clock_};
    return std::string();
  }

  /// HexGui gives no stones.
  Response time_left(const Parameters& words) {
    const std::optional<Player> side = colour(words);
    const std::optional<Seconds> left = read_time(words[1], Seconds(1));
    const std::optional<int> stones = words.size() > 2 ? read_count(words[2]) : 0;
    if (!side || !left || !stones) return syntax_error();
    clock_of(*side).set(*left, *stones);
    return std::string();
  }

  Response final_score(const Parameters& /*words*/) const {
    if (const auto score = gtp::write_score(position())) return *score;
    return Error{"cannot score"};
  }

  Response showboard(const Parameters& /*words*/) const { return '\n' + draw(position()); }
  Response all_legal_moves(const Parameters& /*words*/) const {
    return joined(position().legal_moves(), " ");
  }

  const Position& position() const { return turns_.back().position; }
  std::optional<Player> colour(const Parameters& words) const {
    return gtp::read_colour(words[0], game_.game.info());
  }
  ByoYomiClock& clock_of(Player side) { return clocks_[side == Player::first ? 0 : 1]; }

  Client& client_;
  const EngineGame& game_;
  const EngineOptions& options_;
  std::vector<Turn> turns_;  ///< the start comes first
  ByoYomiClock new_clock_;
  std::array<ByoYomiClock, 2> clocks_;
  Driver driver_;
  const std::map<std::string, Handler> handlers_ = {
      {"protocol_version", fixed("2")},
      {"name", fixed(client_.engine_name())},
      {"version", fixed(GAMESOLVE_VERSION)},
      {"known_command", {1, &GtpEngine::known_command}},
      {"list_commands", {0, &GtpEngine::list_commands}},
      {"quit", fixed("")},
      {"boardsize", {1, &GtpEngine::boardsize}},
      {"clear_board", {0, &GtpEngine::clear_board}},
      {"komi", fixed("", 1)},
      {"play", {2, &GtpEngine::play}},
      {"genmove", {1, &GtpEngine::genmove}},
      {"reg_genmove", {1, &GtpEngine::reg_genmove}},
      {"undo", {0, &GtpEngine::undo}},
      {"time_settings", {3, &GtpEngine::time_settings}},
      {"time_left", {2, &GtpEngine::time_left}},
      {"final_score", {0, &GtpEngine::final_score}},
      {"showboard", {0, &GtpEngine::showboard}},
      // Quarry's additions, then those of Hex programs.
      {"list_games", fixed(title())},
      {"set_game", {1, &GtpEngine::set_game}},
      {"all_legal_moves", {0, &GtpEngine::all_legal_moves}},
      {"hexgui-analyze_commands", fixed("string/Legal moves/all_legal_moves")}};
};

}  // namespace

void speak_gtp(Client& client, const EngineGame& game, const EngineOptions& options) {
  GtpEngine(client, game, options).run();
}

}  // namespace gamesolve::cli
