#include "cli/run.h"

int main(int argc, char** argv) {
  predicant::cli::run({argv + 1, argv + argc});
}
