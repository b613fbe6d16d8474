#pragma once

#include <string>

#include "check/verdict.h"

namespace predicant::report {

/// A compiler ignores ACSL, so a harness holds a copy of one source file in which the broken clause is C.
struct ContractCheck {
  std::string file;             ///< The one that the copy stands in for.
  std::string code;             ///< The copy, after what its check needs.
  bool tests_validity = false;  ///< It then needs AddressSanitizer.
};

/// For a trace that ends in a broken contract. Throws Refusal.
ContractCheck make_contract_check(const check::Trace& trace, const ir::Program& program);

}  // namespace predicant::report
