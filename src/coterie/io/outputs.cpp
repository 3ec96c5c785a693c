#include "coterie/io/outputs.h"

#include <unistd.h>
#include <atomic>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/io/formats/matrix_market.h"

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

/// Whether one output would replace or mix with the other. Any number may go to /dev/null.
bool collide(const std::string& a, const std::string& b) {
  const auto is_standard = [](const std::string& path) { return path == "-" || path == "/dev/stdout"; };
  if (is_stream(a) || is_stream(b)) return is_standard(a) && is_standard(b);
  return destination(a) == destination(b);
}

void check_access(const std::string& path, const fs::path& place, int mode) {
  if (access(place.c_str(), mode) != 0)
    throw InputError("cannot_write", message("cannot write {}: {}", path, std::strerror(errno)));
}

bool is_there(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

void check_folder(const std::string& path, fs::path folder) {
  while (!is_there(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder))
    throw InputError("cannot_write", message("cannot write {}: {} is not a folder", path, folder.string()));
  check_access(path, folder, W_OK | X_OK);
}

/// Its folder must be there, or be among those that will be made.
void check_file(const std::string& path, const std::vector<std::string>& folders) {
  if (is_stream(path)) return;
  const fs::path target = destination(path);
  std::error_code unreadable;
  if (path.ends_with('/') || fs::is_directory(target, unreadable))
    throw InputError("cannot_write", message("cannot write {}: it is a folder", path));
  if (is_one_of(lowercase(fs::path(path).extension().string()),
                {".xlsx", ".xls", ".ods", ".parquet", ".npy", ".gz", ".bz2", ".xz", ".zst", ".zip"})) {
    throw InputError("cannot_write", message("cannot write {}: coterie writes tables as plain CSV and packs nothing; "
                                             "choose a name that says so, such as {}",
                                             path, fs::path(path).stem().replace_extension(".csv").string()));
  }
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) check_access(path, target, W_OK);
  const auto holds_it = [&](const std::string& folder) {
    return !folder.empty() && (destination(folder) / "").string().starts_with((target.parent_path() / "").string());
  };
  if (!is_there(target.parent_path()) && std::none_of(folders.begin(), folders.end(), holds_it)) {
    throw InputError("cannot_write",
                     message("cannot write {}: there is no folder {}", path, fs::path(path).parent_path().string()));
  }
  check_folder(path, target.parent_path());
}

}  // namespace

Outputs::Outputs(const std::vector<std::string>& inputs, const std::vector<std::string>& files,
                 const std::vector<std::string>& folders)
    : inputs_(inputs) {
  for (const std::string& input : inputs) {
    const ReadOptions companions = with_10x_names(input, {});
    inputs_.insert(inputs_.end(), {companions.barcodes, companions.genes});
  }
  std::vector<std::string> taken;
  for (const std::string& folder : folders) {
    if (folder.empty()) continue;
    check_folder(folder, destination(folder));
    taken.push_back(folder);
  }
  for (const std::string& path : files) {
    if (path.empty()) continue;
    check_not_input(path);
    for (const std::string& other : taken) {
      if (collide(path, other))
        throw InputError("conflicting_outputs",
                         message("two outputs would go to {}", path == "-" ? "standard output" : path));
    }
    check_file(path, folders);
    taken.push_back(path);
  }
  on_closed_pipe_ = std::signal(SIGPIPE, SIG_IGN);
}

Outputs::~Outputs() {
  files_.clear();
  // A folder that holds committed files stays.
  for (auto folder = made_folders_.rbegin(); folder != made_folders_.rend(); ++folder) rmdir(folder->c_str());
  std::signal(SIGPIPE, on_closed_pipe_);
}

void Outputs::check_not_input(const std::string& path) const {
  if (is_stream(path)) return;
  for (const std::string& input : inputs_) {
    std::error_code absent;
    if (fs::equivalent(path, input == "-" ? "/dev/stdin" : input, absent)) {
      throw InputError(
          "output_is_input",
          message("{} is an input, and writing to it would destroy it; choose another name for the output", path));
    }
  }
}

void Outputs::make_folder(const fs::path& folder) {
  if (is_there(folder)) return;
  make_folder(folder.parent_path());
  fs::create_directory(folder);
  made_folders_.push_back(folder);
}

std::ostream& Outputs::open(const std::string& path) {
  if (path.empty()) return open("-");
  check_not_input(path);
  for (const auto& file : files_) {
    if (!collide(path, file->path())) continue;
    if (is_stream(path)) return file->stream();
    throw InputError("conflicting_outputs", message("two outputs would go to {}", path));
  }
  if (!is_stream(path)) {
    make_folder(destination(path).parent_path());
    check_file(path, {});
  }
  return files_.emplace_back(std::make_unique<OutputFile>(path, remove_on_signal))->stream();
}

std::vector<std::string> Outputs::others_in(const std::string& folder, const std::string& extension) const {
  std::vector<std::string> known = inputs_;
  for (const auto& file : files_) known.push_back(file->path());
  std::vector<std::string> others;
  std::error_code absent;
  for (const fs::path& path : fs::directory_iterator(folder, absent)) {
    const auto is_it = [&](const std::string& other) { return fs::equivalent(path, other, absent); };
    if (path.extension() == extension && std::ranges::none_of(known, is_it)) others.push_back(path.filename());
  }
  std::ranges::sort(others);
  return others;
}

std::string Outputs::without_folders(std::string text) const {
  std::vector<std::string> paths = inputs_;
  std::ranges::sort(paths, std::greater(), &std::string::size);  // One path may end with another.
  for (const std::string& path : paths) {
    const std::string name = fs::path(path).filename();
    if (name == path) continue;
    for (std::size_t at = 0; (at = text.find(path, at)) != std::string::npos; at += name.size())
      text.replace(at, path.size(), name);
  }
  return text;
}

void Outputs::commit() {
  bool all_read = true;
  for (const auto& file : files_) all_read = file->finish() && all_read;
  for (const auto& file : files_) file->publish();
  files_.clear();
  if (all_read) return;
  std::signal(SIGPIPE, on_closed_pipe_);
  std::raise(SIGPIPE);
  throw std::system_error(EPIPE, std::generic_category(), "cannot write the output");
}

}  // namespace coterie::io
