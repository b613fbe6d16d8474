// A contract in a header binds the callers in another file.
// RUN: verify {} {dir}/clamp.c -- -I{dir} => FALSE(assertions)
// CHECK: clamp.h:1:5
#include "clamp.h"
int main(int argc, char **argv) { return clamp(argc, 3, 2); }
