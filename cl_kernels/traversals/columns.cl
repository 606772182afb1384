// The kept elements are neighbours. Each line is cut into strips of WIDTH columns, and a group has `across` strips.
// Lanes that are spread take no notice of lines: a group has WIDTH * across outputs, wherever they lie.
//
// If SHIFTED, the lines start off their boundaries, but all those of one member of a team start equally far off. It
// loads the aligned vectors that begin that far before its strips, and the table puts the lanes back. A group then
// stays on one line, and its last strip, which only supplies lanes, is also the next group's first.

#define TRAVERSAL columns
#define FOLDS 0
#include "sweep.cl"

typedef struct
{
    division_t me;
    index_t first, end; // outputs
    place_t place;
} strip_t;

INLINE strip_t find_strip(const job_t *job)
{
    const geometry_t *geometry = job->geometry;
    strip_t strip;
    strip.me = divide(get_local_id(0), geometry->across);
    const index_t before = group_number() * (geometry->across.value - SHIFTED);
#if INPUT_ACCESS == SCATTERED
    strip.first = before * WIDTH + strip.me.remainder;
    strip.end = geometry->outputs;
    strip.place = outer_place(job, strip.first);
#else
    division_t line = divide(before + (SHIFTED ? 0 : strip.me.remainder), geometry->pieces);
    line.remainder += SHIFTED ? strip.me.remainder : 0;
    strip.first = line.quotient * geometry->line.length.value + line.remainder * WIDTH;
    strip.end = (line.quotient + 1) * geometry->line.length.value;
    strip.place = moved(outer_place(job, line.quotient), &geometry->line, line.remainder * WIDTH);
#endif
    return strip;
}

#define shift_of(strip)                                                                                                \
    (SHIFTED ? (uint)((strip).place.in[INPUT] + (strip).me.quotient * job->geometry->pitch.value) % WIDTH : 0)
#define output_of(strip, i) ((strip).first + lane_position(0, job->geometry->across.value, i))

// From the strip's place.
INLINE place_t lane_offset(const job_t *job, const strip_t *strip, uint i)
{
    const bool inside = output_of(*strip, i) < strip->end;
    if ((INPUT_ACCESS == SCATTERED) & (i > 0))
        return offset_from(strip->place, outer_place(job, inside ? output_of(*strip, i) : strip->first));
    return moved(origin(), &job->geometry->line, inside ? i : 0);
}

INLINE walker_t start_walker(const job_t *job)
{
    const geometry_t *geometry = job->geometry;
    const strip_t strip = find_strip(job);
    walker_t walker;
    const uint shift = shift_of(strip);
    walker.start = strip.place;
    walker.start.in[INPUT] -= shift;
    walker.working =
        strip.me.quotient < geometry->down && strip.first < (SHIFTED ? strip.end + shift : geometry->outputs);
    walker.lanes = 0;
    UNROLLED (i, WIDTH)
    {
        walker.lanes |= (uint)(i == 0 || output_of(strip, i) < strip.end) << i;
        walker.lane[i] = lane_offset(job, &strip, i);
        walker.lane_row[i] = 0;
    }
#if INPUT_ACCESS != SCATTERED
    walker.lanes = ALL_LANES >> (WIDTH - min(strip.end + shift - strip.first, (index_t)WIDTH));
#endif
    walker.last_lanes = walker.lanes;
    walker.member = strip.me.quotient;
    walker.team = walker.height = geometry->down;
    walker.steps = geometry->steps;
    walker.width = geometry->across.value * WIDTH;
    return walker;
}

INLINE seat_t find_seat(const job_t *job, const walker_t *walker, uint i)
{
    const strip_t strip = find_strip(job);
    const uint across = job->geometry->across.value, mine = strip.me.remainder, shift = shift_of(strip);
    const uint home = i >= shift ? mine : (mine > 0 ? mine : across) - 1;
    const bool has_output = SHIFTED ? mine + 1 < across && output_of(strip, i) < strip.end : walker->lanes >> i & 1;
    const seat_t seat = {walker->member < walker->team,
                         walker->working && has_output,
                         walker->member,
                         i * across + mine,
                         output_of(strip, i),
                         moved_by(strip.place, lane_offset(job, &strip, i)),
                         SHIFTED ? ((i - shift) % WIDTH - i) * across + home - mine : 0};
    return seat;
}

#include "../engine/walk.cl"
