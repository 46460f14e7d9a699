"""nvcc, in the place of an NVIDIA GPU."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from capdb.database.device import Device
from capdb.drivers.kernel_code import KernelCode
from capdb.drivers.nvcc import compile_cuda, nvcc_version
from capdb.drivers.registers import Registers
from capdb.drivers.stand_ins.answers import Answer, Outcome, StandIn, hidden_rules
from capdb.drivers.verdict import Verdict
from capdb.facts.formulas import display_name, interval, product, variables
from capdb.support.supervisor import ToolError

TOOL = "nvcc"

# Those of TVM's own build that change what is accepted, or how many registers it takes.
_OPTIONS = ("--use_fast_math", "--expt-relaxed-constexpr", "--expt-extended-lambda")
_REGISTER_LEVEL = "-Xptxas=--register-usage-level=10"
_PROBE = 'extern "C" __global__ void probe() {}\n'
_NEEDS_EXACT_ARCH = re.compile(r"not supported on \.target|requires \.target")
_FAULT_IN_KERNEL = re.compile(r"kernels\.cu\b.*\berror\b|^ptxas\b|\.(?:h|hpp|cuh)\b.*\berror\b")
_MISSING_HEADER = re.compile(r"No such file or directory|cannot open source file")
_KERNEL_START = re.compile(r"^[^\n/#]*\b__global__\b[^;{}]*\{", re.MULTILINE)
_MOST_AT_ONCE = 4


def ask(
    device: Device, kernels: Sequence[KernelCode], bounds: Mapping[str, int]
) -> Iterator[StandIn | Answer]:
    arch = device.target_extras.get("arch")
    if not isinstance(arch, str):
        raise ToolError(f"{device.id} names no architecture; give its descriptor a target.arch")
    name = f"nvcc {nvcc_version() or '(of no known version)'}"
    options = _working_options(name, arch)
    notes = ["nvcc only compiles: it checks no block or grid size, and no dynamic shared memory"]
    if not device.limit("registers_per_block"):
        notes.append(f"{device.id} has no value for registers_per_block")
    yield StandIn(f"{name} for {arch}", tuple(notes))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        sources = dict.fromkeys(kernel.source or "" for kernel in kernels)
        compiling = {source: pool.submit(_compile, source, arch, options) for source in sources}
        for kernel in kernels:
            source = kernel.source or ""
            verdict, built_for = compiling[source].result()
            if built_for != arch or not verdict.accepted:
                # One kernel's fault fails the whole source, so each is tried without the others.
                alone = _without_other_kernels(source, kernel.entry_point)
                if alone != source:
                    verdict, built_for = _compile(alone, arch, options)
            answer = judge(kernel, verdict, device, bounds)
            if built_for != arch and not answer.note:
                answer = replace(answer, note=f"it compiles for {built_for}, and not for {arch}")
            yield answer


def _working_options(name: str, arch: str) -> tuple[str, ...]:
    """Compiles an empty kernel first, so that a fault of the toolkit is never put on the user's."""
    for options in ((*_OPTIONS, _REGISTER_LEVEL), _OPTIONS):
        verdict = compile_cuda(_PROBE, arch, None, options)
        if verdict.accepted and "probe" in verdict.registers:
            return options
    if re.search(r"Unsupported gpu architecture|not defined for option 'gpu-arch", verdict.message):
        raise ToolError(
            f"{name} cannot compile for {arch}; set CAPDB_NVCC to the nvcc of a toolkit that can "
            "(CUDA 13 dropped all before sm_75)"
        )
    cause = verdict.message or "it reports no registers"
    raise ToolError(f"{name} cannot compile even an empty kernel: {cause}")


def _compile(source: str, arch: str, options: Sequence[str]) -> tuple[Verdict, str]:
    verdict = compile_cuda(source, arch, None, options)
    if _NEEDS_EXACT_ARCH.search(verdict.message) and re.fullmatch(r"sm_(90|1\d\d)", arch):
        # The same GPU, with the instructions that later ones do not promise to keep.
        exact = compile_cuda(source, f"{arch}a", None, options)
        if exact.accepted:
            return exact, f"{arch}a"
    return verdict, arch


def _without_other_kernels(source: str, name: str) -> str:
    """Empties their bodies, and keeps every line's number."""
    for kernel in reversed(list(_KERNEL_START.finditer(source))):
        if re.search(rf"\b{re.escape(name)}\s*\(", kernel[0]):
            continue
        depth, rest = 1, source[kernel.end() :]
        for brace in re.finditer("[{}]", rest):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                lines = "\n" * rest.count("\n", 0, brace.start())
                source = source[: kernel.end()] + lines + rest[brace.start() :]
                break
    return source


def judge(
    kernel: KernelCode, verdict: Verdict, device: Device, bounds: Mapping[str, int]
) -> Answer:
    sees = {"unsupported-dtype", "unsupported-feature"}
    if kernel.facts and kernel.facts.dynamic_shared == 0:
        sees.add("shared-memory")
    answer = Answer(Outcome.ACCEPTED, TOOL, sees=frozenset(sees) - hidden_rules(kernel))
    if not verdict.accepted:
        words = re.sub(r"\S*tmpxft_\S*_kernels", "kernels", verdict.message)
        doubt = _doubt_of_refusal(words)
        outcome = Outcome.UNKNOWN if doubt else Outcome.REFUSED
        return replace(answer, outcome=outcome, message=words, note=doubt)
    if kernel.entry_point not in verdict.registers:
        return replace(answer, outcome=Outcome.UNKNOWN, note="nvcc compiled no kernel of this name")
    limit = device.limit("registers_per_block")
    registers = Registers(
        verdict.registers[kernel.entry_point],
        _threads(kernel, bounds),
        limit.value if limit else None,
    )
    return _with_registers(replace(answer, registers=registers), registers, device)


def _doubt_of_refusal(message: str) -> str:
    if _MISSING_HEADER.search(message):
        return "this toolkit lacks a header that the kernel needs"
    if not _FAULT_IN_KERNEL.search(message):
        return "this failure may be the toolkit's own"
    return ""


def _threads(kernel: KernelCode, bounds: Mapping[str, int]) -> int | None:
    """The largest block, if a launch is known to reach it: a mere upper limit refuses nothing."""
    if kernel.facts is None or kernel.facts.threads is not None:
        return kernel.facts.threads if kernel.facts else None
    size = product(*kernel.facts.block_extents)
    largest = {name: bounds.get(display_name(name), 0) for name in variables(size)}
    if not all(largest.values()):
        return None
    reached = interval(size, {name: (most, most) for name, most in largest.items()})[0]
    most = interval(size, {name: (1, most) for name, most in largest.items()})[1]
    return most if reached == most else None


def _with_registers(answer: Answer, registers: Registers, device: Device) -> Answer:
    most, largest_block = registers.most_threads, device.limit("threads_per_block")
    if most is None:
        return answer
    room = f"its registers leave room for {most:,} threads in a block"
    if registers.threads is not None and registers.threads > most:
        return replace(answer, outcome=Outcome.REFUSED, note=f"it will not launch: {room}")
    if registers.threads is None and not (largest_block and largest_block.value <= most):
        note = f"{room}, and the size of its block is not known"
        return replace(answer, outcome=Outcome.UNKNOWN, note=note)
    return answer
