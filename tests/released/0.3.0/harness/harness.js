"use strict";

// tvmjs lays out every declared binding, used or not, so an automatic layout would be too lenient.
function bindingsOf(source) {
  const declarations = source.matchAll(/@binding\((\d+)\)\s*var<([^>]*)>/g);
  return Array.from(declarations, ([, binding, space]) => ({
    binding: Number(binding),
    visibility: GPUShaderStage.COMPUTE,
    buffer: {
      type: space === "uniform" ? "uniform" : space.includes("write") ? "storage" : "read-only-storage",
    },
  }));
}

// The adapter, and a device requested as tvmjs's detectGPUDevice does.

// tvmjs asks for the first of each list that the adapter offers.
const TVMJS_LIMITS = {
  maxBufferSize: [2 ** 30, 2 ** 28],
  maxStorageBufferBindingSize: [2 ** 30, 2 ** 27],
  maxComputeWorkgroupStorageSize: [32768],
  maxStorageBuffersPerShaderStage: [10],
  maxComputeInvocationsPerWorkgroup: [1024, 512, 256, 0],
};
const TVMJS_FEATURES = ["shader-f16", "subgroups"];
const MOST_SECONDS = 120;

function requestAdapter() {
  return navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
}

async function describeAdapter(adapter) {
  const info = adapter.info ?? (await adapter.requestAdapterInfo?.()) ?? {};
  const limits = {};
  for (const name in adapter.limits) {
    if (typeof adapter.limits[name] === "number") limits[name] = adapter.limits[name];
  }
  return {
    info: {
      vendor: info.vendor ?? "",
      architecture: info.architecture ?? "",
      device: info.device ?? "",
      description: info.description ?? "",
      subgroupMinSize: info.subgroupMinSize ?? null,
      subgroupMaxSize: info.subgroupMaxSize ?? null,
      isFallbackAdapter: info.isFallbackAdapter ?? adapter.isFallbackAdapter ?? false,
    },
    limits,
    features: [...adapter.features].sort(),
    wgslLanguageFeatures: [...(navigator.gpu.wgslLanguageFeatures ?? [])].sort(),
  };
}

// Where tvmjs would give up, this asks for all that there is, and lists what is lacking.
function tvmjsRequest(adapter) {
  const requiredLimits = {};
  const lacks = [];
  for (const [name, steps] of Object.entries(TVMJS_LIMITS)) {
    const offered = adapter.limits[name];
    const step = steps.find((each) => each <= offered);
    if (step === undefined) lacks.push(`${name} is ${offered}, and it needs ${steps.at(-1)}`);
    if (step !== 0) requiredLimits[name] = step ?? offered;
  }
  const requiredFeatures = TVMJS_FEATURES.filter((name) => adapter.features.has(name));
  return { descriptor: { requiredLimits, requiredFeatures }, lacks };
}

class Gpu {
  // An adapter gives out one device, so each Gpu needs its own.
  static async open() {
    const adapter = await requestAdapter();
    if (!adapter) throw new Error("the browser no longer offers an adapter");
    return new Gpu(await adapter.requestDevice(tvmjsRequest(adapter).descriptor));
  }

  constructor(device) {
    this.device = device;
    this.lostBecause = null;
    device.lost.then(({ message, reason }) => {
      this.lostBecause ??= `the device was lost: ${message || reason}`;
    });
  }

  // Gives the work's result and WebGPU's first complaint. Throws if the device is lost or hangs.
  async attempt(work) {
    const scopes = ["internal", "out-of-memory", "validation"];
    const watched = async () => {
      for (const scope of scopes) this.device.pushErrorScope(scope);
      let value, thrown;
      try {
        value = await work(this.device);
      } catch (error) {
        thrown = error;
      }
      const errors = await Promise.all(scopes.map(() => this.device.popErrorScope().catch((error) => error)));
      // A lost device reports no error, and the news of its loss may come a moment later.
      await this.device.queue.onSubmittedWorkDone().catch(() => {});
      const error = errors.find(Boolean) ?? thrown;
      return { value, complaint: error ? (error.message || String(error)).trim() : null };
    };
    let timer;
    const hung = new Promise((resolve) => {
      timer = setTimeout(() => {
        this.lostBecause ??= `it gave no answer in ${MOST_SECONDS} s`;
        this.device.destroy();
        resolve();
      }, MOST_SECONDS * 1000);
    });
    const outcome = await Promise.race([watched(), hung, this.device.lost]).finally(() => clearTimeout(timer));
    if (this.lostBecause) throw new Error(this.lostBecause);
    return outcome;
  }

  // As `attempt`, but a complaint is thrown too.
  async insist(work) {
    const { value, complaint } = await this.attempt(work);
    if (complaint) throw new Error(complaint);
    return value;
  }
}

// Compiles one function's kernels, launches them as tvmjs does, and checks what they compute.

const MOST_BLOCKS = 65535;
const ARRAYS = { float32: Float32Array, int32: Int32Array, uint32: Uint32Array };

// Fills in each row of `rows`, which pair up with `kernels`. `read` gives a file as an ArrayBuffer.
async function tryFunction({ kernels, rows, example, manifest, read, currentGpu, changed }) {
  const compiled = new Map();
  for (const [index, kernel] of kernels.entries()) {
    const row = rows[index];
    if (!kernel.shader) {
      Object.assign(row, { status: "no shader", message: kernel.note });
      continue;
    }
    changed(`Compiling ${kernel.name}`);
    const source = new TextDecoder().decode(await read(kernel.shader));
    const gpu = await currentGpu();
    try {
      const start = performance.now();
      const { value, complaint } = await gpu.attempt((device) => compile(device, source, kernel.entry_point));
      row.compile_ms = rounded(performance.now() - start);
      Object.assign(row, { status: complaint ? "refused" : "compiled", message: complaint ?? kernel.note });
      if (!complaint) compiled.set(kernel.name, { ...value, row, gpu });
    } catch (error) {
      Object.assign(row, { status: "failed", message: error.message });
    }
  }
  if (!example) return;
  const launched = [...new Set(example.launches.map((launch) => launch.kernel))];
  const missing = launched.find((name) => !compiled.has(name) || compiled.get(name).gpu.lostBecause);
  for (const [name, { row }] of compiled) {
    if (missing) row.message = `not run: its function also needs ${missing}`;
    else if (!launched.includes(name)) row.message = "not run: the example does not launch it";
  }
  if (missing || !launched.length) return;
  changed(`Running ${example.function}`);
  const files = await readExample(example, read);
  const { gpu } = compiled.get(launched[0]);
  try {
    const { difference, times } = await runExample(gpu, example, files, compiled, manifest);
    const isCompared = example.buffers.some((buffer) => buffer.expected);
    for (const name of launched) {
      const { row } = compiled.get(name);
      row.status = difference ? "wrong" : isCompared ? "correct" : "ran";
      row.message = difference ?? row.message;
      row.times_ms = times.map((run) => rounded(run.get(name)));
      row.median_ms = rounded(median(row.times_ms));
    }
  } catch (error) {
    for (const name of launched) Object.assign(compiled.get(name).row, { status: "failed", message: error.message });
  }
}

async function compile(device, source, entryPoint) {
  const module = device.createShaderModule({ code: source });
  const group = device.createBindGroupLayout({ entries: bindingsOf(source) });
  const layout = device.createPipelineLayout({ bindGroupLayouts: [group] });
  return { group, pipeline: await device.createComputePipelineAsync({ layout, compute: { module, entryPoint } }) };
}

async function readExample(example, read) {
  const files = new Map();
  for (const buffer of example.buffers) {
    for (const path of [buffer.input, buffer.expected?.file].filter(Boolean)) {
      const content = await read(path);
      if (content.byteLength !== buffer.bytes) {
        throw new Error(`${path} has ${content.byteLength} bytes, and should have ${buffer.bytes}`);
      }
      const padded = new Uint8Array(paddedSize(buffer));
      padded.set(new Uint8Array(content));
      files.set(path, padded.buffer);
    }
  }
  return files;
}

function paddedSize(buffer) {
  return Math.max(Math.ceil(buffer.bytes / 4) * 4, 4);
}

// One run is checked; then come the warm-up and the measured runs. Each starts from the inputs.
async function runExample(gpu, example, files, compiled, { warmup, runs }) {
  const owned = [];
  const allocate = (size, usage) => {
    owned.push(gpu.device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST }));
    return owned.at(-1);
  };
  try {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
    const buffers = await gpu.insist(() => example.buffers.map((each) => allocate(paddedSize(each), usage)));
    const steps = await gpu.insist((device) =>
      example.launches.map((launch) => bind(device, launch, compiled.get(launch.kernel), buffers, allocate)),
    );
    const runOnce = () =>
      gpu.insist(async (device) => {
        for (const [index, { input }] of example.buffers.entries()) {
          if (input) device.queue.writeBuffer(buffers[index], 0, files.get(input));
        }
        await device.queue.onSubmittedWorkDone();
        return timeLaunches(device, steps);
      });
    await runOnce();
    let difference = null;
    for (const [index, buffer] of example.buffers.entries()) {
      if (!buffer.expected || difference) continue;
      const actual = await gpu.insist((device) => readBack(device, buffers[index], allocate));
      difference = firstDifference(buffer, files.get(buffer.expected.file), actual);
    }
    const times = [];
    for (let run = 0; run < warmup + runs; run++) times.push(await runOnce());
    return { difference, times: times.slice(warmup) };
  } finally {
    for (const buffer of owned) buffer.destroy();
  }
}

function bind(device, launch, { group, pipeline }, buffers, allocate) {
  const scalars = Uint32Array.of(...launch.scalars, launch.grid[0]);
  const uniform = allocate(scalars.byteLength, GPUBufferUsage.UNIFORM);
  device.queue.writeBuffer(uniform, 0, scalars);
  const bound = [...launch.buffers.map((index) => buffers[index]), uniform];
  const entries = bound.map((buffer, binding) => ({ binding, resource: { buffer } }));
  let [x, z] = [launch.grid[0], 1];
  while (x > MOST_BLOCKS) [x, z] = [Math.ceil(x / 2), z * 2];
  const bindings = device.createBindGroup({ layout: group, entries });
  return { kernel: launch.kernel, pipeline, bindings, grid: [x, launch.grid[1], z] };
}

// Milliseconds by kernel, from submitting each launch until the browser says that it is done.
async function timeLaunches(device, steps) {
  const times = new Map();
  for (const { kernel, pipeline, bindings, grid } of steps) {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindings);
    pass.dispatchWorkgroups(...grid);
    pass.end();
    const commands = encoder.finish();
    const start = performance.now();
    device.queue.submit([commands]);
    await device.queue.onSubmittedWorkDone();
    times.set(kernel, (times.get(kernel) ?? 0) + performance.now() - start);
  }
  return times;
}

async function readBack(device, buffer, allocate) {
  const staging = allocate(buffer.size, GPUBufferUsage.MAP_READ);
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ);
  return staging.getMappedRange().slice(0);
}

function firstDifference({ name, dtype, shape, expected: { relative, absolute } }, wanted, actual) {
  const count = shape.reduce((a, b) => a * b, 1);
  const [want, got] = [wanted, actual].map((content) => decode(content, dtype));
  let [first, wrong] = [-1, 0];
  for (let i = 0; i < count; i++) {
    // WGSL leaves it open what an overflow or a NaN becomes.
    if (!Number.isFinite(want[i]) || Math.abs(got[i] - want[i]) <= absolute + relative * Math.abs(want[i])) continue;
    if (!wrong++) first = i;
  }
  if (!wrong) return null;
  const shown = (value) => (Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  return `value ${first} of ${name} is ${shown(got[first])}, and should be ${shown(want[first])}; ${wrong} of ${count} differ`;
}

function decode(content, dtype) {
  if (dtype === "float16") return Float32Array.from(new Uint16Array(content), fromHalf);
  if (!Object.hasOwn(ARRAYS, dtype)) throw new Error(`WebGPU has no buffers of ${dtype}`);
  return new ARRAYS[dtype](content);
}

// Float16Array is too new for the browsers that this page is for.
function fromHalf(bits) {
  const [sign, exponent, fraction] = [bits & 0x8000 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function rounded(milliseconds) {
  return Math.round(milliseconds * 1000) / 1000;
}

// The page itself. Whatever comes from a file or a driver is set as text, never as markup.

const MANIFEST_VERSION = 1;
const FAILURES = ["wrong", "refused", "failed", "no shader"];
const SHOWN_LIMITS = {
  maxComputeInvocationsPerWorkgroup: "Threads per workgroup",
  maxComputeWorkgroupStorageSize: "Workgroup memory, B",
  maxStorageBuffersPerShaderStage: "Storage buffers",
  maxStorageBufferBindingSize: "Largest binding, B",
  maxBufferSize: "Largest buffer, B",
};

const results = {
  format: "capdb-harness-results",
  schema_version: 1,
  created: new Date().toISOString(),
  userAgent: navigator.userAgent,
  adapter: null,
  tvmjs: null,
  source: null,
  warmup: null,
  runs: null,
  complete: false,
  problems: [],
  kernels: [],
};
let manifest = null;

const find = (selector) => document.querySelector(selector);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function notify(message) {
  find("#notices").append(element("p", "notice", message));
}

function problem(message) {
  results.problems.push(message);
  notify(message);
}

function show(status) {
  find("#status").textContent = status;
  const done = results.kernels.filter((row) => row.status !== "waiting").length;
  Object.assign(find("#progress"), { max: results.kernels.length || 1, value: done });
  find("#progress").hidden = document.body.dataset.state === "done";
  find("#kernels").hidden = !results.kernels.length;
  find("#kernels table").replaceChildren(find("#kernels thead"), ...results.kernels.map(kernelRows));
  find("#json").value = `${JSON.stringify(results, null, 2)}\n`;
}

// A library's kernels all lack inputs for one reason, which is said once.
function commonNote() {
  const [{ note }] = manifest.kernels;
  return manifest.kernels.every((kernel) => kernel.note === note) ? note : "";
}

function kernelRows(row, index) {
  const tone = FAILURES.includes(row.status) ? "bad" : row.status === "waiting" ? "quiet" : "good";
  const cells = [
    element("td", "name", row.name),
    element("td", `result ${tone}`, row.status),
    element("td", "number", row.median_ms?.toFixed(2) ?? ""),
  ];
  const findings = (manifest.kernels[index].findings ?? []).map((each) => `capdb, for ${manifest.device}: ${each}`);
  // The results keep Chromium's trail of calls; on a phone it would bury the cause.
  const lines = [row.message.split("\n - While ")[0].trim(), ...findings].filter((line) => line && line !== commonNote());
  const notes = lines.map((line) => element("tr", "", Object.assign(element("td", "message", line), { colSpan: 3 })));
  return element("tbody", "", element("tr", "", ...cells), ...notes);
}

function showAdapter({ info, limits, features }) {
  const sizes = [...new Set([info.subgroupMinSize, info.subgroupMaxSize])].filter(Boolean).join(" to ");
  const rows = [
    ["GPU", [info.vendor, info.architecture, info.device, info.description].filter(Boolean).join(" ") || "not told"],
    ["shader-f16", features.includes("shader-f16") ? "yes" : "no"],
    ["Subgroups", features.includes("subgroups") ? `yes${sizes && `, of ${sizes}`}` : "no"],
    ...Object.entries(SHOWN_LIMITS).map(([name, title]) => [title, limits[name]?.toLocaleString("en") ?? "not told"]),
    ["tvmjs starts", results.tvmjs.starts ? "yes" : "no"],
  ];
  find("#adapter tbody").append(...rows.map(([title, value]) => element("tr", "", element("th", "", title), element("td", "", value))));
  find("#adapter").hidden = false;
}

async function probe() {
  if (!window.isSecureContext) {
    return problem("No WebGPU: this page is not in a secure context. Open it over HTTPS, or as localhost.");
  }
  if (!navigator.gpu) return problem("No WebGPU: this browser does not have it, or has it turned off.");
  const adapter = await requestAdapter();
  if (!adapter) return problem("No WebGPU: this browser has it, but offers no adapter for this GPU and driver.");
  results.adapter = await describeAdapter(adapter);
  const { lacks } = tvmjsRequest(adapter);
  results.tvmjs = { starts: !lacks.length, lacks };
  if (lacks.length) notify(`tvmjs, and so WebLLM, would not start here: ${lacks.join("; ")}. Kernels are tried all the same.`);
  if (results.adapter.info.isFallbackAdapter) notify("This adapter is software, so its limits and times are not those of a GPU.");
  showAdapter(results.adapter);
}

async function fetchFile(path) {
  const response = await fetch(path, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Error(`${path} cannot be loaded`);
  return response.arrayBuffer();
}

// A page that is opened as a file may read only what its user hands it.
async function chosenFolder() {
  const advice = element("p", "notice", "Opened as a file, this page cannot read its kernels. Choose its folder below, or serve the folder over HTTP.");
  find("#notices").append(advice);
  find("#choose").hidden = false;
  show("The adapter has been read.");
  find("#progress").hidden = true;
  await new Promise((resolve) => find("#folder").addEventListener("change", resolve));
  advice.remove();
  find("#choose").hidden = true;
  const files = new Map(Array.from(find("#folder").files, (file) => [file.webkitRelativePath.replace(/^[^/]*\//, ""), file]));
  return (path) => files.get(path)?.arrayBuffer() ?? Promise.reject(new Error(`${path} is not in the chosen folder`));
}

async function loadManifest(read) {
  const content = JSON.parse(new TextDecoder().decode(await read("manifest.json")));
  if (content.format !== "capdb-harness" || content.schema_version !== MANIFEST_VERSION) {
    throw new Error(`manifest.json is not version ${MANIFEST_VERSION} of a capdb harness; write the folder again`);
  }
  manifest = { kernels: [], examples: [], source: null, ...content };
  Object.assign(results, { source: manifest.source, warmup: manifest.warmup, runs: manifest.runs });
  results.kernels = manifest.kernels.map((kernel) => ({
    name: kernel.name,
    function: kernel.function,
    status: "waiting",
    message: "",
    compile_ms: null,
    times_ms: [],
    median_ms: null,
  }));
  const timing = manifest.examples.length ? `Times are medians. Measured runs: ${manifest.runs}; warm-up runs: ${manifest.warmup}.` : "";
  const common = manifest.kernels.length && commonNote() ? `For all kernels, ${commonNote()}.` : "";
  find("#method").textContent = `${timing} ${common}`;
  if (manifest.source) find("#about").textContent = `This page tries the kernels of ${manifest.source} on this device. It sends nothing anywhere.`;
}

async function tryKernels(read) {
  let gpu = await Gpu.open();
  const currentGpu = async () => (gpu = gpu.lostBecause ? await Gpu.open() : gpu);
  for (const name of new Set(manifest.kernels.map((kernel) => kernel.function))) {
    const [kernels, rows, [example]] = [manifest.kernels, results.kernels, manifest.examples].map((list) =>
      list.filter((each) => each.function === name),
    );
    await tryFunction({ kernels, rows, example, manifest, read, currentGpu, changed: show });
  }
  gpu.device.destroy();
}

function summary() {
  if (!results.adapter) return "This browser gives no WebGPU here.";
  if (!results.complete) return "Stopped early. The results so far can be saved.";
  const counts = new Map();
  for (const { status } of results.kernels) counts.set(status, (counts.get(status) ?? 0) + 1);
  const parts = Array.from(counts, ([status, count]) => `${count} ${status === "no shader" ? "with no shader" : status}`);
  return parts.length ? `Done: ${parts.join(", ")}.` : "Done: the adapter has been read.";
}

function save() {
  const address = URL.createObjectURL(new Blob([find("#json").value], { type: "application/json" }));
  Object.assign(element("a"), { href: address, download: "capdb-results.json" }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

async function copy() {
  try {
    await navigator.clipboard.writeText(find("#json").value);
    find("#copy").textContent = "Copied";
  } catch {
    // There is no clipboard outside a secure context, or without leave.
    find("#raw").open = true;
    find("#json").select();
    find("#copy").textContent = document.execCommand("copy") ? "Copied" : "Copy the text below";
  }
  setTimeout(() => (find("#copy").textContent = "Copy results"), 3000);
}

async function main() {
  document.body.dataset.state = "working";
  find("#save").addEventListener("click", save);
  find("#copy").addEventListener("click", copy);
  show("Reading the adapter");
  try {
    await probe();
    if (results.adapter) {
      const hasKernels = document.body.dataset.kernels !== "none";
      const isFile = location.protocol === "file:";
      if (hasKernels || !isFile) {
        const read = isFile ? await chosenFolder() : fetchFile;
        await loadManifest(read);
        await tryKernels(read);
      }
      results.complete = true;
    }
  } catch (error) {
    problem(`Stopped: ${error.message}.`);
  }
  document.body.dataset.state = "done";
  show(summary());
}

main();
