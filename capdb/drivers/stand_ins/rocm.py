"""The LLVM in TVM, which is the compiler of an AMD GPU."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from capdb.database.device import Device
from capdb.drivers.kernel_code import KernelCode
from capdb.drivers.llvm_amdgpu import Compiled, compile_for_amd
from capdb.drivers.registers import Registers
from capdb.drivers.stand_ins.answers import Answer, Outcome, StandIn, hidden_rules
from capdb.support.supervisor import ToolCrashError, supervised
from capdb.support.tvm_version import import_tvm

TOOL = "LLVM"

_RESOURCES = {
    "vgpr_count": "vgprs",
    "sgpr_count": "sgprs",
    "agpr_count": "agprs",
    "private_segment_fixed_size": "scratch_bytes",
    "group_segment_fixed_size": "lds_bytes",
}
_REFUSAL = re.compile(r"^(?:LLVM ERROR|error): (?:<unknown>:0:0: )?(.*)", re.MULTILINE)
_REFUSED = Answer(Outcome.REFUSED, TOOL, sees=frozenset({"unsupported-feature"}))
_NO_TIMEOUT = float(10**6)
"""Whoever asks keeps the time."""


def ask(
    device: Device, kernels: Sequence[KernelCode], bounds: Mapping[str, int]
) -> Iterator[StandIn | Answer]:
    """After each kernel on which LLVM ends its process, another is started."""
    done, is_introduced = 0, False
    while done < len(kernels) or not is_introduced:
        job = partial(_ask_until_it_ends, device, kernels[done:])
        with closing(supervised(job, TOOL, _NO_TIMEOUT)) as replies:
            stand_in = next(replies)
            if not is_introduced:
                is_introduced = True
                yield stand_in
            try:
                for answer in replies:
                    done += 1
                    yield answer
            except ToolCrashError as crash:
                if not (refusal := _REFUSAL.search(crash.stderr)):
                    raise
                done += 1
                yield replace(_REFUSED, message=refusal[1])


def _ask_until_it_ends(device: Device, kernels: Sequence[KernelCode]) -> Iterator[StandIn | Answer]:
    tvm, target = import_tvm(), device.target()
    name = f"LLVM {tvm.target.codegen.llvm_version_major()} for {target.attrs['mcpu']}"
    yield StandIn(name, ("LLVM only compiles: it checks no grid, and no dynamic shared memory",))
    build = tvm.get_global_func("target.build.rocm")
    for kernel in kernels:
        compiled = compile_for_amd(partial(build, tvm.ir.load_json(kernel.source), target))
        yield _judge(kernel, compiled)


def _judge(kernel: KernelCode, compiled: Compiled) -> Answer:
    if compiled.undefined:
        note = f"it will not link: ROCm's ocml has no {', '.join(compiled.undefined)}"
        return replace(_REFUSED, note=note)
    # Much of what unsupported-dtype and unsupported-feature report compiles, and then goes wrong.
    sees = {"private-memory"}
    if kernel.facts and kernel.facts.dynamic_shared == 0:
        sees.add("shared-memory")
    answer = Answer(Outcome.ACCEPTED, TOOL, sees=frozenset(sees) - hidden_rules(kernel))
    if not (figures := compiled.kernels.get(kernel.entry_point)):
        return replace(answer, outcome=Outcome.UNKNOWN, note="LLVM compiled no kernel of this name")
    resources = [(name, figures.get(key, 0)) for key, name in _RESOURCES.items()]
    most, threads = figures["max_flat_workgroup_size"], kernel.facts and kernel.facts.threads
    answer = replace(
        answer,
        registers=Registers(figures["vgpr_count"], None, None),
        resources=(*resources, ("max_threads", most)),
        note="its registers and scratch are LLVM's guess, as it calls ocml" * compiled.calls_ocml,
    )
    if threads and threads <= most:
        return answer
    note = (
        f"LLVM compiled it for at most {most:,} threads, and HIP launches no larger block; "
        "TVM asks for more only where it finds an AMD GPU"
    )
    return replace(answer, outcome=Outcome.UNKNOWN, note=note)
