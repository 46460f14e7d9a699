schema_version: 1
id: mali-g76-vulkan-base
name: What is reported of the Mali-G76's Vulkan driver, beyond its limits
vendor: Arm
extends: vulkan-base
abstract: true
sources:
  executorch-22323:
    title: GELU gives NaN on a Galaxy S10+ until the argument of tanh is clamped to 15
    url: https://github.com/pytorch/executorch/issues/22323
    basis: reported
quirks:
  tanh_argument:
    known_good: 15
    known_bad: 89
    symptom: tanh gave NaN
    driver: Arm's r32p1, on Android 12
