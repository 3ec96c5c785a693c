// Saving a file, as the command line does.

#include <cerrno>
#include <system_error>

#include "coterie/base/output_file.h"
#include "module.h"

namespace coterie::python {

void bind_files(nb::module_& module) {
  module.def("write_file", [](const nb::bytes& path, const nb::bytes& content) {
    const std::string name(view_of(path));
    const std::string_view bytes = view_of(content);
    try {
      const nb::gil_scoped_release release;
      write_file(name, bytes);
    } catch (const std::system_error& failure) {
      errno = failure.code().value();
      PyErr_SetFromErrnoWithFilename(PyExc_OSError, name.c_str());
      throw nb::python_error();
    }
  });
}

}  // namespace coterie::python
