#pragma once

#include "core/base/Progress.h"
#include "core/project/Snapshot.h"

namespace plateau {

class Database;

/// Takes out of `copy`, a copy of the snapshot's file, what another annotator must not get: the labels that
/// the import hid, and the paths on this computer. The caller holds the transaction, and afterwards vacuums
/// the file, whose free space still has them.
void redactShare(Database& copy, const Snapshot& snapshot, const Progress& progress);

} // namespace plateau
