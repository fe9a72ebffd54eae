// Fits a draw or the standings on one printed page with the largest text possible, and shows that page scaled down.
{
  // The height that Letter leaves within the usual margins, which is less than A4 does, in CSS pixels.
  const HEIGHT = (244 / 25.4) * 96;
  // Sizes of text are in points.
  const SMALLEST = 5.5;
  // The largest size of text for each number of columns.
  const LARGEST = new Map([[1, 18], [2, 14], [3, 10]]);

  // Chooses the columns and the size of text for `sheet`, and scales it to the screen's width.
  function fit(sheet) {
    const setUp = (columns, size) => {
      sheet.querySelector(".flow").style.columns = `auto ${columns}`;
      sheet.style.fontSize = `${size}pt`;
      return sheet.offsetHeight - 2 * parseFloat(getComputedStyle(sheet).paddingTop) <= HEIGHT;
    };
    let best = { columns: 3, size: SMALLEST };
    for (const [columns, most] of LARGEST) {
      for (let size = best.size + 0.25; size <= most && setUp(columns, size); size += 0.25) best = { columns, size };
    }
    setUp(best.columns, best.size);
    const scale = Math.min(sheet.parentNode.clientWidth / sheet.offsetWidth, 1);
    sheet.style.transform = `scale(${scale})`;
    sheet.parentNode.style.height = `${sheet.offsetHeight * scale + 2}px`;
  }

  companion.each("[data-one-page]", fit);
}
