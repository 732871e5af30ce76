#include "gamesolve/formats/text/limits.hpp"

#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {

Error too_many(std::string_view things, Place place, std::size_t limit) {
  return {"this game has more than the limit of " + with_commas(limit) + ' ' + std::string(things),
          place};
}

}  // namespace gamesolve::detail
