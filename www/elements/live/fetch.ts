/** A file that the page's author named. */
export async function fileAt(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded (status ${response.status}).`);
  return response.arrayBuffer();
}
