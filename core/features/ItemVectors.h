#pragma once

#include "core/data/Table.h"

#include <map>
#include <string>
#include <vector>

namespace plateau {

/// What a pretrained encoder made of some items. Each vector has length 1, or is all zeros if its item had
/// nothing to read.
struct ItemVectors
{
    Role role = Role::Text; ///< Of the columns that it read.
    Embeddings items;
    std::map<std::string, std::vector<float>> classNames = {}; ///< The vectors of some classes' names.
};

} // namespace plateau
