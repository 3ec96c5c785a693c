#pragma once

#include <string>
#include <string_view>

#include "coterie/store/archive.h"

namespace coterie::fuzz {

/// A stored file with its heading and checksum made anew, since they would stop every mutation.
inline std::string resealed(std::string_view kind, std::string_view file) {
  const std::size_t heading = Archive::writing(kind).finish().size() - sizeof(std::uint64_t);
  if (file.size() < heading + sizeof(std::uint64_t)) return std::string(file);
  std::string payload(file.substr(heading, file.size() - heading - sizeof(std::uint64_t)));
  const bool is_format_1 = file[heading - sizeof(std::uint32_t)] == 1;
  Archive archive = Archive::writing(kind, is_format_1 ? 1 : Archive::kFormatVersion);
  archive.bytes(payload.data(), payload.size());
  return archive.finish();
}

}  // namespace coterie::fuzz
