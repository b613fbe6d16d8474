// Defines the function of clamp.h, with other names for its parameters.
#include "clamp.h"
int clamp(int x, int a, int b) { return x < a ? a : x > b ? b : x; }
