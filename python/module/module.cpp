#include "module.h"

#include "coterie/base/version.h"

namespace coterie::python {
namespace {

void bind(nb::module_& module) {
  module.attr("version") = version();
  bind_diagnostics();
  bind_tables(module);
  bind_recipes(module);
  bind_run(module);
  bind_results(module);
  bind_commands(module);
  bind_cohorts(module);
  bind_files(module);
}

}  // namespace
}  // namespace coterie::python

NB_MODULE(_core, module) { coterie::python::bind(module); }
