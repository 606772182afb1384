#include "src/plan/traversals/Windows.h"

#include "src/plan/traversals/Walk.h"

namespace clfold::detail
{
namespace
{
/** Their sum is within a few roundings of the exact one. */
constexpr uint64_t few_terms = 64;
/** With it, their mean of codes has a float's bits to spare. */
constexpr int32_t small_offset = 1024;
/** As far as the kernels can repeat a statement. */
constexpr uint64_t most_repeats = 32;

/** One of the window's axes. */
struct Framed
{
    Frame frame;
    Axis outputs;
    Axis taps{1, {}, true};
    uint64_t length = 1;
};

class Pooler
{
public:
    Pooler(const Layout &layout, bool plain) : _layout(layout), _job(layout.job), _tuning(layout.tuning)
    {
        lay_out_axes();
        if (!plain)
            shape();
    }

    Launch launch() const
    {
        const Framed &outer = _framed[_framed.size() - 1];
        Axes kept = _kept;
        const uint64_t lane_length = kept[_lane_axis].length;
        kept[_lane_axis].length = divide_up(lane_length, _width);
        const uint64_t filling = _layout.device.cores * std::max(_tuning.items_per_core, _layout.largest_group);
        const uint64_t longest_run = _tuning.window_rounds * _bands * open_outputs();
        const uint64_t run =
            equal_share(outer.outputs.length, std::clamp<uint64_t>(positions(kept) / filling, 1, longest_run));
        kept[_framed.size()].length = divide_up(outer.outputs.length, run);

        Launch launch = start_launch(_layout, "windows", 1, kept);
        windows_t own{{}, positions(kept), lane_length, outer.outputs.length, run, 0, 0};
        launch.axes.reduced = {};
        for (size_t n = 0; n < _framed.size(); ++n)
        {
            const auto &[frame, outputs, taps, length] = _framed[n];
            const uint64_t end = frame.before + length;
            const bool counts = _job.variant.counts_padding;
            own.frame[n] = {launch.divisor(frame.dilation),  frame.stride, frame.before, end, counts ? 0 : frame.before,
                            counts ? end + frame.after : end};
            own.input_origin -= frame.before * (outputs.stride[INPUT] / frame.stride);
            own.index_origin -= frame.before * (outputs.stride[THIRD] / frame.stride);
            launch.axes.reduced.push_back(taps);
        }
        launch.set_own(own);
        launch.group_size = std::min(_layout.largest_group, std::max(_tuning.small_group_size, _tuning.group_size / 2));
        launch.groups = divide_up(own.items, launch.group_size);

        Switches &switches = launch.switches;
        for (const size_t operand : {INPUT, OUTPUT, SECOND})
            switches.ACCESS[operand] = access_of(operand);
        switches.ACCESS[THIRD] = uses(_job, SECOND) ? SCATTERED : UNTOUCHED;
        switches.POOLS = true;
        switches.FEW_TERMS = has_few_terms();
        switches.FLOORED = _job.variant.floored;
        switches.WIDTH = _width;
        switches.LANE_AXIS = _lane_axis;
        switches.PARTIAL_STEPS = !_packed && _width > 1;
        switches.CHUNK = _chunk;
        switches.UNROLL = steps();
        switches.AHEAD = _bands;
        switches.INNER_TAPS = _slides ? _framed.front().taps.longest() : 0;
        switches.SLIDING_LINES = _slides ? outer.frame.taps : 0;
        launch.note("vector", _width);
        launch.note("unroll", switches.UNROLL);
        launch.note("run", run);
        launch.note_if(switches.PARTIAL_STEPS, "spread");
        launch.note_if(_slides, "sliding");
        return launch;
    }

private:
    /** The kept axes are a plain one, those of two or three frames, and the other plain ones. */
    void lay_out_axes()
    {
        Axes others;
        others.append(_job.axes.begin(), _job.axes.begin() + MAX_DIMS);
        // A stride of 0 wraps, and so goes last. Indices must rise, as they do in the frames' own order.
        const auto pitch = [](const Framed &framed) { return framed.outputs.stride[INPUT] / framed.frame.stride - 1; };
        for (size_t n = 0; n < _job.frames.size(); ++n)
        {
            const Frame &frame = _job.frames[n];
            const Framed framed{frame, std::exchange(others[frame.dimension], {}), _job.axes[MAX_DIMS + n],
                                _job.tensors[INPUT].dimension(frame.dimension)};
            const auto is_outside = [&](const Framed &other) {
                return !uses(_job, SECOND) && pitch(other) > pitch(framed);
            };
            _framed.insert(std::find_if(_framed.begin(), _framed.end(), is_outside), framed);
        }
        const Axes plain = fold(others, false).kept;
        const bool has_inside = !plain.empty() && plain.front().stride[INPUT] - 1 < pitch(_framed.front());
        // Work-items lie side by side along the innermost axis, so none goes along it.
        if (_framed.size() == 1)
            _framed.insert(has_inside ? _framed.begin() : _framed.end(), {});
        _kept = {has_inside ? plain.front() : Axis{}};
        for (const Framed &framed : _framed)
            _kept.push_back(framed.outputs);
        _kept.append(plain.begin() + (has_inside ? 1 : 0), plain.end());
        while (_layout.general && _kept.size() <= _framed.size() + MAX_DIMS - _job.frames.size())
            _kept.push_back({});
    }

    /** Whether an operand's vectors along the first kept axis all start on their boundaries. */
    bool is_aligned(size_t operand, uint64_t width) const
    {
        uint64_t bits = _layout.start_of(operand) | _kept.front().length;
        for (size_t d = 1; d < _kept.size(); ++d)
            bits |=
                _kept[d].stride[operand] / (operand == INPUT && d <= _framed.size() ? _framed[d - 1].frame.stride : 1);
        return _kept.front().stride[operand] == 1 && bits % width == 0 && width > 1 &&
               width * element_bytes(_job, operand) >= least_vector_bytes;
    }

    access_t access_of(size_t operand) const
    {
        if (!uses(_job, operand))
            return UNTOUCHED;
        return !_packed || _kept.front().stride[operand] != 1 ? SCATTERED
               : is_aligned(operand, _width)                  ? ALIGNED
                                                              : ADJACENT;
    }

    bool has_few_terms() const
    {
        uint64_t taps = 1;
        for (const Framed &framed : _framed)
            taps *= framed.taps.longest();
        return taps <= few_terms && std::abs(_job.scalars.input_zero) <= small_offset;
    }

    uint64_t steps() const { return _chunk * _lines * _bands; }
    uint64_t open_outputs() const { return _slides ? divide_up(_framed[_framed.size() - 1].frame.taps, _lines) : 1; }

    /** Whether the registers have room for a round, and for the outputs that are open. */
    bool fits() const
    {
        const bool is_plain_sum = _job.operation->result == Result::Average && has_few_terms() &&
                                  _job.tensors[INPUT].data_type() == DataType::F16;
        const uint64_t state = is_plain_sum ? sizeof(float) : _layout.entry_bytes;
        const uint64_t tap = _packed ? _layout.element_bytes : std::max<uint64_t>(_layout.element_bytes, 4);
        return _width * (open_outputs() * state + steps() * tap) <= _tuning.window_bytes &&
               std::max(open_outputs(), (_packed ? std::max(_chunk * _bands, _width) : _chunk * _bands * _width) *
                                            _lines) <= most_repeats;
    }

    /** The widest vectors that fit: packed if they can be, and else spread along the longest plain axis. */
    bool choose_lanes()
    {
        _packed = true;
        _lane_axis = 0;
        for (_width = _layout.full_width; _width > 1; _width /= 2)
            if (is_aligned(INPUT, _width) && fits())
                return true;
        _packed = false;
        for (size_t d = _framed.size() + 1; d < _kept.size(); ++d)
            _lane_axis = _kept[d].length > (_lane_axis == 0 ? 1 : _kept[_lane_axis].length) ? d : _lane_axis;
        const uint64_t spare = positions(_kept) / (_layout.device.cores * _layout.largest_group);
        // Bands cost fewer instructions than lanes, if there are any.
        const bool has_bands = _slides && _framed[_framed.size() - 1].outputs.longest() > 1;
        const uint64_t lanes = has_bands ? least_vector_bytes / _layout.element_bytes : _tuning.window_flight_bytes / 8;
        _width = power_of_two_below(std::min({lanes, _kept[_lane_axis].length / 2, spare}));
        while (_width > 1 && !fits())
            _width /= 2;
        return fits();
    }

    /** More bands in a round, while too little that is new would be in flight. */
    void look_ahead()
    {
        const Frame &inner = _framed.front().frame;
        const uint64_t band_bytes =
            _width * _layout.element_bytes * _lines * _chunk / inner.taps * std::min(inner.taps, inner.stride);
        const uint64_t bands = _framed[_framed.size() - 1].outputs.longest() + open_outputs() - 1;
        _bands = std::clamp<uint64_t>(_tuning.window_flight_bytes / band_bytes, 1,
                                      std::min<uint64_t>(bands, _packed ? 3 : 8));
        while (!fits())
            --_bands;
    }

    void shape()
    {
        const Framed &outer = _framed[_framed.size() - 1];
        _slides = outer.frame.dilation == 1 && !uses(_job, SECOND) && outer.taps.largest == 0;
        _chunk = _framed[0].taps.longest() * (_framed.size() > 2 ? _framed[1].taps.longest() : 1);
        _lines = std::min(outer.frame.taps, outer.frame.stride);
        if (_slides && choose_lanes())
            return look_ahead();
        _slides = false;
        _chunk = equal_share(_framed[0].taps.longest(), _tuning.unroll);
        _lines = 1;
        choose_lanes();
    }

    const Layout &_layout;
    const Job &_job;
    const Tuning &_tuning;
    SmallVector<Framed, most_frames> _framed;
    Axes _kept;
    size_t _lane_axis = 0;
    uint64_t _width = 1;
    bool _packed = false;
    bool _slides = false;
    /** The taps of a line that a round has, the lines of a band, and its bands. */
    uint64_t _chunk = 1;
    uint64_t _lines = 1;
    uint64_t _bands = 1;
};
} // namespace

Launch launch_windows(const Layout &layout, bool plain)
{
    return Pooler(layout, plain).launch();
}
} // namespace clfold::detail
