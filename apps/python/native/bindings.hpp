#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

// The parts of gamesolve._native, which gamesolve/_native.pyi describes.
namespace gamesolve::python {

namespace py = pybind11;

void bind_game(py::module_& native);
void bind_reading(py::module_& native);
void bind_search(py::module_& native);
void bind_solving(py::module_& native);
void bind_batch(py::module_& native);

}  // namespace gamesolve::python
