#pragma once

#include <string>

#include "coterie/base/diagnostic.h"

namespace coterie {

/// While it lives, the page that this thread writes numbers its clusters from `first_number`, and otherwise from 1.
/// Nearly every figure prints a cluster's number, so it is not passed to each.
class PageNumbering {
 public:
  explicit PageNumbering(Index first_number);
  ~PageNumbering();
  PageNumbering(const PageNumbering&) = delete;
  PageNumbering& operator=(const PageNumbering&) = delete;

 private:
  Index outer_;
};

/// The number that the page shows for a cluster.
[[nodiscard]] Index page_number(Index cluster);

[[nodiscard]] std::string page_text(const Message& message);

}  // namespace coterie
