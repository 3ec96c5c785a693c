// A model file, and prediction with it.

#include "coterie/model/predict.h"
#include "coterie/store/model_file.h"
#include "sealed.h"
#include "table.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace coterie;
  try {
    const auto model = load_model(fuzz::resealed("model", {data, size}));
    std::istringstream rows("x,r,c\n1,1..2,u\n,5..9,v\n8,,w\n");
    std::ignore = predict(*model, io::examine(rows, {.like = columns_of(*model)}).table);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
