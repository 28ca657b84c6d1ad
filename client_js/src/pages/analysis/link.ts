// A whole tree in an address's fragment, which no server is sent and so none need store.
import type { Record } from '../../wire/protocol';

/** A short link could otherwise unpack to fill the memory. The largest tree takes less. */
const MAX_UNPACKED = 1024 * 1024;

/** Deflated JSON, in the base 64 of URLs. */
export async function packed(record: Record): Promise<string> {
  const text = new Blob([JSON.stringify(record)]).stream();
  const bytes = await new Response(
    text.pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** A file for the server to check, as anyone may have written it. */
export async function unpacked(link: string): Promise<Blob> {
  const binary = atob(link.replaceAll('-', '+').replaceAll('_', '/'));
  const reader = new Blob([Uint8Array.from(binary, (mark) => mark.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .getReader();
  const parts = [];
  for (let size = 0; size <= MAX_UNPACKED; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(parts);
    parts.push(value);
    size += value.length;
  }
  void reader.cancel();
  throw new RangeError();
}
