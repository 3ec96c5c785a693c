#pragma once

// The truth and the annotations as coloured strips above a heat map.

#include <string>
#include <vector>

#include "coterie/report/sections/sections.h"

namespace coterie {

/// The left edge and the width of a heat map that leaves room for these names and those of the tracks on its left, and
/// for the tracks' keys on its right.
[[nodiscard]] Box heat_map_frame(const Findings& findings, const std::vector<std::string>& names, double name_size);

/// Where the legend of such a heat map starts.
[[nodiscard]] inline double legend_left(const Box& frame) { return frame.right() + 24; }

/// Draws the cluster bar of these objects in the box, and the tracks below it. Returns the bottom of the last.
double draw_tracks(Svg& svg, Legend& legend, const Box& bar, const Findings& findings,
                   const std::vector<Index>& objects);

}  // namespace coterie
