#include "gamesolve/analysis/play/match.hpp"

#include <algorithm>

namespace gamesolve::play {

Match::Match(const Record& record)
    : record_(record),
      position_(record.position),
      opening_plies_(record.moves.size()),
      earlier_(record.positions()) {
  earlier_.pop_back();
  settle();
}

void Match::settle() {
  position_ = record_.position;
  opening_plies_ = std::min(opening_plies_, record_.moves.size());
  if (position_.plies_left() && !position_.is_counter_stated()) {
    const auto played = static_cast<int>(record_.moves.size() - opening_plies_);
    position_ = position_.with_plies_left(*position_.plies_left() - played);
  }
  if (position_.is_dead()) position_ = position_.drawn_by(DrawRule::dead_position);
}

Result<void> Match::claim_draw() {
  const std::optional<DrawRule> rule = position_.claimable_draw();
  if (!rule) return Error{"no draw can be claimed here"};
  position_ = position_.drawn_by(*rule);
  return {};
}

std::vector<Cell> Match::last_move_cells() const {
  if (earlier_.empty()) return {};
  return earlier_.back().move_cells(record_.moves.back());
}

Result<void> Match::play(std::string_view move) {
  if (position_.ending()) return position_.play(move).error();
  Result<Record> next = record_.after(move);
  if (!next) return next.error();
  earlier_.push_back(record_.position);
  record_ = *std::move(next);
  undone_.clear();
  settle();
  return {};
}

std::vector<std::string> Match::undo(const std::function<bool(Player)>& stops_at) {
  for (auto ply = std::ssize(earlier_) - 1; ply >= 0; --ply) {
    if (!stops_at(earlier_[ply].turn())) continue;
    std::vector<std::string> taken(record_.moves.begin() + ply, record_.moves.end());
    record_.position = earlier_[ply];
    record_.moves.resize(ply);
    earlier_.erase(earlier_.begin() + ply, earlier_.end());
    settle();
    undone_.push_back(taken);
    return taken;
  }
  return {};
}

std::vector<std::string> Match::redo() {
  if (undone_.empty()) return {};
  std::vector<std::string> moves = std::move(undone_.back());
  undone_.pop_back();
  for (const std::string& move : moves) {
    earlier_.push_back(record_.position.played_on());
    record_.position = *earlier_.back().after(move);
    record_.moves.push_back(move);
  }
  settle();
  return moves;
}

}  // namespace gamesolve::play
