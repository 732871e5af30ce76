#include "gamesolve/formats/text/json_document.hpp"

#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::detail {

std::string json_text(const Json& document) {
  const auto dump = [&](bool only_ascii) {
    return document.dump(-1, ' ', only_ascii, Json::error_handler_t::replace);
  };
  // nlohmann_json escapes the control characters beyond ASCII only along with all the rest.
  std::string text = dump(false);
  return is_printable(text) ? text : dump(true);
}

}  // namespace gamesolve::detail
