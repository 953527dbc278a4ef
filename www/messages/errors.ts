/** Which of the catalogue's obstacles words an error. It goes by the code, never by the message. */
export function obstacleName(error: unknown): "unavailable" | "unsupported" | "broken" {
  const { code } = Object(error) as { code?: unknown };
  return code === "unavailable" || code === "unsupported" ? code : "broken";
}
