#include "coterie/io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <system_error>
#include <utility>

#include "coterie/base/text.h"

namespace coterie::io {
namespace {

namespace fs = std::filesystem;

/// The temporary files, in a list that only grows, so that a signal handler can walk it at any moment.
struct Temporary {
  std::string path;
  const Temporary* next;
};
std::atomic<const Temporary*> temporaries = nullptr;

void remove_temporaries_and_die(int signal) {
  for (const Temporary* file = temporaries; file != nullptr; file = file->next) unlink(file->path.c_str());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void remove_on_signal(const fs::path& path) {
  if (temporaries == nullptr) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
      if (std::signal(signal, remove_temporaries_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);  // As by nohup.
    }
    std::signal(SIGXFSZ, SIG_IGN);  // Then a write beyond `ulimit -f` fails like one to a full disk.
  }
  temporaries = new Temporary{path.string(), temporaries};
}

[[noreturn]] void fail(const std::string& path, int error) {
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

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (path_ == "-" || path_ == "/dev/stdout" || path_ == "/dev/stderr") {
    descriptor_ = dup(path_ == "/dev/stderr" ? STDERR_FILENO : STDOUT_FILENO);
  } else if (is_stream(path_)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND);
  } else {
    create_temporary();
  }
  if (descriptor_ < 0) fail(path_, errno);
  setp(buffer_.begin(), buffer_.end());
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::create_temporary() {
  static int count = 0;
  const fs::path target = destination(path_);
  do {
    temporary_ = target.parent_path() / format_text(".coterie-{}-{}.tmp", getpid(), count++);
    remove_on_signal(temporary_);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  struct stat old{};
  if (descriptor_ >= 0 && stat(target.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & 0777);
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
  setp(buffer_.begin(), buffer_.end());
  return error_ == 0 ? 0 : -1;
}

bool OutputFile::finish() {
  sync();
  // Otherwise a crash soon after the rename could leave an empty file in place of the old one.
  if (!temporary_.empty() && error_ == 0 && fsync(descriptor_) != 0 && errno != EINVAL) error_ = errno;
  if (close(std::exchange(descriptor_, -1)) != 0 && error_ == 0) error_ = errno;
  if (error_ != 0 && error_ != EPIPE) fail(path_, error_);
  return error_ == 0;
}

void OutputFile::publish() {
  if (temporary_.empty()) return;
  if (std::rename(temporary_.c_str(), destination(path_).c_str()) != 0) fail(path_, errno);
  temporary_.clear();
}

}  // namespace coterie::io
