#pragma once

#include <vector>

#include "coterie/model/model.h"
#include "coterie/store/archive.h"

namespace coterie {

// The stored form of each type. A new field is appended to the type's call of `Archive::added`; the fields before it
// never change. What is read is checked as far as the type alone allows.

void serialize(Archive& archive, Recipe& recipe);
void serialize(Archive& archive, Remarks& remarks);
void serialize(Archive& archive, Column& column);
void serialize(Archive& archive, Table& table);
void serialize(Archive& archive, Chain& chain);
void serialize(Archive& archive, Encoding& encoding);
void serialize(Archive& archive, Lens& lens);
void serialize(Archive& archive, Member& member);
void serialize(Archive& archive, std::vector<Labeling>& labelings);

}  // namespace coterie
