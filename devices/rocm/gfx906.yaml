schema_version: 1
id: gfx906
name: gfx906 (GCN 5.1)
extends: gfx900
aliases: [mi50, mi60, radeon-vii-rocm, radeon-pro-vii-rocm]
target:
  arch: gfx906
