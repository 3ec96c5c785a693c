#include <CLI/CLI.hpp>
#include <iostream>

#include "command.h"
#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/prose.h"
#include "coterie/base/version.h"
#include "help.h"

namespace coterie::cli {
namespace {

/// The lists of an option that is repeated add up.
void set_values(const Option& option, const std::vector<std::string>& values) {
  if (values.size() > 1 && option.takes != Takes::list) {
    throw InputError("usage", message("{} takes one value, but was given {}: {}",
                                      CLI::detail::split(option.name, ',').back(), values.size(), join(values)));
  }
  option.set(join(values, ","));
}

void declare(CLI::App& app, const Option& option) {
  if (!option.is_positional() && option.value.empty()) {
    app.add_flag_callback(option.name, [&option] { option.set(""); })->disable_flag_override();
    return;
  }
  std::string name = option.name;
  if (option.is_positional()) std::erase_if(name, [](char letter) { return std::isalnum(letter) == 0; });
  const bool takes_several = option.takes == Takes::several;
  CLI::Option* declared = app.add_option(
                                 name,
                                 [&option, takes_several](const CLI::results_t& values) {
                                   if (takes_several || option.takes == Takes::repeated) {
                                     std::for_each(values.begin(), values.end(), option.set);
                                   } else {
                                     set_values(option, values);
                                   }
                                   return true;
                                 },
                                 "")
                              ->take_all();
  if (takes_several) declared->expected(1, -1)->allow_extra_args();
  if (option.is_positional() && !option.name.starts_with('[')) declared->required();
}

/// What is wrong with the arguments that no option took.
std::string unexpected(const Command& command, const std::vector<std::string>& extras) {
  const auto stem_of = [](const std::string& flag) {
    std::string stem = flag.substr(0, flag.find('='));
    std::erase_if(stem, [](char letter) { return letter == '-' || letter == '_'; });
    return stem;
  };
  const auto unknown = std::ranges::find_if(
      extras, [&](const std::string& word) { return word.starts_with('-') && !stem_of(word).empty(); });
  if (unknown == extras.end()) return "too many arguments: " + join(extras, " ");
  const std::string stem = stem_of(*unknown);
  std::vector<std::string> similar;
  for (const Option& option : command.options) {
    const std::string flag = CLI::detail::split(option.name, ',').back();
    const std::string known = stem_of(flag);
    const bool overlaps =
        std::min(stem.size(), known.size()) > 2 && (known.starts_with(stem) || stem.starts_with(known));
    if (!option.is_positional() && (known == stem || overlaps)) similar.push_back(flag);
  }
  return format_text("there is no option {}{}", *unknown,
                     similar.empty() ? "" : format_text(" (did you mean {}?)", listed(similar, "or")));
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
  } catch (const CLI::ExtrasError&) {
    throw InputError("usage",
                     message("{}; see 'coterie {} --help'", unexpected(command, app.remaining()), command.name));
  } catch (const CLI::ParseError& error) {
    throw InputError("usage", message("{}; see 'coterie {} --help'", error.what(), command.name));
  }
  command.run();
}

}  // namespace coterie::cli
