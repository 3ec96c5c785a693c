// The library's errors, warnings and notes, in R's terms.

#include <algorithm>
#include <array>
#include <stdexcept>

#include "coterie/base/message.h"
#include "glue.h"

namespace coterie::r {
namespace {

struct Spelling {
  std::string_view key;
  std::string_view in_r;
};

/// Options for reading a file have a counterpart in R. Every other option is an argument of its own name.
constexpr auto kSpellings = std::to_array<Spelling>({{"dissimilarities", "as.dist()"},
                                                     {"transpose", "t()"},
                                                     {"id", "rownames()"},
                                                     {"columns", "subset(select = )"},
                                                     {"ignore", "subset(select = )"},
                                                     {"annotate", "`annotations`"},
                                                     {"out_dir", "`$levels`"},
                                                     {"partial", "`partial = TRUE`"},
                                                     {"restandardize", "`restandardize = TRUE`"},
                                                     {"outliers", "`outliers = TRUE`"},
                                                     {"as_is", "`as_is = TRUE`"},
                                                     {"types", "factor()"},
                                                     {"missing", "replace(column, rows, NA)"},
                                                     {"decimal", "read.csv(dec = )"}});

/// The command line's `4`, `2:10` and `gower` are R's `4`, `2:10` and `"gower"`.
std::string as_literal(const std::string& value) {
  if (value == "true" || value == "false") return value == "true" ? "TRUE" : "FALSE";
  return value.find_first_not_of("0123456789.:-") == std::string::npos ? value : format_text("\"{}\"", value);
}

std::string as_argument(const OptionRef& option) {
  const auto found = std::ranges::find(kSpellings, option.name, &Spelling::key);
  if (found != kSpellings.end()) return std::string(found->in_r);
  if (option.value.empty()) return format_text("`{}`", option.name);
  return format_text("`{} = {}`", option.name, as_literal(option.value));
}

}  // namespace

Wording wording() { return {.option = as_argument, .first_number = 1}; }

std::string worded(const Message& sentence) { return sentence.text(wording()); }

cpp11::list diagnostics_of(const Remarks& remarks) {
  std::vector<std::string> codes, severities, messages;
  for (const Diagnostic& diagnostic : remarks.diagnostics) {
    codes.push_back(diagnostic.code);
    severities.emplace_back(name_of(diagnostic.severity));
    messages.push_back(worded(diagnostic.message));
  }
  return cpp11::writable::list({"code"_nm = codes, "severity"_nm = severities, "message"_nm = messages});
}

void signal_error(const InputError& error) {
  cpp11::package("coterie")["stop_input"](error.diagnostic().code, worded(error.diagnostic().message));
  throw std::logic_error("stop_input() returned");
}

}  // namespace coterie::r
