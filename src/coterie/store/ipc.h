#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coterie/plan/jobs.h"

namespace coterie {

// Values on their way between processes, such as Dask's workers. Unlike a model file, these bytes are for one version
// of coterie and for a sender that is trusted: they are checked for accidents only.

/// For a Batch, or a vector of JobOutput.
template <class Value>
[[nodiscard]] std::string pack(const Value& value);

template <class Value>
[[nodiscard]] Value unpack(std::string_view bytes);

[[nodiscard]] std::string pack_objects(const Objects& objects);
[[nodiscard]] Objects unpack_objects(std::string_view bytes);

}  // namespace coterie
