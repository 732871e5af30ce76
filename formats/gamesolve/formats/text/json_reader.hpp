#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/result.hpp"

namespace gamesolve::detail {

struct JsonValue {
  enum class Kind { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  /// A string's content; a number, `true` or `false` as it was written.
  std::string text;
  /// An array's elements, or an object's members in order.
  std::vector<JsonValue> items;
  std::string key;  ///< if this is a member of an object
  Place key_place;
  Place place;

  /// An object's member, or null.
  const JsonValue* find(std::string_view name) const;
  /// Nothing unless it is a whole number that fits.
  std::optional<std::int64_t> integer() const;
  /// As JSON on one line.
  std::string dump() const;
};

/// Whether text begins as an object does. A record of a game may begin with a comment in braces.
bool starts_json_object(std::string_view text);

/// Reads one value that begins at `start`. Repeated keys and nesting over 64 deep are errors.
Result<JsonValue> read_json(std::string_view text, Place start = {1, 1});

}  // namespace gamesolve::detail
