#include "progress_bar.h"

#include <unistd.h>

#include <iostream>

#include "coterie/base/diagnostic.h"
#include "coterie/base/text.h"

namespace coterie::cli {
namespace {

constexpr auto kFrame = std::chrono::milliseconds(80);
constexpr std::string_view kClearLine = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar(RunOptions options, bool quiet)
    : options_(std::move(options)), next_frame_(std::chrono::steady_clock::now() + kFrame) {
  if (!quiet) {
    options_.announce = [this](const Diagnostic& note) {
      erase();
      std::cerr << "note: " << note.message.text() << '\n';
    };
  }
  if (quiet || isatty(STDERR_FILENO) == 0) return;
  options_.progress = [this](std::string_view stage, Index done, Index total) { draw(stage, done, total); };
}

void ProgressBar::draw(std::string_view stage, Index done, Index total) {
  constexpr Index kWidth = 30;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_frame_ || total == 0) return;
  next_frame_ = now + kFrame;
  visible_ = true;
  std::cerr << format_text("{}{:<18} [{:<{}}] {}/{}", kClearLine, stage, std::string(kWidth * done / total, '#'),
                           kWidth, done, total);
}

void ProgressBar::erase() {
  if (visible_) std::cerr << kClearLine;
  visible_ = false;
}

}  // namespace coterie::cli
