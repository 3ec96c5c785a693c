#include "coterie/report/numbering.h"

#include <utility>

namespace coterie {
namespace {

thread_local Index first_on_page = 1;

}  // namespace

PageNumbering::PageNumbering(Index first_number) : outer_(std::exchange(first_on_page, first_number)) {}

PageNumbering::~PageNumbering() { first_on_page = outer_; }

Index page_number(Index cluster) { return cluster + first_on_page; }

std::string page_text(const Message& message) { return message.text({.first_number = first_on_page}); }

}  // namespace coterie
