#pragma once

#include <algorithm>
#include <optional>

#include "gamesolve/core/result.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {

/// The worst that has happened in a run.
class ExitStatus {
 public:
  void note_fault(Fault fault) { worst_fault_ = std::max(fault, worst_fault_.value_or(fault)); }
  void note_inexact() { inexact_ = true; }

  bool has_fault() const { return worst_fault_.has_value(); }

  int code() const {
    if (platform::interrupted()) return platform::interrupted_exit_code;
    if (!worst_fault_) return inexact_ ? 3 : 0;
    return worst_fault_ == Fault::system ? 4 : worst_fault_ == Fault::usage ? 2 : 1;
  }

 private:
  std::optional<Fault> worst_fault_;
  bool inexact_ = false;
};

}  // namespace gamesolve::cli
