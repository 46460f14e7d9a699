schema_version: 1
id: our-phones
name: Our phones
notes: It has every key of the format.
devices: [8gen2, apple-m1]
select: {api: opencl, vendor: ours, platform: [android]}
exclude: our-big-phone
