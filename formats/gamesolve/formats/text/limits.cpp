#include "gamesolve/formats/text/limits.hpp"

#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {

Error too_large(std::string_view thing, std::size_t limit, Place place) {
  return {"this " + std::string(thing) + " is larger than the limit of " +
              with_commas(limit >> 20) + " MiB",
          place};
}

Error too_many(std::string_view things, Place place, std::size_t limit) {
  return {"this game has more than the limit of " + with_commas(limit) + ' ' + std::string(things),
          place};
}

}  // namespace gamesolve::detail
