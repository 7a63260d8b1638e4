// bench_core [PART-OF-A-NAME]

#include "benchmarks.h"

int main(int argument_count, char** arguments) {
    using namespace sprawl::bench;
    Comparisons comparisons{argument_count > 1 ? arguments[1] : ""};
    compare_allocation(comparisons);
    compare_jobs(comparisons);
    compare_scripts(comparisons);
    comparisons.print_json();
}
