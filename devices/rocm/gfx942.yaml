schema_version: 1
id: gfx942
name: gfx942 (CDNA 3)
extends: gfx90a
aliases: [mi300a, mi300x, mi325x]
target:
  arch: gfx942
