#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "../../fuzz/table.h"

namespace coterie::fuzz {
namespace {

/// The seeds include whatever the fuzzer has found.
TEST(Fuzz, EverySeedIsReadOrRefusedWholeAndCutShort) {
  for (const auto& entry : std::filesystem::directory_iterator("fuzz/seeds/table")) {
    std::ostringstream content;
    content << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const std::string bytes = content.str();
    for (std::size_t tenths = 1; tenths <= 10; ++tenths) {
      for (std::size_t way = 0; way < kWays; ++way) {
        EXPECT_NO_THROW(read_one_way(bytes.substr(0, bytes.size() * tenths / 10), way)) << entry.path();
      }
    }
  }
}

}  // namespace
}  // namespace coterie::fuzz
