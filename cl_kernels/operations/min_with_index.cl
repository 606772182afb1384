#include "argmin.cl"
