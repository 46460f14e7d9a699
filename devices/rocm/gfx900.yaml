schema_version: 1
id: gfx900
name: gfx900 (GCN 5.0)
extends: rocm-base
aliases: [mi25]
default_source: llvm
limits:
  subgroup_min: 64
  subgroup_max: 64
  private_bytes: 131056
target:
  arch: gfx900
