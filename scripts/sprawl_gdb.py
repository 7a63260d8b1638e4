"""For `gdb -x`: prints Sprawl's vectors by their lanes, and steps over their arithmetic."""

import gdb


class VectorPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.lanes = value["lanes"]

    def to_string(self) -> str:
        count = self.lanes.type.range()[1] + 1
        return "(" + ", ".join(str(self.lanes[index]) for index in range(count)) + ")"


def find_printer(value: gdb.Value) -> VectorPrinter | None:
    name = value.type.strip_typedefs().unqualified().tag or ""
    return VectorPrinter(value) if name.startswith("sprawl::Vec<") else None


gdb.pretty_printers.append(find_printer)
for folder in ("math", "math/detail", "shader", "shader/detail"):
    gdb.execute(f"skip -gfi sprawl/{folder}/*.h", to_string=True)
