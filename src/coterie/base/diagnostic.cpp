#include "coterie/base/diagnostic.h"

#include <algorithm>
#include <array>

namespace coterie {
namespace {

std::string as_flag(const OptionRef& option) {
  std::string flag = (option.name.size() == 1 ? "-" : "--") + option.name;
  std::ranges::replace(flag, '_', '-');
  return option.value.empty() ? flag : flag + " " + option.value;
}

struct PartSpeller {
  const Wording& wording;

  std::string operator()(const std::string& plain) const { return plain; }
  std::string operator()(const OptionRef& part) const { return wording.option ? wording.option(part) : as_flag(part); }
  std::string operator()(RowRef part) const { return std::to_string(part.row + wording.first_number); }
  std::string operator()(ClusterRef part) const { return std::to_string(part.cluster + wording.first_number); }
};

}  // namespace

bool Message::empty() const { return text().empty(); }

std::string Message::text(const Wording& wording) const {
  std::string spelt;
  for (const Part& part : parts) spelt += std::visit(PartSpeller{wording}, part);
  return spelt;
}

Message& Message::operator+=(const Message& more) {
  for (const Part& part : std::vector(more.parts)) {
    // Adjacent text is joined, so that equal sentences compare equal however they were put together.
    std::string* const last = parts.empty() ? nullptr : std::get_if<std::string>(&parts.back());
    if (const std::string* const plain = std::get_if<std::string>(&part); plain != nullptr && last != nullptr) {
      *last += *plain;
    } else {
      parts.push_back(part);
    }
  }
  return *this;
}

std::string_view name_of(Severity severity) {
  constexpr std::array<std::string_view, 3> kNames{"note", "warning", "error"};
  return kNames.at(static_cast<std::size_t>(severity));
}

}  // namespace coterie
