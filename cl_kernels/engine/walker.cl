// What a traversal tells the walk: where a work-item's vectors are, and whose outputs their lanes belong to.
// It defines start_walker(), find_step() and find_seat(), and OWNED: a work-item's outputs, 1 or one for each lane.

#define ALL_LANES FIRST_BITS(WIDTH)

typedef struct
{
    place_t start;
    place_t lane[WIDTH];     // from a step's place; 0 for a lane that has no elements
    index_t lane_row[WIDTH]; // from a step's index
    uint lanes;              // a bit for each that may be loaded
    uint last_lanes;         // and for each that may be in the last step of a run
    uint working;
    uint member, team; // the members of a team take the steps in turn
    index_t steps;
    uint height, width; // of the group's table, in which a team merges each output in a column
} walker_t;

// One vector of a work-item's elements.
typedef struct
{
    place_t place;
    index_t index;
    uint lanes;
    uint wanted;
} step_t;

// Where an accumulator goes. It is found after the walk, which needs the registers.
typedef struct
{
    uint in_table, has_output;
    uint row, column;
    index_t output;
    place_t place;
    uint displacement; // in the table, if the lane has gathered for another column
} seat_t;

// Where the i-th lane of a work-item lies, among `count` work-items that cover WIDTH * count neighbours.
// Vectors that would start unaligned are spread, so that it is the work-items that lie side by side.
INLINE index_t lane_position(index_t work_item, index_t count, uint i)
{
    return INPUT_ACCESS == SCATTERED ? work_item + i * count : work_item * WIDTH + i;
}
