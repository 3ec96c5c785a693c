// The library's errors, warnings and notes, in Python's terms.

#include <algorithm>
#include <array>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "module.h"

namespace coterie::python {
namespace {

struct Spelling {
  std::string_view key;
  std::string_view python;
  bool takes_value = false;
};

/// Every other option is a parameter of its own name. Options for reading a file have a counterpart in pandas.
constexpr auto kSpellings = std::to_array<Spelling>({{"k", "n_clusters", true},
                                                     {"seed", "random_state", true},
                                                     {"threads", "n_jobs", true},
                                                     {"truth", "y"},
                                                     {"weights", "sample_weight"},
                                                     {"dissimilarities", "distance='precomputed'"},
                                                     {"transpose", "X.T"},
                                                     {"id", "DataFrame.set_index"},
                                                     {"columns", "DataFrame.filter"},
                                                     {"ignore", "DataFrame.drop"},
                                                     {"annotate", "annotations"},
                                                     {"out_dir", "Result.levels"},
                                                     {"outliers", "outliers=True"},
                                                     {"as_is", "as_is=True"},
                                                     {"partial", "partial=True"},
                                                     {"restandardize", "restandardize=True"},
                                                     {"types", "DataFrame.astype"},
                                                     {"missing", "DataFrame.replace"},
                                                     {"decimal", "pandas.to_numeric"},
                                                     {"recipe", "ClusterEnsemble.from_recipe"}});

/// The command line's `4`, `2:10` and `gower` are Python's `4`, `(2, 10)` and `'gower'`.
std::string as_literal(const std::string& value) {
  if (value.find_first_not_of("0123456789.:-") != std::string::npos) return format_text("'{}'", value);
  const std::vector<std::string> ends = split(value, ':');
  return ends.size() == 1 ? value : format_text("({})", join(ends));
}

std::string as_parameter(const OptionRef& option) {
  const auto found = std::ranges::find(kSpellings, option.name, &Spelling::key);
  const Spelling spelling = found != kSpellings.end() ? *found : Spelling{option.name, option.name, true};
  if (option.value.empty() || !spelling.takes_value) return std::string(spelling.python);
  return format_text("{}={}", spelling.python, as_literal(option.value));
}

nb::object worded(const Message& sentence) { return to_str(sentence.text(python_wording())); }

void raise_input_error(const std::exception_ptr& failure, void*) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    const nb::object type = nb::module_::import_("coterie._diagnostics").attr("InputError");
    PyErr_SetObject(type.ptr(), type(worded(error.diagnostic().message), error.diagnostic().code).ptr());
  }
}

}  // namespace

Wording python_wording() { return {.option = as_parameter, .first_number = 0}; }

nb::object to_str(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::list diagnostics_of(const Remarks& remarks) {
  nb::list diagnostics;
  for (const auto& [code, severity, sentence] : remarks.diagnostics) {
    diagnostics.append(nb::make_tuple(code, name_of(severity), worded(sentence)));
  }
  return diagnostics;
}

void bind_diagnostics() { nb::register_exception_translator(raise_input_error); }

}  // namespace coterie::python
