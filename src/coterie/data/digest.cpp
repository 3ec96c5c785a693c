#include "coterie/data/digest.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>

namespace coterie {
namespace {

/// FNV-1a, a word at a time. Unlike std::hash, it is the same on every platform.
struct RunningHash {
  std::uint64_t value = 0xcbf29ce484222325;

  void add_word(std::uint64_t word) { value = std::rotl((value ^ word) * 0x100000001b3, 29); }

  /// In single precision, so that a copy in float32 is still the same table.
  void add_number(double x) {
    add_word(std::abs(x) < 1e38 ? std::bit_cast<std::uint32_t>(static_cast<float>(x) + 0.0F) : 1);
  }
};

}  // namespace

TableDigest digest_of(const Table& table) {
  const Index rows = table.rows();
  const Index count = std::min<Index>(rows, 256);
  const auto hash_rows = [&](auto add_row) {
    RunningHash hash;
    hash.add_word(rows);
    for (Index i = 0; i < count; ++i) add_row(hash, i * (rows - 1) / std::max<Index>(count - 1, 1));
    return hash.value;
  };
  TableDigest digest;
  for (const Column& column : table.columns) {
    digest.emplace_back(column.name, hash_rows([&](RunningHash& hash, Index row) {
                          if (column.type == ColumnType::numeric) return hash.add_number(column.values[row]);
                          for (const char letter : column.cell(row) + '\n')
                            hash.add_word(static_cast<unsigned char>(letter));
                        }));
  }
  if (!table.sparse) return digest;
  const SparseRows& matrix = table.sparse->matrix;
  digest.emplace_back("", hash_rows([&](RunningHash& hash, Index row) {
                        // A sum does not depend on the order of the features.
                        double sum = 0;
                        for (Index e = matrix.starts[row]; e < matrix.starts[row + 1]; ++e) sum += matrix.values[e];
                        hash.add_number(sum);
                      }));
  return digest;
}

bool have_same_rows(const TableDigest& a, const TableDigest& b) {
  std::unordered_set<std::string> names;
  std::unordered_set<std::uint64_t> hashes;
  for (const auto& [name, hash] : a) {
    names.insert(name);
    hashes.insert(hash);
  }
  const auto is_shared = [&](const auto& column) { return hashes.contains(column.second); };
  return std::ranges::any_of(b, is_shared) &&
         std::ranges::all_of(b, [&](const auto& column) { return is_shared(column) || !names.contains(column.first); });
}

}  // namespace coterie
