#include <sprawl/graph/detail/weave.h>

namespace sprawl::graph::detail {

void make_passes(Blueprint& blueprint) {
    ListRecord& list = blueprint.lists.back();
    auto& passes = blueprint.passes;
    auto& uses = blueprint.uses;
    const std::span parts = std::span{blueprint.parts}.subspan(list.start.parts);
    list.first_pass = uint(passes.size());

    uint earliest = list.first_pass;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        Part& part = parts[index];
        if (list.is_woven && index > 0 && part.view != parts[index - 1].view) earliest = list.first_pass;
        for (uint pass = earliest; pass < passes.size(); ++pass) {
            if (uses[pass].has_hazard_with(part.uses)) earliest = pass + 1;
        }
        part.pass = earliest;
        while (part.pass < passes.size() && passes[part.pass].name != part.name) ++part.pass;

        if (part.pass < passes.size()) {
            uses[part.pass].add(part.uses);
        } else {
            part.pass = earliest;
            passes.insert(passes.begin() + earliest, {part.name});
            uses.insert(uses.begin() + earliest, part.uses);
            for (Part& placed : parts.first(index)) placed.pass += placed.pass >= earliest ? 1 : 0;
        }
        earliest = part.pass + 1;
    }
    list.end_pass = uint(passes.size());
}

}  // namespace sprawl::graph::detail
