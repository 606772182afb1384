// What a traversal tells the walk: where a work-item's vectors are, and whose outputs their lanes belong to.

#define ALL_LANES FIRST_BITS(WIDTH)

typedef struct
{
    place_t start;
    place_t lane[WIDTH];    // from a step's place; 0 for a lane that is not in `lanes`
    index_t lane_row[WIDTH]; // from a step's index
    uint lanes;             // a bit for each that has elements
    uint last_lanes;        // and for each that has one in the last step of a run
    bool working;
    uint member, team; // the members of a team take the steps in turn

    // OWNED outputs: one for all lanes, or one each. A team merges each in a column of the group's table.
    index_t output[OWNED];
    uint table_row[OWNED], table_column[OWNED];
    uint seats; // a bit for each that has a place there
    uint height, width;
} walker_t;

// One vector of a work-item's elements.
typedef struct
{
    place_t place;
    index_t index;
    uint lanes;
    bool wanted;
} step_t;

// Where the i-th lane of a work-item lies, among `count` work-items that cover WIDTH * count neighbours.
// Vectors that would start unaligned are spread, so that it is the work-items that lie side by side.
INLINE index_t lane_position(index_t work_item, index_t count, uint i)
{
    return INPUT_ACCESS == SCATTERED ? work_item + i * count : work_item * WIDTH + i;
}
