#include "sum.cl"
