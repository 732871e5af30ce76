#include "gamesolve/formats/batch/feed_json.hpp"

#include <charconv>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/fields.hpp"

namespace gamesolve::detail {
namespace {

constexpr int feed_format = 1;

/// Keeps the first mistake, and goes on with harmless values.
class FeedReader {
 public:
  Result<JobFeed> read(const JsonValue& json) {
    if (auto known = check_format("feed", json, feed_format); !known) return known.error();
    JobFeed feed{number(member(json, "workers"), 1, JobPlan::most_workers),
                 nodes(json, "results"),
                 nodes(json, "clock"),
                 nodes(json, "forecast_nodes"),
                 nodes(json, "nodes_done"),
                 number(member(json, "size_done"), 0.0, 1e100),
                 number(member(json, "whole_size"), 0.0, JobFeed::largest_size)};
    for (const JsonValue& fork : list(json, "forks")) feed.forks.push_back(read_fork(fork));
    for (const JsonValue& out : list(json, "handouts")) {
      feed.handouts.push_back({moves(out), target(out), size(out), nodes(out, "since")});
      if (feed.handouts.back().moves.empty()) refuse(out, "a job needs at least one move");
    }
    if (mistake_) return *mistake_;
    return feed;
  }

 private:
  JobFeed::Fork read_fork(const JsonValue& json) {
    constexpr int largest_value = 1 << 24;
    JobFeed::Fork fork{
        moves(json), {nodes(json, "effort"), number(member(json, "odds_unit"), 1, largest_value)}};
    for (const JsonValue& value : list(json, "values"))
      fork.forecasts.values.push_back(number(value, -largest_value, largest_value));
    for (const JsonValue& division : list(json, "divisions"))
      fork.divisions.push_back({target(division), size(division)});
    return fork;
  }

  void refuse(const JsonValue& json, const std::string& reason) {
    if (!mistake_) mistake_ = {reason + "; without its 'feed' a plan loses no result", json.place};
  }

  const JsonValue& member(const JsonValue& object, std::string_view key) {
    const JsonValue* found = object.find(key);
    if (found == nullptr) refuse(object, in_quotes(key) + " is missing");
    return found != nullptr ? *found : object;
  }

  const std::vector<JsonValue>& list(const JsonValue& object, std::string_view key) {
    const JsonValue& found = member(object, key);
    if (found.kind != JsonValue::Kind::array) refuse(found, in_quotes(key) + " must be a list");
    return found.items;
  }

  template <class Number>
  Number number(const JsonValue& json, Number least, Number most) {
    Number value{};
    const char* end = json.text.data() + json.text.size();
    const auto [rest, problem] = std::from_chars(json.text.data(), end, value);
    if (problem == std::errc() && rest == end && value >= least && value <= most) return value;
    refuse(json, "this is not a number that `split` writes here");
    return least;
  }

  std::uint64_t nodes(const JsonValue& object, std::string_view key) {
    return number<std::uint64_t>(member(object, key), 0, UINT64_MAX);
  }
  Score target(const JsonValue& object) {
    return number(member(object, "target"), 1 - max_score, max_score);
  }
  double size(const JsonValue& object) {
    return number(member(object, "size"), 1.0, JobFeed::largest_size);
  }
  std::vector<std::string> moves(const JsonValue& object) {
    std::vector<std::string> names;
    for (const JsonValue& move : list(object, "id")) names.push_back(move.text);
    if (names.size() > most_moves_in_job) refuse(object, "this line of moves is too long");
    return names;
  }

  std::optional<Error> mistake_;
};

}  // namespace

Json feed_json(const JobFeed& feed) {
  Json forks = Json::array();
  for (const JobFeed::Fork& fork : feed.forks) {
    Json divisions = Json::array();
    for (const auto& [target, size] : fork.divisions)
      divisions.push_back({{"target", target}, {"size", size}});
    forks.push_back({{"id", fork.moves},
                     {"effort", fork.forecasts.effort},
                     {"odds_unit", fork.forecasts.odds_unit},
                     {"values", fork.forecasts.values},
                     {"divisions", std::move(divisions)}});
  }
  Json handouts = Json::array();
  for (const JobFeed::Handout& out : feed.handouts) {
    handouts.push_back(
        {{"id", out.moves}, {"target", out.target}, {"size", out.size}, {"since", out.since}});
  }
  return {{"format", feed_format},
          {"workers", feed.workers},
          {"results", feed.results},
          {"clock", feed.clock},
          {"forecast_nodes", feed.forecast_nodes},
          {"nodes_done", feed.nodes_done},
          {"size_done", feed.size_done},
          {"whole_size", feed.whole_size},
          {"forks", std::move(forks)},
          {"handouts", std::move(handouts)}};
}

Result<JobFeed> read_feed(const JsonValue& json) {
  return FeedReader().read(json);
}

}  // namespace gamesolve::detail
