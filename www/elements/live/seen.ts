import type { ReactiveController, ReactiveElement } from "lit";

/** Whether an element has come near the viewport since it was added to the page. */
export class Seen implements ReactiveController {
  value = false;
  readonly #host: ReactiveElement;
  readonly #observer: IntersectionObserver;

  constructor(host: ReactiveElement, onSeen: () => void) {
    this.#host = host;
    const notice = (entries: IntersectionObserverEntry[]): void => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      this.#observer.disconnect();
      this.value = true;
      onSeen();
    };
    this.#observer = new IntersectionObserver(notice, { rootMargin: "100px" });
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer.observe(this.#host);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.value = false;
  }
}
