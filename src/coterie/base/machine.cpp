#include "coterie/base/machine.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>
#include <vector>

namespace coterie {
namespace {

bool lists_name(const std::string& with_commas, const std::string& name) {
  return ("," + with_commas + ",").find("," + name + ",") != std::string::npos;
}

/// mountinfo writes a space, a tab, a newline or a backslash as a backslash and three octal digits.
std::string unescaped_path(std::string path) {
  for (std::size_t at = path.find('\\'); at != std::string::npos; at = path.find('\\', at + 1)) {
    path.replace(at, 4, 1, static_cast<char>(std::strtol(path.substr(at + 1, 3).c_str(), nullptr, 8)));
  }
  return path == "/" ? "" : path;
}

/// The process's group under a controller of version 1, or under version 2 if `controller` is empty. A line of
/// /proc/self/cgroup is `number:controllers:path`.
std::optional<std::string> own_cgroup(const std::string& root, const std::string& controller) {
  std::ifstream lines(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(lines, number, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path)) {
    if (lists_name(controllers, controller)) return path == "/" ? "" : path;
  }
  return {};
}

/// The folders of that group and of the visible groups above it. A line of mountinfo has the group that is mounted in
/// its fourth field and the mount point in its fifth, and ends with `- type source options`.
std::vector<std::string> cgroup_folders(const std::string& root, const std::string& controller) {
  const std::optional<std::string> own = own_cgroup(root, controller);
  std::vector<std::string> folders;
  std::ifstream lines(root + "/proc/self/mountinfo");
  for (std::string line; own && std::getline(lines, line);) {
    std::istringstream words(line);
    const std::vector<std::string> fields(std::istream_iterator<std::string>(words), {});
    if (fields.size() < 10) continue;
    const std::string& type = fields[fields.size() - 3];
    if (controller.empty() ? type != "cgroup2" : type != "cgroup" || !lists_name(fields.back(), controller)) continue;
    const std::string top = unescaped_path(fields[3]);
    if (!(*own + "/").starts_with(top + "/") || own->starts_with("/..")) continue;
    const std::string mount_point = root + unescaped_path(fields[4]);
    folders.push_back(mount_point);
    for (std::string below = own->substr(top.size()); !below.empty(); below.erase(below.rfind('/'))) {
      folders.push_back(mount_point + below);
    }
  }
  return folders;
}

/// Number `position` of a file, from 0. It is 0 if the file is absent or says "max".
Index number_in_file(const std::string& path, int position = 0) {
  std::ifstream file(path);
  Index number = 0;
  for (int i = 0; i <= position; ++i) file >> number;
  return file ? number : 0;
}

/// Under version 1, the least limit of the groups above, which a container may not be able to see. 0 if there is none.
Index inherited_memory_limit(const std::string& folder) {
  std::ifstream file(folder + "/memory.stat");
  std::string name;
  for (Index number = 0; file >> name >> number;) {
    if (name == "hierarchical_memory_limit") return number;
  }
  return 0;
}

Index physical_memory() {
#ifdef _WIN32
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return static_cast<Index>(status.ullTotalPhys);
#else
  return Index{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGE_SIZE);
#endif
}

}  // namespace

CgroupLimits cgroup_limits(const std::string& root) {
  CgroupLimits limits;
  const auto lower = [](std::optional<Index>& limit, Index value) {
    if (value > 0) limit = std::min(limit.value_or(value), value);
  };
  const auto lower_cores = [&](Index quota, Index period) {
    if (quota > 0 && period > 0) lower(limits.cores, 1 + ((quota - 1) / period));
  };
  for (const std::string& folder : cgroup_folders(root, "")) {
    lower(limits.bytes, number_in_file(folder + "/memory.max"));
    lower(limits.bytes, number_in_file(folder + "/memory.high"));
    lower_cores(number_in_file(folder + "/cpu.max"), number_in_file(folder + "/cpu.max", 1));
  }
  for (const std::string& folder : cgroup_folders(root, "memory")) {
    // Version 1 writes "no limit" as a number near 2^63.
    for (const Index bytes : {number_in_file(folder + "/memory.limit_in_bytes"), inherited_memory_limit(folder)}) {
      if (bytes < Index{1} << 62) lower(limits.bytes, bytes);
    }
  }
  for (const std::string& folder : cgroup_folders(root, "cpu")) {
    lower_cores(number_in_file(folder + "/cpu.cfs_quota_us"), number_in_file(folder + "/cpu.cfs_period_us"));
  }
  return limits;
}

Index usable_memory() {
  static const Index kBytes = std::min(physical_memory(), cgroup_limits().bytes.value_or(physical_memory()));
  return kBytes;
}

}  // namespace coterie
