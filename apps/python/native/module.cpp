#include "python/native/bindings.hpp"

PYBIND11_MODULE(_native, native) {
  using namespace gamesolve::python;
  bind_game(native);
  bind_reading(native);
  bind_search(native);
  bind_solving(native);
  bind_batch(native);
}
