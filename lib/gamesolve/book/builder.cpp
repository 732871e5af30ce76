#include "gamesolve/book/builder.hpp"

#include <bit>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "gamesolve/book/replay.hpp"
#include "gamesolve/search/any_engine.hpp"

namespace gamesolve::detail {
namespace {

class BookBuilder {
 public:
  BookBuilder(Book& book, const Position& start, const BookPlan& plan, const SolverOptions& options,
              const Query& limits, const std::function<bool(const BookProgress&)>& step)
      : book_(book),
        plan_(plan),
        limits_(limits),
        step_(step),
        solver_(options),
        keys_(start.state().make_engine({.memory = 1, .threads = 1})) {}

  Result<void> build(const Position& start) {
    if (auto read = read_earlier_work(start); !read) return read;
    Result<void> outcome = take({start, "", 0});
    while (outcome && !done_ && !waiting_.empty()) {
      auto costliest = waiting_.extract(waiting_.begin());
      const Reached& from = costliest.mapped();
      work_ = from.work;
      for (Successor& next : from.position.successors()) {
        if (!outcome || done_) break;
        const std::string moves = from.plies == 0 ? next.move : from.moves + ' ' + next.move;
        // Solving a position solves the one after its best move, which then only seems cheap.
        const int least_work = next.move == from.best_move ? from.work - 1 : 0;
        outcome = take({std::move(next.position), moves, from.plies + 1, least_work});
      }
    }
    return outcome;
  }

 private:
  struct Reached {
    Position position;
    std::string moves;
    int plies;
    int work = 0;
    std::string best_move{};
  };
  static constexpr int above_all_work = 100;

  std::string key_of(const Position& position) const {
    return keys_->canonical_key(position.state()).key;
  }

  Result<void> read_earlier_work(const Position& start) {
    return replay(book_, start,
                  [&](const Book::Line& line, const Position& position, const Successor&) {
                    earlier_[key_of(position)] = line;
                  });
  }

  Result<void> take(Reached reached) {
    if (reached.position.ending()) return {};
    const std::string key = key_of(reached.position);
    if (!seen_.insert(key).second) return {};
    if (const auto earlier = earlier_.find(key); earlier != earlier_.end()) {
      reached.work = std::max(reached.work, earlier->second.work);
      reached.best_move = earlier->second.best_move;
    } else if (seen_.size() > plan_.most_positions) {
      done_ = true;
    } else if (auto solved = solve(reached); !solved) {
      return solved;
    }
    if (reached.plies < plan_.plies) {
      waiting_.emplace(above_all_work, std::move(reached));
    } else if (reached.work >= static_cast<int>(std::bit_width(plan_.nodes))) {
      waiting_.emplace(reached.work, std::move(reached));
    }
    return {};
  }

  Result<void> solve(Reached& reached) {
    const auto solution = solver_.solve(reached.position, limits_);
    if (!solution) return solution.error();
    reached.work = std::max<int>(reached.work, std::bit_width(solution->nodes));
    reached.best_move = solution->best_move.value_or("");
    if (solution->exact && !solution->tie_by_counter) {
      book_.lines.push_back(
          {reached.moves, solution->value.lower, *solution->best_move, reached.work});
    }
    done_ = !step_({waiting_.size(), work_});
    return {};
  }

  Book& book_;
  const BookPlan& plan_;
  const Query& limits_;
  const std::function<bool(const BookProgress&)>& step_;
  Solver solver_;
  std::unique_ptr<AnyEngine> keys_;
  std::unordered_map<std::string, Book::Line> earlier_;
  std::unordered_set<std::string> seen_;
  std::multimap<int, Reached, std::greater<>> waiting_;
  int work_ = 0;
  bool done_ = false;
};

}  // namespace

Result<void> extend_book(Book& book, const Position& start, const BookPlan& plan,
                         SolverOptions options, Query limits,
                         const std::function<bool(const BookProgress&)>& step) {
  if (book.lines.empty()) book.variant = start.variant();
  // With a book's help, nothing would be seen to cost anything.
  options.use_stored = false;
  limits.weak = limits.all = limits.best_line = false;
  // A book is looked up by the board alone, so it holds the values of the game without draw rules.
  return BookBuilder(book, start, plan, options, limits, step).build(start.without_draw_rules());
}

}  // namespace gamesolve::detail
