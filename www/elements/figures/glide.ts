import type { ReactiveControllerHost } from "lit";

const DURATION_MS = 320;

/** Moves a list of numbers smoothly to each new target, so the eye can follow single cases. */
export class Glide {
  values: number[] = [];
  #frame = 0;

  constructor(private readonly host: ReactiveControllerHost) {}

  jumpTo(target: number[]): void {
    cancelAnimationFrame(this.#frame);
    this.values = target;
  }

  moveTo(target: number[]): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.jumpTo(target);
      return;
    }
    cancelAnimationFrame(this.#frame);
    const [from, start] = [this.values, performance.now()];
    const step = (): void => {
      const left = Math.max(0, 1 - (performance.now() - start) / DURATION_MS) ** 3;
      this.values = target.map((to, at) => to + left * ((from[at] ?? to) - to));
      this.host.requestUpdate();
      if (left > 0) this.#frame = requestAnimationFrame(step);
    };
    this.#frame = requestAnimationFrame(step);
  }
}
