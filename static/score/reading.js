// Reads the figures at the start of a score link's fragment. docs/score-links.md describes the format.
// It gives { score }, or { fault } with "damaged" or "newer".
globalThis.readScore = (() => {
  const VERSION = 1;
  const LONGEST = 30000;
  // The bytes in a group, and in the checksum.
  const [GROUP, CHECKSUM] = [7, 4];
  // A side's standing.
  const [OUT, WON] = [1, 2];
  // By the letter after the version: the base in which a group is written, and the figures that they take.
  const SPELLINGS = { n: [10, 17], a: [36, 11] };
  const [KNOWN_TEXT, SHORT_LIST, NULL, FALSE, TRUE] = [128, 224, 240, 241, 242];
  const [NUMBER, NEGATIVE, NEW_TEXT, TEXT, LIST] = [243, 244, 245, 246, 247];

  function check(holds) {
    if (!holds) throw new RangeError("The link is damaged.");
  }

  function crc32(bytes) {
    let crc = -1;
    for (const byte of bytes) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
  }

  // Gives the bytes that the figures spell, if their checksum holds.
  function bytesOf(figures, [base, width]) {
    check(figures.length % width === 0);
    const bytes = new Uint8Array((figures.length / width) * GROUP);
    for (let group = 0; group * width < figures.length; group++) {
      let number = 0n;
      for (const figure of figures.slice(group * width, (group + 1) * width)) {
        number = number * BigInt(base) + BigInt(parseInt(figure, base));
      }
      for (let place = GROUP - 1; place >= 0; place--, number >>= 8n) {
        bytes[group * GROUP + place] = Number(number & 255n);
      }
      check(number === 0n);
    }
    check(new DataView(bytes.buffer).getUint32(0) === crc32(bytes.subarray(CHECKSUM)));
    return bytes.subarray(CHECKSUM);
  }

  // Reads the first value in the bytes, as `pack_plain` in companion/transfer/score_link/packing.py wrote it.
  function unpack(bytes) {
    const texts = [];
    let at = 0;

    function take(count) {
      check(at + count <= bytes.length);
      at += count;
      return bytes.subarray(at - count, at);
    }

    function varint() {
      const [byte] = take(1);
      return byte < 128 ? byte : byte - 128 + 128 * varint();
    }

    // A list comes as its `size`, since its items are in the next column.
    function head() {
      const [first] = take(1);
      if (first < KNOWN_TEXT) return first;
      if (first < SHORT_LIST) return texts[first - KNOWN_TEXT];
      if (first < NULL) return { size: first - SHORT_LIST };
      if (first === NULL) return null;
      if (first === FALSE || first === TRUE) return first === TRUE;
      if (first === NUMBER) return varint();
      if (first === NEGATIVE) return -varint();
      if (first === LIST) return { size: varint() };
      if (first === TEXT) return texts[varint()];
      check(first === NEW_TEXT);
      texts.push(new TextDecoder().decode(take(varint())));
      return texts[texts.length - 1];
    }

    function column(count) {
      check(count <= bytes.length);
      const heads = Array.from({ length: count }, head);
      const items = count ? column(heads.reduce((sum, each) => sum + (each?.size ?? 0), 0)) : [];
      return heads.map((each) => (each?.size === undefined ? each : items.splice(0, each.size)));
    }

    return column(1)[0];
  }

  // Names the items of the lists that companion/web/score/figures.py makes.
  function named([taken, title, isOver, goal, lowestWins, sides, cells, counted, asides, roundWinners]) {
    check(sides.length > 0 && cells.length % sides.length === 0);
    const rounds = Array.from({ length: cells.length / sides.length }, () => cells.splice(0, sides.length));
    return {
      taken: new Date(taken * 1000),
      title,
      isOver,
      goal,
      lowestWins,
      sides: sides.map(([called, total, state]) => ({ called, total, isOut: state === OUT, won: state === WON })),
      rounds,
      counted,
      roundWinners,
      asides: asides.map(([after, side, kind, figure, reason]) => ({
        after,
        side,
        kind: ["penalty", "uncountedPenalty", "joined", "cameBack"][kind],
        figure,
        reason,
      })),
    };
  }

  return (fragment) => {
    try {
      check(fragment.length <= LONGEST);
      const [, version, mark, figures] = /^([1-9])([a-z])([0-9a-z]*)$/.exec(fragment);
      return version > VERSION ? { fault: "newer" } : { score: named(unpack(bytesOf(figures, SPELLINGS[mark]))) };
    } catch {
      return { fault: "damaged" };
    }
  };
})();
