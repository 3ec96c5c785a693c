// A record as Python's values.

#include "module.h"

namespace coterie::python {
namespace {

struct PythonWalker {
  template <class Plain>
  nb::object operator()(Plain& value) const {
    return nb::cast(value);
  }

  nb::object operator()(std::monostate&) const { return nb::none(); }
  nb::object operator()(std::string& text) const { return to_str(text); }
  nb::object operator()(std::vector<Index>& counts) const { return nb::cast(to_numpy(std::move(counts))); }
  nb::object operator()(std::vector<double>& numbers) const { return nb::cast(to_numpy(std::move(numbers))); }
  nb::object operator()(Matrix<double>& matrix) const { return nb::cast(to_numpy(std::move(matrix))); }
  nb::object operator()(Record::Labels& labels) const { return nb::cast(to_numpy(std::move(labels.values))); }
  nb::object operator()(Record::Cluster& cluster) const {
    return cluster.value < 0 ? nb::none() : nb::cast(cluster.value);
  }
  nb::object operator()(Record::Rows& rows) const { return (*this)(rows.values); }
  nb::object operator()(Recipe& recipe) const { return fields_of(recipe); }
  nb::object operator()(Remarks& remarks) const { return diagnostics_of(remarks); }
  nb::object operator()(Record& record) const { return to_dict(std::move(record)); }

  nb::object operator()(Record::Flags& flags) const {
    return nb::cast(to_numpy(std::move(flags.values))).attr("view")("bool");
  }

  nb::object operator()(std::vector<Score>& scores) const {
    nb::dict by_name;
    for (const auto& [name, value] : scores) by_name[name.c_str()] = value;
    return by_name;
  }

  nb::object operator()(Record::List& list) const {
    nb::list items;
    for (Record::Value& item : list.items) items.append(std::visit(*this, item));
    return items;
  }

  nb::object operator()(Record::Frame& frame) const {
    nb::list rows;
    for (Record& row : frame.rows) rows.append((*this)(row));
    return rows;
  }
};

}  // namespace

nb::dict to_dict(Record record) {
  nb::dict values;
  for (Record::Entry& entry : record.entries) values[entry.name.c_str()] = std::visit(PythonWalker(), entry.value);
  return values;
}

}  // namespace coterie::python
