export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Which of the catalogue's obstacles words an error. It goes by the code, never by the message. */
export function obstacleName(error: unknown): "unavailable" | "unsupported" | "broken" {
  const { code } = Object(error) as { code?: unknown };
  return code === "unavailable" || code === "unsupported" ? code : "broken";
}

/** Gives a script that did not load the code by which it is worded. */
export const orUnavailable = <T>(loading: Promise<T>): Promise<T> =>
  loading.catch((cause: unknown) => {
    const error = new Error("Could not load a part of this page.", { cause });
    throw Object.assign(error, { code: "unavailable" });
  });
