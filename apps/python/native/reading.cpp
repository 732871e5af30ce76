#include "python/native/reading.hpp"

#include <map>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/formats/batch/entry.hpp"
#include "gamesolve/formats/records/record_reader.hpp"
#include "python/native/errors.hpp"
#include "python/native/gil.hpp"

namespace gamesolve::python {
namespace {

using namespace detail;

Result<void> check_options(const CatalogEntry& entry, const Options& options) {
  if (options.empty()) return {};
  const Result<Position> start = entry.game ? entry.game->start() : Error{};
  return check_option_names(entry.info(), {.options = options}, start && start->plies_left(),
                            start && start->has_draw_rules());
}

Given make_given(const std::optional<std::string>& game,
                 const std::map<std::string, std::string>& options,
                 const std::optional<std::string>& encoding) {
  Given given;
  for (const auto& [name, value] : options) given.options[name] = {value, flag_place};
  if (game) {
    given.game = value_of(standard_catalog().find(*game));
    value_of(check_options(*given.game, given.options));
  }
  if (encoding) value_of(check_encoding(*encoding));
  given.encoding = encoding.value_or("");
  return given;
}

/// Raises the error, or warns of what was mended.
SavedGame accepted(Result<SavedGame> read, const Given& given, const Source& source) {
  SavedGame game = value_of(std::move(read), source);
  if (game.entry != given.game) value_of(check_options(*game.entry, given.options));
  if (!game.record) return game;
  for (const Error& warning : game.record->warnings) warn(warning, source);
  return game;
}

/// A file's records. next() finds one, and open() reads it.
class Records {
 public:
  Records(const std::string& path, Given given)
      : given_(std::move(given)),
        lines_(value_of(
            without_gil([&] { return LineReader::open(path, max_file_bytes, given_.encoding); }))),
        records_(without_gil([&] {
          return std::make_unique<RecordReader>(lines_, standard_catalog(), given_, path);
        })) {}

  bool next() {
    return without_gil([&] { return records_->next(); });
  }
  bool is_collection() const { return records_->is_collection(); }
  bool has_failed() const { return records_->has_failed(); }

  SavedGame open() {
    Result<SavedGame> game = records_->open();
    const std::string text = records_->take_text();
    return accepted(std::move(game), given_, {lines_.name(), text, records_->first_line()});
  }

 private:
  Given given_;
  LineReader lines_;
  std::unique_ptr<RecordReader> records_;
};

/// The same for the input of a batch.
class Rows {
 public:
  Rows(const std::string& path, Given given, const std::string& column)
      : given_(std::move(given)),
        reader_(value_of(without_gil(
                    [&] { return LineReader::open(path, max_line_bytes, given_.encoding); })),
                *given_.game, {}, {column, given_.options}),
        parser_(standard_catalog(), given_, {column, given_.options}) {
    reader_.allow_records(standard_catalog(), given_, path);
  }

  bool next() {
    if (without_gil([&] { return reader_.next(line_); })) return true;
    if (reader_.refusal()) throw_error(*reader_.refusal(), {reader_.lines().name()});
    return false;
  }

  SavedGame open() {
    BatchEntry entry = parser_.parse(line_);
    if (entry.game) {
      if (entry.id) entry.game->annotations.add_tag("id", entry.id->text);
      if (!entry.label.empty()) entry.game->annotations.add_tag("label", entry.label);
    } else {
      entry.game = placed_on(line_, entry.game.error());
    }
    return accepted(std::move(entry.game), given_,
                    {reader_.lines().name(), line_.text, line_.number});
  }

 private:
  Given given_;
  BatchReader reader_;
  EntryParser parser_;
  BatchLine line_;
};

}  // namespace

Result<SavedGame> read_line(const Given& given, std::string_view line, int number) {
  return read_position_line(*given.game, {tidy_text(line), {number, 1}}, given.options);
}

void bind_reading(py::module_& native) {
  py::class_<Given>(native, "Given")
      .def(py::init(&make_given))
      .def("read_line",
           [](const Given& given, std::string_view line) {
             if (given.game == nullptr) throw_error(invalid("a position on one line needs a game"));
             return accepted(read_line(given, line, 1), given, {"<position>", line});
           })
      .def("read_bytes", [](const Given& given, std::string_view bytes) {
        const std::string text = decode_text(bytes.substr(0, max_file_bytes), given.encoding);
        return accepted(read_saved_game(standard_catalog(), bytes, given), given, {"<text>", text});
      });
  py::class_<Records>(native, "Records")
      .def(py::init<const std::string&, Given>())
      .def("next", &Records::next)
      .def("open", &Records::open)
      .def("is_collection", &Records::is_collection)
      .def("has_failed", &Records::has_failed);
  py::class_<Rows>(native, "Rows")
      .def(py::init([](const std::string& path, const Given& given, const std::string& column) {
        if (given.game == nullptr) throw_error(invalid("the positions of a batch need a game"));
        return std::make_unique<Rows>(path, given, column);
      }))
      .def("next", &Rows::next)
      .def("open", &Rows::open);
}

}  // namespace gamesolve::python
