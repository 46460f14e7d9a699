schema_version: 1
id: gfx90a
name: gfx90a (CDNA 2)
extends: gfx908
aliases: [mi210, mi250, mi250x]
target:
  arch: gfx90a
