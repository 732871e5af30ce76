#include "gamesolve/games/mnk/gomoku/threat_space.hpp"

#include <mutex>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/games/mnk/gomoku/searcher.hpp"
#include "gamesolve/games/mnk/gomoku/snapshot.hpp"
#include "gamesolve/games/mnk/gomoku/strategy.hpp"
#include "gamesolve/search/search_threads.hpp"

namespace gamesolve::gomoku {
namespace {

/// On a board this small the exact searches do better by themselves.
constexpr int most_cells_left_alone = 64;
/// With more empty points than this they can hardly prove a tie.
constexpr int most_points_of_a_tie = 100;
/// Starting threads would cost a shorter search more than they save it.
constexpr std::uint64_t least_shared_nodes = 4096;

class FiveInARowThreats final : public detail::ThreatSpace {
 public:
  FiveInARowThreats(Size size, Rule rule, std::size_t memory)
      : size_(size), rule_(rule), memory_(memory) {}

  int weight(const Position& position) const override {
    if (size_.cells() <= most_cells_left_alone) return 0;
    return position.state().move_count() > most_points_of_a_tie ? 128 : 2;
  }

  void begin(const Position& root) override { root_ = root; }

  Attempt seek(const Position& position, Player side, Threats threats, std::uint64_t budget,
               detail::Monitor& monitor, int threads) override {
    threads = budget < least_shared_nodes ? 1 : monitor.threads(threads);
    threads = std::min(threads, graph().most_threads());
    const Board board = board_of(position, side);
    const Side mover = position.turn() == side ? attacker : defender;
    const std::uint64_t end =
        monitor.nodes + std::min(budget, monitor.nodes_left().value_or(budget));
    Report report;
    do {
      if (graph_->is_full(threads) &&
          !make_room(*graph_, threads, board_of(root_.value_or(position), side)))
        monitor.warn("the proof so far has outgrown the memory cap, and begins again");
      report = search(board, mover, threats, end - monitor.nodes, monitor, threads);
    } while (report.state == Node::open && monitor.nodes < end && !monitor.expired());

    if (report.state == Node::failed) return {};
    if (report.state == Node::open) return {.cost = std::max(report.cost, 1.0F)};
    Attempt attempt{report.plies};
    for (const Point point :
         longest_line(*graph_, last_win_.emplace(Win{board, mover, report.node})))
      attempt.line.push_back(name_of(point, size_));
    return attempt;
  }

  Savables savables() override {
    const auto save = [this](const Savable::Put& put, std::size_t allowance) {
      take_snapshot(graph(), board_of(*root_, Player::first), allowance, put);
    };
    const auto load = [loader = std::make_shared<SnapshotLoader>(graph())](Piece piece) {
      return loader->load(piece);
    };
    Savables parts;
    parts["threat space 1"] = make_savable(save, load);
    return parts;
  }

  bool write_proof(detail::Proof& proof, std::size_t most_nodes) override {
    return write_strategy(*graph_, *last_win_, proof, most_nodes);
  }

 private:
  Graph& graph() { return graph_ ? *graph_ : graph_.emplace(size_, memory_); }

  Board board_of(const Position& position, Player side) const {
    Board board(size_, rule_, stone_of(side));
    const Setup setup = position.setup();
    board.all().for_each([&](Point point) {
      const std::string& text = setup.rows[point / stride][point % stride].text;
      if (text != ".")
        board.play((text == "X") == (side == Player::first) ? attacker : defender, point);
    });
    return board;
  }

  Report search(const Board& board, Side mover, Threats threats, std::uint64_t budget,
                detail::Monitor& monitor, int threads) {
    Report found;
    std::uint64_t nodes = 0;
    std::mutex lock;
    threads_.run(threads, budget, monitor, [&](int index) {
      detail::TimeCheck check(threads_, index == 0);
      const auto searcher =
          std::make_unique<Searcher>(*graph_, trained_network(board), board, threats, threads,
                                     [&](std::uint64_t spent) { return check.must_stop(spent); });
      const Report report = searcher->run(mover);
      const std::lock_guard guard(lock);
      nodes += searcher->nodes();
      if (found.state == Node::open) found = report;
    });
    monitor.nodes += nodes;
    return found;
  }

  Size size_;
  Rule rule_;
  std::size_t memory_;
  std::optional<Position> root_;
  std::optional<Graph> graph_;
  std::optional<Win> last_win_;
  detail::SearchThreads threads_;
};

}  // namespace

std::unique_ptr<detail::ThreatSpace> make_threat_space(Size size, Rule rule, std::size_t memory) {
  return std::make_unique<FiveInARowThreats>(size, rule, memory);
}

}  // namespace gamesolve::gomoku
