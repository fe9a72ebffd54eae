// Turns a photo into what the reader reads and what the screen shows. Both stay in the phone's memory.
companion.camera.photo = (() => {
  // An iPhone cannot draw a picture of more pixels than this.
  const MOST_PIXELS = 4096 * 4096;
  // The longer side of the copy that is shown. It is enough for a close-up of one corner.
  const SHOWN_SIDE = 2000;

  // Decodes a file, turned as its EXIF says. Gives null if it is no picture that this browser knows.
  async function decode(file) {
    const image = new Image();
    try {
      // An image that is never drawn tells its size without being decoded.
      await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: URL.createObjectURL(file) }));
      const scale = Math.sqrt(MOST_PIXELS / (image.naturalWidth * image.naturalHeight));
      const smaller = { resizeWidth: Math.floor(image.naturalWidth * scale), resizeQuality: "high" };
      return await createImageBitmap(file, scale < 1 ? smaller : {});
    } catch {
      return null;
    } finally {
      URL.revokeObjectURL(image.src);
    }
  }

  // Draws a smaller copy of a bitmap, since the reader takes the bitmap itself away.
  function copyOf(bitmap) {
    const scale = Math.min(1, SHOWN_SIDE / Math.max(bitmap.width, bitmap.height));
    const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(bitmap, 0, 0, width, height);
    return canvas;
  }

  // Turns a canvas into a file that an <image> can show, or null if it cannot, and releases the canvas.
  async function fileOf(canvas) {
    const file = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
    release(canvas);
    return file;
  }

  // Gives a canvas's memory back at once. Safari waits so long to do it that a live view would run out.
  function release(canvas) {
    canvas.width = canvas.height = 0;
  }

  return { decode, copyOf, fileOf, release };
})();
