#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::mnk {

/// The Smart Game Format, FF[4], for gomoku: GM[4]. Markup and times are skipped.
RecordFormat sgf_format();

}  // namespace gamesolve::mnk
