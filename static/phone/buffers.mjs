// Moves large buffers in and out of a cache without holding them twice, since an iPhone ends a page that grows too large.
const PIECE = 1024 * 1024;

// Gives a buffer's memory back now, instead of when the browser next collects garbage.
export function free(buffer) {
  if (buffer.transfer) buffer.transfer(0);
  // Before Safari 17.4 a buffer can only be emptied into another, which nothing refers to.
  else structuredClone(buffer, { transfer: [buffer] });
}

// A response that hands `bytes` over a piece at a time.
export function responseOf(bytes, headers = {}) {
  let sent = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      stream.enqueue(bytes.slice(sent, sent + PIECE));
      sent += PIECE;
      if (sent >= bytes.length) stream.close();
    },
  });
  return new Response(pieces, { headers: { ...headers, "X-Length": bytes.length } });
}

// Reads back the bytes of a `responseOf`. `response.arrayBuffer()` would keep the pieces as well as the whole.
export async function bytesOf(response) {
  const bytes = new Uint8Array(Number(response.headers.get("X-Length")));
  const reader = response.body.getReader();
  for (let filled = 0; filled < bytes.length; ) {
    const { value: piece } = await reader.read();
    if (!piece) throw new Error("What the cache holds is cut short.");
    bytes.set(piece, filled);
    filled += piece.length;
    free(piece.buffer);
  }
  return bytes;
}
