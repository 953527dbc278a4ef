import { failure, messageOf } from "../errors.js";
import { isListOfScalars, type Manifest } from "./protocol.js";

/** Small enough to stay in the processor's cache, and to keep the caller's thread responsive. */
export const PARCEL_BYTES = 2 << 20;

type Cargo = Float64Array | Uint32Array | Uint8Array | Blob;

const ITEM_SIZES: Partial<Record<string, number>> = {
  "[object Float64Array]": 8,
  "[object Uint32Array]": 4,
  "[object Uint8Array]": 1,
};

/**
 * A job's arguments, with their arrays and files taken out to be sent end to end in parcels.
 * `postMessage` would copy a table in one long task, and hold all of it a second time.
 */
export class Shipment {
  readonly args: unknown[];
  readonly manifest: Manifest = { itemSizes: [], lengths: [] };
  #cargo: Cargo[] = [];
  #chunks = this.#read();
  #chunk: Uint8Array = new Uint8Array();
  #bytesLeft = 0;

  constructor(args: unknown[]) {
    this.args = args.map((arg) => this.#unload(arg));
  }

  get bytesLeft(): number {
    return this.#bytesLeft;
  }

  /** Fills the parcel with the next bytes, and gives the part that holds them. */
  async fill(parcel: ArrayBuffer): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(parcel, 0, Math.min(parcel.byteLength, this.#bytesLeft));
    for (let filled = 0; filled < bytes.length;) {
      if (this.#chunk.length === 0) this.#chunk = await this.#nextChunk();
      const part = this.#chunk.subarray(0, bytes.length - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.#chunk = this.#chunk.subarray(part.length);
    }
    this.#bytesLeft -= bytes.length;
    return bytes;
  }

  async #nextChunk(): Promise<Uint8Array> {
    const { done, value } = await this.#chunks.next();
    if (done)
      throw failure("invalid-option", "An array was emptied while the call was reading it.");
    return value;
  }

  async *#read(): AsyncGenerator<Uint8Array, void> {
    for (const cargo of this.#cargo) {
      if (!(cargo instanceof Blob)) {
        if (cargo.byteLength > 0)
          yield new Uint8Array(cargo.buffer, cargo.byteOffset, cargo.byteLength);
        continue;
      }
      try {
        for (let start = 0; start < cargo.size; start += PARCEL_BYTES) {
          yield new Uint8Array(await cargo.slice(start, start + PARCEL_BYTES).arrayBuffer());
        }
      } catch (cause) {
        const message = `The file could not be read, perhaps because it has changed (${messageOf(cause)}). Choose it again.`;
        throw failure("invalid-file", message, { cause });
      }
    }
  }

  #unload(value: unknown): unknown {
    if (typeof value !== "object" || value === null || isListOfScalars(value)) return value;
    if (Array.isArray(value)) return value.map((item) => this.#unload(item));
    if (value instanceof Blob) return this.#standIn(value, 1, value.size);
    if (ArrayBuffer.isView(value)) {
      const itemSize = ITEM_SIZES[Object.prototype.toString.call(value)];
      return itemSize ? this.#standIn(value as Cargo, itemSize, value.byteLength) : null;
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, this.#unload(part)]),
    );
  }

  #standIn(cargo: Cargo, itemSize: number, length: number): { inbox: number } {
    this.manifest.itemSizes.push(itemSize);
    this.manifest.lengths.push(length);
    this.#bytesLeft += length;
    return { inbox: this.#cargo.push(cargo) - 1 };
  }
}
