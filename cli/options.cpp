#include "options.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/config/help.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/pipeline/refit.h"
#include "coterie/store/json.h"

namespace coterie::cli {
namespace {

/// What help shows for a field's value.
template <class T>
std::string placeholder(std::optional<T> Recipe::*) {
  if constexpr (std::is_same_v<T, bool>) return "";
  if constexpr (std::is_integral_v<T>) return "N";
  if constexpr (std::is_same_v<T, double>) return "X";
  if constexpr (std::is_same_v<T, KRange>) return "N|A:B";
  return std::is_same_v<T, std::string> ? "NAME" : "A,B";
}

template <class T>
Takes takes(std::optional<T> Recipe::*) {
  return std::is_same_v<T, std::vector<std::string>> || std::is_same_v<T, std::vector<double>> ? Takes::list
                                                                                               : Takes::one;
}

}  // namespace

std::vector<Option> RecipeArguments::options(bool for_combine, const std::vector<std::string>& left_out) {
  std::vector<Option> options;
  for (const RecipeField& field : recipe_fields()) {
    if ((for_combine && !field.in_combine) || std::count(left_out.begin(), left_out.end(), field.name) > 0) continue;
    options.push_back({field.flag(), std::visit([](auto pointer) { return placeholder(pointer); }, field.field),
                       field.choices == nullptr
                           ? help_of(field, for_combine)
                           : format_text("{}: {}", help_of(field, for_combine), join(field.choices())),
                       [this, &field](const std::string& value) { field.set(changes, value); },
                       for_combine && field.name == "consensus" ? "Options" : std::string(field.group),
                       std::visit([](auto pointer) { return takes(pointer); }, field.field)});
  }
  if (left_out.empty()) {
    options.push_back(
        {"--recipe", "FILE",
         "Take the method, but not the choice of columns, from the JSON of a result; other options override its parts",
         into(file), "Running"});
  }
  return options;
}

Recipe RecipeArguments::recipe(bool for_combine) const {
  if (earlier && !file.empty())
    throw InputError("usage", "--recipe and --like each give a whole method; use one of them");
  if (earlier) return recipe_like(*earlier, changes);
  if (file.empty()) return changes;
  if (changes.preset) throw InputError("usage", "--recipe and --preset each give a whole method; use one of them");
  const Recipe stored = read_as(file, recipe_from_json);
  Recipe usable;
  for (const RecipeField& field : recipe_fields()) {
    if (field.is_set(stored) && (field.in_combine || !for_combine)) field.set(usable, field.get(stored));
  }
  return with_changes(usable, changes);
}

std::vector<Option> machine_options(RunOptions& run) {
  return {{"--threads", "N", "The threads to use (default: every core)",
           [&run](const std::string& value) { run.threads = parse_count("threads", value); }, "Running"},
          {"--max-memory", "SIZE", "The memory budget, such as 4G (default: three quarters of the machine's)",
           [&run](const std::string& value) { run.max_memory = parse_bytes("max_memory", value); }, "Running"}};
}

std::string read_file(const std::string& path) {
  std::ifstream file;
  if (path != "-") {
    if (std::filesystem::is_directory(path))
      throw InputError("cannot_read", message("{} is a folder, not a file", path));
    file.open(path, std::ios::binary);
    if (!file) throw InputError("cannot_read", message("cannot open {}: {}", path, std::strerror(errno)));
  }
  std::ostringstream bytes;
  bytes << (path == "-" ? std::cin.rdbuf() : file.rdbuf());
  return std::move(bytes).str();
}

std::string shell_line(const std::vector<std::string>& words) {
  const auto is_safe = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("_-+=.,:/@%", c) != nullptr; };
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    std::string escaped;
    for (const char c : word) escaped += c == '\'' ? std::string("'\\''") : std::string(1, c);
    quoted.push_back(!word.empty() && std::all_of(word.begin(), word.end(), is_safe) ? word
                                                                                     : format_text("'{}'", escaped));
  }
  return join(quoted, " ");
}

}  // namespace coterie::cli
