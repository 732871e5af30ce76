#include "gamesolve/analysis/play/match.hpp"

namespace gamesolve::play {

Match::Match(const Record& record) : record_(record) {
  Position position = record.first;
  for (const std::string& move : record.moves) {
    earlier_.push_back(position);
    position = *position.after(move);
  }
}

std::vector<Cell> Match::last_move_cells() const {
  if (earlier_.empty()) return {};
  return earlier_.back().move_cells(record_.moves.back());
}

Result<void> Match::play(std::string_view move) {
  Result<Record> next = record_.after(move);
  if (!next) return next.error();
  earlier_.push_back(record_.position);
  record_ = *std::move(next);
  return {};
}

std::vector<std::string> Match::undo(const std::function<bool(Player)>& stops_at) {
  for (auto ply = std::ssize(earlier_) - 1; ply >= 0; --ply) {
    if (!stops_at(earlier_[ply].turn())) continue;
    std::vector<std::string> taken(record_.moves.begin() + ply, record_.moves.end());
    record_.position = earlier_[ply];
    record_.moves.resize(ply);
    earlier_.erase(earlier_.begin() + ply, earlier_.end());
    return taken;
  }
  return {};
}

}  // namespace gamesolve::play
