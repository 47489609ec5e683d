#pragma once

namespace plateau {

/// The name of an SQLite file system for reading a file that another process writes. It takes no lock, so a
/// reader that is killed or suspended holds nobody up. Instead it checks after each page that no commit has
/// begun since the statement did, and fails with `overtakenCode` if one has.
[[nodiscard]] const char* watchVfs();

/// An extended result code, after which the statement may be run again.
extern const int overtakenCode;

} // namespace plateau
