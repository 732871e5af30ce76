#include "gamesolve/core/result.hpp"

#include <stdexcept>

namespace gamesolve::detail {

void throw_message_of(const Error& error) {
  throw std::runtime_error(error.message);
}

}  // namespace gamesolve::detail
