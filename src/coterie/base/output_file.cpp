#include "coterie/base/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "coterie/base/text.h"

namespace coterie {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr int kWriteBytes = O_WRONLY | O_BINARY;
int flush_to_disk(int descriptor) { return _commit(descriptor); }
#else
constexpr int kWriteBytes = O_WRONLY | O_CLOEXEC;
int flush_to_disk(int descriptor) { return fsync(descriptor); }
#endif

[[noreturn]] void fail_to_write(const std::string& path, int error) {
  throw std::system_error(error, std::generic_category(), "cannot write " + (path == "-" ? "standard output" : path));
}

}  // namespace

bool is_stream(const std::string& path) {
  std::error_code unreadable;
  return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/") || fs::is_other(path, unreadable);
}

fs::path destination(const std::string& path) {
  constexpr int kMaxLinks = 40;
  std::error_code error;
  fs::path target = fs::absolute(path);
  for (int links = 0; links < kMaxLinks && fs::is_symlink(target, error); ++links) {
    target = target.parent_path() / fs::read_symlink(target);
  }
  const fs::path resolved = fs::weakly_canonical(target, error);
  return error ? target : resolved;
}

OutputFile::OutputFile(std::string path, const Watcher& before_creating) : path_(std::move(path)) {
  if (path_ == "-" || path_ == "/dev/stdout" || path_ == "/dev/stderr") {
    descriptor_ = dup(path_ == "/dev/stderr" ? STDERR_FILENO : STDOUT_FILENO);
  } else if (is_stream(path_)) {
    descriptor_ = open(path_.c_str(), kWriteBytes | O_APPEND);
  } else {
    create_temporary(before_creating);
  }
  if (descriptor_ < 0) fail_to_write(path_, errno);
  setp(buffer_.data(), buffer_.data() + buffer_.size());
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  std::error_code absent;
  if (!temporary_.empty()) fs::remove(temporary_, absent);
}

void OutputFile::create_temporary(const Watcher& before_creating) {
  static std::atomic<int> count = 0;
  const fs::path target = destination(path_);
  std::error_code absent;
  const fs::file_status old = fs::status(target, absent);
  if (fs::is_directory(old)) fail_to_write(path_, EISDIR);
  if (fs::exists(old) && access(target.string().c_str(), W_OK) != 0) fail_to_write(path_, errno);
  // The draft of a private file is private from the start.
  const fs::perms mode = fs::exists(old) ? old.permissions() & fs::perms::all : fs::perms{0666};
  do {
    temporary_ = target.parent_path() / format_text(".coterie-{}-{}.tmp", getpid(), count++);
    if (before_creating) before_creating(temporary_);
    descriptor_ = open(temporary_.string().c_str(), kWriteBytes | O_CREAT | O_EXCL, static_cast<int>(mode));
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ >= 0 && fs::exists(old)) fs::permissions(temporary_, mode, absent);
}

int OutputFile::overflow(int letter) {
  if (sync() != 0) return traits_type::eof();
  return letter == traits_type::eof() ? 0 : sputc(static_cast<char>(letter));
}

int OutputFile::sync() {
  for (const char* next = pbase(); next < pptr() && error_ == 0;) {
    const ssize_t written = write(descriptor_, next, pptr() - next);
    if (written >= 0) {
      next += written;
    } else if (errno != EINTR) {
      error_ = errno;
    }
  }
  setp(buffer_.data(), buffer_.data() + buffer_.size());
  return error_ == 0 ? 0 : -1;
}

bool OutputFile::finish() {
  sync();
  // Otherwise a crash soon after the rename could leave an empty file in place of the old one.
  if (!temporary_.empty() && error_ == 0 && flush_to_disk(descriptor_) != 0 && errno != EINVAL) error_ = errno;
  if (close(std::exchange(descriptor_, -1)) != 0 && error_ == 0) error_ = errno;
  if (error_ != 0 && error_ != EPIPE) fail_to_write(path_, error_);
  return error_ == 0;
}

void OutputFile::publish() {
  if (temporary_.empty()) return;
  std::error_code error;
  fs::rename(temporary_, destination(path_), error);
  if (error) fail_to_write(path_, error.default_error_condition().value());
  temporary_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path == "-" ? "./-" : path);
  file.stream() << bytes;
  if (!file.finish()) fail_to_write(path, EPIPE);
  file.publish();
}

}  // namespace coterie
