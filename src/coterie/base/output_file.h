#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <ostream>
#include <streambuf>
#include <string>
#include <string_view>

namespace coterie {

/// Whether the path is standard output ("-"), a device or a pipe: something to write into, not to replace.
[[nodiscard]] bool is_stream(const std::string& path);

/// The absolute path that writing to `path` reaches, through any symbolic links.
[[nodiscard]] std::filesystem::path destination(const std::string& path);

/// One output. Unless it is a stream, it is a hidden file beside its destination until `publish`, which the
/// destructor removes. So a failure leaves any older file whole. A file that is replaced keeps its permissions, and one
/// that may not be written is not replaced. Failures are thrown as std::system_error.
class OutputFile : private std::streambuf {
 public:
  using Watcher = std::function<void(const std::filesystem::path&)>;

  /// `before_creating` is told of the hidden file, so that a program can remove it on a fatal signal.
  explicit OutputFile(std::string path, const Watcher& before_creating = {});
  ~OutputFile() override;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::ostream& stream() { return stream_; }

  /// Writes what is left. Returns false if the reader of a pipe has gone, and throws on any other failure.
  [[nodiscard]] bool finish();

  void publish();

 private:
  int overflow(int letter) override;
  int sync() override;
  void create_temporary(const Watcher& before_creating);

  std::string path_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  int error_ = 0;  ///< The errno of the first failure.
  std::array<char, 1 << 16> buffer_{};
  std::ostream stream_{this};
};

/// One whole file by way of an OutputFile. Here "-" is a name like any other.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace coterie
