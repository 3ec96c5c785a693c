#pragma once

#include <string>

#include "coterie/data/table.h"
#include "coterie/io/outputs.h"
#include "coterie/result/result.h"

namespace coterie::cli {

/// What --out-dir gets from the preset `monti`, for every k: the classes, the CDF, item and cluster consensus, and
/// the consensus matrix. Other results give nothing.
void write_stability_tables(const std::string& folder, const Result& result, const Table& table, io::Outputs& outputs,
                            Remarks& remarks);

}  // namespace coterie::cli
