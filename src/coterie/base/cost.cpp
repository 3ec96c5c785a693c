#include "coterie/base/cost.h"

#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/run_limits.h"

namespace coterie {
namespace {

std::string seconds_in_words(double seconds) {
  if (seconds < 90) return format_text("{:.0f} seconds", 10 * std::round(seconds / 10));
  if (seconds < 90 * 60) return format_text("{:.0f} minutes", seconds / 60);
  return format_text("{:.0f} hours", seconds / 3600);
}

}  // namespace

std::string bytes_in_words(double bytes) {
  if (bytes >= 1e9) return format_text("{:.1f} GB", bytes / 1e9);
  if (bytes >= 1e7) return format_text("{:.0f} MB", bytes / 1e6);
  return bytes >= 1e5 ? format_text("{:.1f} MB", bytes / 1e6) : format_text("{:.0f} bytes", bytes);
}

void require_memory(double bytes, const Message& what, const Message& remedy) {
  if (bytes <= static_cast<double>(memory_budget())) return;
  const auto whole = static_cast<double>(whole_memory_budget());
  const double held = whole - static_cast<double>(memory_budget());
  throw InputError("memory_budget",
                   message("{} would need about {}{}, and the memory budget is {}; raise {} or {}", what,
                           bytes_in_words(bytes + held), held > 0 ? " with the rest of the run" : "",
                           bytes_in_words(whole), option("max_memory"), remedy));
}

void announce_if_long(double seconds, double bytes, const Message& what, const Message& remedy) {
  constexpr double kLongSeconds = 30;
  if (seconds < kLongSeconds) return;
  announce({"long_run", Severity::note,
            message("{} will take roughly {} and up to {}, as the time grows with the square of the rows. {}", what,
                    seconds_in_words(seconds), bytes_in_words(bytes), remedy)});
}

}  // namespace coterie
