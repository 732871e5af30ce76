#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "gamesolve/analysis/job_feed.hpp"

namespace gamesolve::detail {

/// The proof as it is foreseen: the null-window tests that alpha-beta is likely to make, each with
/// its cost and the chance that it is needed. Where a result goes against a forecast the chances
/// shift, which repairs the tree.
class JobOutlook {
 public:
  using Node = JobTree::Node;
  struct Test;

  /// A move of a divided test.
  struct Try {
    Test* test;
    bool same_side;
    double favour;      ///< what speaks for it beside its chance, in bits
    double chance = 0;  ///< that it reaches the target
    double merit = 0;   ///< the best is tried first
    double turn = 0;    ///< the chance that those before it fail
  };

  /// "Does this position reach the target?" Transpositions share one.
  struct Test {
    Node* node;
    Score target;
    std::optional<double> prior{};  ///< the chance of yes, as the position before it is foreseen
    double size = 1;
    bool is_measured = false;
    bool is_divided = false;
    std::optional<std::vector<Try>> tries{};
    std::optional<JobFeed::Handout> handout{};
    bool is_new = false;  ///< its handout is not printed yet

    // As of foresee().
    int pass = 0;
    double chance = 0.5;  ///< of yes
    double left = 0;      ///< of its size
    double need = 0;      ///< the chance that the proof needs it
  };

  /// `out` are the tests that have a handout.
  JobOutlook(JobTree& tree, JobFeed& feed, const std::vector<Test*>& out);

  /// Takes up the feed's forks. Fails if they are not of this position.
  Result<void> recall();
  /// Learns from the jobs so far how many nodes a size stands for.
  void calibrate();
  /// Backs up the results, and weighs every open test anew. Fails if results contradict each other.
  Result<void> foresee();

  Test& test_of(Node& node, Score target);
  /// Each comes after all below it.
  const std::vector<Test*>& open_tests() const { return open_; }
  bool bears_on_answer(const Test& test) const { return test.pass == pass_; }
  /// The size of each worker's share of the work that is left.
  double horizon() const { return horizon_; }
  double nodes(double size) const { return size * scale_; }
  /// The chance that a job that is out will end later than its parts would.
  double worth_racing(const Test& test) const;

  /// Refines the size that the test has from those above it.
  void measure(Test& test);
  void divide(Test& test);

 private:
  struct Fork {
    Node* node;  ///< whose moves the forecasts follow
    std::size_t index;
  };

  double age(const Test& test) const;
  Fork fork_of(Node& node, double size);
  std::vector<Try> tries_of(const Test& test);
  void weigh(Test& test);

  void ask(Node& node, Bounds window);
  void aim(Node& node, Bounds value, Bounds window, double need);
  Score next_target(Node& node, Bounds value, Bounds window);
  double log_odds_of(Node& node, Score target);
  double walk(const Node& node, Score target, bool reaches, int walks);

  JobTree& tree_;
  JobFeed& feed_;
  const std::vector<Test*>& out_;
  JobForecaster forecaster_;
  std::map<std::pair<const JobTree::Facts*, Score>, Test> tests_;
  std::unordered_map<const JobTree::Facts*, Fork> forks_;
  std::vector<Test*> open_;
  std::vector<std::pair<Test*, double>> aims_;  ///< the tests at the top, with their needs
  int pass_ = 1;
  double scale_ = 1;
  double horizon_ = 1;
};

}  // namespace gamesolve::detail
