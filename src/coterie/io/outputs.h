#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "coterie/base/output_file.h"

namespace coterie::io {

/// Everything that a run writes. Files are written under temporary names and take their own together, at
/// `commit`; so an error, a full disk or an interrupt leaves no partial file and every old one.
class Outputs {
 public:
  /// Refuses at once an output that is also an input, a companion of one or another output, or that cannot be written.
  /// `folders` are made when a file in them is opened. Empty paths are ignored, and "-" is standard input or output.
  Outputs(const std::vector<std::string>& inputs, const std::vector<std::string>& files,
          const std::vector<std::string>& folders = {});
  ~Outputs();
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;

  /// One of the files, or a file in one of the folders. "" and "-" are standard output.
  [[nodiscard]] std::ostream& open(const std::string& path);

  /// The names of the files in a folder that have this extension, such as ".csv", and are no input or opened output.
  [[nodiscard]] std::vector<std::string> others_in(const std::string& folder, const std::string& extension) const;

  /// The text with each input's path cut down to the name of its file.
  [[nodiscard]] std::string without_folders(std::string text) const;

  /// Throws if anything could not be written. If the reader of a pipe has left, as `head` does, the files still
  /// take their names, and then SIGPIPE takes its usual course.
  void commit();

 private:
  void check_not_input(const std::string& path) const;
  void make_folder(const std::filesystem::path& folder);

  std::vector<std::string> inputs_;
  std::vector<std::unique_ptr<OutputFile>> files_;
  std::vector<std::filesystem::path> made_folders_;
  void (*on_closed_pipe_)(int) = nullptr;
};

}  // namespace coterie::io
