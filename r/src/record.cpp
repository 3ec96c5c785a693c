// A record as R's values.

#include "values.h"

namespace coterie::r {
namespace {

struct RecordWalker {
  const Names& ids;

  template <class Plain>
  cpp11::sexp operator()(const Plain& value) const {
    return cpp11::as_sexp(value);
  }

  cpp11::sexp operator()(std::monostate) const { return cpp11::safe[Rf_ScalarLogical](NA_LOGICAL); }
  cpp11::sexp operator()(const Record::Labels& labels) const { return SEXP{from_one(labels.values)}; }
  cpp11::sexp operator()(Record::Cluster cluster) const { return (*this)(Record::Labels{{cluster.value}}); }
  cpp11::sexp operator()(const Matrix<double>& matrix) const { return matrix_of(matrix); }
  cpp11::sexp operator()(const std::vector<Score>& scores) const { return SEXP{vector_of(scores)}; }
  cpp11::sexp operator()(const Recipe& recipe) const { return SEXP{list_of(recipe)}; }
  cpp11::sexp operator()(const Remarks& remarks) const { return SEXP{diagnostics_of(remarks)}; }
  cpp11::sexp operator()(const Record& record) const { return SEXP{list_of(record, ids)}; }

  cpp11::sexp operator()(const Record::Flags& flags) const {
    return cpp11::as_sexp(std::vector<bool>(flags.values.begin(), flags.values.end()));
  }

  cpp11::sexp operator()(const Record::Rows& rows) const {
    cpp11::sexp positions = SEXP{from_one(rows.values)};
    if (rows.by_id && !ids.empty())
      positions.names() = cpp11::sexp(cpp11::as_sexp(each(rows.values, [&](Index row) { return ids[row]; })));
    return positions;
  }

  cpp11::sexp operator()(const Record::List& list) const {
    return SEXP{list_by(list.items, [&](const Record::Value& item) { return std::visit(*this, item); })};
  }

  cpp11::sexp operator()(const Record::Frame& frame) const {
    return cpp11::package("coterie")["as_frame"](list_by(frame.rows, *this), list_of(frame.pattern.front(), ids));
  }
};

}  // namespace

cpp11::list list_of(const Record& record, const Names& ids) {
  cpp11::writable::list parts;
  for (const Record::Entry& entry : record.entries) {
    if (!entry.is_absent())
      parts.push_back(cpp11::named_arg(entry.name.c_str()) = std::visit(RecordWalker{ids}, entry.value));
  }
  return parts;
}

}  // namespace coterie::r
