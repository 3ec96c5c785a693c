#include <CLI/CLI.hpp>
#include <iostream>

#include "command.h"
#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/version.h"

namespace coterie::cli {
namespace {

constexpr std::size_t kHelpIndent = 28;
constexpr std::size_t kHelpWidth = 100;

bool is_positional(const Option& option) { return !option.name.starts_with('-'); }

/// A term and its description, wrapped into the right-hand column.
std::string entry(const std::string& term, const std::string& description) {
  std::string lines = "  " + term + " ";
  std::size_t column = lines.size();
  if (column > kHelpIndent) column = kHelpWidth;
  for (const std::string& word : CLI::detail::split(description, ' ')) {
    if (column + word.size() >= kHelpWidth) {
      lines += '\n';
      column = 0;
    }
    const std::size_t padding = column <= kHelpIndent ? kHelpIndent + 1 - column : 1;
    lines += std::string(padding, ' ') + word;
    column += padding + word.size();
  }
  return lines + '\n';
}

std::string overview(const std::vector<Command>& commands) {
  std::string help =
      "coterie clusters a table many ways, combines the results, and says how far to trust them.\n\n"
      "Usage: coterie COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) help += entry(command.name, command.summary);
  return help +
         "\nExamples:\n"
         "  coterie cluster patients.csv\n"
         "  coterie cluster patients.csv -k 3 -o clusters.csv --report report.html\n\n"
         "'coterie COMMAND -h' lists a command's main options, and '--help' all of them.\n";
}

std::string help_for(const Command& command, bool all) {
  std::string usage = "Usage: coterie " + command.name;
  std::vector<std::pair<std::string, std::string>> groups{{"Options", ""}};
  std::string arguments;
  for (const Option& option : command.options) {
    if (is_positional(option)) {
      usage += " " + option.name;
      arguments += entry(option.name, option.help);
      continue;
    }
    auto group = std::find_if(groups.begin(), groups.end(), [&](const auto& g) { return g.first == option.group; });
    if (group == groups.end()) group = groups.emplace(group, option.group, "");
    group->second += entry(join(CLI::detail::split(option.name, ',')) + " " + option.value, option.help);
  }
  std::string help = format_text("{}\n\n{} [OPTIONS]\n{}", command.summary, usage, arguments);
  for (const auto& [title, entries] : groups) {
    if (!entries.empty() && (all || title == "Options")) help += format_text("\n{}:\n{}", title, entries);
  }
  help += "\nExamples:\n" + command.examples;
  return all || groups.size() == 1 ? help
                                   : help + format_text("\n'coterie {} --help' lists every option.\n", command.name);
}

/// The lists of an option that is repeated add up.
void set_values(const Option& option, const std::vector<std::string>& values) {
  if (values.size() > 1 && option.takes != Takes::list) {
    throw InputError("usage", message("{} takes one value, but was given {}: {}",
                                      CLI::detail::split(option.name, ',').back(), values.size(), join(values)));
  }
  option.set(join(values, ","));
}

void declare(CLI::App& app, const Option& option) {
  if (!is_positional(option) && option.value.empty()) {
    app.add_flag_callback(option.name, [&option] { option.set(""); })->disable_flag_override();
    return;
  }
  std::string name = option.name;
  if (is_positional(option)) std::erase_if(name, [](char letter) { return std::isalnum(letter) == 0; });
  const bool takes_several = option.takes == Takes::several;
  CLI::Option* declared = app.add_option(
                                 name,
                                 [&option, takes_several](const CLI::results_t& values) {
                                   if (takes_several) {
                                     std::for_each(values.begin(), values.end(), option.set);
                                   } else {
                                     set_values(option, values);
                                   }
                                   return true;
                                 },
                                 "")
                              ->take_all();
  if (takes_several) declared->expected(1, -1)->allow_extra_args();
  if (is_positional(option) && !option.name.starts_with('[')) declared->required();
}

}  // namespace

void parse_and_run(const std::vector<Command>& commands, int argc, const char* const* argv) {
  const std::vector<std::string_view> arguments(argv + 1, argv + argc);
  const auto has = [&](std::string_view flag) { return std::count(arguments.begin(), arguments.end(), flag) > 0; };
  if (arguments.empty()) throw InputError("usage", message("a command is needed\n\n{}", overview(commands)));
  if (arguments[0] == "--version") {
    std::cout << "coterie " << version() << '\n';
    return;
  }
  if (arguments[0] == "-h" || arguments[0] == "--help" || arguments[0] == "help") {
    std::cout << overview(commands);
    return;
  }
  const Command& command = named(commands, arguments[0], "command");
  if (has("-h") || has("--help")) {
    std::cout << help_for(command, has("--help"));
    return;
  }
  CLI::App app;
  for (const Option& option : command.options) declare(app, option);
  try {
    app.parse(argc - 1, argv + 1);
  } catch (const CLI::ParseError& error) {
    throw InputError("usage", message("{}; see 'coterie {} --help'", error.what(), command.name));
  }
  command.run();
}

}  // namespace coterie::cli
