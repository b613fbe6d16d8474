#pragma once

#include <string>
#include <vector>

namespace predicant::spec {

/// An SV-COMP property file: lines such as `CHECK( init(main()), LTL(G valid-free) )`.
struct PropertyFile {
  std::string entry;
  std::vector<std::string> names;  ///< Ours, for the formulas.

  /// Throws ir::InputError.
  static PropertyFile read(const std::string& path);
};

}  // namespace predicant::spec
