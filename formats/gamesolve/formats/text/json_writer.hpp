#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamesolve::detail {

/// Appends JSON on one line to a string, for what a batch or a league writes by the million and the
/// reports that hold the same members. A batch's row takes a sixth of the time that it does through
/// a tree of nlohmann_json, which still writes every string that needs an escape.
///
///   JsonWriter(text).begin_object().field("plies", 3).field("line", moves).end_object();
class JsonWriter {
 public:
  explicit JsonWriter(std::string& text) : text_(text) {}

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);
  template <class T>
  JsonWriter& field(std::string_view name, const T& content) {
    return key(name).value(content);
  }

  /// Any bytes give valid JSON without a raw control character.
  JsonWriter& value(std::string_view content);
  JsonWriter& value(const std::string& content) { return value(std::string_view(content)); }
  JsonWriter& value(const char* content) { return value(std::string_view(content)); }
  JsonWriter& value(std::nullptr_t) { return raw("null"); }
  JsonWriter& value(bool content) { return raw(content ? "true" : "false"); }
  /// The shortest digits that read back the same; null unless it is finite.
  JsonWriter& value(double content);
  template <std::integral Integer>
  JsonWriter& value(Integer content) {
    std::array<char, 24> digits{};
    return raw({digits.data(), std::to_chars(digits.begin(), digits.end(), content).ptr});
  }
  template <class T>
  JsonWriter& value(const std::optional<T>& content) {
    return content ? value(*content) : value(nullptr);
  }
  template <class T>
  JsonWriter& value(const std::vector<T>& items) {
    begin_array();
    for (const T& item : items) value(item);
    return end_array();
  }
  /// A value that is JSON already.
  JsonWriter& raw(std::string_view json);
  /// Adds the members of `object`, which is JSON already, to the open object.
  JsonWriter& members_of(std::string_view object);

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);

  std::string& text_;
  bool after_value_ = false;
};

}  // namespace gamesolve::detail
