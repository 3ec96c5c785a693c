#include "coterie/io/summary.h"

#include <map>

#include "coterie/base/message.h"
#include "coterie/base/words.h"

namespace coterie::io {
namespace {

constexpr std::size_t kNamesShown = 3;

}  // namespace

Message describe_left_out(const Reading& reading) {
  std::vector<std::pair<Message, std::vector<std::string>>> groups;
  for (const auto& [name, role, reason] : reading.unused) {
    if (role != Role::left_out) continue;
    auto group = std::ranges::find(groups, reason, [](const auto& entry) -> const Message& { return entry.first; });
    if (group == groups.end()) group = groups.insert(group, {reason, {}});
    group->second.push_back(name);
  }
  Message all;
  for (const auto& [reason, names] : groups) {
    all += message("{}{} ({})", all.empty() ? "left out: " : "; ", first_few(names, kNamesShown), reason);
  }
  return all;
}

void summarise(Reading& reading) {
  Table& table = reading.table;
  std::map<ColumnType, std::vector<std::string>> by_type;
  for (const Column& column : table.columns) by_type[column.type].push_back(column.name);
  std::vector<std::string> parts;
  for (const auto& [type, names] : by_type) {
    parts.push_back(format_text("{} {} ({})", names.size(), name_of(type), first_few(names, kNamesShown)));
  }
  Remarks remarks;
  if (!parts.empty()) remarks.note("column_types", "columns: " + join(parts));
  for (const UnusedColumn& column : reading.unused) {
    if (column.role == Role::id) remarks.note("id_column", "IDs: " + column.name);
  }
  if (Message left_out = describe_left_out(reading); !left_out.empty())
    remarks.note("columns_left_out", std::move(left_out));
  remarks.add(table.remarks);
  table.remarks = std::move(remarks);
}

}  // namespace coterie::io
