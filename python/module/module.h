#pragma once

// What the files of the extension module share. The module is private: python/coterie gives it its public face.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/remarks.h"
#include "coterie/store/record.h"

namespace coterie::python {

namespace nb = nanobind;
using namespace nb::literals;

void bind_diagnostics();
void bind_tables(nb::module_& module);
void bind_recipes(nb::module_& module);
void bind_run(nb::module_& module);
void bind_results(nb::module_& module);
void bind_commands(nb::module_& module);
void bind_cohorts(nb::module_& module);
void bind_files(nb::module_& module);

inline constexpr nb::call_guard<nb::gil_scoped_release> kWithoutGil;

/// Spells options as parameters, and numbers rows and clusters from 0.
[[nodiscard]] Wording python_wording();

/// Bytes that are not UTF-8 are replaced, since a quoted cell may have been cut short within a character.
[[nodiscard]] nb::object to_str(std::string_view text);

/// A tuple (code, severity, message) for each remark, with options as parameters and numbers from 0.
[[nodiscard]] nb::list diagnostics_of(const Remarks& remarks);

/// The fields that are set, by name.
[[nodiscard]] nb::dict fields_of(const Recipe& recipe);

/// A dictionary of plain values and NumPy arrays, which take over the record's memory.
[[nodiscard]] nb::dict to_dict(Record record);

/// A read-only view of a NumPy array, in row order.
template <class T, std::size_t Dimensions = 1>
using ArrayView = nb::ndarray<const T, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

template <class T>
using Array = nb::ndarray<nb::numpy, T>;

template <class T>
[[nodiscard]] std::vector<T> to_vector(const ArrayView<T>& array) {
  return {array.data(), array.data() + array.size()};
}

/// Hands a container over to Python, which frees it with the last array that looks into it.
template <class T>
[[nodiscard]] std::pair<T*, nb::capsule> with_capsule(T values) {
  auto* owned = new T(std::move(values));
  return {owned, nb::capsule(owned, [](void* pointer) noexcept { delete static_cast<T*>(pointer); })};
}

template <class T>
[[nodiscard]] Array<T> to_numpy(std::vector<T> values) {
  const auto [owned, owner] = with_capsule(std::move(values));
  return Array<T>(owned->data(), {owned->size()}, owner);
}

template <class T>
[[nodiscard]] Array<T> to_numpy(Matrix<T> matrix) {
  const auto [owned, owner] = with_capsule(std::move(matrix));
  return Array<T>(owned->values().data(),
                  {static_cast<std::size_t>(owned->rows()), static_cast<std::size_t>(owned->columns())}, owner);
}

[[nodiscard]] inline nb::bytes to_python(std::string_view bytes) { return nb::bytes(bytes.data(), bytes.size()); }
[[nodiscard]] inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Gives a class a constructor from bytes and `to_bytes`, and pickles it by those.
template <class T, class Save, class Load>
nb::class_<T> with_pickling(nb::class_<T> bound, Save save, Load load) {
  const auto to_bytes = [save](const T& value) { return to_python(save(value)); };
  return bound.def("__init__", [load](T* self, const nb::bytes& bytes) { new (self) T(load(view_of(bytes))); })
      .def("to_bytes", to_bytes)
      .def("__reduce__",
           [to_bytes](const T& value) { return nb::make_tuple(nb::type<T>(), nb::make_tuple(to_bytes(value))); });
}

}  // namespace coterie::python
