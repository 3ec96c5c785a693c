#include "coterie/io/outputs.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <fstream>
#include <sstream>

#include "coterie/base/text.h"
#include "coterie/io/csv_writer.h"

namespace coterie::io {
namespace {

namespace fs = std::filesystem;

class OutputsDeathTest : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directory(folder_);
    std::ofstream(old_) << "old";
  }
  void TearDown() override { fs::remove_all(folder_); }

  /// "name=content" for everything in the folder.
  [[nodiscard]] std::string listing() const {
    std::vector<std::string> entries;
    for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
      std::string content;
      if (entry.is_regular_file()) std::ifstream(entry.path()) >> content;
      entries.push_back(entry.path().filename().string() + "=" + content);
    }
    std::ranges::sort(entries);
    return join(entries, " ");
  }

  const std::string folder_ = testing::TempDir() + format_text("coterie-outputs-{}", getpid());
  const std::string old_ = folder_ + "/old";
};

TEST_F(OutputsDeathTest, FilesAppearTogetherOrNotAtAll) {
  for (const bool commit : {false, true}) {
    {
      Outputs outputs({}, {old_, "/dev/null", "/dev/null"}, {folder_ + "/a/b"});
      outputs.open(old_) << "new";
      outputs.open(folder_ + "/a/b/c") << "c";
      outputs.open("/dev/null") << "nothing";
      if (commit) outputs.commit();
    }
    EXPECT_EQ(listing(), commit ? "a= b= c=c old=new" : "old=old");
  }
}

TEST_F(OutputsDeathTest, RefusesClashesAndBadPlacesAtOnce) {
  fs::create_symlink(old_, folder_ + "/link");
  EXPECT_THROW(Outputs({old_}, {folder_ + "/./old"}), InputError);
  EXPECT_THROW(Outputs({old_}, {folder_ + "/link"}), InputError);
  EXPECT_THROW(Outputs({}, {folder_ + "/new", folder_ + "/./new"}), InputError);
  EXPECT_THROW(Outputs({}, {"-", "/dev/stdout"}), InputError);
  EXPECT_THROW(Outputs({}, {folder_}), InputError);
  EXPECT_THROW(Outputs({}, {folder_ + "/absent/new"}), InputError);
  EXPECT_THROW(Outputs({}, {}, {old_}), InputError);
  EXPECT_THROW(std::ignore = Outputs({old_}, {}, {folder_}).open(old_), InputError);
}

TEST_F(OutputsDeathTest, WritesThroughALinkAndKeepsTheMode) {
  fs::create_symlink("old", folder_ + "/link");
  fs::permissions(old_, fs::perms::owner_read | fs::perms::owner_write);
  Outputs outputs({}, {folder_ + "/link"});
  outputs.open(folder_ + "/link") << "new";
  outputs.commit();
  EXPECT_EQ(listing(), "link=new old=new");
  EXPECT_EQ(fs::status(old_).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(OutputsDeathTest, AnInterruptLeavesOnlyTheOldFile) {
  const auto interrupted = [&] {
    Outputs outputs({}, {old_});
    outputs.open(old_) << std::string(100'000, 'x');
    std::raise(SIGTERM);
  };
  EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGTERM), "");
  EXPECT_EQ(listing(), "old=old");
}

TEST_F(OutputsDeathTest, AFullDiskLeavesOnlyTheOldFile) {
  const auto overfill = [&] {
    const rlimit small{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &small);
    try {
      Outputs outputs({}, {old_, folder_ + "/big"});
      outputs.open(old_) << "new";
      outputs.open(folder_ + "/big") << std::string(100'000, 'x');
      outputs.commit();
    } catch (const std::system_error&) {
      _exit(1);
    }
  };
  EXPECT_EXIT(overfill(), testing::ExitedWithCode(1), "");
  EXPECT_EQ(listing(), "old=old");
}

TEST_F(OutputsDeathTest, AClosedPipeStillLeavesWholeFiles) {
  const auto abandoned = [&] {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return;
    close(ends[0]);
    dup2(ends[1], STDOUT_FILENO);
    std::signal(SIGPIPE, SIG_DFL);
    Outputs outputs({}, {"-", old_});
    outputs.open("-") << "unread";
    outputs.open(old_) << "new";
    outputs.commit();
  };
  EXPECT_EXIT(abandoned(), testing::KilledBySignal(SIGPIPE), "");
  EXPECT_EQ(listing(), "old=new");
}

TEST(CsvWriter, KeepsTextFromBecomingFormulas) {
  std::ostringstream out;
  CsvWriter csv(out);
  csv.text("=1+1").text("-1.5").text("-1+2").text("@a,\"b\"").text("a;=b").end_row();
  csv.number(100000).number(0.1).number(NAN).number(2.0 / 3, 3).integer(-7).end_row();
  csv.text("").end_row();
  EXPECT_EQ(out.str(), "'=1+1,-1.5,'-1+2,\"'@a,\"\"b\"\"\",\"a;=b\"\n100000,0.1,,0.667,-7\n\"\"\n");
}

}  // namespace
}  // namespace coterie::io
