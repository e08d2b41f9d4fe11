#pragma once

// The format: https://ardupilot.org/dev/docs/code-overview-adding-a-new-log-message.html

#include "envsim/trace/logs/field.hpp"
#include "envsim/trace/logs/log_file.hpp"

#include <array>
#include <map>

namespace diorama::envsim {

/// Goes through the records of a DataFlash log, binary or text, and keeps track of the formats among them.
class DataflashRecords {
public:
    struct Format {
        std::string name;
        std::size_t length = 0;    ///< Of a binary record, with its header. 0 while the type is not defined.
        std::vector<Field> fields; ///< In a text log, the offset counts cells.
    };

    explicit DataflashRecords(LogFile& file);

    /// Moves to the next record other than a format. False at the end.
    bool next() { return is_text_ ? next_line() : next_binary(); }

    /// The record's type, from 0 to 255, and its format.
    [[nodiscard]] std::size_t type() const { return type_; }
    [[nodiscard]] const Format& format() const { return formats_[type_]; }

    /// In metres, degrees and so on. Missing if the record has no number there.
    [[nodiscard]] double value(const Field& field) const;

private:
    bool next_binary();
    bool next_line();
    [[nodiscard]] std::optional<std::string_view> take_line();
    void define(std::size_t type, std::size_t length, std::string_view name, std::string_view letters,
                std::string_view labels);

    LogFile& file_;
    bool is_text_;
    std::uint64_t offset_ = 0;
    std::array<Format, 256> formats_;
    std::map<std::string, std::size_t, std::less<>> types_; ///< By name.
    std::size_t type_ = 0;
    std::string_view record_; ///< Without its header or its name.
};

} // namespace diorama::envsim
