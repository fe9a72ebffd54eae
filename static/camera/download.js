// Fetches the reader's large files, each of them gzipped, and keeps them for use with no signal.
// An address changes with its file's content, so what is kept outlasts any update that leaves the file alone.
{
  // Gzip ends in a checksum, so this refuses a damaged file as well as a short one.
  async function unpack(packed, { url, size }) {
    if (packed.size !== size) throw new Error(`${url} has ${packed.size} bytes, and not ${size}`);
    const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    return new Uint8Array(await unpacked.arrayBuffer());
  }

  // Opens the cache, and deletes all but these files from it. Gives null where there is none, as over plain HTTP.
  async function cacheOf(name, files) {
    try {
      const cache = await caches.open(name);
      const wanted = files.map(({ url }) => new URL(url, location.href).href);
      for (const { url } of await cache.keys()) if (!wanted.includes(url)) await cache.delete(url);
      return cache;
    } catch {
      return null;
    }
  }

  async function fromCache(cache, file) {
    try {
      return await unpack(await (await cache.match(file.url)).blob(), file);
    } catch {
      return null;
    }
  }

  async function fromHost(cache, file, count) {
    // The browser's own cache would hold a second copy, so it is used only where we have none.
    const response = await fetch(file.url, { cache: cache ? "no-store" : "default" });
    if (!response.ok) throw new Error(`${file.url}: ${response.status}`);
    const [stream, chunks] = [response.body.getReader(), []];
    for (let next = await stream.read(); !next.done; next = await stream.read()) {
      chunks.push(next.value);
      count(next.value.length);
    }
    const packed = new Blob(chunks);
    const bytes = await unpack(packed, file);
    // A phone with no room to keep the reader can still use it.
    await cache?.put(file.url, new Response(packed)).catch(() => {});
    return bytes;
  }

  // Gives the unpacked bytes of each file, by its name. `tell` hears what share of them has arrived.
  self.download = async ({ cache: cacheName, parts }, tell) => {
    const files = Object.values(parts);
    const cache = await cacheOf(cacheName, files);
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let arrived = 0;
    const count = (bytes) => {
      arrived += bytes;
      tell(Math.min(arrived / total, 1));
    };
    // One at a time, so that a lost connection wastes part of one file only.
    const bytes = {};
    for (const [name, file] of Object.entries(parts)) {
      bytes[name] = await fromCache(cache, file);
      if (bytes[name]) count(file.size);
      else bytes[name] = await fromHost(cache, file, count);
    }
    return bytes;
  };
}
