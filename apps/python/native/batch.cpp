#include <limits>

#include "gamesolve/formats/reports/results.hpp"
#include "python/native/errors.hpp"
#include "python/native/gil.hpp"
#include "python/native/solver_queue.hpp"

namespace gamesolve::python {
namespace {

using namespace detail;

py::object interned(const char* name) {
  return py::reinterpret_steal<py::object>(PyUnicode_InternFromString(name));
}

/// Moves positions from a Python iterator into a SolverQueue, and the answers back.
class Batch {
 public:
  Batch(py::iterator items, Search& search, const Given& given)
      : items_(std::move(items)),
        has_game_(given.game != nullptr),
        search_(search),
        queue_(std::make_unique<SolverQueue>(search, given)) {}

  /// For each further answer an exception, or the attributes of a gamesolve.Result. Nothing at the
  /// end.
  std::optional<py::list> advance() {
    feed();
    if (waiting_ == 0 && ended_) return std::nullopt;
    const bool can_feed = !ended_ && waiting_ < most_waiting;
    const std::vector<Job> done =
        can_feed ? queue_->take({}) : without_gil([&] { return queue_->take(tick); });
    waiting_ -= done.size();
    search_.attend();
    py::list answers;
    for (const Job& job : done) answers.append(answer_of(job));
    return answers;
  }

  /// Raises what ended the input early, which thus comes after the answers to all before it.
  void finish() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  void close() { queue_.reset(); }

 private:
  static constexpr std::size_t most_waiting = 1 << 13;

  void feed() {
    // A slow iterator must not hold back the jobs and answers that are there.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
    std::vector<Job> jobs;
    try {
      while (!ended_ && waiting_ + jobs.size() < most_waiting) {
        const auto item = py::reinterpret_steal<py::object>(PyIter_Next(items_.ptr()));
        if (!item && PyErr_Occurred() != nullptr) throw py::error_already_set();
        ended_ = !item;
        if (item) jobs.push_back(job_of(item));
        if (std::chrono::steady_clock::now() > deadline) break;
      }
    } catch (const py::error_already_set& failure) {
      if (!failure.matches(PyExc_Exception)) throw;
      failure_ = std::current_exception();
      ended_ = true;
    }
    waiting_ += jobs.size();
    queue_->add(std::move(jobs), ended_);
  }

  Job job_of(const py::object& item) {
    if (count_ < std::numeric_limits<int>::max()) ++count_;
    Job job{.number = count_};
    if (has_game_ && py::isinstance<py::str>(item)) {
      job.line = py::reinterpret_borrow<py::str>(item);
    } else if (py::isinstance(item, position_type_)) {
      const auto& game = item.attr(game_key_).cast<const SavedGame&>();
      job.solo = game.solo;
      if (game.record) job.position = game.record->position;
    } else {
      PyErr_Format(PyExc_TypeError, "item %d is a %s; give a Position, or a str and game=", count_,
                   Py_TYPE(item.ptr())->tp_name);
      throw py::error_already_set();
    }
    return job;
  }

  py::object answer_of(const Job& job) const {
    if (!job.json) {
      Error error = job.json.error();
      error.place.line = job.number;
      return exception_of(error, {"<positions>", job.line, job.number});
    }
    py::dict known;
    known[json_key_] = *job.json;
    if (job.label) {
      known[outcome_key_] = outcome_name(job.label->outcome);
      known[score_key_] = job.label->score;
      known[plies_key_] = job.label->plies;
      known[best_move_key_] = job.label->best_move;
      known[exact_key_] = job.label->exact;
    }
    return known;
  }

  const py::object position_type_ = py::module_::import("gamesolve").attr("Position");
  const py::object game_key_ = interned("_game");
  const py::object json_key_ = interned("_json");
  const py::object outcome_key_ = interned("outcome");
  const py::object score_key_ = interned("score");
  const py::object plies_key_ = interned("plies");
  const py::object best_move_key_ = interned("best_move");
  const py::object exact_key_ = interned("exact");

  py::iterator items_;
  bool has_game_;
  Search& search_;
  std::unique_ptr<SolverQueue> queue_;
  int count_ = 0;
  std::size_t waiting_ = 0;  ///< jobs in the queue
  bool ended_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void bind_batch(py::module_& native) {
  py::class_<Batch>(native, "Batch")
      .def(py::init<py::iterator, Search&, const Given&>(), py::keep_alive<1, 3>())
      .def("advance", &Batch::advance)
      .def("finish", &Batch::finish)
      .def("close", &Batch::close);
}

}  // namespace gamesolve::python
