// Moves large buffers in and out of a cache without holding them twice, since an iPhone ends a page that grows too large.
const PIECE = 1024 * 1024;

// Gives a buffer's memory back now, instead of when the browser next collects garbage.
export function free(buffer) {
  if (buffer.transfer) buffer.transfer(0);
  // Before Safari 17.4 a buffer can only be emptied into another, which nothing refers to.
  else structuredClone(buffer, { transfer: [buffer] });
}

// A response that reads from `bytes` a piece at a time. `new Response(bytes)` would copy them all first.
export function responseOf(bytes, headers = {}) {
  let sent = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      stream.enqueue(bytes.subarray(sent, sent + PIECE));
      sent += PIECE;
      if (sent >= bytes.length) stream.close();
    },
  });
  return new Response(pieces, { headers: { ...headers, "X-Length": bytes.length } });
}

// Reads a `responseOf` back into a buffer that `free` can release at once, unlike one from `response.arrayBuffer()`.
export async function bytesOf(response) {
  const bytes = new Uint8Array(Number(response.headers.get("X-Length")));
  const reader = response.body.getReader();
  for (let filled = 0; filled < bytes.length; ) {
    const { value: piece } = await reader.read();
    if (!piece) throw new Error("What the cache holds is cut short.");
    bytes.set(piece, filled);
    filled += piece.length;
  }
  return bytes;
}
