#pragma once

#include <vector>

#include "coterie/model/model.h"
#include "coterie/store/archive.h"

namespace coterie {

// The stored form of each type. Changing one changes the format: raise Archive::kFormatVersion, and keep reading
// the old form. What is read is checked as far as the type alone allows.

void transfer(Archive& archive, Recipe& recipe);
void transfer(Archive& archive, Remarks& remarks);
void transfer(Archive& archive, Column& column);
void transfer(Archive& archive, Table& table);
void transfer(Archive& archive, Preprocessing& preprocessing);
void transfer(Archive& archive, Encoding& encoding);
void transfer(Archive& archive, View& view);
void transfer(Archive& archive, Member& member);
void transfer(Archive& archive, std::vector<Labeling>& labelings);

}  // namespace coterie
