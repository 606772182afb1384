// A layer with nothing to gather.

typedef uint state_t;
typedef uint summary_t;
#define clear(state) (*(state) = 0)
#define absorb(state, chunk, scalars)
#define combine(state, other, scalars)
#define settle(state, count, scalars, summary) (*(summary) = 0)
