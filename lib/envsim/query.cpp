#include "envsim/query.hpp"

#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "envsim/gates/coverage.hpp"
#include "envsim/models/gps.hpp"
#include "envsim/models/radio.hpp"
#include "envsim/output/pdu.hpp"
#include "envsim/output/row_writer.hpp"

#include <fmt/format.h>

#include <mutex>

namespace diorama::envsim {
namespace {

/// Each use of the seed has its own stream, so that one option does not change what another draws.
enum RandomStream : std::uint8_t { gps_stream, gust_stream, first_gust_stream };

constexpr std::size_t most_plots = 6;

/// One block of the trace on its way through the stages.
struct Batch {
    LineBlock block;
    Poses poses;
    Table table;
    std::vector<Contact> contacts;
    std::vector<GustSteps> gust_steps;
    TextBuffer output;
};

/// Batches are used again, since fresh memory for each would cost more than answering it.
class BatchPool {
public:
    std::unique_ptr<Batch> take() {
        const std::lock_guard lock(guard_);
        if (spare_.empty()) return std::make_unique<Batch>();
        std::unique_ptr<Batch> batch = std::move(spare_.back());
        spare_.pop_back();
        return batch;
    }

    void give_back(std::unique_ptr<Batch> batch) {
        batch->poses.clear();
        batch->output.clear();
        const std::lock_guard lock(guard_);
        spare_.push_back(std::move(batch));
    }

private:
    std::mutex guard_;
    std::vector<std::unique_ptr<Batch>> spare_;
};

/// Blames `option` for the errors of `work`.
template <class Work>
void about_option(const char* option, const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        throw error.at({.entry = option});
    }
}

bool is_pdu(Format format) {
    return format == Format::pdu || format == Format::pdu_signal;
}

class Query {
public:
    Query(const Environment& environment, TraceReader& trace, Timeline& timeline, const QueryOptions& options,
          const Listener& listener)
        : environment_(environment), site_(environment.site()), trace_(trace), timeline_(timeline), options_(options),
          listener_(listener), random_(options.seed), gusts_(random_.stream(first_gust_stream)),
          columns_(site_,
                   {options.derived, options.gps_noise, options.turbulence.has_value(), trace.has_validity_flags()}),
          wanted_(columns_.slot_count()) {
        refuse_impossible_options();
        choose_output();
        about_option("--fail-if", [&] {
            for (const Condition& condition : options.conditions) {
                const Gate& gate = findings_.gates.emplace_back(condition, columns_);
                refuse_idle_gate(gate, environment, options.turbulence.has_value());
                want(gate.column());
            }
        });
        if (options.summary) findings_.summary.emplace(site_, summarised_columns());
        if (options.track) findings_.track.emplace(plotted_columns());
        if (options.gps_noise) want(columns_[slot::dop_value]);
    }

    Findings run() {
        using Item = std::unique_ptr<Batch>;
        BatchPool pool;
        const auto read = [&]() -> std::optional<Item> {
            std::optional<LineBlock> block = trace_.next();
            if (!block) return std::nullopt;
            Item batch = pool.take();
            batch->block = std::move(*block);
            return batch;
        };
        const bool with_motion = options_.follows_motion();
        about_file(trace_.name(), [&] {
            staged_pipeline<Item>(
                read, {{.run = [&](Item& batch) { trace_.parse(batch->block, batch->poses); }},
                       {.in_order = true, .run = [&](Item& batch) { timeline_.place(batch->poses, with_motion); }},
                       {.run = [&](Item& batch) { look_up(*batch); }},
                       {.in_order = true, .run = [&](Item& batch) { carry_state(*batch); }},
                       {.run = [&](Item& batch) { complete(*batch); }},
                       {.in_order = true, .run = [&](Item& batch) {
                            deliver(*batch);
                            pool.give_back(std::move(batch));
                        }}});
        });
        timeline_.finish();
        findings_.has_times = timeline_.has_times();
        if (const std::optional<std::string> doubt = coverage_.doubt()) complain_of_place(*doubt);
        return std::move(findings_);
    }

private:
    void refuse_impossible_options() const {
        if (options_.turbulence && !timeline_.has_times())
            throw Error(Place{.file = trace_.name()}, "it has no times, which --turbulence needs",
                        "add --times or --rate");
        if (options_.gps_noise && !columns_.has(slot::dop_value))
            throw Error(Place{.entry = "--gps-noise"}, "the scene has no DOP to scale the noise by",
                        "list satellites in radio.json, or set dop_value on areas");
        if (is_pdu(options_.format) && !options_.columns.empty())
            throw Error(Place{.entry = "--columns"}, "a PDU has fixed fields", "leave it out, or write CSV or JSONL");
    }

    void choose_output() {
        about_option("--columns", [&] {
            for (const std::string& name : options_.columns) shown_.push_back(columns_.named(name));
        });
        if (shown_.empty()) shown_ = columns_.usual();
        for (const Column& column : shown_) want(column);
        if (options_.format == Format::csv) writer_ = RowWriter::csv(shown_, options_.decimals);
        if (options_.format == Format::jsonl)
            writer_ = options_.columns.empty() ? RowWriter::disturbance_jsonl(columns_, options_.decimals)
                                               : RowWriter::jsonl(shown_, options_.decimals);
    }

    std::vector<Column> summarised_columns() {
        std::vector<Column> columns = shown_;
        for (const Gate& gate : findings_.gates) columns.push_back(gate.column());
        columns.push_back(want(columns_[slot::wind_speed]));
        want(columns_[slot::boundary_distance]);
        want(columns_[slot::crossed]);
        return columns;
    }

    /// What the gates test, then what tells most about a flight.
    std::vector<Column> plotted_columns() {
        std::vector<Slot> slots;
        slots.reserve(columns_.slot_count());
        for (const Gate& gate : findings_.gates) slots.push_back(gate.column().slot);
        slots.push_back(slot::z);
        if (!site_.areas.ids.empty() || options_.turbulence) slots.push_back(slot::wind_speed);
        if (!site_.boundaries.names.empty()) slots.push_back(slot::boundary_distance);
        slots.insert(slots.end(), {slot::dbm_value, slot::dop_value, slot::satellites, slot::gps_strength});
        if (!site_.areas.ids.empty()) slots.push_back(slot::temperature);
        std::vector<Column> plotted;
        for (const Slot slot : slots) {
            const bool is_new = std::ranges::count(plotted, slot, &Column::slot) == 0;
            const bool is_quantity = slot != slot::t && columns_[slot].kind != Column::Kind::name;
            if (is_new && is_quantity && columns_.has(slot) && plotted.size() < most_plots)
                plotted.push_back(want(columns_[slot]));
        }
        return plotted;
    }

    const Column& want(const Column& column) {
        wanted_[column.slot] = true;
        return column;
    }

    [[nodiscard]] bool wants(Slot first, Slot last) const {
        return std::find(&wanted_[first], &wanted_[last] + 1, true) != &wanted_[last] + 1;
    }

    /// All that a pose's own position decides.
    void look_up(Batch& batch) const {
        const std::span<const Pose> poses = batch.poses.list;
        const BoundaryIndex& boundaries = environment_.boundaries();
        Table& table = batch.table;
        environment_.look_up_areas(columns_, poses, table);
        environment_.refuse_bare_areas(poses, table);
        if (wants(slot::boundary, slot::boundary_distance) || wants(slot::pressure_pa, slot::ground_effect))
            boundaries.find_nearest(poses, table);
        if (wanted_[slot::dbm_value]) add_received_power(site_.radio, boundaries, poses, table);
        if (wants(slot::snr_value, slot::satellites)) add_sky_view(site_.radio, boundaries, poses, table);
        if (options_.gps_noise) add_gps_noise(options_.range_error_m, random_.stream(gps_stream), poses, table);
        if (wanted_[slot::crossed]) batch.contacts = find_contacts(boundaries, batch.poses);
        if (options_.turbulence)
            batch.gust_steps = plan_gusts(*options_.turbulence, random_.stream(gust_stream), batch.poses, table);
    }

    /// The little that depends on earlier answers.
    void carry_state(Batch& batch) {
        if (options_.turbulence) gusts_.blow(batch.gust_steps, batch.table);
        if (!wanted_[slot::crossed]) return;
        // Without boundaries the cells stay empty, so that a gate on them cannot pass.
        if (site_.boundaries.names.empty())
            batch.table.fill(slot::crossed);
        else
            crossings_.count(batch.contacts, batch.table);
    }

    void complete(Batch& batch) const {
        if (wants(slot::pressure_pa, slot::ground_effect)) add_derived(options_.physics, batch.poses, batch.table);
        if (wanted_[slot::wind_speed]) add_wind_speed(batch.table);
        const SignalFields signal = options_.format == Format::pdu_signal ? SignalFields::with : SignalFields::without;
        if (writer_)
            writer_->write(batch.poses, batch.table, batch.output);
        else
            write_disturbances(batch.table, signal, batch.output);
    }

    void deliver(const Batch& batch) {
        for (const std::string& warning : batch.poses.warnings) listener_.warn(warning);
        if (batch.poses.list.empty()) return;
        if (findings_.poses == 0 && writer_) listener_.write(writer_->header());
        listener_.write(batch.output.view());
        findings_.poses += batch.poses.list.size();
        listener_.progress(findings_.poses);

        coverage_.add(batch.poses.list);
        for (Gate& gate : findings_.gates) gate.test(batch.poses, batch.table);
        if (findings_.summary) findings_.summary->add(batch.poses, batch.table, batch.contacts);
        if (findings_.track) findings_.track->add(batch.poses, batch.table);
    }

    /// A drone that really fell through the ground keeps the verdict of a gate that caught it.
    void complain_of_place(const std::string& problem) const {
        const Place place{.file = trace_.name()};
        constexpr const char* remedy = "check --frame and --origin";
        const bool caught = coverage_.entered_scene() && std::ranges::any_of(findings_.gates, &Gate::failed);
        if (!findings_.gates.empty() && !caught) throw Error(place, problem + ", so --fail-if tests nothing", remedy);
        if (findings_.poses > 1) listener_.warn(describe(place, problem, remedy));
    }

    const Environment& environment_;
    const Site& site_;
    TraceReader& trace_;
    Timeline& timeline_;
    const QueryOptions& options_;
    const Listener& listener_;

    Random random_;
    Gusts gusts_;
    CrossingCounter crossings_;
    Columns columns_;
    std::vector<std::uint8_t> wanted_; ///< By slot. A stage whose columns nobody reads is skipped.
    std::vector<Column> shown_;
    std::optional<RowWriter> writer_;

    Findings findings_;
    Coverage coverage_{environment_};
};

} // namespace

bool QueryOptions::follows_motion() const {
    const auto is_about_motion = [](std::string_view column) { return column == "airspeed" || column == "crossed"; };
    return derived || turbulence || summary || std::ranges::any_of(columns, is_about_motion) ||
           std::ranges::any_of(conditions, is_about_motion, &Condition::column);
}

Findings run_query(const Environment& environment, TraceReader& trace, Timeline& timeline, const QueryOptions& options,
                   const Listener& listener) {
    return Query(environment, trace, timeline, options, listener).run();
}

} // namespace diorama::envsim
