#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace coterie::cli {

/// How many values an option takes.
enum class Takes : std::uint8_t {
  one,
  list,      ///< One word with commas. If the option is repeated, the lists add up.
  repeated,  ///< One word, each time that the option is given.
  several,   ///< Any number of words.
};

/// An option or, if its name has no dash, a positional argument, which is required.
struct Option {
  std::string name;                                   ///< "--seed", "-o,--output" or "FILE". "[FILE]" may be left out.
  std::string value;                                  ///< What help shows for its value: "N". Empty for a flag.
  std::string help;                                   ///< `-h` shows only its first sentence.
  std::function<void(const std::string& value)> set;  ///< Called for each value given; for a flag, with "".
  std::string group = "Options";                      ///< `-h` lists only this group; `--help` lists all.
  Takes takes = Takes::one;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
};

/// A command as plain data, so that only parser.cpp has to compile CLI11.
struct Command {
  std::string name;
  std::string summary;
  std::string examples;  ///< A line for each. `-h` shows the first two.
  std::vector<Option> options;
  std::function<void()> run;

  void add(const std::vector<Option>& more) { options.insert(options.end(), more.begin(), more.end()); }
};

/// Moves options to another group of the help.
[[nodiscard]] inline std::vector<Option> in_group(const std::string& group, std::vector<Option> options) {
  for (Option& option : options) option.group = group;
  return options;
}

/// Setters for the commonest options.
[[nodiscard]] inline auto into(std::string& target) {
  return [&target](const std::string& value) { target = value; };
}
[[nodiscard]] inline auto into(std::vector<std::string>& target) {
  return [&target](const std::string& value) { target.push_back(value); };
}
[[nodiscard]] inline auto into(bool& flag) {
  return [&flag](const std::string&) { flag = true; };
}

/// Sets the options of the command that the arguments name, and runs it; or prints the help that they ask for.
/// Wrong usage is an InputError.
void parse_and_run(const std::vector<Command>& commands, int argc, const char* const* argv);

}  // namespace coterie::cli
