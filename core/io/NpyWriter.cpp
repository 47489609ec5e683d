#include "core/io/Npy.h"
#include "core/io/files/AtomicFile.h"

#include <bit>

namespace plateau {

void writeNpy(const QString& path, const Embeddings& embeddings)
{
    // The values must start at a multiple of 64 bytes, of which ten go to the magic string and the length.
    constexpr std::size_t headerBytes = 118;
    std::string header = fmt::format("{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}, {}), }}",
                                     std::endian::native == std::endian::little ? '<' : '>',
                                     embeddings.values.size() / embeddings.width, embeddings.width);
    header.resize(headerBytes - 1, ' ');
    AtomicFile file(path);
    file.write(std::string("\x93NUMPY\x01") + '\0' + char(headerBytes) + '\0' + header + '\n');
    file.write(
        {reinterpret_cast<const char*>(embeddings.values.data()), embeddings.values.size() * sizeof(float)});
    file.commit();
}

} // namespace plateau
