#include "gamesolve/analysis/proof/prover.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "gamesolve/core/history.hpp"

namespace gamesolve::detail {
namespace {

/// What is spent on learning whether another move would do as well as the solver's.
constexpr std::uint64_t least_probe_nodes = 2000;
/// What is spent on learning whether a tie holds without the draw rules.
constexpr std::uint64_t relaxing_nodes = 50'000;
/// Where play can cycle, a search that fails runs to its limit. So this much is spent on the
/// fastest win from one position, and this much in all on other ways to hold a tie.
constexpr std::uint64_t hastening_nodes = 200'000;
constexpr std::uint64_t comparing_nodes = 1'000'000;
/// With more moves than this, comparing them costs more than it saves.
constexpr std::size_t most_moves_compared = 32;
/// With more replies than this, looking for the answer to each costs more than it saves.
constexpr std::size_t most_replies_examined = 16;
/// A win's proof grows with the search that found it, and with its length. These are the doublings
/// for each doubling of the search and for each ply. A tie's proof depends on neither.
constexpr double work_weight = 0.25;
constexpr double ply_weight = 0.5;

bool exceeds(const Proof& proof, std::size_t most_nodes) {
  return proof.nodes.size() > most_nodes ||
         proof.branches.size() > most_nodes * proof_moves_per_node;
}

/// Adds one side's strategy to a proof.
class Prover {
 public:
  Prover(Solver& solver, const Query& query, Limits& limits, Proof& proof, Player side)
      : solver_(solver),
        query_(query),
        limits_(limits),
        proof_(proof),
        side_(side),
        target_(proof.outcome == Outcome::tie ? 0 : 1),
        has_counter_(proof.start.plies_left().has_value()) {}

  /// False if a limit was reached first.
  Result<bool> run(std::size_t most_nodes) {
    Position start = proof_.start;
    const bool claims = target_ == 0 && start.turn() == side_ && start.claimable_draw();
    if (target_ > 0 && start.has_draw_rules() && !start.ending()) {
      // With the length of the win known, most proofs need never look at the clock.
      const Result<Solution> whole = solve(start, {});
      if (!whole) return whole.error();
      if (const auto plies = whole->plies ? whole->plies : whole->plies_at_most)
        start = start.with_plies_left(*plies);
    }
    if (has_counter_ && target_ > 0 && !start.ending()) return write_timed_win(start, most_nodes);
    const NodeId root = start.ending() || claims ? no_node : node_of(start);
    proof_.strategies.push_back({side_, root});
    while (!waiting_.empty()) {
      if (exceeds(proof_, most_nodes) || limits_.reached()) return false;
      auto [node, position] = take_waiting();
      if (Result<void> relaxed = relax(node, position, node == root); !relaxed)
        return relaxed.error();
      std::vector<Successor> moves = moves_of(position, node == root);
      if (position.turn() == side_) {
        const Result<std::optional<Successor>> chosen = choose(position, moves);
        if (!chosen) return chosen.error();
        if (!*chosen) return false;
        moves.assign(1, **chosen);
      }
      proof_.nodes[node] = {proof_.branches.size(), moves.size()};
      for (const Successor& next : moves) proof_.branches.push_back(branch_to(next));
    }
    return true;
  }

 private:
  Result<Solution> solve(const Position& position, Query question) {
    question.best_line = false;
    question.warn = query_.warn;
    return solver_.solve(position, question, limits_);
  }

  static std::vector<Successor> moves_of(const Position& position, bool is_root) {
    std::vector<Successor> moves = position.successors();
    // A node stands for every way to it, so only the game's own past may count as a repetition.
    if (position.has_draw_rules() && !is_root) {
      for (Successor& next : moves)
        next.position = next.position.with_history(next.position.history()->without_previous());
    }
    return moves;
  }

  /// Depth first keeps the solver's table warm. A tie under a turn counter must be breadth first,
  /// so that a node is proven for the most plies left with which it can be met.
  std::pair<NodeId, Position> take_waiting() {
    auto taken = std::move(has_counter_ ? waiting_.front() : waiting_.back());
    has_counter_ ? waiting_.pop_front() : waiting_.pop_back();
    return taken;
  }

  /// Drops the draw rules in a tie that holds without them, whose proof is then smaller.
  Result<void> relax(NodeId node, Position& position, bool is_root) {
    if (target_ > 0 || !position.has_draw_rules() || (!is_root && position.history()->clock > 0))
      return {};
    const Position relaxed = position.without_draw_rules();
    const Score asked = Step{position.turn() == side_}.forward(0);
    const Result<Solution> solution =
        solve(relaxed, {.window = {asked - 1, asked}, .max_nodes = relaxing_nodes});
    if (!solution) return solution.error();
    if (Step{position.turn() == side_}.back(solution->value).lower < 0) return {};
    position = relaxed;
    nodes_.try_emplace(key_of(position), Made{node, 0});
    return {};
  }

  /// Whether a claim could come within the position's turn counter.
  static bool is_clocked(const Position& position) {
    return position.has_draw_rules() && position.plies_before_claim() < *position.plies_left();
  }

  std::string key_of(const Position& position) const {
    if (!is_clocked(position)) return position.key();
    if (target_ == 0) return position.key() + 'c';
    return position.key() + std::to_string(position.history()->clock) + ' ' +
           std::to_string(*position.plies_left());
  }

  /// A tie that was held with a lower clock holds with a higher one.
  std::optional<NodeId> find_node(const Position& position) const {
    const auto found = nodes_.find(key_of(position));
    if (found == nodes_.end() ||
        (is_clocked(position) && found->second.clock > position.history()->clock))
      return std::nullopt;
    return found->second.node;
  }
  bool has_node(const Position& position) const { return find_node(position).has_value(); }

  NodeId node_of(const Position& position) {
    if (const auto known = find_node(position)) return *known;
    const auto node = static_cast<NodeId>(proof_.nodes.size());
    nodes_[key_of(position)] = {node, is_clocked(position) ? position.history()->clock : 0};
    proof_.nodes.emplace_back();
    waiting_.emplace_back(node, position);
    return node;
  }

  bool ends_well(const Position& position) const {
    const std::optional<Ending> ending = position.ending();
    return ending && proof_.satisfies(side_, *ending);
  }

  /// Whether a move to this position adds nothing to the proof.
  bool is_free(const Position& position) const {
    return position.ending() ? ends_well(position) : has_node(position);
  }

  /// Most defences fail to one and the same threat, so the last such move is tried first.
  MoveNames::Id finishing_move(const Position& position) {
    const auto finishes = [&](const Position& after) {
      return ends_well(after) && !after.ending()->draw_rule;
    };
    if (last_finish_ != MoveNames::none) {
      const Result<Successor> again = position.play(proof_.names[last_finish_]);
      if (again && finishes(again->position)) return proof_.names.add(again->move);
    }
    for (const Successor& next : position.successors()) {
      if (!finishes(next.position)) continue;
      last_finish_ = proof_.names.add(next.move);
      return last_finish_;
    }
    return MoveNames::none;
  }

  Branch branch_to(const Successor& next) {
    Branch branch{proof_.names.add(next.move)};
    if (next.position.ending()) return branch;
    if (next.position.turn() == side_ && !has_node(next.position))
      branch.last_reply = finishing_move(next.position);
    if (branch.last_reply == MoveNames::none) branch.next = node_of(next.position);
    return branch;
  }

  /// Nothing if a limit was reached.
  Result<std::optional<Successor>> choose(const Position& position,
                                          const std::vector<Successor>& moves) {
    for (const Successor& next : moves) {
      if (moves.size() == 1 || is_free(next.position)) return std::optional(next);
    }
    return choose_cheapest(position, moves);
  }

  /// The fastest win, or from the first time that this is out of reach, the fastest that is known.
  Result<Solution> find_win(const Position& position) {
    if (hastens_ && !is_clocked(position)) {
      Result<Solution> fastest = solve(position, {.max_nodes = hastening_nodes});
      if (!fastest || fastest->exact) return fastest;
      hastens_ = false;
    }
    return solve(position, {.weak = true});
  }

  /// A node of a win under a turn counter, while the nodes below it are written.
  struct Unfinished {
    NodeId node;
    std::string key;
    int allowed;  ///< the plies that its longest line may take
    std::vector<Successor> moves;
    std::size_t written = 0;
  };

  /// Depth first, so that a move may lead to any finished node that is quick enough, which closes
  /// no cycle. That makes a proof several times smaller than always taking the fastest win.
  Result<bool> write_timed_win(const Position& start, std::size_t most_nodes) {
    proof_.strategies.push_back({side_, 0});
    std::vector<Unfinished> path;
    Result<bool> going = open(start, *start.plies_left(), path);
    while (going && *going && !path.empty()) {
      Unfinished& last = path.back();
      if (last.written == last.moves.size()) {
        finish(last);
        path.pop_back();
        continue;
      }
      if (exceeds(proof_, most_nodes) || limits_.reached()) return false;
      const Successor& next = last.moves[last.written];
      Branch branch{proof_.names.add(next.move)};
      const std::size_t place = proof_.nodes[last.node].first + last.written++;
      if (!next.position.ending()) {
        branch.next = finished_node(next.position, last.allowed - 1);
        if (branch.next == no_node && next.position.turn() == side_)
          branch.last_reply = finishing_move(next.position);
        if (branch.next == no_node && branch.last_reply == MoveNames::none) {
          branch.next = static_cast<NodeId>(proof_.nodes.size());
          going = open(next.position, last.allowed - 1, path);
        }
      }
      proof_.branches[place] = branch;
    }
    return going;
  }

  /// False if a limit was reached.
  Result<bool> open(Position position, int allowed, std::vector<Unfinished>& path) {
    // The position's own counter is the nearest known, and the draw rules are dropped by that one.
    if (proof_.start.has_draw_rules()) allowed = *position.plies_left();
    if (!is_clocked(position)) position = position.without_draw_rules();
    std::vector<Successor> moves = moves_of(position, path.empty());
    if (position.turn() == side_) {
      Result<std::optional<Successor>> chosen = choose_in_time(position, moves, allowed);
      if (!chosen) return chosen.error();
      if (!*chosen) return false;
      moves = {std::move(**chosen)};
    }
    const auto node = static_cast<NodeId>(proof_.nodes.size());
    proof_.nodes.push_back({proof_.branches.size(), moves.size()});
    proof_.branches.resize(proof_.branches.size() + moves.size());
    lengths_.push_back(0);
    path.push_back({node, key_of(position), allowed, std::move(moves)});
    return true;
  }

  void finish(Unfinished& done) {
    int& length = lengths_[done.node];
    for (const Branch& branch : proof_.branches_of(done.node)) {
      const int rest = branch.next != no_node ? lengths_[branch.next]
                                              : int{branch.last_reply != MoveNames::none};
      length = std::max(length, rest + 1);
    }
    Made& made = nodes_.try_emplace(std::move(done.key), Made{done.node, 0}).first->second;
    if (length < lengths_[made.node]) made.node = done.node;
  }

  NodeId finished_node(const Position& position, int allowed) const {
    const std::optional<NodeId> node = find_node(position);
    return node && lengths_[*node] <= allowed ? *node : no_node;
  }

  /// A move into the proof, or else one whose win gets nearer, since only that is sure to arrive.
  Result<std::optional<Successor>> choose_in_time(const Position& position,
                                                  const std::vector<Successor>& moves,
                                                  int allowed) {
    const Successor* quickest = nullptr;
    for (const Successor& next : moves) {
      if (next.position.ending()) continue;
      const NodeId node = finished_node(next.position, allowed - 1);
      if (node == no_node) continue;
      quickest = &next;
      allowed = lengths_[node];
    }
    if (quickest != nullptr) return std::optional(*quickest);
    const Result<Solution> solution = find_win(position);
    if (!solution) return solution.error();
    const std::optional<int> plies = solution->plies ? solution->plies : solution->plies_at_most;
    if (!solution->exact || !plies) return std::optional<Successor>();
    Successor chosen = *std::ranges::find(moves, solution->best_move, &Successor::move);
    // A near horizon makes the searches below this one quicker.
    chosen.position = chosen.position.with_plies_left(*plies - 1);
    return std::optional(std::move(chosen));
  }

  Result<std::optional<Successor>> choose_cheapest(const Position& position,
                                                   const std::vector<Successor>& moves) {
    const Result<Solution> solution = solve(position, {.window = {target_ - 1, target_}});
    if (!solution) return solution.error();
    if (!solution->exact || solution->value.lower < target_) return std::optional<Successor>();
    const bool compares = !has_counter_ || compared_ < comparing_nodes;
    const std::uint64_t budget = compares ? least_probe_nodes + 2 * solution->nodes : 0;
    if (moves.size() > most_moves_compared) {
      const Result<Solution> better = solve(position, {.max_nodes = budget});
      if (!better) return better.error();
      if (!better->exact) compared_ += better->nodes;
      const auto& move = better->exact ? better->best_move : solution->bounding_move;
      return std::optional(*std::ranges::find(moves, move, &Successor::move));
    }
    const Successor* cheapest = nullptr;
    double least = 0;
    for (const Successor& next : moves) {
      const bool proven = next.move == solution->bounding_move;
      const Result<std::optional<double>> cost = estimate(next, proven, budget);
      if (!cost) return cost.error();
      if (!*cost || (cheapest != nullptr && **cost >= least)) continue;
      cheapest = &next;
      least = **cost;
    }
    return std::optional(*cheapest);
  }

  /// Roughly the logarithm of the nodes that a move would add, or nothing if it is not known to
  /// keep the outcome.
  Result<std::optional<double>> estimate(const Successor& next, bool proven, std::uint64_t budget) {
    const Score asked = next.step.forward(target_);
    Result<Solution> later =
        solve(next.position, {.window = {asked - 1, asked}, .max_nodes = budget});
    if (!later) return later.error();
    if (!later->exact) compared_ += later->nodes;
    if (!proven && next.step.back(later->value).lower < target_) return std::optional<double>();
    double cost = std::log2(0.25 + open_replies(next.position));
    if (target_ == 0) return std::optional(cost);
    const Result<ProbeResult> known = solver_.probe(next.position);
    if (!known) return known.error();
    cost += work_weight * known->work;
    if (next.position.scoring() != Scoring::margin) {
      later = solve(next.position, {.max_nodes = budget});
      if (!later) return later.error();
      constexpr int unknown_length = 1000;
      cost += ply_weight * later->plies.value_or(later->plies_at_most.value_or(unknown_length));
    }
    return std::optional(cost);
  }

  /// The number of replies that the proof so far has no answer to.
  int open_replies(const Position& position) const {
    if (position.turn() == side_) return 1;
    const std::vector<Successor> replies = position.successors();
    const auto answers = [&](const Successor& next) { return is_free(next.position); };
    return static_cast<int>(std::ranges::count_if(replies, [&](const Successor& reply) {
      if (is_free(reply.position)) return false;
      return replies.size() > most_replies_examined || reply.position.turn() != side_ ||
             std::ranges::none_of(reply.position.successors(), answers);
    }));
  }

  Solver& solver_;
  const Query& query_;
  Limits& limits_;
  Proof& proof_;
  Player side_;
  Score target_;
  bool has_counter_;
  bool hastens_ = true;
  std::uint64_t compared_ = 0;  ///< the nodes of searches that gave up on a move
  std::vector<int> lengths_;    ///< of each finished node's longest line, in a timed win
  MoveNames::Id last_finish_ = MoveNames::none;
  struct Made {
    NodeId node;
    int clock;
  };
  std::unordered_map<std::string, Made> nodes_;
  std::deque<std::pair<NodeId, Position>> waiting_;
};

}  // namespace

Result<ProofAttempt> prove(Solver& solver, const Position& start, Outcome outcome,
                           const Query& limits, std::size_t most_nodes) {
  Proof proof{start.as_root(), outcome};
  Limits shared = limits.limits();
  for (const Player side : proof.sides()) {
    const Result<bool> done = Prover(solver, limits, shared, proof, side).run(most_nodes);
    if (!done) return done.error();
    if (!*done) return ProofAttempt{std::nullopt, exceeds(proof, most_nodes)};
  }
  return ProofAttempt{std::move(proof)};
}

}  // namespace gamesolve::detail
