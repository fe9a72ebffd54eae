// Turns a picture into the corners that `companion/camera/picture.py` describes, with three nets. The finder proposes
// corners, the reader names each, and the judge says which are on one card. `training/nets.py` defines their answers.
{
  // The sizes of the nets' inputs, and the units of the finder's answers.
  const PICTURE = [864, 672];
  const CORNER = [48, 64];
  const PAIR = [80, 80];
  const [STRIDE, FAR, ANSWERS, USUAL_SIZE, USUAL_REACH] = [4, 3, 10, 16, 6];
  const NOTHING = 14;
  // The limits of `picture.py`.
  const [MOST_CORNERS, MOST_PAIRS] = [240, 600];
  // A corner whose `belief`, as `picture.py` has it, is under this is not worth the time of the reader or the judge.
  const FAINT = 0.25;
  // Ranks under this height, in the finder's pixels, are left to its near look.
  const LARGE = 30;
  // Two peaks that are nearer than this many ranks' heights are one corner.
  const SAME_PLACE = 0.45;
  // Two corners of one card stand within 60° of upright or upside down, and this many ranks' heights apart.
  const [MOST_SLANT, NEAREST, FURTHEST] = [1.72, 1.5, 26];
  // How far `astray` a pair may be, if its corners might read alike, and if they do not but one is unclear.
  const [LEEWAY_ALIKE, LEEWAY_UNCLEAR] = [1.5, 0.35];

  const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
  const times = (a, factor) => [a[0] * factor, a[1] * factor];
  const minus = (a, b) => plus(a, times(b, -1));
  const length = (a) => Math.hypot(...a);
  const dot = (a, b) => a.reduce((sum, value, n) => sum + value * b[n], 0);
  const rightOf = ([x, y]) => [-y, x];
  // Gives `a` in the frame where `unit` is [1, 0].
  const against = (a, unit) => times([dot(a, unit), dot(a, rightOf(unit))], 1 / dot(unit, unit));
  const chance = (logit) => 1 / (1 + Math.exp(-logit));

  function chances(logits) {
    const odds = Array.from(logits, (logit) => Math.exp(logit - Math.max(...logits)));
    const total = odds.reduce((sum, value) => sum + value);
    return odds.map((value) => value / total);
  }

  async function ask(net, ...inputs) {
    const outputs = await net.run(inputs);
    const answers = outputs.map((output) => output.toTypedArray());
    for (const tensor of [...inputs, ...outputs]) tensor.delete();
    return answers;
  }

  // Yields each cell of one look that scores higher than its neighbours, as a corner in the picture's pixels.
  function* peaks(answers, reduced, placed) {
    const [columns, rows] = PICTURE.map((side) => side / STRIDE / reduced);
    const logit = (x, y) => (x >= 0 && x < columns && y >= 0 && y < rows ? answers[(y * columns + x) * ANSWERS] : -99);
    const toPicture = ([x, y]) => times([placed.a * x + placed.c * y, placed.b * x + placed.d * y], reduced);
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        if (chance(logit(x, y)) < FAINT) continue;
        if ([-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => logit(x + dx, y + dy) > logit(x, y)))) continue;
        const start = (y * columns + x) * ANSWERS;
        const [found, dx, dy, upX, upY, logSize, ...reach] = answers.subarray(start, start + ANSWERS);
        const size = USUAL_SIZE * Math.exp(logSize);
        if (reduced > 1 && size * reduced < LARGE) continue;
        yield {
          // The nets count from the middle of the first pixel, and a canvas from its edge.
          at: plus(toPicture([(x + dx) * STRIDE + 0.5, (y + dy) * STRIDE + 0.5]), [placed.e, placed.f]),
          up: toPicture(times([upX, upY], size / length([upX, upY]))),
          across: toPicture(times(reach.slice(0, 2), size * USUAL_REACH)),
          down: toPicture(times(reach.slice(2), size * USUAL_REACH)),
          found: chance(found),
        };
      }
    }
  }

  async function propose(finder, pixels) {
    const [width, height] = pixels.size;
    const scale = Math.max(Math.max(width, height) / PICTURE[0], Math.min(width, height) / PICTURE[1]);
    // An upright picture is laid on its side, which is all the same to the finder.
    const { tensor, placed } = pixels.cut(times(pixels.size, 0.5), width < height ? [0, scale] : [scale, 0], PICTURE);
    const [near, far] = await ask(finder, tensor);
    return [...peaks(near, 1, placed), ...peaks(far, FAR, placed)].sort((one, other) => other.found - one.found);
  }

  async function read(reader, pixels, { at, up }) {
    const { tensor } = pixels.cut(minus(at, times(up, 0.7)), times(rightOf(up), 2.7 / CORNER[0]), CORNER);
    const [logits] = await ask(reader, tensor);
    return { ranks: chances(logits.slice(0, 15)), suits: chances(logits.slice(15, 19)), covered: chance(logits[19]) };
  }

  async function judge(net, pixels, one, other) {
    const way = minus(other.at, one.at);
    const { tensor } = pixels.cut(plus(one.at, times(way, 0.5)), times(way, 1.6 / PAIR[0]), PAIR);
    const ups = new LiteRT.Tensor(Float32Array.of(...against(one.up, way), ...against(other.up, way)), [1, 4]);
    return chance((await ask(net, tensor, ups))[0][0]);
  }

  // How far `other` is from where the finder expects a further corner of the card of `one`, in widths of that card.
  function astray(one, other) {
    const places = [one.across, one.down, plus(one.across, one.down)].map((way) => plus(one.at, way));
    return Math.min(...places.map((place) => length(minus(place, other.at)))) / length(one.across);
  }

  // The judge takes time, so it is asked only about corners that lie as two of one card might. Those that read alike
  // get more leeway than those of which one is unclear, and two that clearly differ are never on one card.
  function worthJudging(one, other) {
    const [along, aside] = against(other.up, one.up);
    const distance = length(minus(other.at, one.at)) / length(one.up);
    if (Math.abs(aside) > MOST_SLANT * Math.abs(along) || distance < NEAREST || distance > FURTHEST) return false;
    const miss = Math.min(astray(one, other), astray(other, one));
    const isJoker = one.ranks[13] * other.ranks[13];
    if (isJoker + dot(one.ranks.slice(0, 13), other.ranks) * dot(one.suits, other.suits) > 0.02)
      return miss < LEEWAY_ALIKE;
    const unclear = ({ ranks, suits, covered }) => covered > 0.3 || Math.max(...ranks) * Math.max(...suits) < 0.9;
    return miss < LEEWAY_UNCLEAR && (unclear(one) || unclear(other));
  }

  self.findCorners = async (nets, bitmap) => {
    const pixels = new Pixels(bitmap);
    const corners = [];
    for (const place of (await propose(nets.finder, pixels)).slice(0, MOST_CORNERS)) {
      // Both looks may find a corner, and a large one may have two peaks.
      if (corners.some(({ at, up }) => length(minus(at, place.at)) < SAME_PLACE * length(up))) continue;
      const reading = await read(nets.reader, pixels, place);
      if (place.found * (1 - reading.ranks[NOTHING]) >= FAINT) corners.push({ ...place, ...reading });
    }
    const pairs = [];
    for (const [second, other] of corners.entries()) {
      for (const [first, one] of corners.slice(0, second).entries()) {
        if (pairs.length < MOST_PAIRS && worthJudging(one, other)) {
          pairs.push([first, second, await judge(nets.judge, pixels, one, other)]);
        }
      }
    }
    const picture = { width: bitmap.width, height: bitmap.height, light: pixels.light, corners, pairs };
    // Three decimals are plenty, and make a request a third as long.
    return JSON.parse(JSON.stringify(picture, (_, value) => (value.toFixed ? Number(value.toFixed(3)) : value)));
  };
}
