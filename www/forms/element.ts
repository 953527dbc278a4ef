import { LitElement } from "lit";

/** A part of a page. It has no shadow root, so the page's styles and labels reach into it. */
export class PageElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}
