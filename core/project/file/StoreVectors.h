#pragma once

#include "core/base/Progress.h"
#include "core/features/ItemVectors.h"

#include <optional>

// A pretrained encoder's vectors in the project file. They stay when another encoder is chosen, so that going
// back costs no time.

namespace plateau {

class Database;

/// The vectors of a run of items, or of rows of the test file.
struct VectorBatch
{
    std::string encoder;
    std::string fingerprint;
    bool ofTestFile = false;
    std::size_t first = 0;
    ItemVectors vectors;
    /// If there are any, the batch is no run: its vectors take the place of the blanks in these rows.
    std::vector<std::size_t> blanks = {};
};

/// How far an encoder has come.
struct StoredVectors
{
    std::string fingerprint; ///< Empty if it has not begun.
    Role role = Role::Text;
    std::size_t width = 0;
    std::size_t items = 0;
    std::size_t testRows = 0;
};

[[nodiscard]] StoredVectors storedVectors(const Database& database, const std::string& encoder);

/// Drops what other weights of that name made, and passes over a batch that does not follow the last.
/// The caller holds the transaction.
void writeVectors(Database& database, const VectorBatch& batch);

/// The first `count` of the items, or of the test file's rows. @throws Error if they are not all there.
[[nodiscard]] ItemVectors readVectors(const Database& database, const std::string& encoder, bool ofTestFile,
                                      std::size_t count, const Progress& progress);

} // namespace plateau
