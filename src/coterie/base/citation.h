#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace coterie {

/// A published work. Those that several methods cite are in base/works.h.
struct Citation {
  std::string_view label;      ///< As running text cites it: "Fred and Jain 2005".
  std::string_view reference;  ///< As a list of references gives it.
  std::string_view sort_key;   ///< Only for a reference that does not start with an ASCII letter.
};

/// A method as a paper's methods section would name it.
struct Description {
  std::string_view words;
  std::array<const Citation*, 3> sources{};
  std::string_view abbreviation;
};

/// Words descriptions, and keeps the works that they cite.
class Bibliography {
 public:
  /// The words, then the abbreviation and the citations in brackets: "Ward’s linkage (Ward 1963)".
  [[nodiscard]] std::string cite(const Description& description);

  /// Each work cited so far, once, in alphabetical order.
  [[nodiscard]] std::vector<std::string> references() const;

 private:
  std::map<std::string_view, std::string_view> references_;  ///< By sort key.
};

}  // namespace coterie
