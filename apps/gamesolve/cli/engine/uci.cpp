#include "gamesolve/formats/protocols/uci.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "gamesolve/cli/engine/protocols.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;
using std::chrono::milliseconds;

/// Lets a script that pipes in `go` have its answer, but leaves no search behind a dead client.
constexpr milliseconds patience_at_end{2000};

struct Spin {
  std::string_view name;
  long long value, least, most;
};

long long in_milliseconds(Seconds time) {
  return std::chrono::round<milliseconds>(time).count();
}

class UciEngine {
 public:
  UciEngine(Client& client, const EngineGame& game, const EngineOptions& options)
      : client_(client), game_(game), options_(options), position_(game.start) {}
  UciEngine(const UciEngine&) = delete;
  ~UciEngine() { stop(); }

  void run() {
    while (const auto line = client_.receive()) {
      if (const auto command = uci::read_command(*line)) {
        std::visit([this](const auto& each) { obey(each); }, *command);
      } else if (!trim(*line).empty()) {
        remark("unknown command " + in_quotes(*line));
      }
      if (has_quit_) return;
    }
    if (search_ && !is_infinite_) search_->wait_for(patience_at_end);
  }

 private:
  std::array<Spin*, 4> spins() { return {&hash_, &threads_, &multi_pv_, &overhead_}; }

  void obey(uci::Signal signal) {
    using uci::Signal;
    if (signal == Signal::uci) identify();
    if (signal == Signal::isready) client_.send("readyok");
    if (signal == Signal::ucinewgame) position_ = game_.start;
    // The time of a ponder search was the opponent's, so its move is ready.
    if (signal == Signal::stop || (signal == Signal::ponderhit && is_infinite_)) stop();
    has_quit_ = signal == Signal::quit;
  }

  void obey(const uci::SetOption& option) {
    for (Spin* spin : spins()) {
      if (!same_letters(spin->name, option.name)) continue;
      const auto value = parse_integer<long long>(option.value);
      if (!value) return remark(fmt::format("{} takes a number", spin->name));
      spin->value = std::clamp(*value, spin->least, spin->most);
      return;
    }
    remark("unknown option " + in_quotes(option.name));
  }

  void obey(const uci::SetPosition& command) {
    position_ = uci::position_of(command, game_.catalog);
    if (!position_) remark(position_.error().message);
  }

  void obey(const uci::Go& go) {
    MoveRequest request{.infinite = go.infinite || go.ponder, .stop = &stop_};
    stop();
    stop_ = false;
    is_infinite_ = request.infinite;
    if (position_) describe(go, request);
    EngineOptions options = options_;
    options.solver.memory = static_cast<std::size_t>(hash_.value) << 20;
    options.solver.threads = static_cast<int>(threads_.value);
    options.overhead = milliseconds(overhead_.value);
    search_.emplace([this, position = position_, request, options] {
      const std::string move = position ? best_move(*position, request, options) : "0000";
      if (request.infinite) stop_.wait(false);
      client_.send("bestmove " + move);
    });
  }

  void describe(const uci::Go& go, MoveRequest& request) const {
    const std::size_t side = position_->turn() == Player::first ? 0 : 1;
    request.time = {go.move_time, go.time[side], go.increment[side].value_or(Seconds(0)),
                    go.moves_to_go};
    request.question = {go.depth, go.nodes, go.mate, static_cast<int>(multi_pv_.value), {}, true};
    for (const std::string& move : go.moves) {
      if (const auto next = position_->play(move)) request.question.moves.push_back(next->move);
    }
  }

  std::string best_move(const Position& position, MoveRequest request,
                        const EngineOptions& options) {
    if (position.ending()) {
      client_.send("info depth 0 score " + uci::write_score(valuation_of(position, {})));
      return "0000";
    }
    request.report = [&](const Variations& variations) {
      int number = 0;
      for (const Variation& each : variations) {
        client_.send(fmt::format("info depth {} multipv {} score {} time {} pv {}", each.depth(),
                                 ++number, uci::write_score(each),
                                 in_milliseconds(request.clock.elapsed()),
                                 fmt::join(uci::write_moves(position, each.line), " ")));
      }
    };
    return uci::write_moves(position, {driver_.think(position, request, options)}).front();
  }

  void identify() {
    client_.send("id name " + client_.engine_name() + " " GAMESOLVE_VERSION);
    client_.send("id author the gamesolve authors");
    for (const Spin* spin : spins()) {
      client_.send(fmt::format("option name {} type spin default {} min {} max {}", spin->name,
                               spin->value, spin->least, spin->most));
    }
    client_.send("uciok");
  }

  /// Returns once `bestmove` has been sent.
  void stop() {
    stop_ = true;
    stop_.notify_all();
    search_.reset();
  }

  void remark(const std::string& text) { client_.send("info string " + printable(text)); }

  Client& client_;
  const EngineGame& game_;
  const EngineOptions& options_;
  Spin hash_{"Hash", std::max(static_cast<long long>(options_.solver.memory >> 20), 1LL), 1,
             1 << 20};
  Spin threads_{"Threads", options_.solver.threads, 1, 1024};
  Spin multi_pv_{"MultiPV", 1, 1, 256};
  Spin overhead_{"Move Overhead", in_milliseconds(options_.overhead), 0, 60'000};
  /// After a bad one there is none, so that no move is sent for the one before.
  Result<Position> position_;
  Driver driver_;
  std::atomic<bool> stop_ = false;
  bool is_infinite_ = false;
  bool has_quit_ = false;
  std::optional<Task> search_;
};

}  // namespace

void speak_uci(Client& client, const EngineGame& game, const EngineOptions& options) {
  UciEngine(client, game, options).run();
}

}  // namespace gamesolve::cli
