#include "gamesolve/formats/bowling/standings.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <stdexcept>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::bowling {
namespace {

std::string folded(std::string_view name) {
  std::string key;
  if (std::ranges::all_of(name, [](char c) { return (c & 0x80) == 0; })) {
    key = detail::lowercase(name);
  } else {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (U_FAILURE(status) != 0) throw std::runtime_error("ICU has no data for normal forms");
    icu::StringByteSink<std::string> sink(&key);
    folder->normalizeUTF8(0, {name.data(), static_cast<int>(name.size())}, sink, nullptr, status);
  }
  std::erase_if(key, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  return key;
}

void count(Pinfall& pinfall, int total, int handicap) {
  ++pinfall.games;
  pinfall.scratch += total;
  pinfall.with_handicap += total + handicap;
}

}  // namespace

long long Bowler::high_series(long long Pinfall::*pins) const {
  long long most = 0;
  for (const Series& each : series) most = std::max(most, each.*pins);
  return most;
}

Bowler& Standings::bowler_of(const std::string& name, std::string_view team) {
  if (bowlers_.empty() || bowlers_[latest_].name != name || bowlers_[latest_].team != team) {
    std::string key = folded(name);
    if (!team.empty()) key += '\n' + folded(team);
    latest_ = by_name_.try_emplace(std::move(key), bowlers_.size()).first->second;
    if (latest_ == bowlers_.size()) bowlers_.push_back({{}, name, std::string(team)});
  }
  return bowlers_[latest_];
}

Series& Standings::series_of(Bowler& bowler, const LeagueRow& row) {
  const std::string& week = row.league->week;
  std::size_t index = bowler.series.size();
  if (!row.league->row_is_series) {
    index = series_by_week_.try_emplace({latest_, week}, index).first->second;
  } else if (index > 0 && row.line == latest_line_) {
    --index;
  }
  latest_line_ = row.line;
  if (index == bowler.series.size()) bowler.series.push_back({{}, week});
  return bowler.series[index];
}

const Series* Standings::add(const LeagueRow& row, int total) {
  Bowler& bowler = bowler_of(row.name, row.league ? row.league->team : std::string_view());
  const int handicap = row.league ? row.league->handicap.value_or(0) : 0;
  count(bowler, total, handicap);
  bowler.high = std::max(bowler.high, total);
  if (!row.league) return nullptr;
  bowler.has_handicap = bowler.has_handicap || row.league->handicap;
  if (!row.league->row_is_series && row.league->week.empty()) return nullptr;
  Series& series = series_of(bowler, row);
  count(series, total, handicap);
  return &series;
}

}  // namespace gamesolve::bowling
