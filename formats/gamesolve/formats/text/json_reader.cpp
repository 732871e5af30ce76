#include "gamesolve/formats/text/json_reader.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

using Kind = JsonValue::Kind;

/// Each takes over a hundred bytes, and so many must fit in a small container.
constexpr std::size_t max_values = 500'000;

/// Builds a JsonValue from nlohmann's events. These carry no position, so it follows them through
/// the text, one token for each.
class Builder {
 public:
  Builder(std::string_view text, Place start) : text_(text), rest_(text), locator_(text, start) {}

  Result<JsonValue> result() {
    if (error_) return *error_;
    return std::move(root_);
  }

  bool null() { return add(Kind::null) != nullptr; }
  bool boolean(bool /*value*/) { return add(Kind::boolean) != nullptr; }
  bool number_integer(std::int64_t /*value*/) { return add(Kind::number) != nullptr; }
  bool number_unsigned(std::uint64_t /*value*/) { return add(Kind::number) != nullptr; }
  bool number_float(double /*value*/, const std::string& /*digits*/) {
    return add(Kind::number) != nullptr;
  }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool string(std::string& content) {
    JsonValue* value = add(Kind::string);
    if (value != nullptr) value->text = std::move(content);
    return value != nullptr;
  }
  bool key(std::string& name) {
    key_ = {std::move(name), locator_.place(take_token().data())};
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_array() {
    take_token();
    open_.pop_back();
    return true;
  }
  bool end_object() {
    std::vector<const JsonValue*> members;
    for (const JsonValue& member : open_.back()->items) members.push_back(&member);
    const auto key_of = [](const JsonValue* member) { return std::string_view(member->key); };
    std::ranges::stable_sort(members, {}, key_of);
    const auto twice = std::ranges::adjacent_find(members, {}, key_of);
    if (twice == members.end()) return end_array();
    return fail("the key " + in_quotes(twice[1]->key) + " is given twice", twice[1]->key_place);
  }
  bool parse_error(std::size_t read, const std::string& /*token*/, const std::exception& problem) {
    // Keep the reason from "[id] parse error at ...: ... - reason; last read: '...'".
    std::string_view reason = problem.what();
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash < 120 ? dash + 3 : reason.find("] ") + 2);
    reason = reason.substr(0, std::min<std::size_t>(reason.find("; last read"), 120));
    const std::size_t at = std::min(std::max<std::size_t>(read, 1) - 1, trim_end());
    return fail("this is not valid JSON: " + std::string(reason),
                locator_.place(text_.data() + at));
  }

 private:
  std::size_t trim_end() const { return text_.find_last_not_of(" \t\n") + 1; }

  bool fail(std::string message, Place place) {
    error_ = Error{std::move(message), place};
    return false;
  }

  std::string_view take_token() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n,:\xEF\xBB\xBF"), rest_.size()));
    std::size_t length = 1;
    if (rest_.starts_with('"')) {
      while (length < rest_.size() && rest_[length] != '"') length += rest_[length] == '\\' ? 2 : 1;
      ++length;
    } else {
      length = std::max(length, rest_.find_first_of(" \t\r\n,:[]{}\""));
    }
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(token.size());
    return token;
  }

  JsonValue* add(Kind kind) {
    const std::string_view token = take_token();
    const Place place = locator_.place(token.data());
    if (++count_ > max_values) {
      fail("this JSON holds more than the limit of " + with_commas(max_values) + " values", place);
      return nullptr;
    }
    JsonValue& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
    value.kind = kind;
    value.place = place;
    if (kind == Kind::number || kind == Kind::boolean) value.text = token;
    if (!open_.empty() && open_.back()->kind == Kind::object) {
      value.key = std::move(key_.text);
      value.key_place = key_.place;
    }
    return &value;
  }

  bool open(Kind kind) {
    JsonValue* value = add(kind);
    if (value == nullptr) return false;
    open_.push_back(value);
    if (std::ssize(open_) <= max_nesting) return true;
    return fail("this JSON is nested deeper than the limit of 64 levels", value->place);
  }

  std::string_view text_;
  std::string_view rest_;
  Locator locator_;
  JsonValue root_;
  std::vector<JsonValue*> open_;
  Token key_;
  std::size_t count_ = 0;
  std::optional<Error> error_;
};

void write(JsonWriter& json, const JsonValue& value) {
  if (value.kind == Kind::array) {
    json.begin_array();
    for (const JsonValue& item : value.items) write(json, item);
    json.end_array();
  } else if (value.kind == Kind::object) {
    json.begin_object();
    for (const JsonValue& member : value.items) write(json.key(member.key), member);
    json.end_object();
  } else if (value.kind == Kind::string) {
    json.value(value.text);
  } else {
    json.raw(value.kind == Kind::null ? "null" : value.text);
  }
}

}  // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
  if (kind != Kind::object) return nullptr;
  const auto found = std::ranges::find(items, name, &JsonValue::key);
  return found == items.end() ? nullptr : &*found;
}

std::optional<std::int64_t> JsonValue::integer() const {
  return kind == Kind::number ? parse_integer<std::int64_t>(text) : std::nullopt;
}

std::string JsonValue::dump() const {
  std::string json;
  JsonWriter writer(json);
  write(writer, *this);
  return json;
}

bool starts_json_object(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('{')) return false;
  text = trim(text.substr(1));
  return text.starts_with('"') || text == "}";
}

Result<JsonValue> read_json(std::string_view text, Place start) {
  // nlohmann takes a zero byte for the end, and would ignore what follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return Error{"this is not valid JSON: it holds a zero byte",
                 place_after(text.substr(0, zero), start)};
  }
  Builder builder(text, start);
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
  return builder.result();
}

}  // namespace gamesolve::detail
