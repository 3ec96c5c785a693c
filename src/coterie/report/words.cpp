#include "coterie/report/words.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"

namespace coterie {
namespace {

bool starts_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

/// The byte at which a character starts.
std::size_t start_of(std::string_view words, Index letter) {
  const auto found =
      std::find_if(words.begin(), words.end(), [&](char c) { return starts_letter(c) && letter-- == 0; });
  return found - words.begin();
}

}  // namespace

std::string escaped(std::string_view words) {
  std::string safe;
  for (const char c : words) {
    if (c == '&') {
      safe += "&amp;";
    } else if (c == '<') {
      safe += "&lt;";
    } else if (c == '>') {
      safe += "&gt;";
    } else if (c == '"') {
      safe += "&quot;";
    } else {
      // XML has no way to write the other control characters.
      safe += static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t' ? ' ' : c;
    }
  }
  return safe;
}

Index letters_in(std::string_view words) { return std::count_if(words.begin(), words.end(), starts_letter); }

std::string shortened(std::string_view words, Index most) {
  const Index letters = letters_in(words);
  if (letters <= most) return std::string(words);
  const Index tail = most / 3;
  return format_text("{}…{}", words.substr(0, start_of(words, std::max<Index>(0, most - tail - 1))),
                     words.substr(start_of(words, letters - tail)));
}

std::string to_step(double value, double step) {
  if (!std::isfinite(value)) return "–";
  const double size = std::abs(value);
  if (!(step > 0) || std::isinf(step)) step = size > 0 ? size / 100 : 1;
  const auto magnitude = [](double x) { return static_cast<int>(std::floor(std::log10(x) + 1e-9)); };
  const int last = magnitude(step);
  std::string digits;
  if (last < -6 || last > 5 || size >= 1e12) {
    digits = size < step / 2 ? "0" : format_text("{:.{}e}", size, std::clamp(magnitude(size) - last, 0, 15));
  } else {
    digits = format_text("{:.{}f}", size, std::max(0, -last));
    if (size >= 10'000) digits = with_commas(digits);
  }
  return value < 0 && digits.find_first_of("123456789") != std::string::npos ? "−" + digits : digits;
}

std::string percent(double share) {
  if (std::isnan(share)) return "–";
  if (share > 0 && share < 0.005) return "<1%";
  if (share >= 0.995 && share < 1 - 1e-12) return ">99%";
  return format_text("{:.0f}%", 100 * share);
}

}  // namespace coterie
