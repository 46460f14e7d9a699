schema_version: 1
id: our-base
abstract: true
extends: adreno-750-opencl
vendor: Ours
platforms: [android]
sources:
  clinfo: {title: clinfo on our phone, url: "https://example.com/clinfo", basis: reported, reports: [7]}
  trial: {title: A trial, basis: measured}
default_source: clinfo
limits:
  shared_bytes: 16 KiB
  allocation_bytes: null
features:
  float16: false
---
id: our-budget-phone
name: Our budget phone
extends: our-base
aliases: [budget]
notes: It has every key of the format.
default_source: clinfo
limits:
  threads_per_block: {value: "0x200", source: trial, basis: inferred, note: Half of the parent's., spread: {512: 3, 1024: 1}}
  parameter_bytes: {value: 128, below_guarantee: true}
codegen:
  limits: {vector_lanes: 8}
  features: {int64: false, int64-storage: false, atomics-int64: false}
runtime:
  name: our runtime
  requires: {shared_bytes: "8,192"}
  requests: {shared_bytes: [4096, 12 KiB, 32768]}
  folds_grid_x: false
quirks:
  private_bytes: {known_good: 1024, known_bad: 2048, symptom: It hangs., driver: "1.2", source: trial}
target: {device: adreno, keys: [opencl, gpu]}
---
id: our-big-phone
extends: our-base
default_source: clinfo
limits:
  shared_bytes: 20000
