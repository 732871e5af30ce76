#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "gamesolve/search/guide/tree.hpp"
#include "gamesolve/search/monitor.hpp"
#include "gamesolve/search/savable.hpp"
#include "gamesolve/search/training.hpp"

namespace gamesolve::detail::guide {

/// Learns what a game's author has left out: the order of moves, and an evaluation. It changes the
/// speed of a proof, never its result. Only the thread that leads a search uses it.
class Guide {
 public:
  /// `tree` must outlive it.
  Guide(const Tree& tree, const SolverOptions& options);
  ~Guide();

  /// Before all else. The name and the rules find a kept guide.
  void serve(const Position& position);

  const Order& order() const { return order_; }
  bool favours_proof_numbers() const { return favours_proof_numbers_; }
  /// The nodes to search before it is asked again.
  std::uint64_t stint() const;
  void count(std::uint64_t searched) { searched_ += searched; }
  bool is_due() const;
  /// Learns from the open questions of a search, its root last, for the nodes that the work so far
  /// has earned, or about `budget` of them. `stop` is told its nodes, which are also the result.
  std::uint64_t learn(std::span<const Question> open, std::uint64_t budget,
                      const std::function<bool(std::uint64_t)>& stop);

  /// For estimates of `root`, or null while random playouts serve better. Unless `train` has kept
  /// one, it learns for a part of the request's time, where that is long.
  std::shared_ptr<const Network> evaluation(const Question& root, const Limits& limits,
                                            bool may_learn);

  /// Goes on from the kept guide unless `afresh`, and keeps the result.
  Result<Training> train(const Question& root, Monitor& monitor, int threads, bool afresh);

  /// What it has learned, for a checkpoint of a search of `root`.
  std::unique_ptr<Savable> savable(Question root);

 private:
  struct Lessons;

  Lessons& lessons(Input root);
  void earn(Lessons& own);
  void choose_ways(Lessons& own);
  void save(const Savable::Put& put) const;
  bool load(Savable::Piece piece, Input root);

  const Tree& tree_;
  std::shared_ptr<TableStore> store_;
  std::string variant_;
  std::unique_ptr<Lessons> lessons_;
  Order order_;
  bool favours_proof_numbers_ = false;
  std::uint64_t searched_ = 0;
  std::uint64_t next_lesson_;
  std::uint64_t walks_owed_ = 0;
  std::uint64_t trials_owed_ = 0;
};

}  // namespace gamesolve::detail::guide
