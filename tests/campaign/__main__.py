"""Runs the campaign: `PYTHONPATH=tests:examples python -m campaign --help`."""

import argparse
import tempfile
from collections import Counter
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path

from campaign import agreement, fixing, lockstep, results, safe_fixes
from campaign.cases import family_of, make_case, script_of
from campaign.compilers import Compilers, build, devices_of
from campaign.isolation import Child
from campaign.journal import Journal
from capdb.drivers.chromium import open_chromium

_SURVEYS = {
    "compare": agreement,
    "fix": fixing,
    "run": lockstep,
    "numbers": results,
    "safe": safe_fixes,
}


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m campaign")
    parser.add_argument("job", choices=[*_SURVEYS, "show"])
    parser.add_argument("api", choices=["webgpu", "cuda", "rocm"])
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1)
    parser.add_argument("--family", nargs="+", help="leave out the seeds of other families")
    parser.add_argument("--nvrtc", action="store_true", help="ask NVRTC in place of nvcc")
    parser.add_argument("--resume", metavar="NAME", help="keep capdb's results under this name")
    parser.add_argument(
        "--store",
        type=Path,
        default=Path(tempfile.gettempdir(), "capdb-campaign"),
        help="where the compilers' verdicts are kept; empty it when a compiler changes",
    )
    return parser.parse_args()


def _show(api, seed):
    module = make_case(api, seed)
    print(script_of(api, seed) or module.script())
    print(*filter(None, build(module, devices_of(api, seed)[0])))


def _survey(options, seeds):
    api, survey, counts = options.api, _SURVEYS[options.job], Counter()
    cuda_compiler, suffix = ("NVRTC", "-nvrtc") if options.nvrtc else ("nvcc", "")
    results_name = f"{options.job}{suffix}-{options.resume}.jsonl"
    journal = Journal(options.resume and options.store / results_name)
    asks_chromium = api == "webgpu" and survey not in (results, safe_fixes)
    browser = open_chromium() if asks_chromium else nullcontext()
    with browser as chromium, closing(Child()) as child:
        verdicts = Journal(options.store / f"verdicts-{api}{suffix}.jsonl")
        compilers = Compilers(verdicts, chromium, options.nvrtc)
        for seed in seeds:
            found = journal.get(
                f"{api} {seed}", partial(survey.compare, api, seed, compilers, child.call)
            )
            counts["all", "kernels"] += bool(found)
            for device, (outcome, *reasons) in found.items():
                counts[{"cuda": cuda_compiler, "rocm": "LLVM"}.get(api, device), outcome] += 1
                counts["all", "with shared bytes equal"] += reasons[-1] == agreement.SAME_BYTES
                if outcome in survey.DISAGREEMENTS:
                    told = " | ".join(" ".join(str(each).split())[:300] for each in reasons)
                    print(f"{outcome}: {seed} {family_of(seed)} {device} | {told}", flush=True)
    for (judge, outcome), count in sorted(counts.items()):
        print(f"{judge:22} {outcome:34} {count:6,}")
    return any(outcome in survey.DISAGREEMENTS for _, outcome in counts)


def main():
    options = _arguments()
    seeds = range(options.first, options.first + options.count)
    seeds = [seed for seed in seeds if not options.family or family_of(seed) in options.family]
    if options.job != "show":
        raise SystemExit(_survey(options, seeds))
    for seed in seeds:
        _show(options.api, seed)


if __name__ == "__main__":
    main()
