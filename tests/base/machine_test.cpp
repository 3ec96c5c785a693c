#include "coterie/base/machine.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace coterie {
namespace {

/// The limits that a tree of these files gives.
CgroupLimits limits_of_tree(const std::map<std::string, std::string>& files) {
  const std::filesystem::path root =
      std::filesystem::path(testing::TempDir()) / testing::UnitTest::GetInstance()->current_test_info()->name();
  std::filesystem::remove_all(root);
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text << '\n';
  }
  const CgroupLimits limits = cgroup_limits(root.string());
  std::filesystem::remove_all(root);
  return limits;
}

constexpr const char* kUnifiedMount = "30 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";

TEST(Cgroups, AContainerHasItsLimitsAtTheTop) {
  const CgroupLimits limits = limits_of_tree({{"proc/self/cgroup", "0::/"},
                                              {"proc/self/mountinfo", kUnifiedMount},
                                              {"sys/fs/cgroup/memory.max", "536870912"},
                                              {"sys/fs/cgroup/cpu.max", "150000 100000"}});
  EXPECT_EQ(limits.bytes, 536'870'912);
  EXPECT_EQ(limits.cores, 2);
}

TEST(Cgroups, ATaskIsBoundByTheLeastLimitAboveItAndNotByAnotherJob) {
  const CgroupLimits limits = limits_of_tree({{"proc/self/cgroup", "0::/slurm/job_7/step_0/task_0"},
                                              {"proc/self/mountinfo", kUnifiedMount},
                                              {"sys/fs/cgroup/slurm/memory.max", "64000000000"},
                                              {"sys/fs/cgroup/slurm/job_7/memory.max", "8000000000"},
                                              {"sys/fs/cgroup/slurm/job_7/cpu.max", "400000 100000"},
                                              {"sys/fs/cgroup/slurm/job_7/step_0/memory.high", "6000000000"},
                                              {"sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.max", "max"},
                                              {"sys/fs/cgroup/slurm/job_7/step_0/task_0/cpu.max", "max 100000"},
                                              {"sys/fs/cgroup/slurm/job_8/memory.max", "1000"}});
  EXPECT_EQ(limits.bytes, 6'000'000'000);
  EXPECT_EQ(limits.cores, 4);
}

TEST(Cgroups, VersionOneHasAMountAndAPathForEachController) {
  const CgroupLimits limits = limits_of_tree(
      {{"proc/self/cgroup", "9:cpuset:/other\n7:memory:/slurm/job_7/step_0\n3:cpu,cpuacct:/batch\n0::/user"},
       {"proc/self/mountinfo",
        "31 25 0:27 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
        "32 25 0:28 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
        "33 25 0:29 / /sys/fs/cgroup/cpu,cpuacct rw shared:9 master:2 - cgroup cgroup rw,cpu,cpuacct\n"
        "34 25 0:30 / /my\\040groups rw - cgroup cgroup rw,memory"},
       {"my groups/memory.limit_in_bytes", "9223372036854771712"},
       {"my groups/slurm/job_7/memory.limit_in_bytes", "2147483648"},
       {"my groups/slurm/job_7/step_0/memory.limit_in_bytes", "9223372036854771712"},
       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1"},
       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"},
       {"sys/fs/cgroup/cpu,cpuacct/batch/cpu.cfs_quota_us", "50000"},
       {"sys/fs/cgroup/cpu,cpuacct/batch/cpu.cfs_period_us", "100000"}});
  EXPECT_EQ(limits.bytes, 2'147'483'648);
  EXPECT_EQ(limits.cores, 1);
}

TEST(Cgroups, AMountMayShowOnlyTheContainersOwnGroup) {
  const auto bytes_in = [](const std::string& group) {
    return limits_of_tree(
               {{"proc/self/cgroup", "7:memory:" + group},
                {"proc/self/mountinfo", "34 25 0:30 /docker/ab /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory"},
                {"sys/fs/cgroup/memory/memory.limit_in_bytes", "1000000000"},
                {"sys/fs/cgroup/memory/inner/memory.limit_in_bytes", "300000000"}})
        .bytes;
  };
  EXPECT_EQ(bytes_in("/docker/ab"), 1'000'000'000);
  EXPECT_EQ(bytes_in("/docker/ab/inner"), 300'000'000);
  EXPECT_EQ(bytes_in("/docker/abc"), std::nullopt);
}

TEST(Cgroups, AHiddenParentsLimitShowsInTheStatistics) {
  const CgroupLimits limits = limits_of_tree(
      {{"proc/self/cgroup", "7:memory:/task/box"},
       {"proc/self/mountinfo", "34 25 0:30 /task/box /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory"},
       {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712"},
       {"sys/fs/cgroup/memory/memory.stat", "cache 0\nhierarchical_memory_limit 1073741824\n"}});
  EXPECT_EQ(limits.bytes, 1'073'741'824);
}

TEST(Cgroups, WithoutTheFilesThereIsNoLimit) {
  const CgroupLimits limits = limits_of_tree({});
  EXPECT_EQ(limits.bytes, std::nullopt);
  EXPECT_EQ(limits.cores, std::nullopt);
}

}  // namespace
}  // namespace coterie
