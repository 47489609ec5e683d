#pragma once

#include <string>

namespace plateau {

class Database;

/// Takes out of a copy of a project what others decided or noted on the items that `annotator` has not yet
/// decided on, with the rounds that learned from it. A merge then takes the copy's answers for those items as
/// independent. Labels that came with the data stay. The caller holds the transaction.
void blindCopy(Database& copy, const std::string& annotator);

} // namespace plateau
