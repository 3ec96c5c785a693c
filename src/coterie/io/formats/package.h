#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/index.h"
#include "coterie/io/formats/xml.h"

struct zip;  // NOLINT(readability-identifier-naming): libzip's name.

namespace coterie::io {

/// A zip archive of XML parts that refer to each other (the Open Packaging Conventions, ECMA-376 part 2).
class Package {
 public:
  struct Relationship {
    std::string id;
    std::string type;  ///< The last word of its address, such as "worksheet".
    std::string part;
  };

  explicit Package(std::string bytes);

  [[nodiscard]] bool has(const std::string& part) const;
  [[nodiscard]] Xml read(const std::string& part);

  /// What a part refers to. The package itself is the part "".
  [[nodiscard]] std::vector<Relationship> relationships(const std::string& part);

 private:
  std::string bytes_;
  std::unique_ptr<zip, void (*)(zip*)> zip_;
  Index unpacked_ = 0;
};

}  // namespace coterie::io
