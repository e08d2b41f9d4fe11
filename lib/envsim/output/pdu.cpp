#include "envsim/output/pdu.hpp"

#include <array>

namespace diorama::envsim {
namespace {

/// How a field of variable length stands among the fixed ones.
struct HeapArray {
    std::int32_t count = 0;
    std::int32_t offset = 0; ///< From the start of the heap.
};

constexpr std::array<Slot, 11> fixed_fields{slot::temperature,   slot::wind_x,     slot::wind_y,     slot::wind_z,
                                            slot::sea_level_atm, slot::boundary_x, slot::boundary_y, slot::boundary_z,
                                            slot::normal_x,      slot::normal_y,   slot::normal_z};
constexpr std::array<Slot, 3> signal_fields{slot::dbm_value, slot::snr_value, slot::dop_value};

} // namespace

void write_disturbances(const Table& table, SignalFields signal, TextBuffer& out) {
    const std::span<const Slot> signals = std::span(signal_fields).first(signal == SignalFields::with ? 3 : 0);
    const auto heap_offset = static_cast<std::uint32_t>(
        sizeof(PduHeader) + (fixed_fields.size() + signals.size()) * sizeof(double) + sizeof(HeapArray));
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto cell = [&](Slot slot, double otherwise) {
            // Adding 0 turns -0 into 0, and one NaN for all keeps the bytes the same everywhere.
            return table[slot].empty() || std::isnan(table[slot][row]) ? otherwise : table[slot][row] + 0.0;
        };
        const double gps_strength = cell(slot::gps_strength, missing);
        const bool has_heap = !std::isnan(gps_strength);
        const std::uint32_t heap_bytes = has_heap ? sizeof(HeapArray) + sizeof gps_strength : 0;
        out.binary(PduHeader{.heap_offset = heap_offset, .total_size = heap_offset + heap_bytes});
        for (const Slot slot : fixed_fields) out.binary(cell(slot, 0));
        for (const Slot slot : signals) out.binary(cell(slot, missing));
        out.binary(HeapArray{.count = has_heap ? 1 : 0});
        if (has_heap) out.binary(HeapArray{.count = 1, .offset = sizeof(HeapArray)}).binary(gps_strength);
    }
}

} // namespace diorama::envsim
