// A script of its own: the Markdown reader is large, and the demo and the obstacles have no use for it.

export { markdown } from "consonance/elements";
