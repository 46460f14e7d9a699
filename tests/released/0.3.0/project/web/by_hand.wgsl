@group(0) @binding(0) var<storage, read_write> out : array<f32>;
var<workgroup> tile : array<f32, 9000>;

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_id) t : vec3<u32>) {
  let filter = 1.0;
  tile[t.x] = filter;
  out[t.x] = tile[t.x];
}
