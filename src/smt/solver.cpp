#include "smt/solver.h"

#include "smt/backends.h"

namespace predicant::smt {
namespace {

uint64_t queries = 0;

}  // namespace

std::unique_ptr<Solver> make_solver(Encoding encoding) {
  return encoding == Encoding::Sat ? make_circuits_and_boxes_solver() : make_z3_solver(encoding);
}

void count_query() {
  ++queries;
}

uint64_t query_count() {
  return queries;
}

}  // namespace predicant::smt
