"""What the lowerings of one function share. They mostly give the same kernels."""

from dataclasses import dataclass, field

import tvm
import tvm_ffi

from capdb.facts import Hazard, Race
from capdb.ir import pipeline
from capdb.ir.nodes import Node
from capdb.ir.outline import Outline


def legalize(module: Node, kernel: str) -> tuple[Node, Outline]:
    legalized = pipeline.run(pipeline.legalize_storage(), module)
    return legalized, Outline(legalized[kernel])


@dataclass
class AcrossLowerings:
    races: dict[object, tuple[list[Race], list[Hazard]]] = field(default_factory=dict)
    depends_on_cuda_layout: bool = False
    is_portable: bool = False
    """Whether `legalize` asks nothing of the target, so that equal kernels legalize alike."""
    _legalized: dict[str, list[tuple[Node, Outline]]] = field(default_factory=dict)

    def legalize(self, module: Node, kernel: str) -> tuple[Node, Outline]:
        if not self.is_portable:
            return legalize(module, kernel)
        function, known = module[kernel], self._legalized.setdefault(kernel, [])
        bare = function.without_attr("target")
        for earlier, outline in known:
            if tvm_ffi.structural_equal(earlier, bare):
                legalized = outline.function.with_attr("target", function.attrs["target"])
                return tvm.IRModule({module.get_global_var(kernel): legalized}), outline
        legalized, outline = legalize(module, kernel)
        known.append((bare, outline))
        return legalized, outline
