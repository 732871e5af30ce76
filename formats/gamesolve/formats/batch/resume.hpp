#pragma once

#include <functional>
#include <string>

#include "gamesolve/formats/batch/row_writer.hpp"
#include "gamesolve/platform/files.hpp"

// A file of results that grows across runs. The results themselves are the record of progress;
// FILE.resume only says which input and options they belong to.
namespace gamesolve::detail {

struct ResumeRequest {
  std::string path;
  std::string input_path;
  std::string options;  ///< those that shape the results, as one text
};

std::string resume_state_path(const std::string& path);

/// Opens and locks the file for more results. The positions that it answers already are taken from
/// `reader` and told to `count`. A file that belongs to another run is refused and left as it is.
Result<platform::File> resume_results(
    const ResumeRequest& request, BatchReader& reader, const EntryParser& parser, RowWriter& rows,
    const std::function<void(const BatchLine&, RowStatus)>& count);

/// Removes a last line that was only partly written.
Result<void> drop_partial_result(const std::string& path);

}  // namespace gamesolve::detail
