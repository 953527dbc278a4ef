import { host } from "#host";
import { failure, messageOf } from "./errors.js";

const WASM_START = [0x00, 0x61, 0x73, 0x6d];

/** Compiles one of the package's wasm files. */
export async function compile(url: URL): Promise<WebAssembly.Module> {
  const bytes = await host.read(url);
  // Many servers answer for a missing file with their index page, which is no fault of the browser.
  if (WASM_START.some((byte, at) => bytes[at] !== byte)) {
    const message = `Could not load ${url.href} (the server sent something that is not WebAssembly).`;
    throw failure("unavailable", message);
  }
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const message = `Consonance needs WebAssembly with SIMD and reference types, which is missing or switched off here (${messageOf(cause)}).`;
    throw failure("unsupported", message, { cause });
  }
}
