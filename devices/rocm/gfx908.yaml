schema_version: 1
id: gfx908
name: gfx908 (CDNA)
extends: gfx906
aliases: [mi100]
target:
  arch: gfx908
