#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/formats/batch/cell_columns.hpp"

// Which columns of a data set hold what.
namespace gamesolve::detail {

inline constexpr std::size_t max_table_columns = 4096;

struct TableRequest {
  std::string column;  ///< that of the positions, or `POSITIONS+MOVES`; empty to go by the names
  Options options;     ///< the flags of the run, which give the size of the board
  bool keeps_columns = false;
};

struct CsvHeader {
  /// What a `moves` column beside the position is.
  enum class Moves {
    played,
    played_or_counted,
    puzzle,  ///< the opponent's move, then the solution
  };

  char delimiter = ',';
  std::vector<std::string> titles;  ///< as written
  std::vector<std::string> names;   ///< the key that each is read as; empty if it is not read
  std::vector<std::size_t> kept;    ///< the columns that a result does not repeat anyway
  std::optional<CellColumns> cells;
  Moves moves = Moves::played;
  bool is_implied = false;  ///< the file has no header, and its first row showed what it is
  bool is_certain = false;  ///< the column of positions has a name that no title would have
};

/// Nothing if no column holds positions. An error if that can be understood in two ways.
std::optional<Result<CsvHeader>> lay_out(std::vector<std::string> titles, const CatalogEntry& game,
                                         const TableRequest& request);

/// The same for a line that is a header, or the first row of a published set that has none.
std::optional<Result<CsvHeader>> read_header(std::string_view line, const CatalogEntry& game,
                                             const TableRequest& request);

/// Whether two lines begin a table, although read_header finds no positions in it.
bool begins_other_table(std::string_view header, std::string_view row, bool row_is_position);
Error no_position_column(std::string_view header, const TableRequest& request);

/// The JSON object that says the same as a row, which has a value for each column.
Result<JsonValue> row_object(const CsvHeader& header, std::vector<JsonValue> values,
                             const CatalogEntry& game);

}  // namespace gamesolve::detail
