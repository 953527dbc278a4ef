import { host } from "#host";
import { failure, messageOf } from "./errors.js";

/** Compiles one of the package's wasm files. */
export async function compile(url: URL): Promise<WebAssembly.Module> {
  const bytes = await host.read(url);
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const message = `Consonance needs WebAssembly with SIMD, which is missing or switched off here (${messageOf(cause)}).`;
    throw failure("unsupported", message, { cause });
  }
}
