// An invalidation overtakes a shared copy, and the node then accepts that copy beside the new owner's.
#define KEEPS_OVERTAKEN_COPY
#include "flash.c"
