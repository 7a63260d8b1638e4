#pragma once

#include "support/comparison.h"

namespace sprawl::bench {

void compare_allocation(Comparisons& comparisons);
void compare_jobs(Comparisons& comparisons);
void compare_scripts(Comparisons& comparisons);

}  // namespace sprawl::bench
