#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace plateau {

/// FNV-1a. It is part of the saved state's format, so it must never change.
[[nodiscard]] std::uint64_t hashBytes(std::string_view bytes, std::uint64_t salt = 0);

/// Writes values to portable bytes, or reads them back, so that one function lists a class's state for both.
/// Reading throws Error if the bytes do not fit.
class StateArchive
{
public:
    /// For writing.
    StateArchive() = default;
    /// For reading what sealed() gave. `bytes` must outlive this.
    explicit StateArchive(std::string_view bytes);

    template <typename... Values>
    void operator()(Values&... values)
    {
        (transfer(values), ...);
    }

    /// Transfers the length of a list, and resizes it to match.
    template <typename T>
    void length(std::vector<T>& values, std::size_t most)
    {
        std::size_t size = values.size();
        transfer(size);
        require(size <= most);
        values.resize(size);
    }

    void require(bool isSound) const;

    /// What was written, with a version and a checksum.
    [[nodiscard]] std::string sealed() &&;

private:
    void whole(std::uint64_t& value);
    void transfer(double& value);
    /// Zeros take no room. When reading, `values` must have its length already.
    void transfer(std::vector<double>& values);

    template <typename T>
        requires std::is_integral_v<T>
    void transfer(T& value)
    {
        auto wide = std::uint64_t(value);
        whole(wide);
        value = T(wide);
    }

    template <typename T>
    void transfer(std::optional<T>& value)
    {
        bool isSet = value.has_value();
        T content = value.value_or(T());
        (*this)(isSet, content);
        value = isSet ? std::optional(content) : std::nullopt;
    }

    static constexpr std::string_view signature = "PLST\x01";

    bool m_isReading = false;
    std::string_view m_input;
    std::string m_output{signature};
};

} // namespace plateau
