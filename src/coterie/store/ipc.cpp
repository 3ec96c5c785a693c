#include "coterie/store/ipc.h"

#include "coterie/base/message.h"
#include "coterie/base/version.h"
#include "coterie/store/serialize.h"

namespace coterie {

static void serialize(Archive& archive, JobOutput& output) { archive(output.members, output.numbers); }

static void serialize(Archive& archive, Batch& batch) {
  auto& [kind, chromosomes, seeds, reference_labels, fitness, recipe, max_memory] = batch;
  archive(kind, chromosomes, seeds, reference_labels, fitness, recipe, max_memory);
}

namespace {

constexpr std::string_view kValueKind = "work";

Archive writing() {
  Archive archive = Archive::writing(kValueKind);
  archive.write(std::string(version()));
  return archive;
}

Archive reading(std::string_view bytes) {
  Archive archive = Archive::reading(kValueKind, bytes);
  std::string writer;
  archive(writer);
  if (writer != version()) {
    throw InputError("other_version",
                     message("this comes from coterie {}, and here is coterie {}; install one version everywhere",
                             writer, version()));
  }
  return archive;
}

}  // namespace

template <class Value>
std::string pack(const Value& value) {
  Archive archive = writing();
  archive.write(value);
  return archive.finish();
}

template <class Value>
Value unpack(std::string_view bytes) {
  Archive archive = reading(bytes);
  Value value;
  archive(value);
  archive.require_end();
  return value;
}

template std::string pack(const Batch&);
template std::string pack(const std::vector<JobOutput>&);
template Batch unpack(std::string_view);
template std::vector<JobOutput> unpack(std::string_view);

std::string pack_objects(const Objects& objects) {
  Archive archive = writing();
  archive.write(objects.table);
  archive.write(objects.encoding);
  return archive.finish();
}

Objects unpack_objects(std::string_view bytes) {
  Archive archive = reading(bytes);
  Table table;
  Encoding encoding;
  archive(table, encoding);
  archive.require_end();
  return {std::move(table), std::move(encoding)};
}

}  // namespace coterie
