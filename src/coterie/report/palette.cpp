#include "coterie/report/palette.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>

#include "coterie/base/text.h"

namespace coterie {
namespace {

double channel(Colour colour, unsigned shift) { return (static_cast<std::uint32_t>(colour) >> shift) & 0xFFU; }

Colour along(std::initializer_list<std::uint32_t> stops, double share) {
  const double position = std::clamp(share, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const Index before = std::min(static_cast<Index>(position), std::ssize(stops) - 2);
  return mixed(Colour{stops.begin()[before]}, Colour{stops.begin()[before + 1]},
               position - static_cast<double>(before));
}

}  // namespace

std::string hex(Colour colour) {
  return colour == Colour::none ? "none" : format_text("#{:06x}", static_cast<std::uint32_t>(colour));
}

Colour mixed(Colour from, Colour to, double share) {
  std::uint32_t bits = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    bits |= static_cast<std::uint32_t>(std::lround(std::lerp(channel(from, shift), channel(to, shift), share)))
            << shift;
  }
  return Colour{bits};
}

Colour legible_on(Colour background) {
  const double luma =
      (0.3 * channel(background, 16)) + (0.59 * channel(background, 8)) + (0.11 * channel(background, 0));
  return luma > 140 ? Colour::ink : Colour::paper;
}

Colour cluster_colour(Label cluster) {
  constexpr std::array<std::uint32_t, 12> kColours{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00,
                                                   0x332288, 0xddcc44, 0x882255, 0x777777, 0x117733, 0x222222};
  return cluster == kNoLabel ? Colour::paper : Colour{kColours.at(cluster % kColours.size())};
}

Colour level_colour(Index level) {
  constexpr std::array<std::uint32_t, kLevelColours> kColours{0x542788, 0xdfc27d, 0x01665e, 0xb2abd2,
                                                              0x8c510a, 0x9fd8cf, 0x3d3d3d, 0xf4b6c2,
                                                              0x9e1b32, 0xc9de8a, 0x253f7a, 0xf2a97e};
  return Colour{kColours.at(level % kLevelColours)};
}

Colour consensus_colour(double share) { return along({0xffffff, 0xc6dbef, 0x6baed6, 0x2171b5, 0x08306b}, share); }

Colour amount_colour(double share) { return along({0xe6e2f2, 0x9e9ac8, 0x3f007d}, share); }

Colour contrast_colour(double share) { return along({0x2166ac, 0x92c5de, 0xf7f7f7, 0xf4a582, 0xb2182b}, share); }

}  // namespace coterie
