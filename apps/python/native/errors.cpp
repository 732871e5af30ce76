#include "python/native/errors.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::python {
namespace {

std::string described(const Error& error, const detail::Source& source, detail::Severity severity) {
  if (source.name.empty()) return detail::printable(error.message);
  return std::string(detail::trim(detail::render_error(error, source, severity)));
}

}  // namespace

py::object exception_of(const Error& error, const detail::Source& source) {
  const std::string message = detail::printable(error.message);
  if (error.fault == Fault::system) return py::handle(PyExc_OSError)(message);
  const py::object type = py::module_::import("gamesolve._errors").attr("Error");
  const auto known = [](int number) { return number > 0 ? std::optional(number) : std::nullopt; };
  return type(described(error, source, detail::Severity::error), message, known(error.place.line),
              known(error.place.column));
}

void throw_error(const Error& error, const detail::Source& source) {
  const py::object exception = exception_of(error, source);
  PyErr_SetObject(py::type::handle_of(exception).ptr(), exception.ptr());
  throw py::error_already_set();
}

void warn(const Error& warning, const detail::Source& source) {
  const std::string text = described(warning, source, detail::Severity::warning);
  if (PyErr_WarnEx(PyExc_UserWarning, text.c_str(), 2) != 0) throw py::error_already_set();
}

}  // namespace gamesolve::python
