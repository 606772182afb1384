#include "argmax.cl"
