#include "gamesolve/analysis/job_feed.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "gamesolve/analysis/job_outlook.hpp"

namespace gamesolve::detail {
namespace {

class Feeder {
 public:
  Feeder(JobTree& tree, JobFeed& feed) : tree_(tree), feed_(feed), outlook_(tree, feed, out_) {}

  Result<std::vector<Job>> jobs() {
    if (Result<void> recalled = recall(); !recalled) return recalled.error();
    bool has_news = feed_.results != tree_.results() || feed_.workers != tree_.plan().workers;
    feed_.results = tree_.results();
    feed_.workers = tree_.plan().workers;
    while (true) {
      if (Result<void> foreseen = outlook_.foresee(); !foreseen) return foreseen.error();
      for (Test* test : std::vector(out_)) {
        if (outlook_.bears_on_answer(*test)) continue;
        take_back(*test);
        has_news = true;
      }
      has_news = has_news || out_.empty();
      if (!has_news) break;
      std::ranges::stable_sort(out_, std::greater{}, &Test::need);
      if (hand_out()) break;
    }
    if (has_news) std::ranges::stable_sort(out_, std::greater{}, &Test::need);
    std::vector<Job> jobs;
    feed_.handouts.clear();
    for (const Test* test : out_) {
      feed_.handouts.push_back(*test->handout);
      jobs.push_back({test->handout->moves, {test->target - 1, test->target}});
    }
    return jobs;
  }

 private:
  using Test = JobOutlook::Test;
  struct Candidate {
    Test* test;
    double urgency;
  };

  /// Books the jobs that have come back, and lists those that are still out.
  Result<void> recall() {
    if (Result<void> recalled = outlook_.recall(); !recalled) return recalled;
    for (const JobFeed::Handout& handout : feed_.handouts) {
      const Result<JobTree::Node*> node = tree_.reach(handout.moves);
      if (!node) return Error{"the plan's feed is damaged: " + node.error().message};
      const auto result = std::ranges::find_if((*node)->results, [&](const JobResult& each) {
        return each.stopped || each.value.decide(handout.target);
      });
      if (result != (*node)->results.end()) {
        feed_.clock = std::max(feed_.clock, handout.since + result->nodes);
        feed_.nodes_done += result->nodes;
        // A stopped job has done only a part of its work.
        feed_.size_done += handout.size / (result->stopped ? 4 : 1);
      } else if (Test& test = outlook_.test_of(**node, handout.target); !test.handout) {
        test.handout = handout;
        if (!test.is_divided) test.size = handout.size;
        out_.push_back(&test);
      }
    }
    outlook_.calibrate();
    return {};
  }

  void take_back(Test& test) {
    test.handout.reset();
    test.is_new = false;
    std::erase(out_, &test);
  }

  bool can_divide(const Test& test) const {
    return outlook_.nodes(test.left) > least_job_nodes && test.node->ply < JobPlan::most_depth;
  }

  /// The tests that wait for a worker, and the jobs that are out and might be raced by their parts.
  std::vector<Candidate> candidates(double grain) const {
    std::vector<Candidate> found;
    for (Test* test : outlook_.open_tests()) {
      if (test->is_divided) continue;
      // Large jobs go first, so that the small ones fill in round them.
      if (!test->handout) {
        found.push_back({test, test->need * std::pow(std::min(test->left / grain, 1.0), 0.3)});
      } else if (can_divide(*test)) {
        found.push_back({test, test->need * outlook_.worth_racing(*test)});
      }
    }
    std::ranges::stable_sort(found, std::greater{}, &Candidate::urgency);
    return found;
  }

  /// False if it has changed the outlook, and must be called again.
  bool hand_out() {
    // Guided self-scheduling: a job is a worker's share of the work that is left.
    const double grain = outlook_.horizon();
    const std::vector<Candidate> waiting = candidates(grain);
    if (waiting.empty()) return true;

    // Until it is printed, a job gives way to one that is far likelier to be needed.
    std::vector<Test*> fresh;
    std::ranges::copy_if(out_, std::back_inserter(fresh), &Test::is_new);
    for (auto rival = std::max<std::ptrdiff_t>(feed_.workers - std::ssize(out_), 0);
         rival < std::ssize(waiting) && !fresh.empty(); ++rival) {
      if (fresh.back()->need >= waiting[rival].urgency / 2) break;
      take_back(*fresh.back());
      fresh.pop_back();
    }

    double room = feed_.workers - std::ssize(out_);
    bool has_divided = false;
    for (const auto& [test, urgency] : waiting) {
      if (room <= 0) break;
      if (!test->handout) outlook_.measure(*test);
      if (test->handout || test->node->facts->too_big ||
          (test->size > grain && can_divide(*test))) {
        room -= std::max(test->size / grain, 2.0);
        outlook_.divide(*test);
        if (test->is_new) take_back(*test);
        has_divided = true;
      } else if (--room; !has_divided) {
        test->handout = {test->node->moves(), test->target, test->size, feed_.clock};
        test->is_new = true;
        out_.push_back(test);
      }
    }
    return !has_divided && room <= 0;
  }

  /// Below this, starting a job costs more than solving it.
  static constexpr double least_job_nodes = 3000;

  JobTree& tree_;
  JobFeed& feed_;
  std::vector<Test*> out_;
  JobOutlook outlook_;
};

}  // namespace

Result<std::vector<Job>> feed_workers(JobTree& tree, JobFeed& feed) {
  return Feeder(tree, feed).jobs();
}

}  // namespace gamesolve::detail
