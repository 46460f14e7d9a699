schema_version: 1
id: gfx1031
name: gfx1031 (RDNA 2)
extends: gfx1030
aliases: [rx-6700-rocm, rx-6700-xt-rocm, rx-6750-xt-rocm]
target:
  arch: gfx1031
