#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace gamesolve {

/// A place in a text, counted from 1, the column in characters. Zero means unknown.
struct Place {
  int line = 0;
  int column = 0;

  bool operator==(const Place&) const = default;
};

/// Whose fault a failure is.
enum class Fault {
  input,   ///< a position, a move or a file's content
  usage,   ///< the arguments of a command or a call
  system,  ///< a file could not be read or written, or memory ran out
};

struct Error {
  std::string message;
  Place place{};
  Fault fault = Fault::input;
};

namespace detail {
[[noreturn]] void throw_message_of(const Error& error);
}

/// A value, or the reason why there is none. Asking a failure for its value throws a
/// std::runtime_error with the error's message.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : content_(std::in_place_index<0>, value) {}
  Result(T&& value) : content_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : content_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return content_.index() == 0; }
  const T& operator*() const& { return *value_in(content_); }
  T& operator*() & { return *value_in(content_); }
  T operator*() && { return std::move(*value_in(content_)); }
  const T* operator->() const { return value_in(content_); }
  T* operator->() { return value_in(content_); }
  /// Only for a failure.
  const Error& error() const { return std::get<1>(content_); }

 private:
  static auto* value_in(auto& content) {
    if (content.index() != 0) detail::throw_message_of(std::get<1>(content));
    return &std::get<0>(content);
  }

  std::variant<T, Error> content_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

}  // namespace gamesolve
