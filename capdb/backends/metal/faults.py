"""Finds what TVM writes for Metal without complaint, though it cannot compile."""

import re

from capdb.backends.c_family.names import check_names
from capdb.facts import Hazard
from capdb.facts.vocabulary import Api

_NARROW_SCALAR = re.compile(r"\barg\.\w+\.v_(half|bfloat|bool|u?char|u?short)\b")


def unpassable_scalars(body: str, declarations: str) -> list[Hazard]:
    """TVM reads a narrow scalar from a member that its union of arguments does not have."""
    return [
        Hazard("invalid_source", f"takes a scalar of type {name}, which TVM cannot pass to Metal")
        for name in dict.fromkeys(_NARROW_SCALAR.findall(body))
        if not re.search(rf"\w v_{name}\b", declarations)
    ]


def check_metal_source(source: str) -> list[Hazard]:
    hazards = unpassable_scalars(source, source)
    names = check_names(source[max(source.find("kernel void"), 0) :], Api.METAL)
    hazards += [Hazard("invalid_source", detail) for detail in dict.fromkeys(names)]
    if "fmodf(" in source:
        detail = "takes a remainder of floats, which TVM writes as fmodf, a name that Metal lacks"
        hazards.append(Hazard("invalid_source", detail))
    return hazards
