schema_version: 1
id: gfx1101
name: gfx1101 (RDNA 3)
extends: gfx1100
aliases: [rx-7700-rocm, rx-7700-xt-rocm, rx-7800-xt-rocm, radeon-pro-w7700-rocm, radeon-pro-v710-rocm]
target:
  arch: gfx1101
