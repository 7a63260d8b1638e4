#pragma once

#include <sprawl/graph/detail/blueprint.h>

namespace sprawl::graph::detail {

/// Makes the passes of the last list from its parts. In a woven list a part joins the first pass of its name that
/// follows both its view's last part and all that it has a hazard with, so each view's results are as if it ran alone.
void make_passes(Blueprint& blueprint);

}  // namespace sprawl::graph::detail
