#include "coterie/diagnostics/likely_codes.h"

#include <map>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/parse/apart_codes.h"

namespace coterie {

void warn_of_likely_codes(const Table& table, Remarks& remarks) {
  std::vector<const Column*> columns;
  for (const Column& column : table.columns) columns.push_back(&column);
  const std::vector<std::vector<ApartCode>> by_column = find_apart_codes(columns);
  struct Use {
    std::vector<std::string> columns;
    Index cells = 0;
  };
  std::map<double, Use> uses;
  for (std::size_t j = 0; j < by_column.size(); ++j) {
    for (const ApartCode& code : by_column[j]) {
      uses[code.value].columns.push_back(format_text("'{}'", table.columns[j].name));
      uses[code.value].cells += code.count;
    }
  }
  for (const auto& [code, use] : uses) {
    remarks.warn("likely_missing_code",
                 message("{} stands apart from the other values of {} ({}), and was clustered as a number. If it is a "
                         "code for a missing value, mark it as missing with {}.",
                         code_text(code), first_few(use.columns), count_of(use.cells, "cell"),
                         option("missing", code_text(code))));
  }
}

}  // namespace coterie
