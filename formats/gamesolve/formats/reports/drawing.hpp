#pragma once

#include <string>
#include <vector>

#include "gamesolve/core/picture.hpp"

namespace gamesolve::detail {

/// A framed board with its labels. The `marked` cells stand in brackets.
std::string draw_text(const Picture& picture, const std::vector<Cell>& marked = {},
                      bool colour = false);

/// One `<svg>` element that scales to its place, for a file or for a page. It has no ids.
std::string draw_svg(const Picture& picture, const std::vector<Cell>& marked = {},
                     const std::string& caption = {});

}  // namespace gamesolve::detail
