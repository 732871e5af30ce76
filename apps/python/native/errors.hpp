#pragma once

#include <string>
#include <utility>

#include "gamesolve/formats/text/diagnostics.hpp"
#include "python/native/bindings.hpp"

// The library's errors as Python's exceptions and warnings. All but invalid() need the GIL.
namespace gamesolve::python {

inline Error invalid(std::string message) {
  return {std::move(message), {}, Fault::usage};
}

/// OSError for a fault of the system, and else gamesolve.Error.
py::object exception_of(const Error& error, const detail::Source& source = {});
[[noreturn]] void throw_error(const Error& error, const detail::Source& source = {});
/// Throws if the program has made warnings errors.
void warn(const Error& warning, const detail::Source& source = {});

template <class T>
T value_of(Result<T> result, const detail::Source& source = {}) {
  if (!result) throw_error(result.error(), source);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace gamesolve::python
