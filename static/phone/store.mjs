// Stores what must last in IndexedDB: the database's file in blocks, the cookies, and two pages drawn for the next launch.
// Every write raises the revision, and is refused if another tab has raised it first. So there is one line of history.
const BLOCK = 4096;
const FILE = "/data/companion.db";
const BACKUPS = "/data/backups";

// Thrown when another tab has written since this one last read.
export class Overtaken extends Error {}

const result = (request) =>
  new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => fail(request.error) }));

export class Store {
  constructor(name) {
    Object.assign(this, { name, changed: new Set(), connection: null });
  }

  // Begins a transaction. Safari drops a connection while an app is in the background, so one that fails is opened again.
  async transaction(mode, stores = ["state", "blocks"], again = true) {
    // In WebKit, a worker that is ended with a read and a write both in flight can hang the database, even across reloads.
    await this.lastTransaction;
    try {
      const opening = () => Object.assign(indexedDB.open(this.name, 1), {
        onupgradeneeded: ({ target }) => ["state", "blocks"].forEach((name) => target.result.createObjectStore(name)),
      });
      this.connection ||= await result(opening());
      const transaction = this.connection.transaction(stores, mode, { durability: stores.includes("blocks") ? "strict" : "relaxed" });
      this.lastTransaction = new Promise((done) => ["complete", "abort"].forEach((end) => transaction.addEventListener(end, done)));
      return transaction;
    } catch (error) {
      this.connection = null;
      if (!again) throw error;
      return this.transaction(mode, stores, false);
    }
  }

  // Gives the stored `head` (revision, size, cookies) and the database's `bytes`, which a new phone lacks.
  async read() {
    const reading = await this.transaction("readonly");
    const [head, blocks] = await Promise.all([reading.objectStore("state").get("head"), reading.objectStore("blocks").getAll()].map(result));
    if (!head) return { head: { revision: 0, size: 0, cookies: {} } };
    const bytes = new Uint8Array(head.size);
    blocks.forEach((block, number) => bytes.set(block, number * BLOCK));
    return { head, bytes };
  }

  // Makes what `read` gave the file that SQLite sees, and notes from then on which blocks it writes.
  lay(FS, { head, bytes }) {
    Object.assign(this, { FS, head, cookies: { ...head.cookies } });
    FS.mkdirTree(BACKUPS);
    this.layBackup("");
    FS.writeFile(FILE, bytes || FS.readFile("/site/empty.db"), { canOwn: true });
    this.changed.clear();
    if (this.file) return;
    this.file = FS.lookupPath(FILE).node;
    const usual = this.file.stream_ops;
    const write = (stream, buffer, offset, length, position, canOwn) => {
      for (let block = Math.floor(position / BLOCK); block * BLOCK < position + length; block++) this.changed.add(block);
      return usual.write(stream, buffer, offset, length, position, canOwn);
    };
    this.file.stream_ops = { ...usual, write };
  }

  backups() {
    return this.FS.readdir(BACKUPS).filter((name) => name.endsWith(".db"));
  }

  // Gives the app the copy from before a migration. To save memory the file is empty, except while it is downloaded.
  layBackup(bytes) {
    for (const name of this.backups()) this.FS.unlink(`${BACKUPS}/${name}`);
    if (this.head.backup) this.FS.writeFile(`${BACKUPS}/${this.head.backup}`, bytes, { canOwn: true });
  }

  async fetchBackup() {
    this.layBackup(await result((await this.transaction("readonly", ["state"])).objectStore("state").get("backup")));
  }

  // Starts to read the stored revision, so that the app can work meanwhile.
  // Gives a function that waits for the answer, and throws `Overtaken` if another tab has written.
  async check() {
    const head = result((await this.transaction("readonly", ["state"])).objectStore("state").get("head"));
    head.catch(() => {});
    return async () => {
      if (((await head)?.revision || 0) !== this.head.revision) throw new Overtaken();
    };
  }

  get isSaved() {
    return !this.changed.size && JSON.stringify(this.cookies) === JSON.stringify(this.head.cookies);
  }

  // Writes the changed blocks and the cookies, and returns once they are on disk. If it throws, nothing was written.
  async save() {
    const { contents, usedBytes: size } = this.file;
    const backup = this.backups().find((name) => name !== this.head.backup);
    const head = { revision: this.head.revision + 1, size, cookies: { ...this.cookies }, backup: backup || this.head.backup };
    // Blocks that the file has grown by go too, written or not, so that the stored ones have no gap.
    if (size !== this.head.size) for (let block = Math.floor(Math.min(size, this.head.size) / BLOCK); block * BLOCK < size; block++) this.changed.add(block);
    const writing = await this.transaction("readwrite");
    const [state, blocks] = ["state", "blocks"].map((name) => writing.objectStore(name));
    await new Promise((done, fail) => {
      Object.assign(writing, { oncomplete: done, onabort: () => fail(writing.error || new Error("aborted")) });
      state.get("head").onsuccess = ({ target }) => {
        try {
          if ((target.result?.revision || 0) !== this.head.revision) throw new Overtaken();
          for (const block of this.changed) {
            if (block * BLOCK < size) blocks.put(new Uint8Array(contents.subarray(block * BLOCK, Math.min(size, (block + 1) * BLOCK))), block);
          }
          if (size < this.head.size) blocks.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK)));
          if (backup) state.put(this.FS.readFile(`${BACKUPS}/${backup}`), "backup");
          state.put(head, "head");
        } catch (error) {
          fail(error);
          writing.abort();
        }
      };
    });
    this.head = head;
    if (backup) this.layBackup("");
    this.changed.clear();
  }

  // Stores drawn pages. The service worker shows them only while the revision is still this one.
  async keepPages(pages) {
    (await this.transaction("readwrite", ["state"])).objectStore("state").put({ ...pages, revision: this.head.revision }, "pages");
  }
}
