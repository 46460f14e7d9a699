schema_version: 1
id: rocm-all
name: Every AMD architecture under ROCm
notes: From gfx900 on. Each needs a build of its own.
select: {api: rocm}
