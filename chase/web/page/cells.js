// Draws rows of coloured characters on a canvas, as a terminal would. It knows nothing of chases.

// The quarters of a cell that each block fills: 1 upper left, 2 upper right, 4 and 8 below them.
// They are drawn as rectangles, because a font's blocks leave seams.
const BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const FONT = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
const LEAST_CELL_PIXELS = 7.5;
const MOST_COLUMNS = 128;

const colour = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;

// The columns and rows to ask for. They are rounded, so that like screens share their frames.
export function sizeOf(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const columns = Math.min(MOST_COLUMNS, 4 * Math.max(1, Math.floor(width / LEAST_CELL_PIXELS / 4)));
  return `${columns}x${Math.round((height / width) * columns / 2)}`;
}

export function draw(canvas, { columns, rows }) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { alpha: false });
  const x = (column) => Math.round((column * width) / columns);
  const y = (row) => Math.round((row * height) / rows.length);
  const box = (left, top, across, down) =>
    pen.fillRect(x(left), y(top), x(left + across) - x(left), y(top + down) - y(top));
  const fonts = ["", "bold "].map((weight) => `${weight}${width / columns / 0.6}px ${FONT}`);
  pen.textAlign = "center";
  pen.textBaseline = "middle";

  rows.forEach((runs, row) => {
    let column = 0;
    for (const [text, cells, ink, paper, bold] of runs) {
      pen.fillStyle = colour(paper);
      box(column, row, cells, 1);
      pen.fillStyle = colour(ink);
      // A run with wide letters or accents in it is written in one piece.
      const parts = [...text].length === cells ? [...text] : [text];
      const each = cells / parts.length;
      for (const part of parts) {
        const quarters = each === 1 ? BLOCKS.indexOf(part) : -1;
        if (quarters < 0) {
          pen.font = fonts[bold];
          pen.fillText(part, x(column + each / 2), y(row + 0.5), (1.2 * each * width) / columns);
        }
        for (let quarter = 0; quarters > 0 && quarter < 4; quarter++) {
          if (quarters & (1 << quarter)) box(column + (quarter & 1) / 2, row + (quarter >> 1) / 2, 0.5, 0.5);
        }
        column += each;
      }
    }
  });
}
