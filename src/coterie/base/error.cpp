#include "coterie/base/error.h"

namespace coterie {

InputError::InputError(std::string code, Message message)
    : std::invalid_argument(message.text()),
      diagnostic_(std::make_shared<Diagnostic>(Diagnostic{std::move(code), Severity::error, std::move(message)})) {}

InputError InputError::within(const std::string& place) const {
  Message whole = place + ": ";
  whole += diagnostic_->message;
  return {diagnostic_->code, std::move(whole)};
}

}  // namespace coterie
