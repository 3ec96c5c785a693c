#include "coterie/io/formats/package.h"

#include <zip.h>

#include <array>
#include <filesystem>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/io/limits.h"

namespace coterie::io {

Package::Package(std::string bytes) : bytes_(std::move(bytes)), zip_(nullptr, zip_discard) {
  zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
  zip_.reset(source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (zip_) return;
  zip_source_free(source);
  throw InputError("malformed_file", "it is a damaged or incomplete .xlsx workbook; copy or save it again");
}

bool Package::has(const std::string& part) const {
  return zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

// The sizes that the archive states may be false, so the limits are checked on what comes out.
Xml Package::read(const std::string& part) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen(zip_.get(), part.c_str(), ZIP_FL_NOCASE),
                                                                zip_fclose);
  std::string content;
  std::array<char, 1 << 14> piece;
  for (zip_int64_t size = 1; size > 0;) {
    size = file ? zip_fread(file.get(), piece.data(), piece.size()) : -1;
    if (size < 0)
      throw InputError(
          "malformed_file",
          message("its part {} is missing or damaged; open the workbook and save it again", in_quotes(part)));
    content.append(piece.data(), size);
    unpacked_ += size;
    check_expansion(std::ssize(bytes_), unpacked_);
    check_bytes(4 * std::ssize(content));  // With its tree.
    if (unpacked_ > kMaxDocumentBytes) {
      throw InputError("size_limit", "it unpacks to more than 2 GB, which is the limit; save it as CSV");
    }
  }
  return {std::move(content), "its part " + in_quotes(part)};
}

std::vector<Package::Relationship> Package::relationships(const std::string& part) {
  const std::filesystem::path folder = std::filesystem::path(part).parent_path();
  const std::string list = (folder / "_rels" / std::filesystem::path(part).filename()).generic_string() + ".rels";
  if (!has(list)) return {};
  std::vector<Relationship> all;
  const Xml xml = read(list);
  for (const pugi::xml_node link : xml.root().children("Relationship")) {
    const std::string type = link.attribute("Type").value();
    const std::filesystem::path target = folder / link.attribute("Target").value();
    all.push_back({link.attribute("Id").value(), type.substr(type.rfind('/') + 1),
                   target.lexically_normal().relative_path().generic_string()});
  }
  return all;
}

}  // namespace coterie::io
