/**
 * Runs work one piece at a time, and skips a piece that is no longer wanted by its turn.
 * Cancelling it midway would cost a new worker at each click, or at each step of a slider.
 */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Value>(wanted: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    const turn = this.#last.then(() => {
      if (wanted.aborted) throw wanted.reason;
      return work();
    });
    this.#last = turn.catch(() => undefined);
    return turn;
  }
}
