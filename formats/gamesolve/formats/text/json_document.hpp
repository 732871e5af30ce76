#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

// How JSON is written, except for what a batch or a league writes by the million: see JsonWriter.
namespace gamesolve::detail {

using Json = nlohmann::ordered_json;

/// On one line, without its end. Any bytes give valid JSON without a raw control character.
std::string json_text(const Json& document);

template <class T>
Json or_null(const std::optional<T>& content) {
  return content ? Json(*content) : Json();
}

}  // namespace gamesolve::detail
