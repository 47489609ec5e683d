#include "core/data/RowStore.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <string>

#ifdef __unix__
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>
#endif

namespace plateau {

#ifdef __unix__

class RowStore::Spill
{
public:
    Spill()
    {
        // /tmp is often memory itself.
        const char* chosen = std::getenv("TMPDIR");
        std::string path = std::string(chosen != nullptr ? chosen : "/var/tmp") + "/plateau-XXXXXX";
        m_file = mkostemp(path.data(), O_CLOEXEC);
        if (m_file >= 0)
            unlink(path.c_str());
    }

    Spill(const Spill&) = delete;
    Spill& operator=(const Spill&) = delete;

    ~Spill()
    {
        if (m_written.valid())
            m_written.wait();
        for (const Mapping& mapping : m_mappings) {
            if (mapping.data != nullptr)
                munmap(mapping.data, mapping.size);
        }
        if (m_file >= 0)
            close(m_file);
    }

    [[nodiscard]] std::size_t size() const { return m_size; }

    /// Starts to write a block, while the caller fills the next. `bytes` must last until finish().
    void start(std::size_t block, std::string_view bytes)
    {
        const auto page = std::size_t(sysconf(_SC_PAGESIZE));
        m_pending = {block, (m_size + page - 1) / page * page, bytes.size()};
        if (hasRoom(m_pending.start + bytes.size())) {
            m_written = std::async(std::launch::async, [file = m_file, bytes, at = off_t(m_pending.start)] {
                return pwrite(file, bytes.data(), bytes.size(), at) == ssize_t(bytes.size());
            });
        }
    }

    /// @return the block that was started last, if it is now in the file.
    std::optional<std::size_t> finish()
    {
        if (!m_written.valid() || !m_written.get())
            return std::nullopt;
        void* const data =
            mmap(nullptr, m_pending.size, PROT_READ, MAP_SHARED, m_file, off_t(m_pending.start));
        if (data == MAP_FAILED)
            return std::nullopt;
        m_size = m_pending.start + m_pending.size;
        m_mappings.resize(m_pending.block + 1);
        m_mappings.back().data = static_cast<char*>(data);
        m_mappings.back().size = m_pending.size;
        return m_pending.block;
    }

    /// The pages of a block that is let go stay readable: the system brings them back when they are touched.
    const char* read(std::size_t block)
    {
        Mapping& mapping = m_mappings[block];
        if (mapping.isRecent.load(std::memory_order_relaxed) || mapping.isRecent.exchange(true))
            return mapping.data;
        constexpr std::size_t mostRecent = 8;
        const std::scoped_lock lock(m_mutex);
        m_recent.push_back(&mapping);
        if (m_recent.size() > mostRecent) {
            Mapping& oldest = *m_recent.front();
            m_recent.pop_front();
            oldest.isRecent = false;
            madvise(oldest.data, oldest.size, MADV_DONTNEED);
        }
        return mapping.data;
    }

private:
    struct Pending
    {
        std::size_t block = 0;
        std::size_t start = 0;
        std::size_t size = 0;
    };

    struct Mapping
    {
        char* data = nullptr;
        std::size_t size = 0;
        std::atomic<bool> isRecent = false;
    };

    /// It leaves more than it takes, as the project may go to the same disk. Passing the process's limit on
    /// the size of files would end it.
    [[nodiscard]] bool hasRoom(std::size_t size) const
    {
        struct statvfs disk = {};
        rlimit limit{};
        return fstatvfs(m_file, &disk) == 0 && std::uint64_t(disk.f_bavail) * disk.f_frsize > 4 * size &&
               getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur > size;
    }

    int m_file = -1;
    std::size_t m_size = 0;
    std::deque<Mapping> m_mappings; ///< By block.
    Pending m_pending;
    std::future<bool> m_written;
    std::mutex m_mutex;
    std::deque<Mapping*> m_recent;
};

#else

class RowStore::Spill
{
public:
    [[nodiscard]] std::size_t size() const { return 0; }
    void start(std::size_t, std::string_view) {}
    std::optional<std::size_t> finish() { return std::nullopt; }
    const char* read(std::size_t) { return nullptr; }
};

#endif

RowStore::RowStore(std::size_t memoryLimit)
    : m_memoryLeft(memoryLimit)
{
}

RowStore::RowStore(RowStore&&) noexcept = default;
RowStore::~RowStore() = default;

RowStore& RowStore::operator=(RowStore&& other) noexcept
{
    // First, as the old one may still be writing one of the old blocks.
    m_spill = std::move(other.m_spill);
    m_blocks = std::move(other.m_blocks);
    m_rows = std::move(other.m_rows);
    m_memoryLeft = other.m_memoryLeft;
    return *this;
}

std::size_t RowStore::spilled() const
{
    return m_spill ? m_spill->size() : 0;
}

void RowStore::append(std::string_view bytes)
{
    if (m_blocks.empty() || m_blocks.back().capacity() - m_blocks.back().size() < bytes.size())
        startBlock(bytes.size());
    std::vector<char>& block = m_blocks.back();
    m_rows.push_back({std::uint32_t(m_blocks.size() - 1), std::uint32_t(block.size()), bytes.size()});
    block.insert(block.end(), bytes.begin(), bytes.end());
}

void RowStore::startBlock(std::size_t size)
{
    constexpr std::size_t largestBlock = 1 << 22;
    std::size_t wanted = 1024;
    std::vector<char> next;
    if (!m_blocks.empty()) {
        std::vector<char>& full = m_blocks.back();
        wanted = std::min(2 * full.capacity(), largestBlock);
        m_memoryLeft -= std::min(m_memoryLeft, full.size());
        if (m_memoryLeft == 0 && !m_spill)
            m_spill = std::make_unique<Spill>();
        if (m_spill) {
            // Filling the same memory again is much quicker than filling new.
            if (const std::optional<std::size_t> written = m_spill->finish())
                next.swap(m_blocks[*written]);
            m_spill->start(m_blocks.size() - 1, {full.data(), full.size()});
        }
    }
    next.clear();
    next.reserve(std::max(size, wanted));
    m_blocks.push_back(std::move(next));
}

std::string_view RowStore::operator[](std::size_t row) const
{
    const Row& place = m_rows[row];
    if (place.size == 0)
        return "";
    const std::vector<char>& block = m_blocks[place.block];
    return {(block.empty() ? m_spill->read(place.block) : block.data()) + place.offset, place.size};
}

} // namespace plateau
