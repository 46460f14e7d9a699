schema_version: 1
id: gfx1102
name: gfx1102 (RDNA 3)
extends: gfx1100
aliases: [rx-7600-rocm]
target:
  arch: gfx1102
