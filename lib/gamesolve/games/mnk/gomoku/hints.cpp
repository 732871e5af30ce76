#include "gamesolve/games/mnk/gomoku/hints.hpp"

#include "gamesolve/games/mnk/gomoku/four_chains.hpp"
#include "gamesolve/games/mnk/gomoku/network.hpp"
#include "gamesolve/games/mnk/gomoku/threat_space.hpp"
#include "gamesolve/search/hinted.hpp"

namespace gamesolve::gomoku {

Result<Hinted> Hinted::create(const Setup& setup) {
  const Result<Rules> rules = Rules::create(setup);
  if (!rules) return rules.error();
  return Hinted(*rules);
}

/// Whether the next few moves can neither fill the board nor leave Black without an allowed point.
bool Hinted::has_room(const Board& board) const {
  constexpr int spare_points = 5;
  if (rule() != Rule::renju) return board.empty_points().size() >= spare_points;
  const Windows black = board.windows<3>(board.has_fouls(attacker) ? attacker : defender);
  return (board.empty_points() - black.points[2]).size() >= spare_points;
}

Verdict<Hinted::Move> Hinted::expand(const State& state, Score target,
                                     ChildrenOf<Rules>& children) const {
  const auto every_move = [&] {
    return detail::hinted::expand_by_bounds<Rules>(*this, state, target, children);
  };
  if (k() != 5) return every_move();
  const Side mover = target > 0 ? attacker : defender;
  Board board = board_of(state, target > 0 ? turn(state) : opponent(turn(state)));
  if (const Fives own = board.fives(mover); own.count > 0)
    return {win_in(1), move_of(own.points[0])};
  if (!has_room(board)) return every_move();

  const Fives fives = board.fives(other(mover));
  if (board.is_unstoppable(fives, mover)) {
    const bool may_block = !board.is_forbidden(mover, fives.points[0]);
    return {loss_in(2), may_block ? move_of(fives.points[0]) : legal_moves(state)[0]};
  }
  // The plies within which the attacker must win.
  const int horizon_plies = plies_of(target > 0 ? target : target - 1);
  if (mover == attacker && horizon_plies < 3) return {win_in(3)};
  Bitboard moves = board.empty_points();
  Verdict<Move> others;
  Zone threat;
  FourChains chains(board, attacker);
  const bool is_chain = fives.count == 0 && chains.find(&threat);
  if (fives.count > 0) {
    moves = {};
    moves.add(fives.points[0]);
  } else if (mover == attacker) {
    if (is_chain && chains.plies() <= horizon_plies)
      return {win_in(chains.plies()), move_of(chains.line()[chains.line().size() - 1])};
    // A win in two moves is never missed.
    if (horizon_plies < 5) return {win_in(5)};
  } else if (is_chain && chains.plies() + 1 <= horizon_plies) {
    moves &= threat.levels[0];
    others.score = loss_in(chains.plies() + 1);
  }
  add_children(state, board, mover, moves, is_chain, children);
  return others;
}

void Hinted::add_children(const State& state, Board& board, Side mover, const Bitboard& moves,
                          bool is_threatened, ChildrenOf<Rules>& children) const {
  const Bitboard in_play = points_in_play(board);
  const Turn kind = mover == attacker ? Turn::attack : is_threatened ? Turn::parry : Turn::defence;
  thread_local const auto forecast = std::make_unique<Forecaster>();
  forecast->run(trained_network(board), board, kind, in_play, moves);
  (moves - in_play).for_each([&](Point point) { forecast->moves.push_back({point, -256 * 1000}); });
  for (const ScoredMove scored : forecast->moves) {
    if (board.is_forbidden(mover, scored.point())) continue;
    const Move move = move_of(scored.point());
    children.push_back({{state.other, state.own.with(move)}, move, {.plies = 1}, scored.rank()});
  }
}

std::unique_ptr<detail::ThreatSpace> Hinted::threat_space(std::size_t memory) const {
  return k() == 5 ? make_threat_space(size(), rule(), memory) : nullptr;
}

mnk::Threats<7> Hinted::threats(const State& state) const {
  mnk::Threats<7> found(lines_, state, empty_cells(state));
  const Player mover = turn(state);
  found.confirm_wins([&](bool own, int cell) {
    return completes_line(own ? state.own : state.other, cell, own ? mover : opponent(mover));
  });
  return found;
}

Score Hinted::evaluate(const State& state) const {
  const mnk::Threats<7> found = threats(state);
  if (k() != 5) return mnk::trained_evaluation()(found);
  Board board = board_of(state, turn(state));
  if (board.fives(attacker).count > 0) return mnk::won_value;
  const Fives fives = board.fives(defender);
  if (board.is_unstoppable(fives, attacker)) return -mnk::won_value;
  if (FourChains chains(board, attacker); fives.count == 0 && chains.find())
    return mnk::chain_value(chains.line().size() + 1);
  return mnk::trained_evaluation().of_shapes(found);
}

void Hinted::rank_moves(const State& state, RankedMoves<Rules>& moves) const {
  threats(state).rank_moves(moves);
  if (rule() != Rule::renju || turn(state) != Player::first) return;
  Mailbox board = mailbox_of(*this, state);
  const auto is_forbidden = [&](const RankedMove<Move>& ranked) {
    return foul_at(board, point_of(ranked.move)) != Foul::none;
  };
  moves.truncate(
      static_cast<int>(std::ranges::remove_if(moves, is_forbidden).begin() - moves.begin()));
  if (moves.empty()) moves.push_back({legal_moves(state)[0], 0});
}

}  // namespace gamesolve::gomoku
