// Cuts the nets' inputs out of a picture, as `training/crops.py` does. A point or a direction is [x, y] in pixels.
self.Pixels = class {
  // A longer side is reduced to this, which is twice what the finder sees. More detail reads no better.
  static LONGEST = 1728;
  // A dim picture is brightened until its light is this, but at most by MOST_GAIN, since its noise grows as well.
  static WELL_LIT = 0.9;
  static MOST_GAIN = 5;

  static canvas(width, height) {
    const sides = [width, height].map((side) => Math.max(Math.round(side), 1));
    return new OffscreenCanvas(...sides).getContext("2d", { willReadFrequently: true });
  }

  constructor(bitmap) {
    this.size = [bitmap.width, bitmap.height];
    // The picture at ever half the size, so that a cut can reduce it a lot without skipping pixels.
    this.levels = [];
    let source = bitmap;
    let scale = Math.min(Pixels.LONGEST / Math.max(...this.size), 1);
    do {
      const level = Pixels.canvas(bitmap.width * scale, bitmap.height * scale);
      level.imageSmoothingQuality = source === bitmap ? "medium" : "low";
      level.drawImage(source, 0, 0, level.canvas.width, level.canvas.height);
      this.levels.push({ level, scale });
      source = level.canvas;
      scale /= 2;
    } while (Math.max(source.width, source.height) > 128);
    const { data } = this.levels.at(-1).level.getImageData(0, 0, source.width, source.height);
    const brightness = Uint8Array.from({ length: data.length / 4 }, (_, n) =>
      Math.max(data[4 * n], data[4 * n + 1], data[4 * n + 2]),
    );
    this.light = brightness.sort()[Math.floor(brightness.length * 0.99)] / 255;
    this.gain = Math.min(Math.max(Pixels.WELL_LIT / this.light, 1), Pixels.MOST_GAIN);
  }

  // Gives a tensor of the picture around `middle`. `step` is the way from one of its pixels to the next on the right.
  // `placed` takes a point of the cut back to the picture.
  cut(middle, step, [width, height]) {
    const placed = new DOMMatrix([step[0], step[1], -step[1], step[0], ...middle]).translate(-width / 2, -height / 2);
    const { level } = this.levels.findLast(({ scale }) => scale * Math.hypot(...step) > 0.99) ?? this.levels[0];
    const paper = Pixels.canvas(width, height);
    const grey = 128 / this.gain;
    paper.fillStyle = `rgb(${grey} ${grey} ${grey})`;
    paper.fillRect(0, 0, width, height);
    paper.setTransform(placed.inverse());
    paper.drawImage(level.canvas, 0, 0, ...this.size);
    const { data } = paper.getImageData(0, 0, width, height);
    const values = new Float32Array(width * height * 3);
    const lit = Float32Array.from({ length: 256 }, (_, byte) => Math.min((byte * this.gain) / 255, 1));
    for (let from = 0, to = 0; from < data.length; from += 4, to += 3) {
      values[to] = lit[data[from]];
      values[to + 1] = lit[data[from + 1]];
      values[to + 2] = lit[data[from + 2]];
    }
    return { tensor: new LiteRT.Tensor(values, [1, height, width, 3]), placed };
  }
};
