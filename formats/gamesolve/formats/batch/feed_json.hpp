#pragma once

#include "gamesolve/analysis/job_feed.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/json_reader.hpp"

// The `feed` of a plan: the forecasts so far, and the jobs that are out.
namespace gamesolve::detail {

Json feed_json(const JobFeed& feed);
Result<JobFeed> read_feed(const JsonValue& json);

}  // namespace gamesolve::detail
