import {
  css,
  type CSSResultGroup,
  html,
  LitElement,
  nothing,
  type PropertyDeclarations,
  type PropertyValues,
} from "lit";
import { messageOf } from "../../messages/errors.js";
import { chartStyles } from "../chart.js";
import { theme } from "../theme.js";
import { Seen } from "./seen.js";

/** A figure that works out what it shows: once it is in view, and only while it is on the page. */
export abstract class LiveFigure extends LitElement {
  static override properties: PropertyDeclarations = {
    manual: { type: Boolean },
    error: { state: true },
  };
  static override styles: CSSResultGroup = [
    theme,
    chartStyles,
    css`
      :host {
        position: relative;
      }
      .trouble {
        position: absolute;
        inset: 0;
        display: grid;
        place-content: center;
        max-width: none;
        margin: 0;
        padding: 1.5rem;
        border: 1px solid var(--rule);
        border-radius: 0.75rem;
        background: var(--surface);
        color: var(--muted);
        text-align: center;
        overflow-wrap: anywhere;
      }
      .slider {
        display: flex;
        align-items: center;
        gap: 0.75rem;
        margin-bottom: 0.25rem;
      }
      .slider b {
        min-width: 4.2rem;
        font-weight: 620;
        white-space: nowrap;
      }
      .slider input {
        flex: 1;
        min-width: 0;
        height: 2.5rem;
        margin: 0;
        accent-color: var(--ink);
        cursor: pointer;
      }
    `,
  ];

  /** The page supplies all that it shows, so it never starts by itself. */
  declare manual?: boolean;
  declare private error?: string;
  /** The properties whose change starts the work again. */
  protected readonly inputs: readonly string[] = [];
  readonly #seen = new Seen(this, () => this.#start());
  #life?: AbortController;
  #hasStarted = false;

  /** What a page has set in place of the figure's own work. */
  protected get given(): unknown {
    return undefined;
  }

  protected get isLive(): boolean {
    return !this.manual && (this.#hasStarted || this.given === undefined);
  }

  /** `signal` is aborted when an input changes, or when the figure is removed. */
  protected abstract work(signal: AbortSignal): Promise<void>;
  protected abstract draw(): unknown;

  /** Runs a later step, such as the answer to a slider, within the life of the work. */
  protected step(work: (signal: AbortSignal) => Promise<void>): void {
    const signal = this.#life?.signal;
    if (!signal || signal.aborted) return;
    work(signal).catch((error: unknown) => {
      if (signal.aborted || (error as Partial<Error>).name === "AbortError") return;
      this.#life?.abort();
      this.error = messageOf(error);
      this.removeAttribute("aria-busy");
      this.emit("figure-error", error);
    });
  }

  protected emit(name: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  #start(): void {
    this.#life?.abort();
    if (!this.isLive || !this.#seen.value) return;
    [this.#life, this.#hasStarted, this.error] = [new AbortController(), true, undefined];
    this.setAttribute("aria-busy", "true");
    this.step(async (signal) => {
      await this.work(signal);
      await this.updateComplete;
      if (signal.aborted) throw signal.reason;
      this.setAttribute("aria-busy", "false");
      this.emit("figure-ready");
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#life?.abort();
  }

  protected override willUpdate(changed: PropertyValues): void {
    const mayBeMended = this.error !== undefined && changed.size > 0 && !changed.has("error");
    if (mayBeMended || ["manual", ...this.inputs].some((name) => changed.has(name))) this.#start();
  }

  protected override render(): unknown {
    return html`<div ?inert=${!!this.error} style=${this.error ? "min-height: 10rem" : nothing}>
        ${this.draw()}
      </div>
      ${this.error ? html`<p class="trouble" role="alert">This figure cannot be shown. ${this.error}</p>` : nothing}`;
  }
}
