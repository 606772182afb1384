#include "common/exponentials.cl"

typedef struct
{
    level_t base;
    real_t factor;
} settled_t;

INLINE settled_t settle(state_t state, index_t count, const scalars_t *scalars)
{
    const settled_t settled = {state.base, 1 / finite_total(state)};
    return settled;
}

INLINE real_t rewrite(settled_t settled, element_t element, const scalars_t *scalars)
{
    const real_t y = weight(level_of(element, scalars), settled.base, scalars) * settled.factor;
    return PARTNER_TYPE && y > 1 ? 1 : y; // a masked element's weight may have been rounded otherwise in the total
}
