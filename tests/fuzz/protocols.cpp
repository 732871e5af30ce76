#include <algorithm>

#include "fuzz/promises.hpp"
#include "fuzz/target.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/protocols/gomocup.hpp"
#include "gamesolve/formats/protocols/gtp.hpp"
#include "gamesolve/formats/protocols/uci.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::fuzz {
namespace {

using namespace detail;

/// Whether `take` took every line.
bool every_line(std::string_view bytes, const std::function<bool(std::string_view)>& take) {
  const std::string text = decode_text(bytes);
  bool taken = true;
  for (std::string_view rest = text; !rest.empty();) taken = take(take_line(rest)) && taken;
  return taken;
}

void check_times(std::initializer_list<std::optional<Seconds>> times) {
  for (const std::optional<Seconds>& time : times) {
    require(!time || (*time >= Seconds(0) && *time <= std::chrono::years(1)),
            "a time is out of range");
  }
}

bool read_uci(std::string_view line) {
  const std::optional<uci::Command> command = uci::read_command(line);
  if (!command) return false;
  if (const auto* go = std::get_if<uci::Go>(&*command)) {
    check_times({go->time[0], go->time[1], go->increment[0], go->increment[1], go->move_time});
    for (const std::optional<int> count : {go->moves_to_go, go->depth, go->mate})
      require(count.value_or(1) >= 1, "a count is not positive", line);
  }
  const auto* set = std::get_if<uci::SetPosition>(&*command);
  if (set == nullptr) return true;
  const Result<Position> position = uci::position_of(*set, standard_catalog());
  if (!position) return check_error(position.error(), set->text);
  for (const std::string& move : position->legal_moves()) {
    const std::string written = uci::write_moves(*position, {move}).at(0);
    const Result<Successor> again = position->play(written);
    require(again && again->move == move, "a move reads back as another", written);
  }
  return true;
}

bool read_gomocup(std::string_view bytes) {
  using namespace gomocup;
  const Game& game = *(*standard_catalog().find(game_name))->game;
  Reader reader;
  return every_line(bytes, [&](std::string_view line) {
    const std::optional<Result<Command>> command = reader.read(line);
    check_times({reader.settings.turn_time, reader.settings.match_time, reader.settings.time_left});
    if (!command) return true;
    if (!*command) return check_error(command->error(), line);
    if ((*command)->verb != Verb::board) return (*command)->verb != Verb::unknown;
    const std::vector<Placement>& stones = (*command)->stones;
    const Result<Board> board = placed(Board({15, 12}), stones);
    const Result<Position> position =
        board ? position_of(game, *board, reader.settings.rule) : board.error();
    if (!position) return check_error(position.error(), line);
    const Picture picture = position->picture();
    for (const auto& [cell, stone] : stones) {
      require((picture.tiles.at(cell).owner == position->turn()) == (stone == Stone::own),
              "a stone has changed sides", write_cell(cell));
    }
    return true;
  });
}

bool read_gtp(std::string_view line) {
  const std::optional<gtp::Command> command = gtp::read_command(line);
  if (!command) return true;
  require(std::ranges::all_of(command->id, is_digit), "an id is no number", command->id);
  const std::string words = command->name + ' ' + joined(command->arguments, " ");
  const std::optional<gtp::Command> again = gtp::read_command("1 " + words);
  require(again && again->name == command->name && again->arguments == command->arguments,
          "a command reads back as another", words);
  const std::string response = gtp::write_response(command->id, joined(command->arguments, "\n\n"));
  check_printable(response);
  require(response.find("\n\n") == response.size() - 2, "a response ends early", response);
  return !command->name.empty();
}

}  // namespace

std::vector<Target> protocol_targets() {
  using Seeds = std::vector<std::string>;
  return {{"uci", [](std::string_view bytes) { return every_line(bytes, read_uci); },
           [] {
             return Seeds{"uci\nsetoption name Move Overhead value 30\nisready\nucinewgame\nquit",
                          "position startpos moves e2e4 a7a6 e4e5 d7d5\ngo depth 3 nodes 99",
                          "position fen r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1\ngo mate 2\nstop",
                          "go wtime 1000 btime -5 winc 10 binc 1e3 movestogo 4 searchmoves e2e4"};
           }},
          {"gomocup", read_gomocup,
           [] {
             return Seeds{"START 15\nINFO timeout_turn 100\nINFO time_left 900\nTURN 7,7\nEND",
                          "RECTSTART 15,12\nINFO rule 1\nBOARD\n7,7,2\n7,8,1\n14,0,2\nDONE",
                          "ABOUT\nINFO max_memory 83886080\nBEGIN\nTAKEBACK 7,7\nRESTART"};
           }},
          {"gtp", [](std::string_view bytes) { return every_line(bytes, read_gtp); },
           [] {
             return Seeds{"1 boardsize 11 11\n\n2 play black a1 # a corner\ngenmove\tW\nquit",
                          "time_settings 60 10 5\n77 time_left b 30 0\n# nothing\nfinal_score"};
           }}};
}

}  // namespace gamesolve::fuzz
