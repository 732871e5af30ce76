#pragma once

#include <chrono>

#include "python/native/bindings.hpp"

namespace gamesolve::python {

/// How long a wait lasts before Ctrl-C is looked for.
inline constexpr std::chrono::milliseconds tick(10);

/// Lets other Python threads run meanwhile. This is no scoped guard because, at exit, taking the
/// lock back unwinds a daemon thread, which in a destructor would abort the process.
template <class Work>
auto without_gil(Work work) {
  PyThreadState* const state = PyEval_SaveThread();
  auto result = [&] {
    try {
      return work();
    } catch (const std::exception&) {
      PyEval_RestoreThread(state);
      throw;
    }
  }();
  PyEval_RestoreThread(state);
  return result;
}

/// Throws what a signal's handler raises, such as KeyboardInterrupt.
inline void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

}  // namespace gamesolve::python
