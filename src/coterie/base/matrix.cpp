#include "coterie/base/matrix.h"

#include <limits>

#include "coterie/base/message.h"

namespace coterie {

Index matrix_size(Index rows, Index columns) {
  if (rows < 0 || columns < 0 || (columns > 0 && rows > std::numeric_limits<Index>::max() / columns)) {
    throw InputError("invalid_matrix", message("a matrix cannot have {} rows and {} columns", rows, columns));
  }
  return rows * columns;
}

void check_matrix_size(Index rows, Index columns, Index values) {
  const Index size = matrix_size(rows, columns);
  if (values == size) return;
  throw InputError("invalid_matrix",
                   message("a matrix of {} by {} needs {}, not {}", rows, columns, count_of(size, "value"), values));
}

}  // namespace coterie
