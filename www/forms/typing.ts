import { noChange } from "lit";
import { Directive, directive, type PropertyPart } from "lit/directive.js";
import { live } from "lit/directives/live.js";

/**
 * A box's value. While the box has the focus it keeps what was typed, so that "0.0" is not tidied
 * to "0", but it still takes a change from elsewhere, such as an undo.
 */
export const unlessTyping = directive(
  class extends Directive {
    /** The value and the box's text at the last render. */
    #last?: { value: string; typed: string };

    override render(value: string): unknown {
      return live(value);
    }

    override update({ element }: PropertyPart, [value]: [string]): unknown {
      const [typed, last] = [(element as HTMLInputElement).value, this.#last];
      const isKept = element.matches(":focus") && (typed !== last?.typed || value === last.value);
      this.#last = { value, typed: isKept ? typed : value };
      return isKept ? noChange : this.render(value);
    }
  },
);
