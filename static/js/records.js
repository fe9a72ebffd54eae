// Sends and prints a game's result. The server draws the result's picture as SVG, which chats do not show, so this
// script redraws it as a PNG.
{
  let png;

  companion.each("[data-picture]", (picture) => {
    png = null;
    const drawing = new Image();
    // Without the PNG the link still saves the SVG.
    drawing.onload = () => {
      const canvas = Object.assign(document.createElement("canvas"), { width: drawing.width, height: drawing.height });
      canvas.getContext("2d").drawImage(drawing, 0, 0);
      canvas.toBlob((blob) => {
        if (!blob || !picture.isConnected) return;
        const link = document.querySelector("[data-send-picture]");
        link.download = link.download.replace(/svg$/, "png");
        png = new File([blob], link.download, { type: "image/png" });
        picture.src = link.href = URL.createObjectURL(png);
      });
    };
    drawing.src = picture.src;
  });

  companion.on("click", "[data-send-picture]", async (link, event) => {
    if (!png) return companion.files.isInstalled() || companion.toast(link.dataset.sendPicture);
    event.preventDefault();
    const outcome = await companion.files.handOver(png, { share: true, isTapped: true });
    if (outcome === "saved") companion.toast(link.dataset.sendPicture);
  });

  companion.on("click", "[data-print]", () => print());
}
