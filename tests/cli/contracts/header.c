// A contract in a header belongs to the definition in another file.
// RUN: verify {} {dir}/clamp.c -- -I{dir} => TRUE
#include "clamp.h"
int main(int argc, char **argv) { return clamp(argc, 3, 5); }
