#pragma once

namespace plateau {

/// Quick rounds an encoder's large products to 8 bits, on a processor that is faster so.
enum class Precision { Quick, Float32 };

} // namespace plateau
